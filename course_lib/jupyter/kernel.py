"""What importing the package sets up in a running notebook."""

from course_lib.jupyter import guard, prose, session
from course_lib.lessons.shelves import settle_kernel_in


def attach() -> None:
    if shell := session.shell():
        settle_kernel_in(session.folder())
        guard.attach(shell)
        prose.attach(shell)
