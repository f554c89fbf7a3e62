"""Tests of whole terms, and of one model against a larger one."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg, stats
from statsmodels.genmod.generalized_linear_model import GLM

from course_lib.errors import CourseError
from course_lib.models.algebra import lies_within, remainder, span, triangle
from course_lib.models.fit_view import FitView
from course_lib.models.formulas import terms_as_written
from course_lib.models.mixed import MixedFit, view_of
from course_lib.models.results import Fitted
from course_lib.models.sum_coding import sum_coded
from course_lib.words import as_typed, listed


def anova(model: Any, kind: int = 2) -> pd.DataFrame:
    """A row for each term: `df sum_sq F p_value`.

    `kind=2` tests each term after all the others, except interactions that contain it. `kind=1`
    adds terms one at a time in the order written, main effects before interactions, as R does.
    `kind=3` tests each term after all the others, with sum coding whatever the model's own.
    A mixed model gets `df df_residual F p_value`, with Satterthwaite's degrees of freedom.
    With robust errors, these are Wald tests, which have no sum of squares. A logistic or
    Poisson model gets `df chi_sq p_value`, from likelihood ratios. With an estimated dispersion,
    as in a Gamma model or with `scale="X2"`, it gets `df F p_value`.
    """
    if kind not in (1, 2, 3):
        raise CourseError(
            f"kind is {kind!r}. Use kind=2 (each term last), kind=1 (in order) or kind=3 (each "
            "term after its interactions too)."
        )
    fitted = view_of(model)
    if kind == 1 and (isinstance(fitted, MixedFit) or fitted.robust):
        raise CourseError(
            "Sequential sums of squares cannot use robust errors or random effects. Use kind=2."
        )
    terms = _terms_as_written(fitted)
    positions = np.arange(len(fitted.params))
    columns = sum_coded(fitted) if kind == 3 else np.eye(len(positions))

    def without(dropped: list[Any]) -> np.ndarray:
        gone = [at for term in dropped for at in positions[fitted.spec.term_slices[term]]]
        return np.delete(columns, gone, axis=1)

    tests = {}
    for index, term in enumerate(terms):
        containing = [other for other in terms if set(term.factors) < set(other.factors)]
        later = {1: terms[index + 1 :], 2: containing, 3: []}[kind]
        tests[term.name()] = test = _test(fitted, without([term, *later]), without(later))
        if not test["df"]:
            others = [other.name() for other in terms if other != term]
            raise CourseError(
                f"{term.name()} adds nothing to {listed(others, 12, as_typed)}, "
                "so it cannot be tested. Drop a feature that repeats others, and fit again."
            )
    if not tests:
        raise CourseError("The model has no features to test. Add one to the formula.")
    return pd.DataFrame.from_dict(tests, orient="index")


def compare(small: Any, large: Any) -> pd.Series:
    """Test whether `large` improves on `small`, a special case of it: `df F p_value`.

    If `large` has robust errors, this is the Wald test that uses them. Logistic and Poisson models
    get `df chi_sq p_value`, from the likelihood ratio.
    """
    inner, outer = Fitted(small), Fitted(large)
    _refuse_incomparable(inner, outer)
    both = triangle(outer.model.exog, inner.model.exog)
    large_columns, small_columns = np.hsplit(both, [len(outer.params)])
    basis, kept = span(large_columns)
    if not lies_within(basis, small_columns).all():
        if lies_within(span(small_columns)[0], large_columns).all():
            raise CourseError("The first model is the larger. Swap them: cl.compare(small, large).")
        raise CourseError(
            "The models are not nested: the first is not a special case of the second. Compare "
            "them by cross-validated error or AIC."
        )
    everything = np.eye(len(outer.params))
    recipe = np.linalg.solve(basis.T @ large_columns[:, kept], basis.T @ small_columns)
    test = _test(outer, everything[:, kept] @ recipe, everything)
    if not test["df"]:
        raise CourseError("The two models are the same model. Add a term to the second.")
    return pd.Series(test).drop("sum_sq", errors="ignore")


def _refuse_incomparable(small: Fitted, large: Fitted) -> None:
    a, b = small.model, large.model
    same_labels = np.array_equal(a.data.row_labels, b.data.row_labels)
    same_target = np.array_equal(a.endog, b.endog)
    if len(a.endog) != len(b.endog) or not (same_target or same_labels):
        raise CourseError(
            f"The models were fitted to different rows ({len(a.endog):,} and {len(b.endog):,}), "
            "perhaps because of blanks. Fit both to data.dropna(subset=[...]) the larger "
            "model's columns."
        )
    if not same_target:
        raise CourseError("The models have different targets. Fit both to the same one.")
    left_out = [getattr(model.data, "missing_row_idx", []) for model in (a, b)]
    if all(map(len, left_out)) and not (same_labels or np.array_equal(left_out[0], left_out[1])):
        raise CourseError("The models left out different rows. Fit both to data.dropna().")
    kinds = [
        (type(fit.family), type(fit.family.link), getattr(fit.family, "alpha", 0))
        for fit in (small, large)
    ]
    if (
        kinds[0] != kinds[1]
        or not np.array_equal(small.copies, large.copies)
        or not np.array_equal(small.precision, large.precision)
        or np.any(small.offset != large.offset)
    ):
        raise CourseError("The models differ in family, weights or offset. Fit both the same way.")
    if small.estimates_dispersion and not large.estimates_dispersion:
        raise CourseError('Only the smaller model has scale="X2". Give the larger one it too.')
    if small.robust and not large.robust:
        raise CourseError("Only the smaller model has robust errors. Give the larger one them too.")


def _terms_as_written(fitted: FitView) -> list[Any]:
    """patsy moves categorical terms to the front; the formula still has the writer's order."""
    present = set(fitted.spec.terms)
    formula = fitted.model.formula
    written = terms_as_written(formula) if isinstance(formula, str) else formula.rhs_termlist
    terms = [term for term in written if term.factors and term in present]
    return sorted(terms, key=lambda term: len(term.factors))


def _test(fitted: Fitted | MixedFit, small: np.ndarray, large: np.ndarray) -> dict[str, float]:
    """Test one part of the model against a larger; each part's design is `exog @ part`."""
    inner, outer = (span(fitted.r @ part) for part in (small, large))
    df = len(outer[1]) - len(inner[1])
    if not df:
        return {"df": 0}
    if isinstance(fitted, MixedFit):
        added = np.linalg.svd(remainder(inner[0], outer[0]), full_matrices=False)[0][:, :df]
        return fitted.test(added.T @ fitted.r)
    if fitted.robust:
        gain = _wald(fitted, inner[0]) - _wald(fitted, outer[0])
    elif fitted.linear:
        extra = remainder(inner[0], outer[0] @ (outer[0].T @ fitted.r @ fitted.params))
        gain = extra @ extra / fitted.dispersion
    else:
        drop = _deviance(fitted, small[:, inner[1]]) - _deviance(fitted, large[:, outer[1]])
        gain = max(drop, 0) / fitted.dispersion
    if not (fitted.linear or (fitted.use_t if fitted.robust else fitted.estimates_dispersion)):
        return {"df": df, "chi_sq": gain, "p_value": stats.chi2.sf(gain, df)}
    sum_sq = {"sum_sq": np.nan if fitted.robust else gain * fitted.dispersion}
    test = {"F": gain / df, "p_value": stats.f.sf(gain / df, df, fitted.df)}
    return {"df": df} | (sum_sq if fitted.linear else {}) | test


def _wald(fitted: Fitted, basis: np.ndarray) -> float:
    """Wald's chi-square for the claim that the model needs only the directions in `basis`."""
    whole = span(fitted.r)[0]
    if basis.shape[1] == whole.shape[1]:
        return 0.0
    outside = whole @ linalg.qr(whole.T @ basis)[0][:, basis.shape[1] :]
    constraints = outside.T @ fitted.r
    covariance = fitted.covariance(constraints)
    sizes = np.linalg.eigvalsh(np.nan_to_num(covariance))
    if sizes[0] <= 1e-12 * sizes[-1]:
        raise CourseError(
            "The robust errors rest on too few clusters or rows to test so many coefficients at "
            "once. Test fewer."
        )
    distance = constraints @ fitted.params
    return float(distance @ np.linalg.solve(covariance, distance))


def _deviance(fitted: Fitted, part: np.ndarray) -> float:
    target, family = fitted.model.endog, fitted.family
    offset = np.zeros(len(target)) + fitted.offset
    if not part.shape[1]:
        return float(family.deviance(target, family.link.inverse(offset), fitted.weights))
    design = np.linalg.qr(fitted.model.exog @ part)[0]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The user's own fit has warned of an unusual link.
        model = GLM(target, design, family, offset=offset, var_weights=fitted.weights)
        try:
            refit = model.fit(tol=1e-10, rtol=1e-12, maxiter=500)
        except ValueError:
            refit = None
    if refit is None or not refit.converged:
        raise CourseError(
            "The model could not be fitted again without a term. Use the family's usual link, or "
            "the result's own .wald_test_terms()."
        )
    return float(refit.deviance)
