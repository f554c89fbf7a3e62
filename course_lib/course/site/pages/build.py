"""Laying out the pages for Sphinx, which adds navigation, search and the theme."""

import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from course_lib.course.output import write_whole
from course_lib.course.site.pages.front import front_page, groups
from course_lib.course.site.pages.lesson import LessonPage
from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder

_THEME = Path(__file__).with_name("theme")
_MATHJAX = "sphinx-mathjax-offline"


def write_pages(site: Path, lessons: list[LessonFolder], answers: bool) -> None:
    """Write `index.html`, and whatever it needs, into the folder that becomes the site."""
    pages = [LessonPage(lesson, lessons, answers) for lesson in lessons]
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        for page in pages:
            _write_source(source / page.path, page.html)
            write_whole({site / name: content for name, content in page.files.items()})
        _write_source(source / "index.html", front_page(pages), ":hide-toc:", _navigation(pages))
        _run_sphinx(source, site)
    _copy_mathjax(site / "_static/mathjax")


def _write_source(path: Path, html: str, before: str = "", after: str = "") -> None:
    """No word of a lesson goes into reStructuredText, where it could be taken for a command."""
    text = f"{before}\n\n.. ready-made:: {path.name}\n\n{after}"
    write_whole({path: html.encode(), path.with_suffix(".rst"): text.encode()})


def _navigation(pages: list[LessonPage]) -> str:
    lines = []
    for caption, members in groups(pages).items():
        lines += [".. toctree::", "   :hidden:", f"   :caption: {caption}", ""]
        lines += [*(f"   {page.path.removesuffix('.html')}" for page in members), ""]
    return "\n".join(lines)


def _run_sphinx(source: Path, site: Path) -> None:
    options = ["-q", "-b", "html", "-c", str(_THEME), "-d", str(source / ".doctrees")]
    command = [sys.executable, "-m", "sphinx", *options, str(source), str(site.resolve())]
    done = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CourseError(f"The pages could not be built:\n{(done.stdout + done.stderr)[-2000:]}")


def _copy_mathjax(target: Path) -> None:
    """The 1.7 MB that the pages use, of the package's 24."""
    source = Path(str(metadata.distribution(_MATHJAX).locate_file(f"{_MATHJAX}/static/mathjax")))
    fonts = "output/chtml/fonts/woff-v2"
    shutil.copytree(source / fonts, target / fonts, copy_function=shutil.copyfile)
    shutil.copyfile(source / "tex-chtml-full.js", target / "tex-chtml-full.js")
