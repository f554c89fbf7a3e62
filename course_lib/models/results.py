"""One view of a statsmodels result with no random effects, whichever call made it."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import linalg
from statsmodels.genmod import families
from statsmodels.genmod.families import links
from statsmodels.regression.linear_model import WLS

from course_lib.errors import CourseError
from course_lib.models.accepted import JACKKNIVES, OWN_ERRORS, family_of, require_accepted
from course_lib.models.algebra import span, triangle
from course_lib.models.attachments import spec_of
from course_lib.models.fit_view import FitView
from course_lib.models.sandwiches import meat
from course_lib.models.separation import refuse_separation

COUNTS = families.Binomial | families.Poisson | families.NegativeBinomial


class Fitted(FitView):
    """A least-squares or generalised linear fit whose numbers can be trusted.

    The coefficients are the result's own. Their covariance is worked out here, as R does it.
    """

    def __init__(self, result: Any) -> None:
        require_accepted(result)
        self.result, self.model = result, result.model
        self.family = family_of(self.model)
        self.params = np.asarray(result.params)
        self.robust = result.cov_type != "nonrobust"
        self.df = getattr(result, "df_resid_inference", result.df_resid)
        self.linear = isinstance(self.family, families.Gaussian) and isinstance(
            self.family.link, links.Identity
        )
        least_squares = isinstance(self.model, WLS)
        # A row stands for `copies` cases, each with a variance of 1 / `precision` of the usual.
        self.copies, self._trials = self._per_row("freq_weights"), self._per_row("n_trials")
        self.precision = self._per_row("weights" if least_squares else "var_weights") * self._trials
        self.weights = self.copies * self.precision
        offsets = (getattr(self.model, name, None) for name in ("offset", "exposure"))
        self.offset = sum(offset for offset in offsets if offset is not None)
        self._refuse_empty_rows()
        self.r = triangle(self.model.exog * np.sqrt(self.weights)[:, None])
        self.independent = span(self.r)[1]
        self._refuse_lost_coefficients()

        predictor = self.model.exog @ self.params + self.offset
        with np.errstate(over="ignore", invalid="ignore"):
            mean = self.family.link.inverse(predictor)
            if isinstance(self.family, COUNTS):
                self._refuse_infinite_estimates(mean)
            per_spread = np.sqrt(self.precision / self.family.variance(mean))
            # These turn the fit into least squares: Pearson residuals, and each row's multiplier.
            self._misses = (self.model.endog - mean) * per_spread
            self._pull = np.nan_to_num(self.family.link.inverse_deriv(predictor)) * per_spread
        self.estimates_dispersion = not (isinstance(self.family, COUNTS) and result.scale == 1)
        self.dispersion = self._pearson(self.copies) if self.estimates_dispersion else 1.0
        self.use_t = result.use_t or (
            self.estimates_dispersion and not (self.robust or least_squares)
        )
        # All that is left of an exact fit's residuals.
        self._rounding = 1e-7 * np.linalg.norm(self.r @ self.params) if self.linear else 0
        if result.cov_type.lower() != OWN_ERRORS:  # Those of a series are from whitened rows.
            self._refuse_unfinished()
        if self.estimates_dispersion and not least_squares:
            self._refuse_other_dispersions()

    def _per_row(self, name: str) -> np.ndarray:
        return np.broadcast_to(getattr(self.model, name, 1.0), len(self.model.endog))

    def _pearson(self, weights: np.ndarray) -> float:
        return float(weights @ self._misses**2 / self.result.df_resid)

    def _refuse_empty_rows(self) -> None:
        if not np.all(self.weights > 0):
            raise CourseError(
                "Some rows have a weight of zero or less, or no trials, yet statsmodels counts "
                "them as evidence. Drop those rows, and fit again."
            )
        if self.result.df_resid < 1:
            raise CourseError(
                "The model has as many coefficients as rows, so nothing is left to measure its "
                "error. Use fewer features, or more rows."
            )

    def _refuse_lost_coefficients(self) -> None:
        if round(self.copies.sum() - self.result.df_resid) != len(self.independent):
            raise CourseError(
                "Rounding error cost this fit a coefficient, as its columns differ hugely in size. "
                "Centre or rescale them, as in center(year), and fit again."
            )

    def _refuse_infinite_estimates(self, mean: np.ndarray) -> None:
        target, names = self.model.endog, self.model.endog_names
        binomial = isinstance(self.family, families.Binomial)
        if binomial and isinstance(names, list) and all(name.endswith("]") for name in names):
            raise CourseError(
                f"Given text or True/False, statsmodels models the first value, here {names[0]}. "
                'Code the target as 0 and 1, or use cl.fit(..., family="binomial").'
            )
        # A row that holds the mean back from both of its limits counts once on each side.
        up, down = np.flatnonzero(target > 0), np.flatnonzero((target < 1) | (not binomial))
        rows, events = np.r_[up, down], np.repeat([1.0, 0.0], [len(up), len(down)])
        terms = getattr(spec_of(self.model), "term_name_slices", {})
        refuse_separation(self.model.exog[rows], events, mean[rows], terms)

    def _refuse_unfinished(self) -> None:
        """At the best fit, one more step of least squares would leave the coefficients alone."""
        step = (self.copies * self._pull * self._misses) @ self.model.exog @ self._back
        if not np.linalg.norm(step) <= 0.01 * np.sqrt(self.dispersion) + self._rounding:
            raise CourseError(
                "These coefficients are not the model's best fit: the search stopped early, met a "
                "limit of the link or lost digits to rounding. Centre or rescale large columns, "
                "and use plain .fit() with the family's usual link."
            )

    def _refuse_other_dispersions(self) -> None:
        # statsmodels' own Pearson estimate forgets a binomial row's trials.
        pearson = self.dispersion, self._pearson(self.copies / self._trials)
        if not np.isclose(self.result.scale, pearson, rtol=1e-6, atol=self._rounding**2).any():
            raise CourseError(
                'The tables are checked for the family\'s usual dispersion and for scale="X2". '
                "Fit with one of those, or use the result's own .summary()."
            )

    @cached_property
    def _back(self) -> np.ndarray:
        """Turns coefficients on orthonormal weighted columns into those on the model's columns."""
        multipliers = (np.sqrt(self.copies) * self._pull)[:, None]
        weighted = self.r if self.linear else triangle(self.model.exog * multipliers)
        r = triangle(weighted[:, self.independent])
        back = np.zeros((len(self.params), len(r)))
        back[self.independent] = linalg.solve_triangular(r, np.eye(len(r)), check_finite=False)
        return back

    @cached_property
    def _meat(self) -> np.ndarray:
        rows = self.model.exog @ self._back * self._pull[:, None]
        kind = self.result.cov_type.lower()
        return meat(kind, self.result.cov_kwds, rows, self._misses, self.copies)

    def _covariance_halves(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self.result.cov_type.lower() in (*JACKKNIVES, OWN_ERRORS):
            return rows @ np.asarray(self.result.cov_params()), rows
        # A covariance matrix would lose twice the digits that R does, on raw years say.
        rotated = rows @ self._back
        return rotated @ self._meat if self.robust else rotated * self.dispersion, rotated

    def covariance(self, rows: np.ndarray) -> np.ndarray:
        """The covariance matrix of `rows @ params`."""
        left, right = self._covariance_halves(rows)
        return left @ right.T

    def std_errors(self, rows: np.ndarray) -> np.ndarray:
        """The standard errors of `rows @ params`."""
        left, right = self._covariance_halves(rows)
        if np.any((variances := (left * right).sum(axis=1)) < 0):
            raise CourseError(
                "The robust errors rest on too few clusters: a variance came out below zero. "
                "Cluster on one column that has many groups, or use fewer features."
            )
        return np.sqrt(variances)

    def degrees_of_freedom(self, rows: np.ndarray) -> np.ndarray:
        return np.full(len(rows), self.df if self.use_t else np.inf)
