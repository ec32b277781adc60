import json
import shutil
from types import SimpleNamespace

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from support import ROOT, SHARED, Digest, run

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail each test that would be skipped")


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        pytest.skip("the shared data is not at ../shared")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"not allowed to skip: {report.longrepr[2]}"
    return report


@pytest.fixture
def digest(tmp_path):
    return Digest(tmp_path / "digest")


@pytest.fixture(scope="session")
def real_dumps(tmp_path_factory, worker_id):
    """Built once, for all workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "real-dumps"
    with FileLock(f"{folder}.lock"):
        if not (folder / "export").exists():
            digest = Digest(folder)
            digest.write("report", digest.run("build", SHARED / "dumps", "--strict").stderr)
            digest.write("export", run("export", SHARED / "dumps", cwd=folder).stdout)
    papers = list(map(json.loads, (folder / "export").read_bytes().splitlines()))
    return SimpleNamespace(folder=folder, site=folder / "site", papers=papers, report=(folder / "report").read_text())


@pytest.fixture
def released(digest):
    shutil.copytree(ROOT / "tests/released/digest", digest.folder, dirs_exist_ok=True)
    return digest
