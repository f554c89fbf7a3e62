"""A checked fit of the columns that a student names, and what the later steps need of it."""

import io
import re
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from course_lib.errors import CourseError
from course_lib.models.fitting import fit
from course_lib.models.results import Fitted
from course_lib.models.terms import column_behind, listing, quote
from course_lib.own_data.overview import require_table
from course_lib.own_data.page import Page
from course_lib.own_data.wording import listed, named

MANY_ROWS = 100_000
SEED = 0
_PLAIN_KINDS = ("string", "integer", "floating", "boolean")


@dataclass(frozen=True)
class Feature:
    """`span` is its columns in the design matrix. A label's first level is the reference."""

    name: Any
    span: slice
    levels: tuple[Any, ...]

    @property
    def place(self) -> int:
        """Its first column, which for a quantity is the only one."""
        return self.span.start


class Analysis:
    """`model` is the statsmodels result, and `rows` the complete rows that it was fitted to."""

    def __init__(
        self, data: pd.DataFrame, target: Any, names: list[Any], units: Mapping[Any, str]
    ) -> None:
        self.target, self.units = target, dict(units)
        self.logistic = data[target].nunique() == 2
        self.formula = f"{quote(target)} ~ {' + '.join(map(quote, names))}"
        self.given_rows, self.given_types = len(data), data[[target, *names]].dtypes
        self.reading_code = str(data.attrs.get("pandas_code", ""))
        data = data[[target, *names]]
        self.spelt_out = [name for name in data if _cannot_be_typed(data[name])]
        if self.spelt_out:
            data = data.copy()
        for name in self.spelt_out:
            data[name] = data[name].astype("category").cat.rename_categories(str)
        with redirect_stdout(io.StringIO()) as printed:
            self.model = fit(self.formula, data, "binomial" if self.logistic else "gaussian")
        self.notes = printed.getvalue().splitlines()
        self.rows: pd.DataFrame = self.model.model.data.frame
        self.design, self.observed = self.model.model.exog, self.model.model.endog
        self.fitted = Fitted(self.model)
        spec, features = self.fitted.spec, {}
        for term, span in spec.term_slices.items():
            for factor in term.factors:
                name = column_behind(factor.code)
                features[name] = Feature(name, span, spec.factor_infos[factor].categories or ())
        self.features = [features[name] for name in names]
        self.labels = [feature for feature in self.features if feature.levels]
        self.quantities = [feature for feature in self.features if not feature.levels]

    @property
    def event(self) -> Any:
        """The outcome whose probability a logistic model gives."""
        return self.rows[self.target].iloc[self.observed.argmax()]

    @property
    def event_words(self) -> str:
        return f"{named(self.target)} is {named(self.event)}"

    def unit(self, name: Any) -> str:
        """To follow a number: with its leading space, or empty."""
        if self.rows[name].dtype.kind in "mM":
            return " days"
        return f" {self.units[name]}" if self.units.get(name) else ""

    @cached_property
    def shuffled(self) -> np.ndarray:
        """Positions of the rows in random order, and no more than slow steps can afford."""
        return np.random.default_rng(SEED).permutation(len(self.rows))[:MANY_ROWS]

    @cached_property
    def sample(self) -> np.ndarray:
        """Those rows of the design matrix."""
        return self.design[self.shuffled]

    def announce(self, step: str) -> None:
        if self.design.size >= 5 * MANY_ROWS or len(self.rows) >= MANY_ROWS:
            print(f"{step}…", flush=True)

    def summary(self) -> Page:
        kind = "logistic" if self.logistic else "linear"
        features = listed((named(feature.name) for feature in self.features), most=12)
        used = f"{len(self.rows):,} rows"
        words = f"It predicts {named(self.target)} from {features}, using {used}."
        page = Page().verdict(f"A {kind} model", words)
        return page.bullets(self.notes) if self.notes else page

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary().html


def _cannot_be_typed(column: pd.Series) -> bool:
    """Labels such as the intervals of `pd.cut`, which a new case could only give as text."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return infer_dtype(column.cat.categories) not in _PLAIN_KINDS
    return infer_dtype(column) in ("interval", "period", "time")


def require_analysis(analysis: Any) -> None:
    if not isinstance(analysis, Analysis):
        raise CourseError("This needs the result of analyse(data, target, features).")


def analyse(
    data: pd.DataFrame, target: Any, features: Any, units: Mapping[Any, str] | None = None
) -> Analysis:
    """Fit a linear model or, if the target has just two values, a logistic one.

    `features` is a list of column names, exactly as typed. `units` maps any of the names to a
    unit, such as {"height": "cm"}, for use in the sentences.
    """
    require_table(data)
    several = isinstance(features, Iterable) and not isinstance(features, str)
    names = list(features) if several else [features]
    units = {} if units is None else units
    if not isinstance(units, Mapping):
        raise CourseError('Give the units by column, as in units={"height": "cm"}, or as {}.')
    _check_names(data, target, names, list(units))
    if len(data) >= MANY_ROWS:
        print(f"Fitting {len(data):,} rows…", flush=True)
    try:
        return Analysis(data, target, list(dict.fromkeys(names)), units)
    except CourseError as refusal:
        if not re.search(r"\b(I|C|center)\(", str(refusal)):
            raise
        raise CourseError(
            f"{refusal} This page takes columns, not formulas, so make the change in `data`: "
            'a new column under another name, or .astype("category") for categories.'
        ) from None


def _check_names(data: pd.DataFrame, target: Any, features: list[Any], units: list[Any]) -> None:
    if not features or not all(isinstance(name, str | int) for name in [target, *features]):
        raise CourseError(
            'Give one column name as the target and a list of them as the features: "height" and '
            '["water", "soil"], say.'
        )
    columns = list(data.columns)
    for role, names in {"target": [target], "features": features, "units": units}.items():
        if unknown := [name for name in names if name not in columns]:
            raise CourseError(
                f"The table has no column {listing(unknown)}. Change the {role} to use its own "
                f"names: {listing(columns, limit=40)}."
            )
    if repeated := [name for name in [target, *features] if columns.count(name) > 1]:
        raise CourseError(f"Several columns are called {listing(repeated)}. Rename all but one.")
    if target in features:
        raise CourseError(f"{target!r} is the target, so take it out of the features.")
    if data[target].dtype.kind in "mM":
        raise CourseError(
            f"The target {target!r} holds dates or durations. Make a column of numbers from it, "
            "such as the days between two dates, and predict that."
        )
