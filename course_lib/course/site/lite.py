"""The live edition: JupyterLite, with the course's notebooks, Python and extensions."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from course_lib.course.site.contents import write_contents
from course_lib.course.site.extensions import extensions
from course_lib.course.site.packages import write_python
from course_lib.course.site.pyodide import LOCK, Pyodide
from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder

_WORKERS = Path(__file__).with_name("workers")
_START_UP = "/lib/python3.12/site-packages/course_lib/course/site/kernel/start_up.py"
_FILE_MENU = {
    "id": "jp-mainmenu-file",
    "items": [
        {"command": f"course:{name}", "rank": 0.5} for name in ("download", "restore", "afresh")
    ],
}


def write_live(live: Path, lessons: list[LessonFolder], pyodide: Pyodide, answers: bool) -> None:
    python = write_python(live, lessons, pyodide)
    built = int(time.time())
    with tempfile.TemporaryDirectory() as scratch:
        source, app = Path(scratch, "source"), Path(scratch, "app")
        revisions = write_contents(source / "files", lessons, answers)
        (source / "jupyter-lite.json").write_text(json.dumps(_page_settings(python)), "utf-8")
        run_jupyterlite(source, app, extensions(), f"--source-date-epoch={built}")
        shutil.copytree(app, live, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (live / "service-worker.js").rename(live / "lite-service-worker.js")
    shutil.copyfile(_WORKERS / "service-worker.js", live / "service-worker.js")
    course = {"built": built, "revisions": revisions, "python": python}
    (live / "course.json").write_text(json.dumps(course), "utf-8")


def run_jupyterlite(source: Path, out: Path, included: list[Path], *options: str) -> None:
    settings = {
        "apps": ["lab"],
        "federated_extensions": list(map(str, included)),
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": settings}))
    command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={out}", *options]
    done = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CourseError(f"JupyterLite could not be built:\n{(done.stdout + done.stderr)[-2000:]}")


def _page_settings(python: dict[str, Any]) -> dict[str, Any]:
    kernel = {
        "pyodideUrl": f"./{python['folder']}/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "lockFileURL": LOCK,
            "packages": python["packages"],
            "env": {"PYTHONSTARTUP": _START_UP, "LM_COURSE_PACKAGES": python["folder"]},
        },
    }
    page = {
        "appName": "Linear models",
        "exposeAppInBrowser": True,
        "settingsOverrides": {"@jupyterlab/mainmenu-extension:plugin": {"menus": [_FILE_MENU]}},
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
