"""Recorded answers, as a notebook and the file beside it hold them. See docs/homework.md."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

ANSWERS_TYPE = "application/vnd.lm-course.homework+json"
ANSWERS_NAME = "my-homework.jsonl"
SIGNATURE = 0


@dataclass(frozen=True)
class Answer:
    """The `value` of number SIGNATURE is the ID as it was typed.

    `data` is the fingerprint of the table that the student had, and `at` orders the answers.
    """

    homework: str
    student: str
    number: int
    value: Any
    data: str
    at: float


def read_answer(entry: Any) -> Answer | None:
    """None if it is damaged."""
    try:
        answer = Answer(*(entry[each.name] for each in fields(Answer)))
        texts = (answer.homework, answer.student, answer.data)
        is_sound = all(isinstance(text, str) for text in texts) and math.isfinite(answer.at)
    except (LookupError, TypeError, OverflowError):
        return None
    return answer if is_sound and isinstance(answer.number, int) else None


def entries_in(notebook: Any) -> list[Any]:
    """Those in its metadata, then those in its outputs. Raises if it has not a notebook's shape."""
    entries = list(notebook.get("metadata", {}).get("lm_course", {}).get("answers", ()))
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            entries += output.get("data", {}).get(ANSWERS_TYPE, {}).get("answers", ())
    return entries


def latest(answers: Iterable[Answer], student: str) -> dict[int, Answer]:
    in_order = sorted(answers, key=lambda answer: answer.at)
    return {answer.number: answer for answer in in_order if answer.student == student}


def last_signature(answers: Iterable[Answer]) -> Answer | None:
    signatures = [answer for answer in answers if answer.number == SIGNATURE]
    return max(reversed(signatures), key=lambda answer: answer.at, default=None)


def parts(value: Any) -> tuple[list[str], list[float]]:
    """Its words and its numbers."""
    if not isinstance(value, list):
        return ([], [value]) if isinstance(value, int | float) else ([str(value)], [])
    inner = list(map(parts, value))
    return [w for words, _ in inner for w in words], [n for _, numbers in inner for n in numbers]


def in_words(value: Any) -> str:
    words, numbers = parts(value)
    return ", ".join([*words, *(f"{number:.6g}" for number in numbers)])
