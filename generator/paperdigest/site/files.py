"""The files that MkDocs is given to build."""

import re

import markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils import meta

from paperdigest.decoding import decode
from paperdigest.render import addresses
from paperdigest.site import GENERATOR

_UNUSED_ASSET = re.compile(
    r"sitemap\.xml$|assets/(javascripts/(lunr|workers)/|(javascripts/bundle|stylesheets/\w+)\.\w+\.min\.\w+\.map$)"
)


class _LinkTarget(File):
    """A generated page that links can lead to, but that MkDocs' own loop does not build."""

    def is_documentation_page(self) -> bool:
        return False

    def copy_file(self, dirty: bool = False) -> None:
        pass


def generated(path: str, text: str | None, config: MkDocsConfig) -> File:
    """Without its text, a page is only a target for links."""
    kind = _LinkTarget if text is None else File
    file = kind(path, None, config.site_dir, True, dest_uri=addresses.output(path), inclusion=InclusionLevel.NOT_IN_NAV)
    file.generated_by, file.content_string = GENERATOR, text or ""
    return file


def drop_unused_assets(files: Files) -> None:
    """Material's own search, source maps, and the template of MkDocs' sitemap."""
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
