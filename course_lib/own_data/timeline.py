"""Which columns tell the time, and how much of each residual is carried over to the next."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from pandas.tseries.api import guess_datetime_format
from scipy import signal
from scipy.optimize import brentq, minimize_scalar

from course_lib.own_data.headers import names_a_counter, names_a_time
from course_lib.own_data.sandwich import whiten

MOST_CARRIED = 0.999
MOST_STRETCHES = 16
STRIDE = 5
CLEAR, NEAR, FAR = 10, 2.7, 0.5  # Differences in deviance.
_YEAR_FIRST = re.compile(r"(18|19|20)\d\d\D{1,2}\d\d?")  # 2020Q1, 2020-W05, 2019/20


@dataclass(frozen=True)
class Timeline:
    """`times` has a number for each row. `code` makes them from the column, given as `{}`."""

    name: Any
    times: np.ndarray
    code: str

    @property
    def ranks(self) -> np.ndarray:
        return np.unique(self.times, return_inverse=True)[1]

    @property
    def distinct(self) -> int:
        return len(pd.unique(self.times))


def read_times(column: pd.Series, vouched: bool = False) -> Timeline | None:
    """None unless the column looks like a time or, if `vouched` for, at least has an order."""
    known = column.dropna()
    if infer_dtype(known) == "mixed" or known.nunique() < 3:
        return None
    if isinstance(column.dtype, pd.CategoricalDtype) and not column.cat.ordered:
        known = known.astype(object)
    kind = infer_dtype(known)
    if kind in ("datetime64", "datetime", "date") or (kind == "string" and _format_of(known)):
        style = _format_of(known) if kind == "string" else None
        dates = pd.to_datetime(column.astype(object) if style else column, format=style, utc=True)
        times = (dates - dates.min()) / pd.Timedelta(days=1)
        source = f"{{}}.astype(object), format={style!r}" if style else "{}"
        code = f"pd.to_datetime({source}, utc=True)"
        code += ".pipe(lambda dates: (dates - dates.min()) / pd.Timedelta(days=1))"
    elif kind in ("integer", "floating"):
        if not (vouched or _counts_time(known)):
            return None
        times, code = column.astype(float), "{}.astype(float)"
    elif (
        kind == "period"
        or (kind in ("categorical", "timedelta64") and (vouched or names_a_time(column.name)))
        or (kind == "string" and all(_YEAR_FIRST.fullmatch(text) for text in known.unique()))
    ):
        times = column.astype("category").cat.codes.where(column.notna())
        code = '{}.astype("category").cat.codes.where(lambda codes: codes >= 0)'
    else:
        return None
    if times.hasnans:
        times = times.fillna(times.max())
        code += ".pipe(lambda times: times.fillna(times.max()))"
    return Timeline(column.name, times.to_numpy(float), code)


def _format_of(texts: pd.Series) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Of a first date that can only be read one way.
        styles = [guess_datetime_format(texts.iloc[0], dayfirst=first) for first in (False, True)]
    for style in [*filter(None, styles), "%b %Y", "%b-%y"]:
        parts = (texts.iloc[:20], texts.drop_duplicates())
        if "%y" in style.lower() and all(
            pd.to_datetime(part, format=style, errors="coerce", utc=True).notna().all()
            for part in parts
        ):
            return style
    return None


def _counts_time(numbers: pd.Series) -> bool:
    """Years, or even steps that are either called a time or number the rows."""
    first = numbers.iloc[:100].to_numpy(float)
    named = names_a_time(numbers.name)
    if np.isinf(numbers.to_numpy(float)).any() or not (named or (first == first.round()).all()):
        return False
    distinct = np.unique(numbers.to_numpy(float))
    steps = np.diff(distinct)
    years = distinct[0] >= 1700 and distinct[-1] <= 2100
    regular = np.median(steps) < 2.5 * steps.min()
    counts = len(distinct) == len(numbers) and not names_a_counter(numbers.name)
    return bool((named and years) or (regular and (named or years or counts)))


def stretches(times: np.ndarray, fewest: int = 6, most: int = 16) -> np.ndarray:
    """Cuts time into stretches that are long enough to be nearly independent."""
    distinct, rank = np.unique(times, return_inverse=True)
    return rank * min(len(distinct), max(len(distinct) // 12, fewest), most) // len(distinct)


def room_for_stretches(ranks: np.ndarray, misses: np.ndarray) -> int:
    """How many stretches fit, if each is to outlast the residuals' memory several times over."""
    means = np.bincount(ranks, misses) / np.bincount(ranks)
    means -= means.mean()
    likeness = signal.correlate(means, means)[len(means) :] / (means @ means)
    memory = 1 + 2 * likeness[: np.argmax(likeness <= 0)].sum()
    return int(np.clip(len(means) / (4 * memory), 3, MOST_STRETCHES))


def steps_back(times: np.ndarray, series: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The row before each in its own series, and how many usual steps earlier that was."""
    order = np.lexsort([times, series])
    previous = np.empty_like(order)
    previous[order] = np.roll(order, 1)
    gaps = np.where(series == series[previous], times - times[previous], np.inf)
    gaps[order[0]] = np.inf
    usual = np.median(np.diff(np.unique(times)))
    return previous, np.maximum(np.round(gaps / usual), 1)


def carry_over(
    design: np.ndarray, target: np.ndarray, previous: np.ndarray, steps: np.ndarray
) -> float:
    """The correlation of errors one step apart that is safe to allow for.

    Too high a value only widens the intervals, while too low a one lets a drift pass for a slope.
    So where errors clearly carry over, this is the top of the plausible range, as judged from
    neighbours and from rows further apart, whose likeness noise hides less.
    """
    both = np.linalg.qr(np.column_stack([design, target]))[0]
    near = partial(deviance, both, previous, steps)
    earlier, apart = previous, steps
    for _ in range(STRIDE - 1):
        earlier, apart = previous[earlier], apart + steps[earlier]
    far = partial(deviance, both, earlier, apart)
    if all(misfit(0) - misfit(likeliest(misfit)) < CLEAR for misfit in (near, far)):
        return likeliest(near)
    return max(_highest(near, NEAR), _highest(far, FAR * STRIDE))


def deviance(both: np.ndarray, previous: np.ndarray, steps: np.ndarray, rho: float) -> float:
    """−2 log restricted likelihood, less a constant, of the last column given the others."""
    white = whiten(both, previous, carried := rho**steps)
    *lengths, miss = np.log(np.linalg.cholesky(white.T @ white).diagonal() ** 2)
    return (len(both) - len(lengths)) * miss + sum(lengths) + np.log1p(-(carried**2)).sum()


def likeliest(misfit: Callable[[float], float]) -> float:
    return float(minimize_scalar(misfit, bounds=(0, MOST_CARRIED), method="bounded").x)


def _highest(misfit: Callable[[float], float], slack: float) -> float:
    limit = misfit(best := likeliest(misfit)) + slack
    if misfit(MOST_CARRIED) <= limit:
        return MOST_CARRIED
    return brentq(lambda rho: misfit(rho) - limit, best, MOST_CARRIED, xtol=1e-5)
