"""The instructor's key: the assignment, its points, and proof that its problems are unchanged."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from course_lib.checker.snippets import run
from course_lib.course.homework.answers import parts
from course_lib.course.homework.assignment import FORMAT, PROBES, Assignment, fingerprint
from course_lib.errors import CourseError


@dataclass(frozen=True)
class Key:
    """`points` has the problems' and then the written `questions`'. `probes` is by problem."""

    assignment: Assignment
    points: list[float]
    questions: list[str]
    probes: list[list[Any]]

    @property
    def out_of(self) -> float:
        return sum(self.points)

    def worth(self, number: int) -> float:
        return self.points[number - 1]

    def question(self, number: int) -> str:
        return self.questions[number - self.assignment.questions.start]

    def as_json(self) -> bytes:
        fields = {"format": FORMAT, **asdict(self)}
        lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def probe(assignment: Assignment, number: int) -> list[Any]:
    """For each of PROBES: the data's fingerprint, the room for error, and every right answer."""
    found = []
    for student in PROBES:
        problem = assignment.draw(student, number)
        right = [problem.right_answer()]
        if problem.variants:
            run(problem.worked, names := dict(problem.variables))
            right += [np.ravel(run(code, dict(names))).tolist() for code in problem.variants]
        found.append([fingerprint(problem.drawn), problem.tolerance, problem.within, *right])
    return found


def read_key(path: Path) -> Key:
    """Refuses a key whose problems this version of the course would draw or answer otherwise."""
    if not path.is_file():
        raise CourseError(f"There is no file {path}. Name the .key.json that assign made.")
    try:
        fields = json.loads(path.read_bytes())
        is_newer = fields.pop("format") > FORMAT
        key = None if is_newer else _checked(fields)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise CourseError(
            f"{path} is not a homework key, or is damaged. Name the .key.json that assign made."
        ) from None
    if not key:
        raise CourseError(f"{path} was made by a newer version of the course. Update to use it.")
    for number in key.assignment.problems:
        _require_unchanged(key, number)
    return key


def _checked(fields: dict[str, Any]) -> Key:
    key = Key(Assignment(**fields.pop("assignment")), **fields)
    sizes = len(key.assignment.kinds), key.assignment.written
    if (len(key.probes), len(key.questions)) != sizes or len(key.points) != sum(sizes):
        raise ValueError
    if not all(0 <= each < np.inf for each in key.points) or not key.out_of:
        raise ValueError
    return key


def _require_unchanged(key: Key, number: int) -> None:
    advice = "Use the version of the course, and the lessons, with which the homework was made."
    try:
        words, numbers = parts(probe(key.assignment, number))
    except CourseError as problem:
        raise CourseError(f"This key cannot be used here. {problem} {advice}") from None
    old_words, old = parts(key.probes[number - 1])
    # An iterative fit may end a little elsewhere on another machine.
    is_close = len(numbers) == len(old) and np.allclose(numbers, old, rtol=1e-4, atol=1e-10)
    if words != old_words or not is_close:
        raise CourseError(
            f"Problem {number}, {key.assignment.kinds[number - 1]}, has other data or answers "
            f"than when this key was made, so nothing was written. {advice}"
        )
