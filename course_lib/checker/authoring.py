"""What an author writes in a lesson's exercises module."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from course_lib.checker.exercise import Exercise
from course_lib.checker.snippets import Names, run

_IMPORTS = """
import numpy as np
import pandas as pd
import course_lib as cl
"""


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    id: str
    prompt: str
    options: tuple[Option, ...]


class Lesson:
    """`setup` is code for the variables that the notebook has and the solutions use.

    The checker keeps its own copy of them, so nothing that a student changes can move a mark.
    """

    def __init__(self, key: str, setup: str = "") -> None:
        self.key, self._setup = key, setup
        self.exercises: dict[str, Exercise] = {}
        self.questions: dict[str, Question] = {}

    @cached_property
    def names(self) -> Names:
        names: Names = {}
        run(_IMPORTS, names)
        run(self._setup, names)
        return names

    def exercise(self, name: str, **details: Any) -> None:
        """See `Exercise` for the details."""
        id = f"{self.key}.{name}"
        self.exercises[id] = Exercise(id, lambda: self.names, **details)

    def question(self, name: str, prompt: str, *options: Option) -> None:
        id = f"{self.key}.{name}"
        self.questions[id] = Question(id, prompt, options)
