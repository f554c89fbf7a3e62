"""`cl.figures`: the live figures in every lesson's figures*.py, by name. `ALL` holds them all."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import Any

from course_lib.lessons.folders import LessonFolder, lessons


def figures_in(lesson: LessonFolder, mentioning: str = "") -> Iterator[tuple[str, Callable]]:
    for path in sorted(lesson.path.glob("figures*.py")):
        if mentioning in path.read_text("utf-8"):
            members = vars(lesson.module(path.stem)).items()
            yield from (pair for pair in members if getattr(pair[1], "is_live_figure", 0) is True)


def _all(mentioning: str = "") -> dict[str, Callable]:
    return dict(pair for lesson in lessons() for pair in figures_in(lesson, mentioning))


def __getattr__(name: str) -> Any:
    if name == "ALL":
        return _all()
    if name.startswith("_"):
        raise AttributeError(name)
    # Importing only this figure's file is quicker, and a fault in another lesson cannot stop it.
    if figure := _all(mentioning=f"def {name}(").get(name):
        return figure
    nearest = get_close_matches(name, _all(), n=1, cutoff=0)[0]
    raise AttributeError(f"There is no figure called {name!r}. The nearest is {nearest!r}.")


def __dir__() -> list[str]:
    return sorted(["ALL", *_all()])
