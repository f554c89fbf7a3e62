"""Pictures of real JupyterLab for an author to look at, saved in screenshots/.

python -m tools.look figure drag_line [--dark] [--narrow]       every control at its ends
python -m tools.look page 01 [--dark] [--narrow] [--state run|unrun|reopened|solved]
"""

import argparse
import io
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image

import course_lib as cl
from course_lib.lessons.folders import find_lesson
from tools.figure_checks import sweep
from tools.lab import chromium, command, jupyter_lab, run_all, write_notebook

FOLDER = Path("screenshots")
PAGE_HEIGHT = 1900
# Cells off screen must be laid out too, to measure the page.
WHOLE_PAGE = {"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}}
RUN_UNSEEN = """async (code) => {
  await jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code }).done;
}"""
TOO_WIDE = """() => [...document.querySelectorAll(
    ".jp-OutputArea-output, .jp-RenderedMarkdown, .jp-RenderedMarkdown pre, mjx-container[display]"
  )].filter((e) => e.scrollWidth > e.clientWidth + 2)
  .map((e) => `${e.scrollWidth - e.clientWidth} px too wide: `
    + JSON.stringify(e.closest(".jp-Cell").textContent.slice(0, 90)))"""


def save_sheets(name: str, shots: list[bytes], across: int, down: int) -> None:
    pictures = [Image.open(io.BytesIO(shot)) for shot in shots]
    width, height = (max(picture.size[axis] for picture in pictures) + 10 for axis in (0, 1))
    for number, first in enumerate(range(0, len(pictures), across * down), start=1):
        batch = pictures[first : first + across * down]
        sheet = Image.new("RGB", (width * across, height * -(-len(batch) // across)), "grey")
        for place, picture in enumerate(batch):
            sheet.paste(picture, (place % across * width, place // across * height))
        sheet.save(path := FOLDER / f"{name}-{number}.png")
        print(path)


def open_page(lab: Any, browser: Any, notebook: str, options: argparse.Namespace) -> Any:
    page = lab.open(browser, notebook, 620 if options.narrow else 1060, PAGE_HEIGHT)
    if options.dark:
        command(page, "apputils:change-theme", theme="JupyterLab Dark")
        page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
    return page


def figure_shots(browser: Any, folder: str, name: str, options: argparse.Namespace) -> list[bytes]:
    cell = (
        "import course_lib as cl; from tools.figure_checks import sweep\n"
        f"live = cl.figures.{name}(); settings = sweep(live); live"
    )
    write_notebook(Path(folder, "figure.ipynb"), cell, "")
    with jupyter_lab(folder) as lab:
        page, shots = open_page(lab, browser, "figure.ipynb", options), []
        run_all(page)
        page.wait_for_selector(".course-live canvas")
        for _ in sweep(cl.figures.ALL[name]()):
            page.evaluate(RUN_UNSEEN, "next(settings)")
            page.wait_for_timeout(400)
            shots.append(page.locator(".course-live").screenshot())
        page.close()
    return shots


def page_shots(browser: Any, folder: str, name: str, options: argparse.Namespace) -> list[bytes]:
    edition = "instructor" if options.state == "solved" else "student"
    lesson = Path(shutil.copy(find_lesson(name).notebook(edition), folder)).name
    if options.state == "reopened":
        with jupyter_lab(folder) as lab:
            run_all(page := lab.open(browser, lesson))
            command(page, "docmanager:save")
            page.close()
    with jupyter_lab(
        folder, trust=lesson if options.state == "reopened" else None, settings=WHOLE_PAGE
    ) as lab:
        page, shots = open_page(lab, browser, lesson, options), []
        if options.state in ("run", "solved"):
            run_all(page)
        page.wait_for_timeout(3000)
        scroller = page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer")
        last_cell = "e => e.querySelector('.jp-WindowedPanel-viewport').scrollHeight"
        for top in range(0, scroller.evaluate(last_cell), PAGE_HEIGHT - 200):
            scroller.evaluate("(e, top) => e.scrollTo(0, top)", top)
            page.wait_for_timeout(400)
            shots.append(scroller.screenshot())
        print(*page.evaluate(TOO_WIDE), sep="\n")
        page.close()
    return shots


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=["figure", "page"])
    parser.add_argument("names", nargs="+")
    parser.add_argument("--state", choices=["run", "unrun", "reopened", "solved"], default="run")
    for flag in ("--dark", "--narrow"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    take, down = (figure_shots, 3) if options.what == "figure" else (page_shots, 1)
    suffix = "-dark" * options.dark + "-narrow" * options.narrow + f"-{options.state}"
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
    FOLDER.mkdir(exist_ok=True)
    for name in options.names:
        with tempfile.TemporaryDirectory() as folder, chromium() as browser:
            shots = take(browser, folder, name, options)
        save_sheets(name + suffix, shots, across=3 if options.narrow else 2, down=down)
