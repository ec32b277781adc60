"""Write a new digest."""

import json
import shlex
import shutil
import subprocess
import uuid
from importlib import metadata
from pathlib import Path

from paperdigest.errors import DigestError
from paperdigest.publisher import wheel
from paperdigest.runtime.progress import say
from paperdigest.store import ledger, resources
from paperdigest.store.resources import DISTRIBUTION


def write(folder: Path) -> None:
    starter = resources.TEMPLATES / "starter"
    # Stored as `dot-gitignore` and the like, so that they do not act on this project.
    sources = {
        Path(str(path.relative_to(starter)).replace("dot-", ".")): path for path in starter.rglob("*") if path.is_file()
    }
    sources[Path("content/topics.yml")] = resources.TOPICS
    sources |= {Path("content/examples", path.name): path for path in resources.EXAMPLES.iterdir()}
    if in_the_way := sorted(
        name for name in [*sources, Path("requirements.txt"), Path("content/ledger.jsonl")] if (folder / name).exists()
    ):
        raise DigestError(
            "this file exists, and init never overwrites", "Name a new or empty folder.", folder / in_the_way[0]
        )
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
    (folder / "requirements.txt").write_text(_requirement(folder) + "\n", encoding="utf-8")
    # Its feeds then have the same ids at any address.
    ledger.append(folder / "content/ledger.jsonl", b"", [ledger.FeedLine(uuid.uuid4().hex)])
    if shutil.which("git"):
        subprocess.run(
            ["git", "init", "--quiet", "--initial-branch=main"], cwd=folder, check=False, capture_output=True
        )
    steps = (f"cd {shlex.quote(str(folder))}", "paperdigest add FILE", "paperdigest write", "paperdigest serve")
    say("\n  ".join(["Started a digest. Next:", *steps]))
    say("Its README.md says how to publish it.")


def _requirement(folder: Path) -> str:
    """How CI installs this very program: from the git host that it came from, or else from a wheel in the digest."""
    origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and origin["url"].startswith("https://"):
        return f"{DISTRIBUTION} @ git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return f"./{wheel.write(folder / 'vendor').relative_to(folder).as_posix()}"
