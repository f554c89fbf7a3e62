"""Answers that pick one of some listed letters or words, perhaps with numbers to back it."""

from collections.abc import Mapping
from typing import Any

from course_lib.checker.matching import Unreadable


def split(answer: Any) -> tuple[list[str], Any]:
    """The words of an answer and the rest of it, which is None if there is no more."""
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    parts = answer if isinstance(answer, list | tuple) else [answer]
    rest = [part for part in parts if not _is_word(part)]
    return list(filter(_is_word, parts)), (rest[0] if len(rest) == 1 else rest or None)


def chosen(words: list[str], options: list[str]) -> str:
    """The option that the words name, as its author spelt it."""
    matches = [option for option in options if [_plain(option)] == list(map(_plain, words))]
    if not matches:
        listed = ", ".join(f'`"{option}"`' for option in sorted(options, key=str.casefold))
        raise Unreadable(f"Your answer must include exactly one of these, in quotes: {listed}.")
    return matches[0]


def _plain(word: str) -> str:
    return " ".join(word.replace("_", " ").replace("-", " ").split()).strip("().").casefold()


def _is_word(part: Any) -> bool:
    if not isinstance(part, str):
        return False
    try:
        float(part.replace("−", "-"))
    except ValueError:
        return True
    return False
