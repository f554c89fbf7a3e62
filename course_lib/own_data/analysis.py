"""A checked fit, with intervals that suit the way in which its rows hang together."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.models.tables import with_intervals
from course_lib.own_data import doubts
from course_lib.own_data.inference import Inference
from course_lib.own_data.overview import require_table
from course_lib.own_data.page import Page
from course_lib.own_data.questions import ask_about_copies, ask_about_values
from course_lib.own_data.regression import MANY_ROWS, Regression
from course_lib.own_data.request import read_request
from course_lib.own_data.residuals import Residuals
from course_lib.own_data.spread import find_spread
from course_lib.own_data.structure import find_structure
from course_lib.own_data.table import Table
from course_lib.own_data.wording import named
from course_lib.words import listed


class Analysis(Regression):
    """`model` is the statsmodels result. `inference` is None where the ordinary fit will do."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.residuals = residuals = Residuals(self)
        self.structure = structure = find_structure(residuals)
        self.spread = find_spread(residuals, bool(structure.clusterings))
        self.inference, self.model = None, self.ordinary
        if residuals.exact:
            return
        ask_about_copies(table)
        doubts.ask_about_codes(residuals, structure)
        doubts.ask_about_groups(self, structure)
        doubts.ask_about_few_groups(residuals, structure)
        doubts.ask_about_order(residuals, structure)
        inference = Inference(residuals, structure)
        doubts.ask_about_drift(residuals, structure, inference)
        if structure.clusterings or self.spread:
            self.inference, self.model = inference, inference.model

    def estimates(self, contrasts: np.ndarray) -> pd.DataFrame:
        """As `cl.coefficients`, for sums of coefficients, each with its own degrees of freedom."""
        if self.inference:
            covariance, df = self.inference.errors(contrasts)
            errors = np.sqrt((contrasts @ covariance * contrasts).sum(axis=1))
        else:
            errors = self.fitted.std_errors(contrasts)
            df = self.fitted.degrees_of_freedom(contrasts)
        return with_intervals(contrasts @ np.asarray(self.model.params), errors, df, 0.95)

    @property
    def allowance(self) -> str:
        """What the intervals allow for, in one sentence. Empty for an ordinary fit."""
        if not self.inference:
            return ""
        structure, causes, remedies = self.structure, [], []
        for name, groups in structure.groups.items():
            causes.append(f"with the same {named(name)}")
            remedies.append(f"its {groups.max() + 1:,} groups")
        if structure.timeline:
            causes.append(f"close in {named(structure.timeline.name)}")
            remedies.append(f"{structure.clusterings[-1].max() + 1} stretches of time")
        if self.spread and not causes:
            return (
                f"The residuals may be wider at some values of {self.spread.words} than at others, "
                "so the intervals let the spread vary."
            )
        carried = "the fit uses what is new at each time, and " * bool(self.inference.rho)
        return (
            f"Rows {' or '.join(causes)} may have similar residuals, so {carried}the "
            f"intervals rest on {listed(remedies)}, not on {len(self.rows):,} separate cases."
        )

    def summary(self) -> Page:
        kind = "logistic" if self.logistic else "linear"
        features = listed((named(feature.name) for feature in self.features), most=12)
        used = f"{len(self.rows):,} rows"
        target = "the log of " * self.logged + named(self.target)
        words = f"It predicts {target} from {features}, using {used}."
        if self.interaction:
            first, second = (named(feature.name) for feature in self.interaction.pair)
            words += f" The comparison for {first} may differ with {second}."
        page = Page().verdict(f"A {kind} model", words)
        notes = [*self.notes, *filter(None, [self.allowance])]
        return page.bullets(notes) if notes else page

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary().html


def require_analysis(analysis: Any) -> None:
    if not isinstance(analysis, Analysis):
        raise CourseError("This needs the result of analyse(data, target, features).")


def analyse(
    data: pd.DataFrame,
    target: Any,
    features: Any,
    units: Mapping[Any, str] | None = None,
    *,
    interaction: Any = None,
    log_target: bool = False,
    groups: Any = None,
    time: Any = None,
    spread: str | None = None,
    duplicates: str | None = None,
    labels: Any = None,
    numeric: Any = None,
    missing: Mapping[Any, Any] | None = None,
) -> Analysis:
    """Fit a linear model or, if the target has just two values, a logistic one.

    `features` is a list of column names, exactly as typed. Give the whole table: its other
    columns show how the rows hang together. From `groups` on, the keywords say outright what is
    otherwise worked out, or asked.

    units       a unit for any of the names, such as {"height": "cm"}, for use in the sentences
    interaction two of the features, such as ["water", "soil"]: the first's slope, or difference,
                may then change with the second
    log_target  True to model the target's log, and compare cases in per cent
    groups      the column that says whose row it is (or two that cross); False if there is none
    time        the column that puts the rows in order of time; False if there is none
    spread      "even" or "uneven": whether the residuals are equally wide everywhere
    duplicates  "drop" or "keep" rows that repeat others
    labels      columns whose numbers only name groups
    numeric     columns that are true amounts; ordered labels are scored 1, 2, 3 and so on
    missing     codes for no value, by column, such as {"age": [999]}
    """
    require_table(data)
    request = read_request(**locals())  # At this point, just the arguments.
    if len(data) >= MANY_ROWS:
        print(f"Fitting {len(data):,} rows…", flush=True)
    table = Table(request)
    ask_about_values(table)
    return Analysis(table)
