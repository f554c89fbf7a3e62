"""Whether an answer, in whatever reasonable form, is a given value."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Answer = Numbers | str | frozenset[str]

# In a list up to this long, each number stands for itself: one may be a tiny p-value.
_FEW = 4
_YES_NO = {"true": "yes", "false": "no"}


class Unreadable(Exception):
    """The answer is not the kind of thing that was asked for. The message is for the student."""


def is_blank(answer: Any) -> bool:
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, list | tuple | set):
        return not answer or any(map(is_blank, answer))
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip(". "))


def read(answer: Any, like: Any) -> Answer:
    """The answer in the same plain form as `like`: a word, a set of words, or numbers."""
    if callable(answer):
        raise Unreadable("That is a function, not its result. Are the `()` after its name missing?")
    if isinstance(like, set | frozenset):
        return frozenset(_words(answer))
    if isinstance(like, str | bool | np.bool_):
        words = _words(answer)
        if len(words) != 1:
            raise Unreadable(f"This asks for one word or name, and got {len(words)}.")
        return words[0]
    shape = np.squeeze(np.asarray(list(like.values()) if isinstance(like, dict) else like)).shape
    return _numbers(_in_order_of(like, answer), shape)


def plain(answer: Answer) -> Any:
    """As JSON can hold it."""
    if isinstance(answer, np.ndarray):
        return answer.tolist()
    return answer if isinstance(answer, str) else sorted(answer)


def _words(answer: Any) -> list[str]:
    items = np.ravel(list(answer) if isinstance(answer, set | frozenset) else answer)
    if not all(isinstance(item, str | bool | np.bool_) for item in items):
        raise Unreadable("This asks for words in quotes, or `True` or `False`, not numbers.")
    words = (str(item).strip().casefold() for item in items)
    return [_YES_NO.get(word, word) for word in words]


def _in_order_of(like: Any, answer: Any) -> Any:
    """Labelled numbers are matched by label where the labels agree, and otherwise by position."""
    if all(hasattr(each, "keys") and np.ndim(each) < 2 for each in (like, answer)):
        labels = list(like.keys())
        if len(answer) == len(labels) and set(answer.keys()) == set(labels):
            return [answer[label] for label in labels]
    return list(answer.values()) if isinstance(answer, Mapping) else answer


def _numbers(answer: Any, shape: tuple[int, ...]) -> Numbers:
    if isinstance(answer, str):
        answer = answer.replace("−", "-")
    elif isinstance(answer, list | tuple):
        answer = [np.squeeze(np.asarray(item)) for item in answer]
        if len({item.shape for item in answer}) > 1:
            raise Unreadable("The parts of your answer differ in size. Display each one by itself.")
    try:
        numbers = np.squeeze(np.asarray(answer, dtype=float))
    except (TypeError, ValueError):
        kind = "a fitted model" if hasattr(answer, "params") else f"a `{type(answer).__name__}`"
        raise Unreadable(f"This asks for {_describe(shape)}, and got {kind}.") from None
    if numbers.shape != shape:
        raise Unreadable(
            f"This asks for {_describe(shape)}, and got {_describe(numbers.shape)}. "
            "Display your answer in a cell of its own to see what it holds."
        )
    if not np.isfinite(numbers).all():
        raise Unreadable(
            "Your answer holds `nan` or infinity. Look for a comparison that keeps no rows (check "
            "spelling and capital letters), missing values, a division by zero, or two columns "
            "whose row labels differ."
        )
    return numbers


def _describe(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"a {' × '.join(map(str, shape))} table"
    return f"{shape[0]:,} numbers" if shape else "one number"


def equal(answer: Answer, target: Answer) -> bool:
    """The same, but for floating-point error."""
    if isinstance(answer, np.ndarray) and isinstance(target, np.ndarray):
        if answer.shape != target.shape:
            return False
        # Residuals that should be zero come out as dust, whose size the largest value sets.
        dust = 1e-10 * np.abs(target).max() if target.size > _FEW else 0
        return bool(np.allclose(answer, target, rtol=1e-7, atol=dust))
    return type(answer) is type(target) and bool(answer == target)


def near(answer: Numbers, target: Numbers, rivals: Sequence[Numbers], room: Numbers) -> bool:
    """Within `room` of the target before its last rounding, and far nearer to it than to rivals."""
    miss = np.abs(answer - target)
    clear = all(4 * miss.max() <= np.abs(rival - target).max() for rival in rivals)
    last_place = 10.0 ** (_magnitude(answer) + 1 - max(figures_in(answer), 2))
    return clear and bool((miss <= room + np.where(answer == 0, 0, last_place / 2)).all())


def figures_in(answer: Numbers) -> int:
    """The most significant figures that any of its numbers shows, up to 9."""
    texts = (f"{number:.8e}" for number in np.abs(answer).ravel()[:50])
    return max(len(text.partition("e")[0].replace(".", "").rstrip("0")) for text in texts)


def is_flat(answer: Answer, target: Answer) -> bool:
    """One number repeated, where the target's differ even to three figures."""
    if not isinstance(answer, np.ndarray) or not isinstance(target, np.ndarray):
        return False
    return bool(np.ptp(answer) == 0 < np.ptp(target)) and not rounds_to(answer, target, 3)


def _magnitude(numbers: Numbers) -> Numbers:
    return np.floor(np.log10(np.abs(numbers), where=numbers != 0, out=np.zeros_like(numbers)))


def rounds_to(answer: Numbers, target: Numbers, digits: int = 2) -> bool:
    """Each number is the target's, rounded to at least `digits` figures or to shared decimals."""
    size = _magnitude(target)
    # Half a unit and a little more, so that a tie may go either way.
    half = 0.5 + 1e-9

    def rounded(unit: Any) -> NDArray[np.bool_]:
        on_grid = np.abs(answer / unit - np.rint(answer / unit)) < 1e-6
        return on_grid & (np.abs(answer - target) <= half * unit)

    figures = range(digits, 9)
    with np.errstate(all="ignore"):
        if np.any([rounded(10 ** (size + 1 - kept)) for kept in figures], axis=0).all():
            return True
        # Rounding a whole table to the same decimals may turn its least entries to zero.
        units = (10 ** (size.max() + 1 - kept) for kept in figures)
        return target.size > _FEW and any(rounded(unit).all() for unit in units)
