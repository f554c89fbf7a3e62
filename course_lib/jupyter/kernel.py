"""What importing the package sets up in a running notebook."""

from course_lib.jupyter import guard, prose, session


def attach() -> None:
    if shell := session.shell():
        guard.attach(shell)
        prose.attach(shell)
