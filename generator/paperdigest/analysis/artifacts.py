"""Tell links to code, data and project pages from other links."""

import re
from urllib.parse import urlsplit

from paperdigest.model import Link, Prose, Record

_CODE_HOSTS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "gitee.com", "4open.science", "pypi.org")
_DATA_HOSTS = ("huggingface.co", "hf.co", "zenodo.org", "kaggle.com", "osf.io", "figshare.com")
_CITATION_HOSTS = ("arxiv.org", "doi.org", "openreview.net", "creativecommons.org", "wikipedia.org")
_SAYS_CODE = re.compile(r"\b(codes?|codebase|implementation)\b[^.]*$", re.IGNORECASE)


def find(prose: Prose, record: Record) -> tuple[Link, ...]:
    found = [Link(record.code_url, "code"), Link(record.project_url, "project")]
    position = 0
    for run in prose.runs:
        host = "." + (urlsplit(run.href).hostname or "") if run.href else ""
        if _is_on(host, _CODE_HOSTS):
            found.append(Link(run.href, "code"))
        elif _is_on(host, _DATA_HOSTS) or "/10.5281/" in run.href:
            found.append(Link(run.href, "data"))
        elif host and not _is_on(host, _CITATION_HOSTS):
            says_code = _SAYS_CODE.search(prose.text[max(position - 80, 0) : position])
            found.append(Link(run.href, "code" if says_code else "project"))
        position += len(run.text)
    first_by_url: dict[str, Link] = {}
    return tuple(link for link in found if link.url and first_by_url.setdefault(link.url, link) is link)


def _is_on(host: str, domains: tuple[str, ...]) -> bool:
    return host.endswith(tuple("." + domain for domain in domains))
