"""Each lesson is a folder in the `src` of a shelf, and is built on to that shelf."""

import json
import re
import sys
import traceback
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal

from course_lib import paths
from course_lib.errors import CourseError
from course_lib.lessons.shelves import RECEIVED, shelves, visiting
from course_lib.lessons.source import digest, fault_at

Edition = Literal["student", "instructor"]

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

    @property
    def shelf(self) -> Path:
        return self.path.parents[1]

    @property
    def is_stock(self) -> bool:
        """Whether it came with the course, and not from an instructor."""
        return self.shelf == paths.NOTEBOOKS

    @property
    def is_received(self) -> bool:
        return self.shelf.parent.name == RECEIVED

    def notebook(self, edition: Edition = "student") -> Path:
        return (self.shelf if edition == "student" else self.shelf / edition) / f"{self.name}.ipynb"

    def built(self, edition: Edition = "student") -> Path:
        """The notebook, which must be there."""
        if (path := self.notebook(edition)).exists():
            return path
        if self.is_received:
            raise CourseError(f"{self.name} came as a hand-out, which has no {edition} edition.")
        raise CourseError(f"{self.name} is not built yet. Run lm-course build {self.key}.")

    def at_home(self) -> AbstractContextManager[None]:
        """Here an instructor's `pd.read_csv("name.csv")` reads a copy that no student edits."""
        return nullcontext() if self.is_stock else visiting(self.path)

    def module(self, stem: str) -> ModuleType:
        # A package for each shelf, whose `..shared` has the course's behind its own.
        name = _PACKAGE if self.is_stock else f"{_PACKAGE}_{digest(str(self.shelf))}"
        package = sys.modules.setdefault(name, ModuleType(name))
        package.__path__ = list({str(top / "src"): 0 for top in (self.shelf, paths.NOTEBOOKS)})
        try:
            with self.at_home():
                return import_module(f"{name}.{self.name}.{stem}")
        except Exception as problem:
            raise self._located(problem, self.path / f"{stem}.py") from problem

    def _located(self, problem: Exception, file: Path) -> CourseError:
        if isinstance(problem, SyntaxError) and problem.filename:
            return fault_at(Path(problem.filename), problem.lineno, problem)
        for frame in reversed(traceback.extract_tb(problem.__traceback__)):
            if Path(frame.filename).is_relative_to(self.shelf):
                return fault_at(Path(frame.filename), frame.lineno, problem)
        return fault_at(file, 1, problem)


def lessons_on(shelf: Path) -> list[LessonFolder]:
    return [LessonFolder(source.parent) for source in sorted(shelf.glob("src/[!._]*/lesson.py"))]


def lessons() -> list[LessonFolder]:
    """Every lesson, in the order of the course. Of two with one key, the earlier shelf's counts."""
    found: dict[str, LessonFolder] = {}
    for shelf in shelves():
        for lesson in lessons_on(shelf):
            found.setdefault(lesson.key, lesson)
    if not any(lesson.is_stock for lesson in found.values()):
        raise CourseError(f"There are no lessons in {paths.NOTEBOOKS}. Download the course again.")
    return sorted(found.values(), key=lambda lesson: lesson.name)


def lesson_key(name: str) -> str:
    """The short name that starts a lesson's ids: its number, or else its topic."""
    number = re.match(r"\d+[a-z]?(?=_|$)", name)
    return number[0].zfill(2) if number else name.removeprefix("explore_")


def key_in(id: object) -> str:
    """The lesson's key with which an id starts."""
    return str(id).partition(".")[0]


def find_lesson(name: str, among: list[LessonFolder] | None = None) -> LessonFolder:
    """The lesson with this number, topic, folder name or file name."""
    wanted = Path(name).stem.lower().replace("-", "_")
    wanted = wanted.zfill(2) if wanted.isdecimal() else wanted
    known = among or lessons()
    for lesson in known:
        is_named = wanted in (lesson.name, lesson.key, lesson.name.partition("_")[2])
        if is_named and Path(name).suffix in ("", ".ipynb", ".py"):
            return lesson
    choices = ", ".join(lesson.name for lesson in known)
    raise CourseError(f"There is no lesson called {name!r}. Choose from: {choices}.")


def lesson_teaching(topic: str) -> LessonFolder | None:
    """A lesson whose pages link to others by topic says which in its topics.json."""
    for file in paths.NOTEBOOKS.glob("src/*/topics.json") if topic else ():
        if name := json.loads(file.read_bytes()).get(topic):
            return find_lesson(name)
    return None


def check_name(name: str, others: list[LessonFolder]) -> None:
    """Refuse a name that cannot start an id, or that would be taken for another lesson's."""
    if not re.fullmatch(r"(\d{2,3}[a-z]?_[a-z0-9]+|[a-z][a-z0-9]*)(_[a-z0-9]+)*", name):
        raise CourseError(
            f"{name!r} cannot name a lesson. Use a two-digit number and words in small letters, "
            "joined by underscores, as in 20_sleep."
        )
    if name == "shared" or len(name) > 60:
        raise CourseError(f"{name!r} is reserved or too long. Choose another, such as 20_sleep.")
    for other in others:
        if lesson_key(name) in (other.key, other.name.partition("_")[2]):
            raise CourseError(
                f"{name} clashes with {other.name}: {lesson_key(name)!r} would mean both. "
                "Choose another number. The course leaves 20 and above free."
            )
