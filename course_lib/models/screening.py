"""Refuse a target or a feature whose values could only give a misleading fit."""

import re
from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.models.terms import column_named, listing, parse

MANY_LEVELS = 10
ID_HEADER = re.compile(r"(?i:(^|[\W_])id([\W_]|$))|[a-z](ID|Id)$")


def target_of(factor: Any, values: Any, family: str) -> tuple[np.ndarray, list[Any]]:
    """The target as numbers and, if it has two outcomes, those coded 0 and 1."""
    name, categorical = factor.code, isinstance(values, pd.Series)
    if not categorical and values.shape[1] != 1:
        raise CourseError(f"The target {name} has several columns. Give one.")
    column = values if categorical else pd.Series(values[:, 0])
    if (column == column.iloc[0]).all():
        raise CourseError(
            f"The target {name} is {listing(column.iloc[:1])} in every usable row, so there is "
            "nothing to explain. Choose a target that varies."
        )
    if family == "gaussian" and not categorical:
        return column.to_numpy(), []
    outcomes = list(column.drop_duplicates().sort_values())
    if categorical and not column.cat.ordered and all(isinstance(o, str) for o in outcomes):
        outcomes.sort(key=lambda outcome: (outcome.casefold(), outcome))
    if family == "gaussian" and column.cat.categories.dtype != bool:
        advice = 'Use family="binomial"' if len(outcomes) == 2 else "Choose a numeric target"
        raise CourseError(
            f"The target {name} holds text or categories: {listing(outcomes, limit=5)}. {advice}, "
            "or convert it with pd.to_numeric if these are numbers."
        )
    if len(outcomes) != 2:
        raise CourseError(
            f"A binomial target needs two values, but {name} has {len(outcomes):,}: "
            f"{listing(outcomes, limit=5)}. Make a yes-or-no column from it first."
        )
    return (column == outcomes[1]).to_numpy(dtype=float), outcomes


def check_feature(factor: Any, values: Any, table: pd.DataFrame) -> int:
    """Refuse a feature that cannot explain anything; return its number of levels or columns."""
    name, column = factor.code, column_named(parse(factor.code))
    if isinstance(values, pd.Series):
        counts = values.value_counts()
        width, constant = len(counts), (counts > 0).sum() == 1
        if column is not None and table[column].dtype != "category":
            _refuse_numbers_as_text(name, pd.Series(counts.index.astype(str)))
        alone = (counts == 1).sum()
        identifies = alone == len(values) or alone > max(len(values) / 2, MANY_LEVELS)
        advice = "Drop it, or group its values"
    else:
        width, constant = values.shape[1], bool((values == values[0]).all())
        identifies = bool(
            ID_HEADER.search(str(column))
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
    return width


def _refuse_numbers_as_text(name: str, levels: pd.Series) -> None:
    numeric = pd.to_numeric(levels.str.replace(",", "."), errors="coerce").notna()
    if numeric.sum() > max(len(levels) / 2, MANY_LEVELS):
        cause = "" if numeric.all() else f", because of {listing(levels[~numeric], limit=5)}"
        raise CourseError(
            f"{name} holds numbers stored as text{cause}. Convert it with pd.to_numeric, or write "
            f"C({name}) if these are categories."
        )
