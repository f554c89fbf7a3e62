"""How long a student waits: for the server, the import, a first picture and a whole lesson.

python -m tools.benchmarks.startup [LESSON...]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
from jupyter_client.manager import start_new_kernel

from course_lib.course.folder import originals
from tools.lab import free_port, wait_for_server

REPEATS = 3
LAUNCHES = {
    "jupyter lab": ("-m", "jupyterlab", "--allow-root", "--ip=127.0.0.1"),
    "python run.py": (str(Path(__file__).parents[2] / "run.py"), "start", "lessons"),
}
PLAIN_NOTEBOOK = [
    "import statsmodels.formula.api as smf\nimport matplotlib.pyplot as plt",
    "plt.scatter([1, 2, 3], [2, 1, 3])\nplt.show()",
]


def import_seconds(module: str) -> float:
    code = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
    return median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def server_seconds(*arguments: str) -> float:
    """From starting Python with these arguments until a server answers."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        settings = {"JUPYTER_PORT": str(port), "BROWSER": "true", "XDG_CONFIG_HOME": folder}
        start = time.perf_counter()
        server = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env={**os.environ, **settings},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_for_server(f"http://127.0.0.1:{port}", server, pause=0.01)
        taken = time.perf_counter() - start
        server.terminate()
        server.wait()
    return taken


def run_once(cells: list[str]) -> tuple[float, float]:
    """Seconds to the first picture and to the end, in a kernel that has only just started."""
    pictures = []

    def note_picture(message: dict) -> None:
        if "image/png" in message["content"].get("data", {}):
            pictures.append(time.perf_counter())

    with tempfile.TemporaryDirectory() as folder:
        manager, kernel = start_new_kernel(cwd=folder, stderr=subprocess.DEVNULL)
        start = time.perf_counter()
        for cell in cells:
            reply = kernel.execute_interactive(cell, output_hook=note_picture)
            assert reply["content"]["status"] == "ok", cell
        end = time.perf_counter()
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
    return min(pictures, default=float("nan")) - start, end - start


def run(cells: list[str]) -> tuple[float, float]:
    first, whole = zip(*(run_once(cells) for _ in range(REPEATS)), strict=True)
    return median(first), median(whole)


if __name__ == "__main__":
    os.environ["COURSE_OFFLINE"] = "1"
    for name, arguments in LAUNCHES.items():
        print(f"{name}: {median(server_seconds(*arguments) for _ in range(5)):.2f} s")
    for module in ("course_lib", "statsmodels.formula.api"):
        print(f"import {module}: {import_seconds(module):.4f} s")
    print("\n| Notebook | First picture, s | Top to bottom, s |\n| --- | --- | --- |")
    print(f"| statsmodels, pyplot and a scatter | {run(PLAIN_NOTEBOOK)[0]:.2f} | |")
    for path in originals():
        if not sys.argv[1:] or path.stem.startswith(tuple(sys.argv[1:])):
            code = [
                cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"
            ]
            print("| {} | {:.2f} | {:.1f} |".format(path.stem, *run(code)), flush=True)
