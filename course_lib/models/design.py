"""Turn a checked formula and complete rows into a target and a design matrix."""

import math
import re
from typing import Any

import numpy as np
import pandas as pd
import patsy
from patsy.categorical import guess_categorical

from course_lib.errors import CourseError
from course_lib.models.terms import column_named, listing, parse, refuse_whole_column_terms

MOST_CELLS = 150_000_000  # 1.2 GB; fitting needs about three such matrices.
MOST_COLUMNS = 2_000
MANY_LEVELS = 10
ID_HEADER = re.compile(r"(?i:(^|[\W_])id([\W_]|$))|[a-z](ID|Id)$")
ENVIRONMENT = patsy.EvalEnvironment([{"np": np, "pd": pd}]).with_outer_namespace(
    {name: getattr(patsy.builtins, name) for name in patsy.builtins.__all__}
)
NO_BLANKS = patsy.NAAction(on_NA="raise", NA_types=[])  # Saves a search and a copy.


def values_of(factor: Any, table: pd.DataFrame, labels: pd.Index) -> pd.Series | np.ndarray:
    """A factor's values: a categorical Series, or a matrix of finite numbers."""
    state: dict[str, Any] = {}
    try:
        with np.errstate(all="ignore"):
            for which_pass in range(factor.memorize_passes_needed(state, ENVIRONMENT)):
                factor.memorize_chunk(state, which_pass, table)
                factor.memorize_finish(state, which_pass)
            raw = factor.eval(state, table)
    except patsy.PatsyError as error:
        raise CourseError(
            f"Cannot work out {factor.code} ({error.message}). Check that its columns hold the "
            "right kind of value."
        ) from None
    inside = raw.data if hasattr(raw, "contrast") else raw
    categorical = _is_text(raw) or guess_categorical(raw)
    if np.shape(inside)[:1] != (len(table),) or np.ndim(inside) > (1 if categorical else 2):
        raise CourseError(f"{factor.code} must give one value for each row. Correct or drop it.")
    if categorical:
        values = pd.Series(inside).astype("category")
        unusable = values.isna().to_numpy()
    else:
        values = np.asarray(inside, dtype=float).reshape(len(table), -1)
        unusable = ~np.isfinite(values).all(axis=1)
    if unusable.any():
        logs = " A log needs values above zero." if "log" in factor.code else ""
        raise CourseError(
            f"{factor.code} is infinite or undefined in {unusable.sum():,} of the rows, labelled "
            f"{listing(labels[unusable], limit=5)}.{logs} Correct or remove those rows."
        )
    return values


def _is_text(values: Any) -> bool:
    return getattr(values, "dtype", np.dtype(float)).kind == "O"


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


def build_design(
    terms: list[Any], widths: dict[Any, int], table: pd.DataFrame
) -> tuple[np.ndarray, Any]:
    """The design matrix and patsy's description of it."""
    rows = len(table)
    sizes = {term.name(): math.prod(widths[factor] for factor in term.factors) for term in terms}
    if (most := sum(sizes.values())) > MOST_COLUMNS or rows * most > MOST_CELLS:
        raise CourseError(
            f"This model is too large for memory: {rows:,} rows by about {most:,} columns, where "
            f"the limits are {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells. Its widest term is "
            f"{max(sizes, key=sizes.__getitem__)}. Drop terms, merge levels or sample the rows."
        )
    try:
        (spec,) = patsy.design_matrix_builders([terms], lambda: [table], ENVIRONMENT, NO_BLANKS)
        if rows <= (columns := len(spec.column_names)):
            raise CourseError(
                f"The model has {columns:,} coefficients but only {rows:,} usable rows. It needs "
                "more rows than coefficients: use fewer features, or more rows."
            )
        refuse_whole_column_terms(spec, table)
        return np.asarray(patsy.build_design_matrices([spec], table, NO_BLANKS)[0]), spec
    except patsy.PatsyError as error:
        raise CourseError(f"The formula does not suit the data: {error}\nCorrect it.") from None
