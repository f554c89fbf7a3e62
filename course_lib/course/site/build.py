"""`lm-course site`: the order in which a site is put together."""

from importlib.util import find_spec
from pathlib import Path

from course_lib.course.site.links import LIVE
from course_lib.course.site.output import replacing
from course_lib.errors import CourseError
from course_lib.lessons.folders import lessons

_EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "furo", "mdit_py_plugins", "nh3")


def build_site(out: Path, pyodide: Path | None = None, answers: bool = False) -> None:
    if not all(map(find_spec, _EXTRA)):
        raise CourseError(
            'Building a site needs more libraries. Install the course again with its "site" extra, '
            'as in: pip install ".[site]"'
        )
    from course_lib.course.site.lite import write_live
    from course_lib.course.site.pages.build import write_pages
    from course_lib.course.site.pyodide import Pyodide

    course = [lesson for lesson in lessons() if not lesson.is_received]
    for lesson in course:
        lesson.built()
    with replacing(out) as site:
        write_live(site / LIVE, course, Pyodide(pyodide), answers)
        write_pages(site, course, answers)
        (site / ".nojekyll").touch()  # Or GitHub Pages drops files whose names start with _.
