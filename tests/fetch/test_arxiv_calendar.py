"""`fetch` against an arXiv that knows when each paper was submitted, and pages as the real one does."""

import datetime
import http.server
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from support import made_up, serving

NOW = datetime.datetime.now(datetime.UTC).replace(hour=0, minute=0, second=0, microsecond=0)
TEXT = made_up(1)[0][:90]


def submitted(number, ago, category="cs.CL"):
    return number, NOW - datetime.timedelta(ago) + datetime.timedelta(minutes=number % 1440), category


class Arxiv(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        start, size, asked = int(query["start"]), int(query["max_results"]), query["search_query"]
        first, last = re.search(r"\[(\d+) TO (\d+)\]", asked).groups()
        found = [each for each in self.papers if f"cat:{each[2]}" in asked and first <= f"{each[1]:%Y%m%d%H%M}" <= last]
        page = sorted(found, key=lambda each: each[1])[start : start + size]
        self.served += page
        entries = "".join(
            f"<entry><id>http://arxiv.org/abs/2601.{number:05}v1</id><title>Paper {number}</title><summary>{TEXT}</summary>"
            f'<published>{when.isoformat()}</published><category term="{category}"/></entry>'
            for number, when, category in page
        )
        self.send_response(500 if start + size > self.last_result else 200)
        self.end_headers()
        namespaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"'
        self.wfile.write(
            f"<feed {namespaces}><opensearch:totalResults>{len(found)}</opensearch:totalResults>{entries}</feed>".encode()
        )

    def log_message(self, *_):
        pass


@pytest.fixture
def arxiv(digest):
    handler = type("Handler", (Arxiv,), {"papers": [], "served": [], "last_result": 10_000})
    with serving(handler) as origin:
        handler.use = staticmethod(
            lambda **given: digest.configure(fetch={"pause": 0, "retries": 0, "arxiv_endpoint": origin, **given})
        )
        handler.use(arxiv_categories=["cs.CL"])
        yield handler


def fetched(digest):
    return sum(file.read_text().count("\n") for file in (digest.folder / "content/dumps").iterdir())


@pytest.mark.parametrize("held_days", [6, 20])
def test_a_paper_that_moderators_held_arrives_without_fetching_its_weeks_again(digest, arxiv, held_days):
    arxiv.papers += [submitted(number, ago=number % 24) for number in range(480)]
    arxiv.use(arxiv_categories=["cs.CL"], overlap_days=24)
    digest.run("fetch")
    [dump] = (digest.folder / "content/dumps").iterdir()
    lines = dump.read_text().splitlines(keepends=True)
    dump.write_text(lines[0])
    digest.write(f"content/dumps/{(NOW - datetime.timedelta(22)).date()}-arxiv.jsonl", "".join(lines[1:]))
    arxiv.use(arxiv_categories=["cs.CL"])
    arxiv.papers.append(submitted(999, ago=held_days))
    arxiv.served.clear()
    assert "Fetched 1 new paper." in digest.run("fetch").stderr
    assert len(arxiv.served) < 170


def test_more_results_than_arxiv_pages_through_are_asked_for_in_parts(digest, arxiv, monkeypatch):
    from paperdigest.fetch import arxiv as service
    from paperdigest.fetch import fetch_all
    from paperdigest.site.config import open_project

    assert arxiv.last_result == service.MAX_RESULTS
    monkeypatch.setattr(service, "MAX_RESULTS", 100)  # a hundredth of the real numbers, to be quick
    monkeypatch.setattr(service, "PAGE_SIZE", 20)
    arxiv.last_result = 100
    arxiv.papers += [submitted(number * 5, ago=number % 3) for number in range(260)]
    fetch_all(open_project(digest.folder))
    assert fetched(digest) == 260


def test_a_mistyped_category_is_an_error_and_the_others_are_kept(digest, arxiv):
    arxiv.papers.append(submitted(1, ago=1))
    arxiv.use(arxiv_categories=["CS.cl", "cs.NLP"])
    assert "arXiv has no category 'cs.NLP'. Did you mean cs.CL?" in digest.run("fetch", status=1).stderr
    assert fetched(digest) == 1


def test_silence_is_warned_of_only_when_the_calendar_does_not_explain_it(digest, arxiv):
    arxiv.papers.append(submitted(1, ago=6))
    assert "warning" not in digest.run("fetch").stderr
    arxiv.use(arxiv_queries=['abs:"no such thing"'])
    assert "has had no paper for 60 days" in digest.run("fetch").stderr
