"""The checker, and a module of exercises and predict-first questions for each lesson."""

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from course_lib.checker.authoring import Lesson
from course_lib.checker.exercise import Exercise
from course_lib.errors import CourseError

if TYPE_CHECKING:
    from course_lib.checker.ballot import Quiz

Item = TypeVar("Item")

# "01" is in lesson_01.py, and "happiness" in explore_happiness.py.
MODULES = {
    module.name.partition("_")[2]: module.name
    for module in pkgutil.iter_modules(__path__)
    if module.name.startswith(("lesson_", "explore_"))
}


def lesson(key: str) -> Lesson:
    if key not in MODULES:
        raise CourseError(
            f"An id starts with its lesson, as in '01.slope', and there is no lesson {key!r}. "
            f"The lessons are {', '.join(MODULES)}."
        )
    return import_module(f"{__name__}.{MODULES[key]}").lesson


def _pick(items: dict[str, Item], id: str, kind: str) -> Item:
    if id not in items:
        raise CourseError(f"There is no {kind} {id!r}. That lesson has: {', '.join(items)}.")
    return items[id]


def exercise(id: str) -> Exercise:
    """The exercise with this id, which has `check(answer)`, `hint()` and `solution()`."""
    return _pick(lesson(str(id).partition(".")[0]).exercises, id, "exercise")


def quiz(id: str) -> "Quiz":
    """A predict-first question, shown when it is the last line of a cell."""
    from course_lib.checker.ballot import Quiz

    return Quiz(_pick(lesson(str(id).partition(".")[0]).questions, id, "question"))
