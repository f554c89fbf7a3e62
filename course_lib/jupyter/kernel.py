"""What importing the package sets up in a running notebook."""

from typing import Any

from course_lib.jupyter import guard, prose, session
from course_lib.lessons.shelves import settle_kernel_in


def attach() -> None:
    if shell := session.shell():
        settle_kernel_in(session.folder())
        guard.attach(shell)
        prose.attach(shell)
        if session.is_in_course():
            from course_lib.jupyter.slips import explaining  # Other notebooks need not load it.

            explaining.attach(shell)


def load_ipython_extension(_: Any) -> None:
    """Lets a kernel import the package as it starts, which is all that it takes to attach."""
