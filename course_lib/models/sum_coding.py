"""A model's columns as sum coding would give them, which Type III tests need."""

import numpy as np
import patsy

from course_lib.errors import CourseError
from course_lib.models.fit_view import FitView
from course_lib.models.prediction import design_at, refuse_changed_table


def sum_coded(fitted: FitView) -> np.ndarray:
    """The matrix that turns the model's design into the sum-coded one, column for column."""
    if not fitted.full_rank:
        raise CourseError(
            "Type III tests need rows in every combination of levels, and no feature that repeats "
            "others. Use kind=2, or drop the interaction."
        )
    refuse_changed_table(fitted)
    spec = fitted.spec
    codings = {term: list(map(_recoded, parts)) for term, parts in spec.term_codings.items()}
    coding = patsy.DesignInfo(
        spec.column_names, spec.factor_infos, type(spec.term_codings)(codings)
    )
    basis, triangle = np.linalg.qr(fitted.model.exog)
    return np.linalg.solve(triangle, basis.T @ design_at(fitted, fitted.rows, coding))


def _recoded(part: patsy.SubtermInfo) -> patsy.SubtermInfo:
    matrices = dict(part.contrast_matrices)
    for factor, contrast in matrices.items():
        levels, columns = contrast.matrix.shape
        if columns == levels - 1:
            matrices[factor] = patsy.Sum().code_without_intercept(list(range(levels)))
    return patsy.SubtermInfo(part.factors, matrices, part.num_columns)
