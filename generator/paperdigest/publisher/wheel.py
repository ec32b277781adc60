"""Pack the running program as a wheel, for a digest whose CI has nowhere else to get it."""

import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from paperdigest.errors import DigestError
from paperdigest.store import resources


def write(folder: Path) -> Path:
    """The installed files are laid out as a wheel has them, and `wheel pack` does the rest."""
    installed = metadata.distribution(resources.DISTRIBUTION)
    with tempfile.TemporaryDirectory() as scratch:
        package = Path(scratch, "paperdigest")
        roots = {"": resources.PACKAGE, "site_templates": resources.TEMPLATES, "content/examples": resources.EXAMPLES}
        for place, root in roots.items():
            shutil.copytree(root, package / place, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
        shutil.copyfile(resources.TOPICS, package / "content/topics.yml")
        about = Path(scratch, f"{resources.DISTRIBUTION.replace('-', '_')}-{installed.version}.dist-info")
        (about / "licenses").mkdir(parents=True)
        for part in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
            (about / part).write_text(installed.read_text(part) or "", encoding="utf-8")
        folder.mkdir(exist_ok=True)
        command = [sys.executable, "-m", "wheel", "pack", scratch, "--dest-dir", str(folder)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = (done.stderr.strip() or "no reason").splitlines()[-1]
        raise DigestError(f"the program could not be packed ({cause})", "Check the free disk space.", folder)
    return next(folder.glob(f"{about.stem}-*.whl"))
