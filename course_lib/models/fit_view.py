"""What the tables need of any fit, whether or not it has random effects."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import patsy
from scipy import stats

from course_lib.errors import CourseError
from course_lib.models.attachments import spec_of
from course_lib.models.simulation import upper_quantile
from course_lib.models.terms import columns_read
from course_lib.words import as_typed, listed


class FitView(ABC):
    """`r` is the triangle of the weighted design, and `copies` counts each row's cases."""

    model: Any
    family: Any
    params: np.ndarray
    copies: np.ndarray
    offset: Any
    r: np.ndarray
    independent: list[int]

    @abstractmethod
    def std_errors(self, rows: np.ndarray) -> np.ndarray:
        """Those of `rows @ params`."""

    @abstractmethod
    def degrees_of_freedom(self, rows: np.ndarray) -> np.ndarray:
        """Those of `rows @ params`; infinite where the normal curve is used."""

    @property
    def full_rank(self) -> bool:
        return len(self.independent) == len(self.params)

    def critical_values(self, level: float, rows: np.ndarray) -> np.ndarray:
        distinct, places = np.unique(self.degrees_of_freedom(rows), return_inverse=True)
        return stats.t.ppf(upper_quantile(level), distinct)[places]

    def interval(self, centre: np.ndarray, reach: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The low and high ends on the target's scale, of an interval on the link's scale."""
        link, ends = self.family.link, np.array([centre - reach, centre + reach])
        if getattr(link, "power", 1) != 1:  # Past zero, a power would fold back on itself.
            ends = np.where(ends * centre < 0, np.copysign(0, centre), ends)
        with np.errstate(divide="ignore", over="ignore"):
            low, high = np.sort(link.inverse(ends), axis=0)
        return low, high

    @cached_property
    def spec(self) -> Any:
        """The patsy description of the design matrix."""
        if not isinstance(spec := spec_of(self.model), patsy.DesignInfo):
            raise CourseError(
                "This needs a model fitted from a formula by patsy. Use cl.fit(formula, data), or "
                "smf with its default formula engine."
            )
        return spec

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The fitted rows of the columns that the features read."""
        factors = sorted(self.spec.factor_infos, key=lambda factor: factor.code)
        frame = pd.DataFrame(self.model.data.frame)
        table = frame[columns_read(factors, frame)]
        if len(table) == len(self.model.endog):
            return table
        left_out = getattr(self.model.data, "missing_row_idx", [])
        return table[~np.isin(np.arange(len(table)), left_out)]


def refuse_repeats(names: list[str], independent: list[int]) -> None:
    if repeats := [names[at] for at in np.delete(np.arange(len(names)), independent)]:
        raise CourseError(
            f"The coefficients are not unique: {listed(repeats, 12, as_typed)} adds nothing to the "
            "other columns. Drop a feature that repeats others, or a category that has no rows "
            "(.cat.remove_unused_categories()), and fit again."
        )
