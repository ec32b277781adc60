"""The files that MkDocs is given to build."""

import re

import markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils import meta

from paperdigest.decoding import decode

_GENERATOR = "paperdigest"
_UNUSED_ASSET = re.compile(
    r"assets/(javascripts/(lunr|workers)/|(javascripts/bundle|stylesheets/\w+)\.\w+\.min\.\w+\.map$)"
)


class _ReusedPage(File):
    """Links can lead to it, but its HTML is in place already."""

    def is_documentation_page(self) -> bool:
        return False

    def copy_file(self, dirty: bool = False) -> None:
        pass


def is_generated(file: File) -> bool:
    return file.generated_by == _GENERATOR


def add_generated(files: Files, texts: dict[str, str | None], config: MkDocsConfig) -> None:
    from paperdigest.render import addresses

    for path, text in texts.items():
        kind = _ReusedPage if text is None else File
        file = kind(
            path, None, config.site_dir, True, dest_uri=addresses.output(path), inclusion=InclusionLevel.NOT_IN_NAV
        )
        file.generated_by, file.content_string = _GENERATOR, text or ""
        files.append(file)


def drop_unused_assets(files: Files) -> None:
    """Material's own search, and source maps."""
    for file in [file for file in files if _UNUSED_ASSET.match(file.src_uri)]:
        files.remove(file)


def own_pages(files: Files) -> list[tuple[str, str, str]]:
    """The output path, title and HTML of each page that the publisher wrote, for the search index."""
    pages = []
    for file in files.documentation_pages():
        file.content_string = decode(file.content_bytes, file.abs_src_path)
        body, front_matter = meta.get_data(file.content_string)
        heading = re.search(r"^# +(.+)", body, re.MULTILINE)
        title = str(front_matter.get("title") or (heading[1] if heading else file.name))
        pages.append((file.dest_uri, title, markdown.markdown(body)))
    return pages


def without_indentation(html: str) -> str:
    """Material's templates are a third white space."""
    pieces = re.split(r"(<pre\b.*?</pre>|<textarea\b.*?</textarea>)", html, flags=re.DOTALL)
    return "".join(
        piece if number % 2 else re.sub(r"\n\s+", "\n", piece) for number, piece in enumerate(pieces)
    ).lstrip()
