"""Names, values and estimates as they read in a sentence."""

import math
from typing import Any

import numpy as np
import pandas as pd

_LONGEST_CELL = 60


def cell(value: Any) -> str:
    """A value from the table. Years and codes keep their digits together."""
    if pd.isna(value) is True:
        return ""
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    words = f"{value:.10g}" if isinstance(value, float | np.floating) else str(value)
    return words if len(words) <= _LONGEST_CELL else words[: _LONGEST_CELL - 1] + "…"


def named(name: Any) -> str:
    return f"“{name if isinstance(name, str) else cell(name)}”"


def typed(value: Any) -> Any:
    """The value as a Python literal."""
    value = value.item() if isinstance(value, np.generic) else value
    return value if isinstance(value, str | int | float) else str(value)


def rounded(value: float, precision: float | None = None) -> str:
    """To two figures of `precision`, such as an interval's half-width; or else to three figures."""
    precision = abs(value) / 10 if precision is None else precision
    if not (math.isfinite(value) and math.isfinite(precision)) or precision == 0:
        return f"{value:z.4g}".replace("-", "−")
    # An exact fit leaves only rounding error for a width.
    decimals = 1 - math.floor(math.log10(max(precision, abs(value) * 1e-7)))
    if decimals > 7 or abs(value) >= 1e15:
        return f"{value:z.3g}".replace("-", "−")
    return f"{round(value, decimals):z,.{max(decimals, 0)}f}".replace("-", "−")


def precision_for(estimate: float, reach: float) -> float:
    """About three figures of the estimate, and two or three of its interval's half-width."""
    return min(max(abs(estimate) / 10, reach / 10), reach)


def with_interval(estimate: float, low: float, high: float) -> tuple[str, str]:
    """The estimate, and "low to high"."""
    fine = precision_for(estimate, min(estimate - low, high - estimate))
    return rounded(estimate, fine), f"{rounded(low, fine)} to {rounded(high, fine)}"


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def p_words(p: float) -> str:
    return f"p {'' if p < 0.001 else '= '}{p_value(p)}"


def percent(share: float) -> str:
    """Never 0% or 100% for something that is merely near them."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}"
