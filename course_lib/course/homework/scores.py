"""What a script has earned, and whether that is final."""

from enum import StrEnum

from course_lib.course.homework.key import Key
from course_lib.course.homework.scripts import Reason, Script


class Status(StrEnum):
    HELD = "held"
    TO_MARK = "written answers to mark"
    MARKED = "marked"
    SETTLED = "settled"
    MISSING = "nothing handed in"


def points(script: Script, number: int, key: Key) -> float | None:
    """None for a written answer that is yet to be marked."""
    if number in script.marks:
        return script.marks[number].share * key.worth(number)
    if number in script.written:
        return script.written[number].points
    return None if number in script.answers else 0


def so_far(script: Script, key: Key) -> float:
    return sum(points(script, number, key) or 0 for number in range(1, len(key.points) + 1))


def status(script: Script, key: Key) -> Status:
    if any(flag.reason == Reason.MISSING for flag in script.flags):
        return Status.MISSING
    if script.holding and not script.decision:
        return Status.HELD
    is_given = script.decision and script.decision.points is not None
    if not is_given and any(points(script, n, key) is None for n in key.assignment.questions):
        return Status.TO_MARK
    return Status.SETTLED if script.decision else Status.MARKED


def score(script: Script, key: Key) -> float | None:
    """None until it is final."""
    if status(script, key) not in (Status.MARKED, Status.SETTLED):
        return None
    given = script.decision.points if script.decision else None
    return so_far(script, key) if given is None else given


def shown(points: float | None) -> str:
    return "" if points is None else f"{round(points, 4):g}"
