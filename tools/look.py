"""Pictures for an author to look at, saved in screenshots/.

python -m tools.look figure drag_line         every control at its ends, with no browser
python -m tools.look page 01 [--dark] [--narrow] [--unrun]     the lesson in real JupyterLab
"""

import argparse
import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

import course_lib as cl
from course_lib.course.editions import open_picture
from course_lib.course.folder import find_lesson
from course_lib.live.pictures import still
from tests.figure_tools import pixels, sweep
from tests.lab import chromium, command, jupyter_lab, run_all

FOLDER = Path("screenshots")
PAGE_HEIGHT = 1900


def save_sheets(name: str, pictures: list[Image.Image], across: int, down: int) -> None:
    width, height = (max(picture.size[axis] for picture in pictures) + 10 for axis in (0, 1))
    for number, first in enumerate(range(0, len(pictures), across * down), start=1):
        batch = pictures[first : first + across * down]
        sheet = Image.new("RGB", (width * across, height * -(-len(batch) // across)), "grey")
        for place, picture in enumerate(batch):
            sheet.paste(picture, (place % across * width, place // across * height))
        sheet.save(path := FOLDER / f"{name}-{number}.png")
        print(path)


def look_at_figure(name: str) -> None:
    live, pictures = cl.figures.ALL[name](), []
    for setting in sweep(live):
        picture = open_picture(still(pixels(live), live.caption)).convert("RGB").reduce(2)
        ImageDraw.Draw(picture).text((3, 0), setting, "magenta", font_size=13)
        pictures.append(picture)
    save_sheets(name, pictures, across=2, down=4)


def look_at_page(name: str, dark: bool, narrow: bool, unrun: bool) -> None:
    lesson, pictures = find_lesson(name), []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        shutil.copy(lesson, folder)
        with jupyter_lab(folder) as lab:
            page = lab.open(browser, lesson.name, 620 if narrow else 1060, PAGE_HEIGHT)
            if dark:
                command(page, "apputils:change-theme", theme="JupyterLab Dark")
                page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
            if not unrun:
                run_all(page)
            page.wait_for_timeout(3000)
            scroller = page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer")
            last_cell = "e => e.querySelector('.jp-WindowedPanel-viewport').scrollHeight"
            for top in range(0, scroller.evaluate(last_cell), PAGE_HEIGHT - 200):
                scroller.evaluate("(e, top) => e.scrollTo(0, top)", top)
                page.wait_for_timeout(400)
                pictures.append(Image.open(io.BytesIO(scroller.screenshot())))
    suffix = "-dark" * dark + "-narrow" * narrow + "-unrun" * unrun
    save_sheets(lesson.stem + suffix, pictures, across=3 if narrow else 2, down=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=["figure", "page"])
    parser.add_argument("names", nargs="+")
    for flag in ("--dark", "--narrow", "--unrun"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    FOLDER.mkdir(exist_ok=True)
    for name in options.names:
        if options.what == "figure":
            look_at_figure(name)
        else:
            look_at_page(name, options.dark, options.narrow, options.unrun)
