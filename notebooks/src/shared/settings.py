"""Believable settings for practice problems, in which one feature predicts one target."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from course_lib.live.style import DATA, FIT, TRUTH

Item = TypeVar("Item")


class Measure(NamedTuple):
    """`step` is a round amount in which people would speak of a difference."""

    column: str
    words: str
    unit: str
    decimals: int
    step: float = 1

    @property
    def label(self) -> str:
        return f"{self.words[0].upper()}{self.words[1:]} ({self.unit})"

    def __str__(self) -> str:
        return f"{self.words} (`{self.column}`, in {self.unit})"


class Setting(NamedTuple):
    """The target is `centre` on average in the middle of `span`, with errors of SD `noise`."""

    case: str
    cases: str
    x: Measure
    y: Measure
    span: tuple[float, float]
    centre: float
    slope: float
    noise: float

    def draw(self, rng: np.random.Generator, n: int) -> "Sample":
        """Cases from a line whose slope and height are near this setting's."""
        slope = float(f"{self.slope * rng.uniform(0.75, 1.25):.2g}")
        middle = sum(self.span) / 2
        intercept = float(f"{self.centre * rng.uniform(0.95, 1.05) - slope * middle:.3g}")
        x = rng.uniform(*self.span, n).round(self.x.decimals)
        y = (intercept + slope * x + rng.normal(0, self.noise, n)).round(self.y.decimals)
        return Sample(self, pd.DataFrame({self.x.column: x, self.y.column: y}), intercept, slope)


class Sample(NamedTuple):
    setting: Setting
    data: pd.DataFrame
    intercept: float
    slope: float

    @property
    def story(self) -> str:
        cases, x, y = self.setting.cases, self.setting.x, self.setting.y
        return f"For each of {len(self.data)} {cases} you have the {x} and the {y}."

    @property
    def truth(self) -> str:
        x, y = self.setting.x, self.setting.y
        return (
            f"The data were drawn from the line {line(self.intercept, self.slope, x, y)}, plus "
            f"random errors with a standard deviation of {self.setting.noise:g} {y.unit}. "
            "A line fitted to a sample comes near it, but not exactly."
        )

    @property
    def alt(self) -> str:
        x, y = self.setting.x, self.setting.y
        return f"The {y.words} against the {x.words}, with the fitted line and the true line."

    def picture(self, ax: Any) -> None:
        x, y = scatter(ax, self.data, self.setting.x, self.setting.y)
        ends = np.array([x.min(), x.max()])
        ax.plot(ends, np.polyval(np.polyfit(x, y, 1), ends), color=FIT.color, label="fitted line")
        truth = self.intercept + self.slope * ends
        ax.plot(ends, truth, TRUTH.linestyle, color=TRUTH.color, label="true line")
        legend(ax)


def pick(rng: np.random.Generator, options: Sequence[Item]) -> Item:
    return options[int(rng.integers(len(options)))]


def line(intercept: float, slope: float, x: Measure, y: Measure) -> str:
    sign = "-" if slope < 0 else "+"
    return f"`{y.column} = {intercept:g} {sign} {abs(slope):g} * {x.column}`"


def scatter(ax: Any, data: pd.DataFrame, x: Measure, y: Measure) -> tuple[pd.Series, pd.Series]:
    ax.scatter(data[x.column], data[y.column], color=DATA.color, alpha=0.6)
    ax.set(xlabel=x.label, ylabel=y.label)
    return data[x.column], data[y.column]


def legend(ax: Any) -> None:
    """Above the axes, where no sample can lie under it."""
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0)


SETTINGS = (
    Setting(
        "seedling",
        "tomato seedlings",
        Measure("water_ml", "daily water", "ml", 0, step=20),
        Measure("height_cm", "height after four weeks", "cm", 1),
        span=(40, 160),
        centre=24,
        slope=0.11,
        noise=2.8,
    ),
    Setting(
        "student",
        "students",
        Measure("sleep_hours", "sleep on the night before a test", "hours", 1, step=2),
        Measure("reaction_ms", "reaction time", "ms", 0),
        span=(4, 9),
        centre=305,
        slope=-13,
        noise=17,
    ),
    Setting(
        "flat",
        "flats in one town",
        Measure("area_m2", "floor area", "square metres", 0, step=15),
        Measure("rent_eur", "monthly rent", "euros", 0),
        span=(25, 105),
        centre=860,
        slope=8.5,
        noise=120,
    ),
    Setting(
        "patient",
        "patients in a trial",
        Measure("dose_mg", "daily dose", "mg", 0, step=25),
        Measure("pressure_mmhg", "systolic blood pressure", "mmHg", 0),
        span=(10, 90),
        centre=141,
        slope=-0.24,
        noise=6,
    ),
    Setting(
        "house",
        "houses on a winter day",
        Measure("outside_c", "outside temperature", "°C", 1, step=5),
        Measure("gas_kwh", "gas used", "kWh", 0),
        span=(-4, 12),
        centre=74,
        slope=-3.6,
        noise=11,
    ),
    Setting(
        "car",
        "used cars of one model",
        Measure("age_years", "age", "years", 1, step=3),
        Measure("price_eur", "price", "euros", -1),
        span=(2, 10),
        centre=12500,
        slope=-1150,
        noise=1500,
    ),
)
