"""Getting the browser's Python ready for a lesson, while the student reads its opening."""

import logging
from importlib import import_module

from course_lib.course.site.kernel import imports, requests


def prepare() -> None:
    imports.attach()
    requests.attach()
    # In a browser it says so on every start, and in red.
    fonts = logging.getLogger("matplotlib.font_manager")
    fonts.addFilter(lambda record: "building the font cache" not in record.getMessage())
    for module in ("pandas", "matplotlib.pyplot"):
        import_module(module)
