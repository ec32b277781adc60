"""Measure what a reader downloads and waits for, in Chromium. Give it the folder of a built site.

With `--dumps`, the JSON Lines dumps that it was built from, this also measures search and "For you".
"""

import argparse
import gzip
import json
import random
import re
import shutil
import statistics
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import sync_playwright

from support import hosted

FILTER = """async (words) => {
  const input = document.querySelector("[name=words]");
  const started = performance.now();
  input.value = words;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => setTimeout(done));
  document.body.offsetHeight; // lay the page out
  const time = performance.now() - started;
  await new Promise((done) => setTimeout(done, 200));
  return time;
}"""
SEARCH = """async ([url, query]) => {
  const found = await (await import(`${url}assets/digest/query.js`)).search(query, {});
  return (await found.next(3)).map((result) => result.id);
}"""
QUESTIONS = (
    "how to stop reward hacking when agents learn from feedback",
    "how do large language models handle long context reasoning tasks",
    "does chain-of-thought prompting help small vision-language models on math problems",
    "large language model multimodal reasoning training data generation performance learning",  # the commonest words
)
PASTED = (
    "Mixture-of-experts language models route each token to a few experts. We propose a load balancing loss for the "
    "router, and prune redundant experts. Sparse routing cuts the memory and the inference latency of large models."
)


def transfers(browser, url, site, query):
    """Each file counts once, at its size with gzip."""
    page, seen, counted = browser.new_page(), set(), set()
    page.context.on("request", lambda request: seen.add(request.url.removeprefix(url).partition("?")[0]))

    def kilobytes():
        page.wait_for_timeout(1500)
        files = [site / path / "index.html" if (site / path).is_dir() else site / path for path in seen - counted]
        counted.update(seen)
        return sum(min(len(data), len(gzip.compress(data))) for data in map(Path.read_bytes, files)) // 1000

    page.goto(url)
    home = kilobytes()
    page.get_by_role("searchbox").fill(query)
    page.wait_for_selector(".pd-found li")
    search = kilobytes()
    page.close()
    waits = " | ".join(f"{wait(browser, url, query, ask):.2f} s" for ask in (by_address, in_the_box))
    print(f"| {query[:90]} | {home} KB | {search} KB | {waits} |")


def by_address(page, url, query):
    page.goto(f"{url}search/?{urlencode({'q': query})}", wait_until="commit")
    return 0


def in_the_box(page, url, query):
    page.goto(url, wait_until="networkidle")
    started = page.evaluate("performance.now()")
    page.get_by_role("searchbox").fill(query)
    return started


def wait(browser, url, query, ask):
    """From asking, in a new profile, until the results stand. The median of three, in seconds."""
    times = []
    for _ in range(3):
        page = browser.new_page()
        started = ask(page, url, query)
        answered = page.wait_for_function("document.querySelector('.pd-found li') && performance.now()").json_value()
        times.append(answered - started)
        page.close()
    return statistics.median(times) / 1000


def filtering(browser, url):
    page = browser.new_page()
    page.goto(url + "?words=a")
    page.wait_for_function("/^\\d+ of/.test(document.querySelector('output')?.textContent)")
    times = [page.evaluate(FILTER, words) for words in ["model", "", "-image", "learn data", "", "graph"] * 3]
    count = page.locator(".pd-card").count()
    print(f"Filtering {count} cards, with layout: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def finding(browser, url, papers):
    """Distinctive words are three drawn from a paper's ten rarest."""
    page, chooser = browser.new_page(), random.Random(0)
    words = {
        paper["id"]: sorted(set(re.findall(r"(?<![\w\\/.-])[a-z]{4,}(?![\w/-])", paper["abstract"].lower())))
        for paper in papers
    }
    uses = Counter(word for each in words.values() for word in each)
    page.goto(url)
    queries = {
        id: " ".join(chooser.sample(sorted(words[id], key=uses.get)[:10], 3))
        for id in chooser.sample(sorted(words), 200)
    }
    hits = sum(any(id in found for found in page.evaluate(SEARCH, [url, query])) for id, query in queries.items())
    print(f"Three distinctive words find their paper in the top three: {hits} of 200")


def for_you(browser, url, papers):
    day = Counter(paper["date"] for paper in papers).most_common(1)[0][0]
    issue = {paper["id"]: paper["categories"] for paper in papers if paper["date"] == day}
    for category, count in Counter(each for categories in issue.values() for each in categories).most_common(6):
        earlier = [paper["id"] for paper in papers if paper["date"] != day and paper["categories"][0] == category]
        stars = {id: {"starred": 1} for id in random.Random(0).sample(earlier, 10)}
        page = browser.new_page()
        page.add_init_script(
            f"localStorage['paperdigest:/digest/:list'] = {json.dumps(json.dumps({'version': 1, 'papers': stars}))}"
        )
        page.goto(f"{url}issues/{day}/?order=for-you")
        page.wait_for_selector(".pd-because")
        top = page.locator(".pd-card").evaluate_all("cards => cards.slice(0, 20).map(card => card.dataset.id)")
        print(
            f"For you, {category}: {sum(category in issue[id] for id in top) / 20:.0%} of the top 20; {count / len(issue):.0%} of the issue"
        )


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("site", type=Path)
parser.add_argument("--dumps", type=Path)
options = parser.parse_args()
with sync_playwright() as playwright, hosted(options.site) as address:
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    print("| Search | The home page | The search loads | By its address | In the box |\n|---|---|---|---|---|")
    for words in ("watermarking", *QUESTIONS, '"mixture of experts"', PASTED):
        transfers(chromium, address, options.site, words)
    filtering(chromium, address)
    if options.dumps:
        records = [
            json.loads(line) for file in sorted(options.dumps.iterdir()) for line in file.read_bytes().splitlines()
        ]
        finding(chromium, address, records)
        for_you(chromium, address, records)
