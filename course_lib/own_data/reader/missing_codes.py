"""Spots numbers such as 999 and -9 that stand for no value, and leaves true ones alone."""

import re

import numpy as np
import pandas as pd

from course_lib.own_data.headers import has_word

# 99, 98, 997, 77, 888, 999.9 and their negatives; -1 to -9; and the 7, 8 and 9 of a short scale.
_CODE = re.compile(r"-?(9+[5-9]|9{2,}\.9+|66+|77+|88+|[789])|-[1-6]")
_NINES = [sign * (10**digits - 1) for digits in range(3, 9) for sign in (1, -1)]
_TEMPERATURE = re.compile("temp|°|celsius", re.IGNORECASE)
_AGE = "age alter edad âge età idade leeftijd ålder alder wiek"
_NEVER_NEGATIVE = f"{_AGE} children kids siblings rooms bedrooms visits income salary"
_DIFFERENCE = "change diff difference delta gap centred centered c z net log"
_TAIL = 5  # How many values at one end show how fast the column thins out.


def suspected_codes(column: pd.Series) -> list[float]:
    """The values of a numeric column that look like codes and stand apart from all the rest."""
    values = column.to_numpy(float, na_value=np.nan)
    if not (finite := np.isfinite(values)).all():
        values = values[finite]
    if not len(values):
        return []
    low, high = values.min(), values.max()
    repeated = [n for n in _NINES if low <= n <= high and np.count_nonzero(values == n) > 2]
    if not (repeated or _is_code(low) or _is_code(high)):
        return []

    distinct, times = np.unique(values, return_counts=True)
    counts = pd.Series(times, distinct)
    first = _codes_at_end(distinct[distinct < 0])
    end = len(distinct) - _codes_at_end(distinct[distinct > 0][::-1])
    found = {code for code in repeated if _is_spike(code, counts)}
    # Each end's codes, from the innermost outwards, against all that lies further in.
    lows = ((counts.iloc[i - 1 :: -1], counts.iloc[i:end]) for i in range(first, 0, -1))
    highs = ((counts.iloc[i:], counts.iloc[first:i]) for i in range(end, len(counts)))
    for splits in (lows, highs):
        for codes, rest in splits:
            if len(rest) and _stands_apart(codes, rest, str(column.name)):
                found.update(codes.index)
                break
    return [int(code) if code == int(code) else float(code) for code in sorted(found)]


def _is_code(value: float) -> bool:
    return _CODE.fullmatch(f"{value:.15g}") is not None


def _codes_at_end(inwards: np.ndarray) -> int:
    """How many code-like values come before the first other one."""
    return next((i for i, value in enumerate(inwards) if not _is_code(value)), len(inwards))


def _stands_apart(suspects: pd.Series, rest: pd.Series, name: str) -> bool:
    """Whether `suspects` lie beyond the reach of the `rest`. Both count their values."""
    codes, times = suspects.index.tolist(), suspects.sum()
    code = abs(codes[0])
    outwards = rest.index.to_numpy() if codes[0] > 0 else -rest.index.to_numpy()[::-1]
    edge, tail = outwards[-1], outwards[-_TAIL - 1 :]
    gap = code - edge
    reach = (tail[1:] - tail[0]).mean() if len(tail) > 1 else abs(edge)
    spread = outwards[len(outwards) * 3 // 4] - outwards[len(outwards) // 4]
    if code < 10 and _TEMPERATURE.search(name):
        return False
    # The heading may rule out what the other values alone would allow.
    if not has_word(name, _DIFFERENCE):
        if codes[0] < 0 and edge <= 0 and has_word(name, _NEVER_NEGATIVE):
            return True
        if codes[0] >= 97 and gap > max(8, reach) and edge < 97 and has_word(name, _AGE):
            return True
    if code < 10 and _is_short_scale(rest):
        is_lopsided = codes[0] < 0 and len(codes) < len(rest) - 1
        return gap > 1 and (is_lopsided or max(codes, key=abs) >= 9 or min(codes) <= -7)
    if 0 < codes[0] < 10:
        return False
    if codes[0] < 0 and edge <= 0:  # Nothing else is negative.
        out_of_reach = gap > 2 * reach and (times > 1 or gap > spread or -edge > 5 * code)
        return code > 10 or -edge > 100 * code or out_of_reach
    is_far = code > 2 * edge and gap > max(10 * reach, 2 * spread)
    return is_far or (times > 1 and gap > max((5 if times == 2 else 4) * reach, spread / 2))


def _is_short_scale(counts: pd.Series) -> bool:
    """Such as 0 and 1, or 1 to 5. Unlike a count, it does not thin out towards its top."""
    first, size = counts.index[0], len(counts)
    in_steps = first in (0, 1) and 1 < size < 9 and (np.diff(counts.index) == 1).all()
    return bool(in_steps and counts.iloc[-1] >= max(3, counts.sum() / 20))


def _is_spike(code: float, counts: pd.Series) -> bool:
    """Far commoner than its neighbours, which do not end in 9 as prices do."""
    place = counts.index.searchsorted(code)
    near = counts.iloc[max(place - 10, 0) : place + 11].drop(code)
    are_prices = (near.index % 10 == 9).sum() > len(near) / 2
    return len(near) >= 10 and counts.iloc[place] > 2 * near.max() and not are_prices
