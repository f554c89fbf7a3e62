"""Getting the browser's Python ready for a lesson, while the student reads its opening."""

import logging
import warnings
from importlib import import_module

from course_lib import paths
from course_lib.course.site.kernel import imports, requests
from course_lib.lessons.shelves import settle_kernel_in


def prepare() -> None:
    imports.attach()
    requests.attach()
    settle_kernel_in(paths.NOTEBOOKS.parent)  # The build puts an instructor's lessons here.
    # In a browser it says so on every start, and in red.
    fonts = logging.getLogger("matplotlib.font_manager")
    fonts.addFilter(lambda record: "building the font cache" not in record.getMessage())
    # This scipy warns of it in every `summary()` of a small sample, and later ones do not.
    warnings.filterwarnings("ignore", "`kurtosistest` p-value may be inaccurate")
    for module in ("pandas", "matplotlib.pyplot"):
        import_module(module)
