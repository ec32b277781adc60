"""Render the docs folder with Zensical."""

import importlib.util
import re
import shutil
import subprocess
import sys

from paperdigest.errors import DigestError
from paperdigest.runtime.progress import say, stage
from paperdigest.site import portable
from paperdigest.site.build import EngineJob
from paperdigest.store import manifest


def require() -> None:
    if not importlib.util.find_spec("zensical"):
        raise DigestError("Zensical is not installed", "Run `pip install zensical`, or build with MkDocs.")


def render(job: EngineJob, strict: bool) -> None:
    file = portable.write(job.project, job.sources)
    built = job.project.content / portable.SITE_FOLDER
    command = [sys.executable, "-m", "zensical", "build", "--clean", "-f", str(file)]
    if strict:
        command.append("--strict")
    try:
        with stage("Rendering with Zensical"):
            done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
        said = re.sub(r"\x1b\[[\d;]*m", "", done.stderr).strip()
        warnings, _, trace = said.partition("Traceback (most recent call last)")
        if warnings and warnings != "No issues found":
            job.site.was_warned_of = True
            say(warnings)
        if done.returncode:
            cause = (trace or said or "it gave no reason").splitlines()[-1]
            raise DigestError(f"Zensical failed ({cause})", "Mend that, or build with MkDocs.")
        for path in manifest.walk(built):
            if path != "search.json":  # Zensical's own index, which no page loads
                # Its sitemap would hold only the pages in the navigation.
                job.site.link(path, f"{job.docs.folder if path == 'sitemap.xml' else built}/{path}")
    finally:
        shutil.rmtree(built, ignore_errors=True)
