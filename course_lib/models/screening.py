"""Refuse a target or a feature whose values could only give a misleading fit."""

import re
from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.models.variables import Variable
from course_lib.words import as_typed, listed

MANY_LEVELS = 10
ID_HEADER = re.compile(r"(?i:(^|[\W_])id([\W_]|$))|[a-z](ID|Id)$")


def target_of(target: Variable, family: str) -> tuple[np.ndarray, list[Any]]:
    """The target as numbers and, if it has two outcomes, those coded 0 and 1."""
    name, values = target.factor.code, target.values
    categorical = isinstance(values, pd.Series)
    if not categorical and values.shape[1] != 1:
        raise CourseError(f"The target {name} has several columns. Give one.")
    column: pd.Series = values if categorical else pd.Series(values[:, 0])
    if (column == column.iloc[0]).all():
        raise CourseError(
            f"The target {name} is {as_typed(column.iloc[0])} in every usable row, "
            "so there is nothing to explain. Choose a target that varies."
        )
    if family == "gaussian" and not categorical:
        return column.to_numpy(), []
    outcomes = list(column.drop_duplicates().sort_values())
    if categorical and not column.cat.ordered and all(isinstance(o, str) for o in outcomes):
        outcomes.sort(key=lambda outcome: (outcome.casefold(), outcome))
    if family == "gaussian" and column.cat.categories.dtype != bool:
        advice = 'Use family="binomial"' if len(outcomes) == 2 else "Choose a numeric target"
        raise CourseError(
            f"The target {name} holds text or categories: {listed(outcomes, 5, as_typed)}. "
            f"{advice}, or convert it with pd.to_numeric if these are numbers."
        )
    if len(outcomes) != 2:
        raise CourseError(
            f"A binomial target needs two values, but {name} has {len(outcomes):,}: "
            f"{listed(outcomes, 5, as_typed)}. Make a yes-or-no column from it first."
        )
    return (column == outcomes[1]).to_numpy(dtype=float), outcomes


def check_feature(feature: Variable) -> None:
    """Refuse a feature that cannot explain anything."""
    name, values, column = feature.factor.code, feature.values, feature.column
    if isinstance(values, pd.Series):
        counts = values.value_counts()
        constant = (counts > 0).sum() == 1
        if column is not None and column.dtype != "category":
            _refuse_numbers_as_text(name, pd.Series(counts.index.astype(str)))
        alone = (counts == 1).sum()
        identifies = alone == len(values) or alone > max(len(values) / 2, MANY_LEVELS)
        advice = "Drop it, or group its values"
    else:
        constant = bool((values == values[0]).all())
        identifies = bool(
            column is not None
            and ID_HEADER.search(str(column.name))
            and (values % 1 == 0).all()
            and len(np.unique(values)) > max(len(values) / 2, MANY_LEVELS)
        )
        advice = f"Drop it, or write I({name}) if it really is a quantity"
    if constant:
        raise CourseError(f"{name} is the same in every usable row, so it has no effect. Drop it.")
    if identifies:
        raise CourseError(
            f"{name} looks like an ID: most rows have a value of their own, which says nothing "
            f"about new rows. {advice}."
        )


def _refuse_numbers_as_text(name: str, levels: pd.Series) -> None:
    numeric = pd.to_numeric(levels.str.replace(",", "."), errors="coerce").notna()
    if numeric.sum() > max(len(levels) / 2, MANY_LEVELS):
        cause = "" if numeric.all() else f", because of {listed(levels[~numeric], 5, as_typed)}"
        raise CourseError(
            f"{name} holds numbers stored as text{cause}. Convert it with pd.to_numeric, or write "
            f"C({name}) if these are categories."
        )
