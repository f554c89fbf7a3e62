"""What an author writes in a lesson's exercises.py."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from course_lib.checker.exercise import Exercise
from course_lib.checker.judging import Mistake
from course_lib.checker.writing import Writing
from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder
from course_lib.lessons.source import RETIRED, Cell, read_source

__all__ = ["Lesson", "Mistake", "Option"]

_ALWAYS_IMPORTED = "import numpy as np\nimport pandas as pd\nimport course_lib as cl"


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """`formerly` is an id under which earlier notebooks ask it."""

    id: str
    prompt: str
    options: tuple[Option, ...]
    formerly: str | None = None


class Lesson:
    """The exercises, questions and written answers of the lesson in whose folder `file` is."""

    def __init__(self, file: str) -> None:
        self.folder = LessonFolder(Path(file).parent)
        self.exercises: dict[str, Exercise] = {}
        self.questions: dict[str, Question] = {}
        self.writings: dict[str, Writing] = {}
        self.sections: dict[str, str] = {}

    def exercise(
        self, name: str, given: Mapping[str, str] | None = None, section: str = "", **details: Any
    ) -> None:
        """See `Exercise` for the details. Its solution is the cell after it in lesson.py.

        `section` is the heading that teaches it, if that is not the one it stands under.
        """
        id = self._new_id(name)
        if section:
            self.sections[id] = section
        if id not in self._code:
            raise CourseError(f'No exercise cell in lesson.py checks "{id}".')
        earlier = {keyword: self.exercises[other] for keyword, other in (given or {}).items()}
        worked, above = self._code[id]
        self.exercises[id] = Exercise(
            id, worked, above=above, given=earlier, at_home=self.folder.at_home, **details
        )

    def question(
        self, name: str, prompt: str, *options: Option, formerly: str | None = None
    ) -> None:
        id = self._new_id(name)
        self.questions[id] = Question(id, prompt, options, formerly)

    def writing(self, name: str, prompt: str, model_answer: str, points: Sequence[str]) -> None:
        """An answer in words. The lesson's prose asks for it; the report shows `prompt`."""
        id = self._new_id(name)
        self.writings[id] = Writing(id, prompt, model_answer, tuple(points))

    def _new_id(self, name: str) -> str:
        """A name with a dot is a whole id, which an item keeps when it moves to another lesson."""
        id = name if "." in name else f"{self.folder.key}.{name}"
        if id in self.exercises or id in self.questions or id in self.writings:
            raise CourseError(f'The id "{id}" is used twice. Give one of them another name.')
        return id

    @cached_property
    def _code(self) -> dict[str, tuple[str, list[str]]]:
        """Each exercise's solution, and the code cells that make the variables it may use."""
        found = {}
        for path in filter(Path.exists, (self.folder.source, self.folder.path / RETIRED)):
            cells = read_source(path)
            for place, cell in enumerate(cells):
                if cell.role == "exercise" and not cell.is_written:
                    helpers = takewhile(lambda each: each.role == "checker", cells[place + 1 :])
                    above = [
                        each.text
                        for each in (*cells[:place], *helpers)
                        if each.kind == "code" and each.role in (None, "checker")
                    ]
                    found[cell.check[1]] = (_worked(cell), [_ALWAYS_IMPORTED, *above])
        return found


def _worked(cell: Cell) -> str:
    """The solution, made to end on the answer where `check` takes it in several parts."""
    match ast.parse(cell.text[cell.check.start() :]).body[0]:
        case ast.Expr(ast.Call(args=[_, _, *_] as parts)):
            return f"{cell.solution}\n{', '.join(map(ast.unparse, parts))}"
    return cell.solution
