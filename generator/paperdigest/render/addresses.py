"""Where pages live. Paths are those of the Markdown files, and they are permanent."""

import hashlib
import re
import unicodedata

from paperdigest.model import Tag

_TAKEN = ("index", "page")


def paper(paper_id: str) -> str:
    return f"papers/{paper_id}.md"


def dump(name: str) -> str:
    return f"dumps/{_file_slug(name)}.md"


def issue(name: str) -> str:
    return f"issues/{_file_slug(name)}.md"


def tag(each: Tag) -> str:
    return f"{'topics' if each.kind == 'topic' else 'tags'}/{slug(each.name)}.md"


def under(path: str, name: str) -> str:
    """A page that belongs to another: `issues/x/map.md` for `issues/x.md`."""
    return f"{path.removesuffix('.md').removesuffix('/index')}/{name}"


def url(path: str) -> str:
    """From the site's root."""
    if path == "index.md" or path.endswith("/index.md"):
        return path.removesuffix("index.md")
    return path[:-3] + "/" if path.endswith(".md") else path


def output(path: str) -> str:
    return url(path) + "index.html" if path.endswith(".md") else path


def root_from(path: str) -> str:
    return "../" * output(path).count("/") or "./"


def slug(name: str) -> str:
    """A name that a slug would not tell from another, such as `A*`, gets a hash."""
    plain = re.sub(r"[ -]+", "-", name.lower())
    return plain if re.fullmatch(r"[a-z0-9][a-z0-9-]{0,79}", plain) and plain not in _TAKEN else _hashed(name)


def _file_slug(name: str) -> str:
    is_plain = re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,99}", name) and not name.endswith((".", ".md", ".html"))
    return name if is_plain and name not in _TAKEN else _hashed(name)


def _hashed(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    digest = hashlib.sha256(unicodedata.normalize("NFC", name).encode()).hexdigest()[:6]
    return "-".join([*re.findall(r"[a-z0-9]+", letters[:60]), digest])
