"""A script is all that is known of one student's homework: its answers, marks and flags."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from course_lib.course.hand_ins.students import HandIn
from course_lib.course.homework.answers import Answer


class Reason(StrEnum):
    MISSING = "nothing handed in"
    DAMAGED = "damaged file"
    WRONG_FILE = "not this homework"
    NO_ID = "ID missing"
    NO_ANSWERS = "no answers"
    REPEATED = "ID repeated"
    AMBIGUOUS = "ID ambiguous"
    NOT_THEIRS = "ID not the submitter's"
    CHANGED = "ID changed"
    UNLISTED = "not in the roster"
    COPIED = "fits a classmate's data"
    OTHER_DATA = "data differ from the key's"
    RESUBMITTED = "resubmission"
    LATE = "late"
    OTHER_MARK = "another mark in the roster"


@dataclass(frozen=True)
class Flag:
    """One that `holds` keeps the score back until the instructor has decided."""

    reason: Reason
    detail: str = ""
    holds: bool = True

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}" if self.detail else self.reason


@dataclass(frozen=True)
class Mark:
    """`share` is of the problem's points. The texts are Markdown. A blank's `given` is None."""

    share: float
    given: Any
    right: Any
    mistake: str
    message: str
    prompt: str
    worked: str
    why: str


@dataclass(frozen=True)
class Entered:
    """What the instructor typed. A paper that is accepted as it stands has no `points`."""

    points: float | None
    comment: str


@dataclass(eq=False)
class Script:
    """`student` is the canonical form of `typed`. `row` is their place in the roster."""

    name: str
    hand_in: HandIn | None = None
    file: str = ""
    typed: str = ""
    student: str = ""
    row: int | None = None
    answers: dict[int, Answer] = field(default_factory=dict)
    marks: dict[int, Mark] = field(default_factory=dict)
    flags: list[Flag] = field(default_factory=list)
    written: dict[int, Entered] = field(default_factory=dict)
    decision: Entered | None = None

    def flag(self, reason: Reason, detail: str = "", holds: bool = True) -> None:
        self.flags.append(Flag(reason, detail, holds))

    @property
    def holding(self) -> list[Flag]:
        return [flag for flag in self.flags if flag.holds]
