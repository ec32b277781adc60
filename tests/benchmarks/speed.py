"""Time Paper Digest beside stock MkDocs Material, on the same papers, in one run. Prints Markdown.

make benchmark              the real dumps and 5,000 papers
make benchmark ARGS=--year  also 50,000
"""

import argparse
import compileall
import contextlib
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

SHARED = Path(__file__).resolve().parents[3] / "shared"
BIN = Path(sys.executable).parent


@dataclass
class Run:
    name: str
    seconds: float
    megabytes: tuple[float, float]
    stages: str

    def report(self, baseline=None, target=""):
        ratio = f"{self.seconds / baseline.seconds:.3f} × {baseline.name}" if baseline else ""
        print(
            f"| {self.name} | {self.seconds:.1f} s | {ratio} | {target} | {self.megabytes[0]:,.0f} MB; {self.megabytes[1]:,.0f} MB | {self.stages} |",
            flush=True,
        )
        return self


def measure(name, folder, program, *arguments):
    """Memory is the peak of the sum over all processes: of all that each holds, and then with shared pages once."""
    with tempfile.TemporaryFile("w+") as log:
        started, peak, peak_once, ticks = time.monotonic(), 0, 0, itertools.count()
        process = psutil.Popen(
            [BIN / program, "build", *arguments],
            cwd=folder,
            stderr=log,
            env=os.environ | {"SITE_URL": "https://example.org/digest/"},
        )
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = process, *process.children(recursive=True)
                now = sum(each.memory_info().rss for each in family)
                if now > peak * 1.03 or next(ticks) % 4 == 0:  # which is slow to measure
                    peak_once = max(peak_once, sum(each.memory_full_info().pss for each in family))
                peak = max(peak, now)
                process.wait(0.25)
        seconds = time.monotonic() - started
        log.seek(0)
        said = log.read()
    assert "Traceback" not in said and (folder / "site/index.html").exists(), said
    stages = re.findall(r"^  (\w+).* \(([\d.]+) s\)$", said, re.MULTILINE)
    return Run(
        name, seconds, (peak / 1e6, peak_once / 1e6), ", ".join(f"{stage.lower()} {time}" for stage, time in stages)
    )


def stock_project(work, count):
    subprocess.run([sys.executable, SHARED / "tools/stock_site.py", str(count), work / f"stock-{count}"], check=True)
    return work / f"stock-{count}"


def size(site):
    sizes = {path: path.stat().st_size for path in site.rglob("*") if path.is_file()}
    largest = max(size for path, size in sizes.items() if path.suffix == ".html")
    return f"{sum(sizes.values()) / 1e6:,.0f} MB in {len(sizes):,} files; the largest page is {largest / 1e3:,.0f} KB"


def real_dumps(work):
    """These runs are short and so noisy: five pairs, of which the one with the median ratio is reported."""
    baseline, pairs = stock_project(work, 432), []
    for _ in range(5):
        shutil.rmtree(work / "real", ignore_errors=True)
        (work / "real").mkdir()
        stock = measure("stock 432", baseline, "mkdocs", "-q")
        pairs.append((stock, measure("real dumps", work / "real", "paperdigest", SHARED / "dumps")))
    stock, ours = sorted(pairs, key=lambda pair: pair[1].seconds / pair[0].seconds)[2]
    ours.report(stock.report(), "1")


def cold_then_a_day(work, count, day):
    folder = work / f"ours-{count}"
    shutil.copytree(work / f"stock-{count}/bare", folder / "content/dumps")
    cold = measure(f"cold {count:,}", folder, "paperdigest")
    for path in folder.rglob("*"):  # as on a fresh checkout with the workflow's cache restored
        os.utime(path)
    unchanged = measure(f"unchanged {count:,}", folder, "paperdigest")
    (folder / "content/dumps/2026-12-01.txt").write_text(day, encoding="utf-8")
    before = paper_pages(folder)
    added = measure(f"200 more on {count:,}", folder, "paperdigest")
    added.stages += f"; {len(before - paper_pages(folder))} old paper pages rewritten"
    return cold, unchanged, added


def paper_pages(folder):
    return {(page, page.stat().st_mtime_ns) for page in folder.glob("site/papers/*/index.html")}


def usual_day(work, count, days=5):
    """A single day may happen to fill a part of the search index, which is then made again whole."""
    folder, runs = work / f"ours-{count}", []
    files = (SHARED / "quality" / name for name in ("titles.jsonl", "keywords.jsonl", "summaries.jsonl"))
    texts = [
        " ".join(json.loads(line)["abstract"].split()) for file in files for line in file.read_bytes().splitlines()
    ]
    for number in range(days):
        day = "\n\n".join(texts[200 * number :][:200])
        (folder / f"content/dumps/2026-12-{number + 2:02}.txt").write_text(day, encoding="utf-8")
        runs.append(measure(f"the median of {days} more days on {count:,}", folder, "paperdigest"))
    return sorted(runs, key=lambda run: run.seconds)[days // 2]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--year", action="store_true")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the sites in")
    options = parser.parse_args()
    compileall.compile_dir(Path(__file__).parents[2] / "generator", quiet=1)  # as pip did for MkDocs
    lines = (
        (SHARED / "dumps/arxiv-listing.txt").read_text(encoding="utf-8")
        + "\n\n"
        + (SHARED / "dumps/daily-papers-a.txt").read_text(encoding="utf-8")
    )
    day = "\n\n".join([block for block in lines.split("\n\n") if len(block) > 100][:200])
    with tempfile.TemporaryDirectory() as scratch:
        work = options.keep or Path(scratch)
        print("| Run | Time | Ratio | Target | Peak memory | Stages, in seconds |\n|---|---|---|---|---|---|")
        real_dumps(work)
        stock = measure("stock 5,000", stock_project(work, 5000), "mkdocs", "-q").report()
        runs = cold_then_a_day(work, 5000, day)
        for run, target in zip(runs, ("0.65", "0.03", "0.08"), strict=True):
            run.report(stock, target)
        usual = usual_day(work, 5000).report(stock, "0.08")
        if options.year:
            stock_project(work, 50_000)
            cold, unchanged, added = cold_then_a_day(work, 50_000, day)
            cold.report(runs[0], "12")
            unchanged.report(cold)
            added.report(runs[2], "2; 600 MB")
            usual_day(work, 50_000).report(usual, "2; 600 MB")
        print()
        for site in sorted(work.glob("*/site")):
            print(f"- {site.parent.name}: {size(site)}")


if __name__ == "__main__":
    main()
