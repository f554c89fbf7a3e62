"""What `cl.fit` returns: statsmodels' results, with the few public methods that need mending."""

import html
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import patsy
from scipy import linalg
from statsmodels.discrete import discrete_model
from statsmodels.iolib.summary import Summary
from statsmodels.regression import linear_model
from statsmodels.stats.outliers_influence import OLSInfluence

from course_lib.models.algebra import triangle
from course_lib.models.attachments import spec_of
from course_lib.models.sandwiches import meat


class TextSummary(Summary):
    """statsmodels writes names into HTML unescaped, so a header such as <b> would be markup."""

    def as_html(self) -> str:
        return f"<pre>{html.escape(self.as_text())}</pre>"


class NamesStayText:
    def summary(self: Any, *args: Any, **options: Any) -> Summary:
        summary = super().summary(*args, **options)  # type: ignore[misc]
        if set("<&$\\") & set("".join([self.model.endog_names, *self.model.exog_names])):
            summary.__class__ = TextSummary
        return summary


class PredictsWithPatsy:
    """statsmodels would read new rows with whichever formula engine is set at the time."""

    def predict(self, exog: Any = None, transform: bool = True, *args: Any, **options: Any) -> Any:
        return super().predict(*self._design(exog, transform), *args, **options)  # type: ignore[misc]

    def get_prediction(
        self, exog: Any = None, transform: bool = True, *args: Any, **options: Any
    ) -> Any:
        return super().get_prediction(*self._design(exog, transform), *args, **options)  # type: ignore[misc]

    def _design(self: Any, new: Any, transform: bool) -> tuple[Any, bool]:
        spec = spec_of(self.model)
        if new is None or not transform or not isinstance(spec, patsy.DesignInfo):
            return new, transform
        if isinstance(new, pd.Series) and new.name not in self.model.data.frame:
            new = new.to_frame().T.infer_objects()
        elif isinstance(new, dict) and not any(map(np.ndim, new.values())):
            new = [new]
        new = pd.DataFrame(new)
        design = patsy.dmatrix(spec, new.reset_index(drop=True), return_type="dataframe")
        return design.reindex(range(len(new))).set_axis(new.index), False


def _orthonormal(design: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Orthonormal columns, and the matrix that makes them from the design."""
    back = linalg.solve_triangular(triangle(design), np.eye(design.shape[1]))
    return design @ back, back


class Influence(OLSInfluence):
    @cached_property
    def hat_matrix_diag(self) -> np.ndarray:
        return (_orthonormal(self.exog)[0] ** 2).sum(axis=1)


def _robust_covariance(kind: str) -> property:
    def covariance(result: Any) -> np.ndarray:
        rows, back = _orthonormal(result.model.exog)
        return back @ meat(kind, {}, rows, result.resid, np.ones(len(rows))) @ back.T

    return property(covariance)


class OLSResults(NamesStayText, PredictsWithPatsy, linear_model.OLSResults):
    """statsmodels' leverages and robust errors use a pseudoinverse, which drops tiny columns."""

    cov_HC0, cov_HC1, cov_HC2, cov_HC3 = map(_robust_covariance, ("hc0", "hc1", "hc2", "hc3"))

    def get_influence(self) -> Influence:
        return Influence(self)


class LogitResults(NamesStayText, PredictsWithPatsy, discrete_model.LogitResults):
    pass
