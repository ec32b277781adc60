"""Pack the running program as a wheel, for a digest whose CI has nowhere else to get it."""

import base64
import hashlib
import zipfile
from importlib import metadata
from pathlib import Path

from paperdigest import resources


def write(folder: Path) -> Path:
    installed = metadata.distribution(resources.DISTRIBUTION)
    name = f"{resources.DISTRIBUTION.replace('-', '_')}-{installed.version}"
    roots = {"": resources.PACKAGE, "site_templates/": resources.TEMPLATES, "content/examples/": resources.EXAMPLES}
    files = {
        f"paperdigest/{prefix}{path.relative_to(root).as_posix()}": path.read_bytes()
        for prefix, root in roots.items()
        for path in sorted(root.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    files["paperdigest/content/topics.yml"] = resources.TOPICS.read_bytes()
    for part in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{name}.dist-info/{part}"] = (installed.read_text(part) or "").encode()
    record = [f"{path},sha256={_digest(data)},{len(data)}" for path, data in files.items()]
    files[f"{name}.dist-info/RECORD"] = "\n".join([*record, f"{name}.dist-info/RECORD,,\n"]).encode()
    folder.mkdir(exist_ok=True)
    wheel = folder / f"{name}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "x") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return wheel


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
