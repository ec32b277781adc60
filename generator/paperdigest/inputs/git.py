"""The day on which git first saw each file."""

import datetime
import os
import subprocess
from pathlib import Path


def dates_added(paths: list[Path]) -> dict[Path, datetime.date]:
    by_folder = {folder: _added_in(folder) for folder in {path.parent for path in paths}}
    return {path: day for path in paths if (day := by_folder[path.parent].get(path.name))}


def _added_in(folder: Path) -> dict[str, datetime.date]:
    # The first commit of a shallow clone seems to add every file, so its date says nothing.
    is_shallow = _git(folder, "rev-parse", "--is-shallow-repository").strip() == "true"
    options = ("--reverse", "--topo-order", "--relative", "--name-status", "--diff-filter=AR", "-M", "-z")
    skipped = ["--min-parents=1"] if is_shallow else []
    log = _git(folder, "log", *options, "--no-show-signature", "--format=%x01%as", *skipped, "--", ".")
    added: dict[str, datetime.date] = {}
    for commit in log.split("\x01")[1:]:
        header, *changes = commit.split("\0")
        day, tokens = datetime.date.fromisoformat(header[:10]), iter(changes)
        for status in map(str.strip, tokens):
            if status.startswith("R"):
                old, new = next(tokens), next(tokens)
                if old in added:
                    added[new] = added[old]
            elif status:
                added[next(tokens)] = day
    return added


def _git(folder: Path, *arguments: str) -> str:
    try:
        return os.fsdecode(subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True).stdout)
    except (OSError, subprocess.CalledProcessError):  # no git, no repository or no commit: the dumps are undated
        return ""
