"""Make a page's text from its Jinja template."""

import json
import re
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import jinja2
import markdown
from bs4 import BeautifulSoup
from jinja2.runtime import Context
from markupsafe import Markup

from paperdigest.catalogue import addresses
from paperdigest.catalogue.published import Claim, PublishedPaper
from paperdigest.errors import DigestError
from paperdigest.markup import as_markdown
from paperdigest.model import TagLink, long_date
from paperdigest.render import feeds, fences, issues, paper_attributes, subjects
from paperdigest.render.page import Page
from paperdigest.runtime.progress import counted
from paperdigest.store import resources

_NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_FOR_YAML = re.compile(r"[\x7f-\x9f\u2028\u2029\ufffe\uffff]")


class _Environment(jinja2.Environment):
    """Papers have the attributes of `paper_attributes` too."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, PublishedPaper) and attribute in paper_attributes.BY_NAME:
            return paper_attributes.BY_NAME[attribute](obj)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Filters such as `map(attribute=…)` come this way."""
        if isinstance(obj, PublishedPaper) and isinstance(argument, str):
            return self.getattr(obj, argument)
        return super().getitem(obj, argument)


class Templates:
    """Values are escaped for HTML unless a filter says otherwise: `md` for Markdown, `yaml` for front matter."""

    def __init__(self, overrides: Path, site_name: str, site_url: str, links_from_file: bool = False) -> None:
        folders = [overrides / "pages", resources.TEMPLATES / "pages"]
        self.own_folder, self.site_name, self.site_url = folders[0], site_name, site_url
        self.links_from_file = links_from_file
        self.environment = _Environment(
            loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            extensions=[fences.Fences],
        )
        self.environment.globals |= {
            "site_name": site_name,
            "site_url": site_url,
            "max_listed": paper_attributes.MAX_LISTED,
        }
        self.environment.filters |= {
            "md": lambda text: Markup(as_markdown.text(str(text))),
            "md_url": lambda address: Markup(as_markdown.address(address)),
            "searching": addresses.search,
            "searching_author": addresses.search_for_author,
            "as_html": _as_html,
            "relinked": _relinked,
            "yaml": lambda value: Markup(
                _NOT_FOR_YAML.sub(lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(value, ensure_ascii=False))
            ),
            "url": addresses.url,
            "under": addresses.under,
            "slug": addresses.slug,
            "dump_path": addresses.dump,
            "link": _link,
            "counted": counted,
            "first_words": _first_words,
            "story_anchor": subjects.story_anchor,
            "models_in": subjects.models_in,
            "credit": subjects.credit,
            "with_claims": _with_claims,
            "long_date": long_date,
            "permanent_id": feeds.permanent_id,
        }
        self.environment.tests["right_to_left"] = re.compile(r"[\u0590-\u08ff\ufb1d-\ufefc]").search

    def render(self, page: Page) -> str:
        template = self.environment.get_template(page.template)
        is_markdown, root = page.path.endswith(".md"), addresses.root_from(page.path)
        if is_markdown and self.links_from_file:
            root = "../" * page.path.count("/") or "./"
        text = template.render(page.context, path=page.path, root=root)
        text = _NOT_FOR_XML.sub(" ", text)
        return fences.as_markdown(text) if is_markdown else fences.without_secret(text)

    def check(self) -> None:
        """Find a syntax error in the publisher's templates, even in one that no page of this build uses."""
        with blaming_templates():
            for file in sorted(self.own_folder.glob("*.j2")):
                self.environment.get_template(file.name)


def blame_template(error: BaseException) -> DigestError | None:
    """The error with its template and line, if it arose in one."""
    cure = "Mend the template, or delete it to get the built-in one."
    if isinstance(error, jinja2.TemplateSyntaxError):
        return DigestError(
            f"a mistake in the template: {str(error.message).rstrip('.')}", cure, error.filename, error.lineno
        )
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith((".j2", ".html"))]
    if frames:
        problem = f"a mistake in the template: {type(error).__name__}: {str(error).rstrip('.')}"
        return DigestError(problem, cure, frames[-1].filename, frames[-1].lineno)
    return None


@contextmanager
def blaming_templates() -> Iterator[None]:
    """For a worker, since only its own process has the traceback that names the template."""
    try:
        yield
    except Exception as error:
        raise (blame_template(error) or error) from None


@jinja2.pass_context
def _link(context: Context, target: str) -> str:
    """The way from this Markdown file to another."""
    here: str = context["path"]
    folder = here[: here.rfind("/") + 1]
    return target.removeprefix(folder) if target.startswith(folder) else "../" * here.count("/") + target


@jinja2.pass_context
def _relinked(context: Context, text: str) -> Markup:
    return Markup(issues.with_links_from(text, lambda target: _link(context, target)))


@jinja2.pass_context
def _as_html(context: Context, text: str) -> Markup:
    """The publisher's own Markdown, for a feed or a mail."""
    start = context["site_url"] or context["root"]
    html = BeautifulSoup(markdown.markdown(text), "html.parser")
    for name in ("href", "src"):
        for tag in html.select(f"[{name}]"):
            path, mark, fragment = str(tag[name]).partition("#")
            if not re.match(r"[a-zA-Z]+:|//", path):
                tag[name] = urljoin(start, addresses.url(path)) + mark + fragment
    return Markup(str(html))


def _first_words(text: str, most: int) -> str:
    words = text.split()
    return text if len(words) <= most else " ".join(words[:most]).rstrip(",;:") + "…"


def _with_claims(papers: Sequence[PublishedPaper], dataset: TagLink) -> list[tuple[PublishedPaper, Claim]]:
    """Those with a figure first, and otherwise in the order given, since the figures are not comparable."""
    claims = [(paper, paper_attributes.claim_on(paper, dataset)) for paper in papers]
    return sorted(claims, key=lambda pair: not pair[1].has_figure)
