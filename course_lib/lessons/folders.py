"""Each lesson is a folder in the `src` of a shelf, and is built on to that shelf."""

import re
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal

from course_lib import paths
from course_lib.errors import CourseError

Edition = Literal["student", "instructor"]

# Every shelf's `src` is a part of this one package, so that a lesson can import `..shared`.
_PACKAGE = "course_lessons"


@dataclass(frozen=True)
class LessonFolder:
    path: Path

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def key(self) -> str:
        return lesson_key(self.name)

    @property
    def source(self) -> Path:
        return self.path / "lesson.py"

    def notebook(self, edition: Edition = "student") -> Path:
        shelf = self.path.parents[1]
        return (shelf if edition == "student" else shelf / edition) / f"{self.name}.ipynb"

    def module(self, stem: str) -> ModuleType:
        package = sys.modules.setdefault(_PACKAGE, ModuleType(_PACKAGE))
        package.__path__ = [str(shelf / "src") for shelf in shelves()]
        return import_module(f"{_PACKAGE}.{self.name}.{stem}")


def shelves() -> list[Path]:
    return [paths.NOTEBOOKS]


def lessons() -> list[LessonFolder]:
    """Every lesson, in the order of the course."""
    sources = (source for shelf in shelves() for source in shelf.glob("src/[!._]*/lesson.py"))
    found = sorted((LessonFolder(path.parent) for path in sources), key=lambda each: each.name)
    if not found:
        raise CourseError(f"There are no lessons in {paths.NOTEBOOKS}. Download the course again.")
    return found


def lesson_key(name: str) -> str:
    """The short name that starts a lesson's ids: its number, or else its topic."""
    number = re.match(r"\d+[a-z]?(?=_|$)", name)
    return number[0].zfill(2) if number else name.removeprefix("explore_")


def find_lesson(name: str) -> LessonFolder:
    """The lesson with this number, topic, folder name or file name."""
    wanted = Path(name).stem.lower().replace("-", "_")
    wanted = wanted.zfill(2) if wanted.isdecimal() else wanted
    known = lessons()
    for lesson in known:
        is_named = wanted in (lesson.name, lesson.key, lesson.name.partition("_")[2])
        if is_named and Path(name).suffix in ("", ".ipynb", ".py"):
            return lesson
    choices = ", ".join(lesson.name for lesson in known)
    raise CourseError(f"There is no lesson called {name!r}. Choose from: {choices}.")
