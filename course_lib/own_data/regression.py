"""The ordinary fit of the columns that a student names, which takes the rows to be independent."""

import io
import re
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.models.fitting import fit
from course_lib.models.results import Fitted
from course_lib.models.terms import column_behind, quote
from course_lib.own_data.questions import ask_about_cells
from course_lib.own_data.request import question
from course_lib.own_data.table import Table
from course_lib.own_data.wording import named

MANY_ROWS = 100_000
SEED = 0


@dataclass(frozen=True, eq=False)
class Feature:
    """`span` is its columns in the design matrix. A label's first level is the reference."""

    name: Any
    span: slice
    levels: tuple[Any, ...]

    @property
    def place(self) -> int:
        """Its first column, which for a quantity is the only one."""
        return self.span.start

    @property
    def places(self) -> range:
        return range(self.span.start, self.span.stop)


@dataclass(frozen=True)
class Interaction:
    """`span` holds the product of each column of the first feature with each of the second."""

    first: Feature
    second: Feature
    span: slice

    @property
    def pair(self) -> tuple[Feature, Feature]:
        return self.first, self.second

    @property
    def places(self) -> range:
        return range(self.span.start, self.span.stop)

    def partner(self, feature: Feature) -> Feature:
        return self.second if feature is self.first else self.first

    def products(self, rows: np.ndarray) -> np.ndarray:
        """Its columns for these rows of a design, in patsy's order."""
        products = rows[:, self.second.span, None] * rows[:, None, self.first.span]
        return products.reshape(len(rows), -1)


class Regression:
    """`ordinary` is the statsmodels result, and `rows` the complete rows that it was fitted to.

    `observed` is the target as the model sees it: 0 or 1 if `logistic`, and its log if `logged`.
    """

    def __init__(self, table: Table) -> None:
        self.table, self.request = table, table.request
        self.target, names = self.request.target, self.request.features
        self.units = self.request.options.get("units", {})
        self.logistic = table.rows[self.target].nunique() == 2
        self.logged = "log_target" in self.request.options
        pair = self.request.names("interaction")
        try:
            self.ordinary, notes = self._fit(names, pair)
        except CourseError as refusal:
            raise self._reworded(str(refusal)) from None
        self.notes = [*table.notes, *map(self._with_headers, notes)]
        self.rows: pd.DataFrame = self.ordinary.model.data.frame
        self.design, self.observed = self.ordinary.model.exog, self.ordinary.model.endog
        self.fitted = Fitted(self.ordinary)
        spec, features, spans = self.fitted.spec, {}, {}
        for term, span in spec.term_slices.items():
            key = tuple(column_behind(factor.code) for factor in term.factors)
            spans[key] = span
            if len(key) == 1:
                levels = spec.factor_infos[term.factors[0]].categories or ()
                features[key[0]] = Feature(key[0], span, levels)
        self.features = [features[name] for name in names]
        self.interaction = (
            Interaction(features[pair[0]], features[pair[1]], spans[tuple(pair)]) if pair else None
        )
        self.labels = [feature for feature in self.features if feature.levels]
        self.quantities = [feature for feature in self.features if not feature.levels]

    def formula(self, names: list[Any], pair: list[Any], written: Callable[[Any], str]) -> str:
        target = f"np.log({written(self.target)})" if self.logged else written(self.target)
        terms = [*map(written, names), *filter(None, [":".join(map(written, pair))])]
        return f"{target} ~ {' + '.join(terms)}"

    def _fit(self, names: list[Any], pair: list[Any]) -> tuple[Any, list[str]]:
        formula = self.formula(names, pair, quote)
        rows = self.table.rows[[self.target, *names]]
        with redirect_stdout(io.StringIO()) as printed:
            model = fit(formula, rows, "binomial" if self.logistic else "gaussian")
        return model, printed.getvalue().splitlines()

    def _with_headers(self, words: str) -> str:
        for name in self.request.columns:
            if quote(name) != name:
                words = words.replace(quote(name), named(name))
        return words

    def _reworded(self, refusal: str) -> CourseError:
        """Without advice about formulas, and with the nearest call that can be fitted."""
        names = self.request.features
        if self.request.names("interaction"):
            with suppress(CourseError):
                self._fit(names, [])
                return ask_about_cells(self.table, self.logistic)
        blamed = [name for name in names[::-1] if quote(name) in refusal]
        words = re.sub(r",? or(, for [^.]*| write [IC]\(.*)\.$", ".", refusal)
        words = re.sub(r" If its values are far from zero.*", "", words)
        words = self._with_headers(words)
        room = names[: max(len(self.table.rows) // 10, 1)]
        choices = [[name for name in names if name != one] for one in blamed[:5]]
        for kept in filter(None, [*choices, room, *([name] for name in names[:5])]):
            with suppress(CourseError):
                self._fit(kept, [])
                line = self.request.line(features=kept, interaction=None)
                return question(words, {"This can be fitted": line})
        return CourseError(words)

    def places_of(self, features: list[Feature]) -> list[int]:
        """The design's columns that these features make by themselves, products included."""
        places = [place for feature in features for place in feature.places]
        if self.interaction and set(self.interaction.pair) <= set(features):
            places += self.interaction.places
        return places

    def feature_at(self, place: int) -> Feature:
        """The one behind a column of the design. A product counts as its label's, if it has one."""
        if self.interaction and place in self.interaction.places:
            return max(self.interaction.pair, key=lambda feature: len(feature.levels))
        return next(feature for feature in self.features if place in feature.places)

    def contrast(self, place: int, at: np.ndarray) -> np.ndarray:
        """How the design's row `at` changes if a feature's own column goes from 0 to 1."""
        rows = np.array([at, at])
        rows[:, self.feature_at(place).span], rows[1, place] = 0, 1
        if self.interaction:
            rows[:, self.interaction.span] = self.interaction.products(rows)
        return rows[1] - rows[0]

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

    def unit_beside(self, name: Any) -> str:
        """To follow the column's name: empty if that gives the unit already."""
        unit = self.unit(name).strip()
        return "" if re.search(rf"[(\[ ]{re.escape(unit)}[)\]]?$", str(name)) else unit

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
