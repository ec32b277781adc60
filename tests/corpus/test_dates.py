import datetime

import pytest

from paperdigest.corpus import dates
from support import EXAMPLES, Digest, git


@pytest.mark.parametrize(
    "name", ["2026-03-25", "x_20260325", "2026.3.25", "25 March 2026", "Mar 25th, 2026", "25-03-2026", "03-25-2026"]
)
def test_date_spellings_in_a_name(name):
    assert dates.readings(f"{name}.txt") == [datetime.date(2026, 3, 25)]


def test_an_ambiguous_date_is_named_and_not_guessed(digest):
    digest.dump("01-02-2026.txt", EXAMPLES[:1])
    assert "could be 2026-01-02 or 2026-02-01" in digest.run("build").stderr
    assert "undated" in digest.page("").text


def test_name_then_format_then_commit_else_undated(digest, tmp_path):
    feed = "<feed xmlns='http://www.w3.org/2005/Atom'><updated>2026-02-02T00:00:00Z</updated><entry><summary>{}</summary></entry></feed>"
    digest.write("content/dumps/2026-01-01.xml", feed.format(EXAMPLES[2]))
    digest.write("content/dumps/stated.xml", feed.format(EXAMPLES[3]))
    digest.dump("first.txt", EXAMPLES[4:5])
    git(digest.folder, "init")
    git(digest.folder, "add", ".")
    git(digest.folder, "commit", "-m", "Add", day="2026-03-03")
    git(digest.folder, "mv", "content/dumps/first.txt", "content/dumps/renamed.txt")
    git(digest.folder, "commit", "-m", "Rename", day="2026-04-04")
    digest.dump("new.txt", EXAMPLES[5:6])
    digest.run("build")
    assert {path.name for path in (digest.site / "issues").glob("*/")} == {
        "2026-01-01",
        "2026-02-02",
        "2026-03-03",
        "new.txt",
    }

    git(tmp_path, "clone", "--depth=1", digest.folder.as_uri(), "shallow")
    shallow = Digest(tmp_path / "shallow")
    shallow.run("build")
    assert "Undated" in shallow.page("dumps/renamed.txt").text
