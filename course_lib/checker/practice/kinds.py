"""What an author writes in a lesson's problems.py, and every lesson's kinds of problem."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

import numpy as np

from course_lib.checker.authoring import Mistake
from course_lib.checker.practice.problem import Problem
from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder, find_lesson, lessons
from course_lib.words import listed

__all__ = ["Mistake", "Problem", "Problems"]

# It returns None for data that happen not to make their point, and is then called again.
Maker = Callable[[np.random.Generator], Problem | None]

_MOST_TRIES = 200


@dataclass(frozen=True)
class Kind:
    """`skill` is what it practises, in a few words that give no decision away."""

    id: str
    skill: str
    lesson: LessonFolder
    make: Maker

    def draw(self, seed: int) -> Problem:
        """The same problem for the same seed, on any machine."""
        rng = np.random.default_rng([checked_seed(seed), zlib.crc32(self.id.encode())])
        for _ in range(_MOST_TRIES):
            if problem := self.make(rng):
                problem.id, problem.seed = self.id, int(seed)
                return problem
        raise CourseError(f"{self.id} gave no usable data in {_MOST_TRIES} tries.")


class Problems:
    """The kinds of the lesson in whose folder `file` is."""

    def __init__(self, file: str) -> None:
        self.lesson = LessonFolder(Path(file).parent)
        self.kinds: dict[str, Kind] = {}

    def kind(self, skill: str) -> Callable[[Maker], Maker]:
        """The function's name makes the kind's id, which records and keys hold."""

        def register(make: Maker) -> Maker:
            id = f"{self.lesson.key}.{make.__name__}"
            if id in self.kinds:
                raise CourseError(f'The id "{id}" is used twice. Give one of them another name.')
            self.kinds[id] = Kind(id, skill, self.lesson, make)
            return make

        return register


def checked_seed(seed: object) -> int:
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise CourseError(f"A seed is a whole number, 0 or more, not {seed!r}.")
    return int(seed)


def lessons_with_problems() -> list[LessonFolder]:
    return [lesson for lesson in lessons() if (lesson.path / "problems.py").exists()]


def kinds_in(lesson: LessonFolder) -> list[Kind]:
    return list(lesson.module("problems").problems.kinds.values())


def find_kinds(name: str | int) -> list[Kind]:
    """All of a lesson's kinds, or the one with this id."""
    key, _, topic = str(name).partition(".")
    lesson, known = find_lesson(key), lessons_with_problems()
    if lesson not in known:
        keys = listed((each.key for each in known), most=30)
        raise CourseError(f"{lesson.name} has no problems. The lessons that have are {keys}.")
    kinds = kinds_in(lesson)
    if chosen := [kind for kind in kinds if topic in ("", "ipynb") or kind.id == name]:
        return chosen
    ids = listed((kind.id for kind in kinds), most=30)
    raise CourseError(f"There is no kind of problem called {name!r}. That lesson has {ids}.")
