"""`cl.figures`: the live figures in every lesson's figures*.py, by name. `ALL` holds them all."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import wraps
from typing import Any

from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder, lessons


def figures_in(lesson: LessonFolder, mentioning: str = "") -> Iterator[tuple[str, Callable]]:
    for path in sorted(lesson.path.glob("figures*.py")):
        if mentioning.encode() in path.read_bytes():
            for name, member in vars(lesson.module(path.stem)).items():
                if getattr(member, "is_live_figure", False) is True:
                    yield name, member if lesson.is_stock else _at_home(lesson, member)


def _at_home(lesson: LessonFolder, figure: Callable) -> Callable:
    @wraps(figure)
    def start(*args: Any, **kwargs: Any) -> Any:
        with lesson.at_home():
            return figure(*args, **kwargs)

    return start


def _stock_first() -> list[LessonFolder]:
    return sorted(lessons(), key=lambda lesson: not lesson.is_stock)


def _all() -> dict[str, Callable]:
    found: dict[str, Callable] = {}
    for lesson in _stock_first():
        try:
            found = dict(figures_in(lesson)) | found
        except CourseError:
            if lesson.is_stock:  # An instructor's fault shows when its figure is asked for.
                raise
    return found


def __getattr__(name: str) -> Any:
    if name == "ALL":
        return _all()
    if name.startswith("_"):
        raise AttributeError(name)
    # Importing only this figure's file is quicker, and a fault in another lesson cannot stop it.
    for lesson in _stock_first():
        if figure := dict(figures_in(lesson, mentioning=f"def {name}(")).get(name):
            return figure
    nearest = get_close_matches(name, _all(), n=1, cutoff=0)[0]
    raise AttributeError(f"There is no figure called {name!r}. The nearest is {nearest!r}.")


def __dir__() -> list[str]:
    return sorted(["ALL", *_all()])
