"""Where pages live. Paths are those of the Markdown files, and they are permanent."""

import datetime
import hashlib
import re
import unicodedata
from collections.abc import Sequence
from urllib.parse import quote, urlencode

from paperdigest.model import Tag

# Our own names, and those of devices, for which Windows refuses a folder.
_TAKEN = re.compile(r"index|page|(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def paper(paper_id: str) -> str:
    return f"papers/{paper_id}.md"


def dump(name: str) -> str:
    return f"dumps/{_file_slug(name)}.md"


def issue(name: str) -> str:
    """An index page, since Zensical and MkDocs read a link in HTML alike only there, and cards are HTML."""
    return f"issues/{_file_slug(name)}/index.md"


def flat_name(path: str) -> str:
    """`issues/x.md` for `issues/x/index.md`, and the like for a page that has moved. Publishers link to those names."""
    found = re.fullmatch(r"(issues/.+)/index\.md|(.+)/index\.html", path)
    return f"{found[1] or found[2]}.md" if found else ""


def tag(each: Tag) -> str:
    return f"{'topics' if each.kind == 'topic' else 'tags'}/{slug(each.name)}.md"


def week(day: datetime.date) -> str:
    year, number, _ = day.isocalendar()
    return f"weeks/{year}-w{number:02}.md"


def query(name: str) -> str:
    return f"queries/{slug(name)}.md"


def search(words: str) -> str:
    return f"search.md?q={quote(words, safe='')}"


def search_for_author(name: str) -> str:
    """Without the quotes around a nickname, which would end the name."""
    unquoted = re.sub('["“”„]', "", name)
    return search(f'author:"{unquoted}"')


def compare(ids: Sequence[str], name: str, back_to: str) -> str:
    """These papers side by side. They stand after the #, since a host refuses a long address."""
    return "compare.md#" + urlencode({"ids": ",".join(ids), "of": name, "from": url(back_to)}, safe=",/")


def compare_tag(path: str, first_issue: str, last_issue: str) -> str:
    """The papers of a tag's page that are in those dated issues, side by side."""
    fields = {"list": path.removesuffix(".md"), "since": first_issue, "until": last_issue}
    return "compare.md?" + urlencode(fields, safe="/")


def under(path: str, name: str) -> str:
    """What belongs to a page: `topics/x/feed.xml` for `topics/x.md`."""
    name = "map/index.md" if name == "map.md" else name  # as for `issue`
    return f"{path.removesuffix('.md').removesuffix('/index')}/{name}"


def numbered(path: str, number: int) -> str:
    return under(path, f"page/{number}/index.md" if flat_name(path) else f"page/{number}.md")


def url(path: str) -> str:
    """From the site's root."""
    if "?" in path or "#" in path:
        return re.sub(r"\.md(?=[?#])", "/", path, count=1)
    if path == "index.md" or path.endswith(("/index.md", "/index.html")):
        return path.rpartition("index.")[0]
    return path[:-3] + "/" if path.endswith(".md") else path


def output(path: str) -> str:
    return url(path) + "index.html" if path.endswith(".md") else path


def root_from(path: str) -> str:
    return "../" * output(path).count("/") or "./"


def slug(name: str) -> str:
    """A name that a slug would not tell from another, such as `A*`, gets a hash."""
    plain = re.sub(r"[ -]+", "-", name.lower())
    return plain if re.fullmatch(r"[a-z0-9][a-z0-9-]{0,79}", plain) and not _TAKEN.fullmatch(plain) else _hashed(name)


def _file_slug(name: str) -> str:
    is_plain = re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,99}", name) and not name.endswith((".", ".md", ".html"))
    return name if is_plain and not _TAKEN.fullmatch(name) else _hashed(name)


def _hashed(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    digest = hashlib.sha256(unicodedata.normalize("NFC", name).encode()).hexdigest()[:6]
    return "-".join([*re.findall(r"[a-z0-9]+", letters[:60]), digest])
