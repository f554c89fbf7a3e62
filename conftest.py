import os
import shutil
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[1] / "shared"

# Tests and the kernels they start never download, and never read the user's own cache.
os.environ["COURSE_OFFLINE"] = "1"
os.environ.pop("COURSE_DATA_DIR", None)
# run.py sets these, and they lead to the user's own folder.
os.environ.pop("COURSE_FOLDER", None)
os.environ.pop("COURSE_COMMAND", None)
# Two test workers already fill a small machine.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def require(available, reason):
    if not available:
        (pytest.fail if os.environ.get("COURSE_REQUIRE_ALL") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    require((SHARED / "data").is_dir(), "needs the published data and R's values in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def forget_which_table_is_in_use():
    from course_lib.data.catalogue import table_in_use

    table_in_use.cache_clear()


@pytest.fixture
def published(shared, monkeypatch):
    monkeypatch.setenv("COURSE_DATA_DIR", str(shared / "data"))


@pytest.fixture(scope="module")
def browser():
    from tools.lab import BROWSER_NAMES, chromium

    require(any(map(shutil.which, BROWSER_NAMES)), "needs Chromium on the PATH")
    pytest.importorskip("playwright")
    with chromium() as running:
        yield running


def pytest_itemcollected(item):
    if "browser" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")
