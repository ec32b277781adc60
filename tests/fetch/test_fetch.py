import datetime
import http.server
import json
import re
import time
from urllib.parse import parse_qsl, urlsplit

import pytest

from paperdigest.settings import Fetch
from support import files_of, made_up, serving

TODAY = datetime.datetime.now(datetime.UTC).date()
TEXTS = made_up(60)


def day(ago):
    return TODAY - datetime.timedelta(ago)


def atom(numbers, total=0, extra=""):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/2601.{n:05}v1</id><title>Paper {n}</title><summary>{TEXTS[n]}</summary></entry>"
        for n in numbers
    )
    namespaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"'
    return f"<feed {namespaces}><opensearch:totalResults>{total}</opensearch:totalResults>{extra}{entries}</feed>"


class Services(http.server.BaseHTTPRequestHandler):
    """arXiv with five papers in pages of two, Hugging Face with 55 papers yesterday, and a feed of two pages."""

    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        self.requests.append((time.monotonic(), address.path, query))
        fault = self.faults.pop(0) if self.faults else None
        if fault:
            fault(self)
        elif address.path == "/arxiv":
            start = int(query["start"])
            self.reply(atom(range(5)[start : start + 2], total=5))
        elif address.path == "/hf":
            listed = range(55) if query["date"] == str(day(1)) else []
            page = listed[int(query["p"]) * 50 :][:50]
            self.reply(
                json.dumps(
                    [{"paper": {"id": f"2602.{n:05}", "title": f"Paper {n}", "summary": TEXTS[n]}} for n in page]
                )
            )
        elif address.path == "/feed":
            self.reply(atom([7]) if query else atom([6], extra='<link rel="next" href="?page=2"/>'))
        else:
            self.reply("Not here", 404)

    def reply(self, text, status=200, length=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": length or len(text.encode()), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def trickle(handler):
    handler.reply("", length=1000)
    for _ in range(100):
        handler.wfile.write(b" ")
        time.sleep(0.1)


FAULTS = {
    "slow": lambda handler: time.sleep(2),
    "trickling": trickle,
    "cut short": lambda handler: handler.reply(atom([2, 3], 5)[:300], length=9999),
    "cut short with a true length": lambda handler: handler.reply(atom([2, 3], 5)[:600]),
    "empty body": lambda handler: handler.reply(""),
    "empty page": lambda handler: handler.reply(atom([], total=5)),
    "empty page that denies the total": lambda handler: handler.reply(atom([])),
    "406": lambda handler: handler.reply("", 406),
    "429": lambda handler: handler.reply("", 429),
    "503": lambda handler: handler.reply("", 503),
}


@pytest.fixture
def services(digest):
    handler = type("Handler", (Services,), {"requests": [], "faults": []})
    with serving(handler) as origin:

        def use(feeds=(), **settings):
            endpoints = {
                "arxiv_endpoint": f"{origin}/arxiv",
                "huggingface_endpoint": f"{origin}/hf",
                "feeds": [origin + path for path in feeds],
            }
            digest.configure(fetch={"pause": 0.01, "timeout": 0.5, "retries": 2, **endpoints, **settings})

        handler.use = staticmethod(use)
        yield handler


def counts(digest):
    return {
        re.sub(r"-\w{8}\.", ".", name): data.count(b"\n")
        for name, data in files_of(digest.folder / "content/dumps").items()
    }


def test_all_sources_are_paged_and_a_second_run_adds_nothing(digest, services):
    services.use(
        ["/feed"], arxiv_categories=["cs.CL", "stat"], arxiv_queries=['abs:"a, b" AND ti:c&d'], huggingface=True
    )
    assert "Fetched 62 new papers" in digest.run("fetch").stderr
    expected = {f"{TODAY}-arxiv.jsonl": 5, f"{day(1)}-huggingface.jsonl": 55, f"{TODAY}-feed.jsonl": 2}
    assert counts(digest) == expected
    asked = [query["search_query"] for _, path, query in services.requests if path == "/arxiv"]
    assert asked[0] == f"(cat:cs.CL OR cat:stat*) AND submittedDate:[{day(4):%Y%m%d}0000 TO {day(-1):%Y%m%d}0000]"
    assert asked[-1].startswith('(abs:"a, b" AND ti:c&d) AND')
    assert "A quiet day" in digest.run("fetch").stderr
    assert counts(digest) == expected
    assert "Paper 7" in {paper["title"] for paper in digest.export()}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.slow
def test_a_fault_is_retried_and_if_it_lasts_fails_but_keeps_the_pages_before(digest, services, fault):
    services.use(arxiv_categories=["cs.CL"])
    services.faults += [None, *[FAULTS[fault]] * 3]
    assert "error: arXiv cs.CL" in digest.run("fetch", status=1).stderr
    assert counts(digest) == {f"{TODAY}-arxiv.jsonl": 2}
    services.faults += [None, FAULTS[fault]]
    assert "trying again" in digest.run("fetch").stderr
    assert sum(counts(digest).values()) == 5


def test_a_failed_source_is_named_and_the_others_are_kept(digest, services):
    services.use(["/gone", "/feed"])
    assert re.search(r"1 of 2 sources failed \(the feed \S+/gone\)", digest.run("fetch", status=1).stderr)
    assert counts(digest) == {f"{TODAY}-feed.jsonl": 2}
    assert [path for _, path, _ in services.requests].count("/gone") == 1


def test_the_pause_and_retry_after_are_honoured(digest, services):
    services.use(arxiv_categories=["cs.CL"], pause=0.2)
    services.faults.append(lambda handler: handler.reply("", 429, Retry_After="1"))
    digest.run("fetch")
    times = [moment for moment, _, _ in services.requests]
    assert times[1] - times[0] >= 1 and min(times[2] - times[1], times[3] - times[2]) >= 0.2


def test_an_empty_result_is_a_quiet_day(digest, services):
    services.use(arxiv_categories=["cs.CL"])
    services.faults.append(lambda handler: handler.reply(atom([])))
    assert "A quiet day" in digest.run("fetch").stderr
    assert counts(digest) == {}


def test_missed_days_are_caught_up(digest, services):
    services.use(arxiv_categories=["cs.CL"], huggingface=True)
    for name in ("arxiv", "huggingface"):
        digest.dump(f"{day(9)}-{name}.jsonl", [{"id": "2601.00000", "abstract": TEXTS[0]}])
    digest.run("fetch")
    assert f"[{day(13):%Y%m%d}0000" in services.requests[0][2]["search_query"]
    assert {query["date"] for _, path, query in services.requests if path == "/hf"} == {
        str(day(ago)) for ago in range(10)
    }
    assert counts(digest)[f"{TODAY}-arxiv.jsonl"] == 4


def test_the_wait_that_hugging_face_states_is_honoured(digest, services):
    services.use(huggingface=True, overlap_days=0)
    services.faults.append(lambda handler: handler.reply("", 429, RateLimit='"api";r=0;t=1'))
    digest.run("fetch")
    assert services.requests[1][0] - services.requests[0][0] >= 1


def test_a_source_that_has_long_been_silent_is_warned_of(digest, services):
    services.use(["/feed"], huggingface=True)
    digest.dump(f"{day(9)}-huggingface.jsonl", [{"id": "2601.00000", "abstract": TEXTS[0]}])
    services.faults += [lambda handler: handler.reply("[]")] * 10 + [lambda handler: handler.reply(atom([]))]
    report = digest.run("fetch").stderr
    assert "warning: Hugging Face has had no paper since" in report and "warning: the feed" in report


def test_the_default_back_off_lasts_for_minutes():
    assert sum(Fetch.pause * 2**attempt for attempt in range(Fetch.retries)) > 300
