"""Lay out variables that are already worked out and screened as a design matrix."""

import math
from typing import Any

import numpy as np
import pandas as pd
import patsy

from course_lib.errors import CourseError
from course_lib.models.factors import ENVIRONMENT, WorkedOut
from course_lib.models.variables import Variable

MOST_CELLS = 150_000_000  # 1.2 GB; fitting needs about four such matrices.
MOST_COLUMNS = 2_000  # Besides the intercept.
NO_BLANKS = patsy.NAAction(on_NA="raise", NA_types=[])  # Saves a search and a copy.


def build_design(
    written: list[Any], variables: dict[Any, Variable], rows: int
) -> tuple[np.ndarray, Any]:
    """The design matrix and patsy's description of it, given a variable for each written factor."""
    sizes = {
        term.name(): math.prod(variables[factor].width for factor in term.factors)
        for term in written
        if term.factors
    }
    if (most := sum(sizes.values())) > MOST_COLUMNS or rows * most > MOST_CELLS:
        raise CourseError(
            f"This model is too large for memory: {rows:,} rows by about {most:,} columns, where "
            f"the limits are {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells. Its widest term is "
            f"{max(sizes, key=sizes.__getitem__)}. Drop terms, merge levels or sample the rows."
        )
    terms = [patsy.Term([variables[factor].factor for factor in term.factors]) for term in written]
    known = WorkedOut({factor: variable.raw for factor, variable in variables.items()})
    data = known or pd.DataFrame(index=range(rows))  # An intercept alone still needs its length.
    try:
        (spec,) = patsy.design_matrix_builders([terms], lambda: [data], ENVIRONMENT, NO_BLANKS)
        if rows <= (columns := len(spec.column_names)):
            raise CourseError(
                f"The model has {columns:,} coefficients but only {rows:,} usable rows. It needs "
                "more rows than coefficients: use fewer features, or more rows."
            )
        return np.asarray(patsy.build_design_matrices([spec], data, NO_BLANKS)[0]), spec
    except patsy.PatsyError as error:
        raise CourseError(f"The formula does not suit the data: {error}\nCorrect it.") from None
