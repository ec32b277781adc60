"""Names under which the templates of earlier releases find a paper's fields. Publishers' overrides still use them."""

from collections.abc import Callable

from paperdigest.catalogue.published import PublishedPaper


class _SamePaper:
    """The paper's own fields, and some more."""

    def __init__(self, paper: PublishedPaper, /, **more: object) -> None:
        self._paper = paper
        vars(self).update(more)

    def __getattr__(self, name: str) -> object:
        return getattr(self._paper, name)


def _entry(paper: PublishedPaper) -> _SamePaper:
    return _SamePaper(paper, paper=paper)


def _brief(paper: PublishedPaper) -> _SamePaper:
    return _SamePaper(paper, is_derived=paper.title_is_derived, authors=paper.first_authors, size=paper.card_bytes)


def _listing(paper: PublishedPaper) -> _SamePaper:
    return _SamePaper(paper, issue=paper.issue.name, reason=paper.pick_reason)


BY_NAME: dict[str, Callable[[PublishedPaper], object]] = {"entry": _entry, "brief": _brief, "listing": _listing}
