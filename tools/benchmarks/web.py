"""The web edition beside stock JupyterLite, both on one copy of Pyodide, in Chromium.

python -m tools.benchmarks.web PYODIDE_DIR
"""

import json
import shutil
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
import numpy as np

from course_lib.course.site.build import build_site
from course_lib.course.site.extensions import extensions
from course_lib.course.site.lite import run_jupyterlite
from course_lib.lessons.folders import find_lesson
from tools.benchmarks.figures import STOPWATCH, press
from tools.lab import chromium, command
from tools.web import Host, hosting, run_to_first_figure

LESSON = find_lesson("01").notebook()
LIBRARIES = ["numpy", "pandas", "matplotlib", "scipy", "statsmodels", "scikit-learn", "pyarrow"]
INSTALL = """import micropip, pyodide_js
await pyodide_js.loadPackage({libraries})
await micropip.install({wheels}, deps=False)"""
CONTENDERS = """from course_lib.lessons.folders import find_lesson
find_lesson("01").module("figures")
exec({source!r})
{method}()"""


def build_stock(out: Path, ours: Path, pyodide: Path) -> None:
    """As JupyterLite's manual has it: a first cell installs the course and its dependencies."""
    source = out / "source"
    (source / "files").mkdir(parents=True)
    plain = sorted(set(ours.glob("live/python/*/*-0+*.whl")) - set(ours.glob("live/python/*/ssl*")))
    wheels = [f"/~teacher/stock/live/wheels/{path.name}" for path in plain]
    libraries = [*LIBRARIES, "beautifulsoup4", "typing-extensions"]
    notebook = nbformat.read(LESSON, as_version=4)
    install = INSTALL.format(libraries=libraries, wheels=wheels)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(install))
    nbformat.write(notebook, source / "files" / LESSON.name)
    settings = {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {"exposeAppInBrowser": True},
    }
    (source / "jupyter-lite.json").write_text(json.dumps(settings))
    (source / "pypi").mkdir()
    comm = next(path for path in plain if path.name.startswith("comm-"))  # The kernel needs it.
    shutil.copy(comm, source / "pypi" / f"comm-{version('comm')}-py3-none-any.whl")
    shutil.copytree(pyodide, source / "static/pyodide")
    run_jupyterlite(source, out / "live", extensions()[:3])
    (out / "live/wheels").mkdir()
    for path in plain:
        shutil.copy(path, out / "live/wheels")


def visit(host: Host, visitor: Any, site: str) -> tuple[Any, float, float]:
    """The page, with the megabytes and seconds up to the first live figure."""
    host.served.clear()
    began = time.perf_counter()
    page = host.open(visitor, LESSON.name, site)
    run_to_first_figure(page)
    return page, sum(size for _, size in host.served) / 1e6, time.perf_counter() - began


def key_to_picture(page: Any, method: str) -> float:
    source = Path(__file__).with_name("contenders.py").read_text("utf-8")
    code = CONTENDERS.format(
        source=source.replace("notebooks.src", "course_lessons"), method=method
    )
    page.evaluate(
        """(source) => {
          const { model, content } = jupyterapp.shell.currentWidget;
          const cell = { cell_type: "code", source, metadata: { trusted: true } };
          model.sharedModel.insertCell(0, cell);
          model.sharedModel.deleteCellRange(1, model.cells.length);
          content.activeCellIndex = 0;
          content.activeCell.inputHidden = true;
        }""",
        code,
    )
    command(page, "notebook:run-cell")
    page.locator(".jp-OutputArea :is(canvas, img)").first.wait_for()
    page.wait_for_timeout(2000)
    page.evaluate(STOPWATCH)
    slider = page.locator(".noUi-handle").first
    slider.evaluate("e => e.dataset.lmSuppressShortcuts = ''")  # Or stock takes the arrow keys.
    return float(np.median(press(page, slider, "slider", 20)))


def measure(host: Host, browser: Any, site: str, method: str) -> list[float]:
    size = {"width": 1280, "height": 1000}
    with host.visitor(browser, viewport=size, device_scale_factor=2) as visitor:
        page, *first = visit(host, visitor, site)
        page.close()
        page, *second = visit(host, visitor, site)
        return [*first, *second, key_to_picture(page, method)]


def main(pyodide: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        ours, stock = Path(scratch, "course"), Path(scratch, "stock")
        build_site(ours, pyodide)
        build_stock(stock, ours, pyodide)
        with hosting(course=ours, stock=stock) as host, chromium() as browser:
            mine = measure(host, browser, "course", "course")
            theirs = measure(host, browser, "stock", "interact")
    rows = ["First visit, MB", "First visit, s", "Second visit, MB", "Second visit, s"]
    print("| | The course | Stock JupyterLite |\n| --- | --- | --- |")
    for row in zip([*rows, "Key press to picture, ms"], mine, theirs, strict=True):
        print("| {} | {:.1f} | {:.1f} |".format(*row))
    print(f"\nFigures are {theirs[-1] / mine[-1]:.1f} times as quick as `interact`.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
