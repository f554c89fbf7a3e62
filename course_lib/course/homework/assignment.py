"""What the whole class is given, and how an ID turns it into one student's problems."""

import hashlib
import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import astuple, dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Kind, find_kinds
from course_lib.checker.practice.problem import Problem
from course_lib.errors import CourseError

FORMAT = 1
# The data of a student who cannot exist, as an ID has no spaces, show whether a kind has changed.
PROBES = [f"probe {number}" for number in range(12)]


@dataclass(frozen=True)
class Assignment:
    """`id` is random, so that no two homeworks share data. It is no secret.

    `samples` has the fingerprint of each problem's data for the first of PROBES.
    """

    id: str
    name: str
    kinds: list[str]
    written: int
    samples: list[str]

    @property
    def problems(self) -> range:
        return range(1, len(self.kinds) + 1)

    @property
    def questions(self) -> range:
        """The written ones, which are numbered on from the problems."""
        return range(self.problems.stop, self.problems.stop + self.written)

    @cached_property
    def _found(self) -> list[Kind]:
        return [find_kinds(id)[0] for id in self.kinds]

    def kind(self, number: int) -> Kind:
        return self._found[number - 1]

    def draw(self, student: str, number: int) -> Problem:
        seed = int(digest(self.id, student, number), 16)
        # Under another name the kind has another stream, which no seed of cl.practice reaches.
        kind = self.kind(number)
        problem = replace(kind, id=f"homework {kind.id}").draw(seed)
        problem.for_marks = True
        return problem

    @property
    def code(self) -> str:
        """All of it as one word for the notebook. A kind's name might give a decision away."""
        packed = zlib.compress(json.dumps([FORMAT, *astuple(self)]).encode())
        return urlsafe_b64encode(packed).decode()

    @classmethod
    def from_code(cls, code: str) -> "Assignment":
        try:
            format, *fields = json.loads(zlib.decompress(urlsafe_b64decode(code)))
        except (ValueError, TypeError, zlib.error):
            raise CourseError(
                "The long code in this cell has been changed. Copy the cell from a fresh download "
                "of the homework."
            ) from None
        if format != FORMAT:
            raise CourseError("This homework needs a newer version of the course. Update yours.")
        return cls(*fields)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def fingerprint(data: pd.DataFrame) -> str:
    """The same whatever the width of an integer, the sign of a zero or the version of pandas."""
    hashed = hashlib.sha256()
    for name, column in data.items():
        values = column.to_numpy()
        if values.dtype.kind in "biuf":
            numbers = values.astype("<f8").round(8) + 0.0
            content = np.where(np.isnan(numbers), np.inf, numbers).tobytes()
        else:
            content = "\0".join(map(str, column.to_numpy(object, na_value=""))).encode()
        hashed.update(f"\0{name}\0".encode() + content)
    return hashed.hexdigest()[:16]
