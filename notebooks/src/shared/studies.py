"""Settings for practice problems in which one feature comes before another, and one after it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.live.style import DATA, FIT, TRUTH

from .settings import Measure, legend


class Column(NamedTuple):
    measure: Measure
    mean: float
    spread: float

    @property
    def name(self) -> str:
        return self.measure.column

    def of(self, score: np.ndarray) -> np.ndarray:
        """Values in real units, from a score whose standard deviation is about 1."""
        values = np.maximum(self.mean + self.spread * score, 0).round(self.measure.decimals)
        return values if self.measure.decimals > 0 else values.astype(np.int64)


class Study(NamedTuple):
    """`before` is settled ahead of `x` or the treatment. `after` follows it, and precedes `y`."""

    case: str
    cases: str
    before: Column
    x: Column
    after: Column
    y: Column
    treatment: str
    treated: str


STUDIES = (
    Study(
        "student",
        "students",
        Column(Measure("entry_mark", "mark before the course", "points", 0), 58, 9),
        Column(Measure("tutor_hours", "tutoring in the first month", "hours", 1), 12, 3),
        Column(Measure("midterm", "mark in a test halfway through the course", "points", 0), 55, 9),
        Column(Measure("final_mark", "final mark", "points", 0), 60, 9),
        "workshop",
        "a workshop in the first week",
    ),
    Study(
        "plot",
        "plots of potatoes",
        Column(Measure("soil_score", "soil quality before planting", "points", 0), 55, 11),
        Column(Measure("water_mm", "irrigation in May", "mm", 0), 60, 14),
        Column(Measure("leaf_cover", "leaf cover in July", "percentage points", 0), 60, 8),
        Column(Measure("crop_kg", "September crop", "kg", 0), 380, 50),
        "compost",
        "compost at planting time",
    ),
    Study(
        "patient",
        "patients who had a knee operation",
        Column(Measure("fitness", "fitness before the operation", "points", 0), 50, 10),
        Column(Measure("therapy_hours", "physiotherapy in the first month", "hours", 1), 14, 3),
        Column(Measure("strength_nm", "leg strength after three months", "N m", 0), 105, 18),
        Column(Measure("walk_m", "six-minute walk after a year", "metres", 0), 430, 55),
        "coaching",
        "coaching at home in the first month",
    ),
)


def coefficients(data: pd.DataFrame, target: str, *features: str) -> np.ndarray:
    """The intercept and slopes, without statsmodels, which is slow for thousands of problems."""
    design = np.column_stack([np.ones(len(data)), data[list(features)]])
    return np.linalg.lstsq(design, data[target])[0]


def compare_estimates(
    ax: Any, estimates: Mapping[str, float], right: str, label: str, truth: float | None = None
) -> None:
    """A bar for each model's answer, with the one that was asked for picked out."""
    names = [f"{name} (asked for)" if name == right else name for name in estimates]
    colours = [(FIT if name == right else DATA).color for name in estimates]
    ax.barh(names, list(estimates.values()), color=colours)
    ax.set(xlabel=label)
    if truth is not None:
        ax.axvline(truth, color=TRUTH.color, linestyle=TRUTH.linestyle, label="truth")
        legend(ax)
