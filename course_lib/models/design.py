"""Turn a checked formula and complete rows into values and a design matrix."""

import math
from typing import Any

import numpy as np
import pandas as pd
import patsy
from patsy.categorical import guess_categorical

from course_lib.errors import CourseError
from course_lib.models.factors import refuse_whole_column_terms, unboxed
from course_lib.models.terms import listing

MOST_CELLS = 150_000_000  # 1.2 GB; fitting needs about three such matrices.
MOST_COLUMNS = 2_000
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
    inside = unboxed(raw)
    categorical = getattr(raw, "dtype", np.dtype(float)).kind == "O" or guess_categorical(raw)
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
