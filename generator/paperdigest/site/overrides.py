"""Scripts import one another, so a copy of an older one can break all the others. Those are passed over."""

import re
from pathlib import Path

from paperdigest.store import resources

_FORMAT = re.compile(rb"// Script format (\d+)")


def without_outdated_scripts(files: dict[str, Path]) -> tuple[dict[str, Path], tuple[str, ...]]:
    """`files` are the theme's, by their path in the site. Also a message for each override that is not used."""
    usable, messages = dict(files), []
    for path, file in files.items():
        built_in = resources.TEMPLATES / "theme" / path
        if path.endswith(".js") and built_in.is_file() and _format(file) != _format(built_in):
            usable[path] = built_in
            messages.append(
                f"{file}: this script was written for another version of Paper Digest, so the built-in one is used. "
                f"Copy {built_in} and make your changes again, keeping its first line, or delete yours."
            )
    return usable, tuple(messages)


def _format(file: Path) -> int:
    """A script that has never changed in what it offers or needs states none."""
    stated = _FORMAT.search(file.read_bytes())
    return int(stated[1]) if stated else 1
