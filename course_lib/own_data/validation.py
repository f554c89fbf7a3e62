"""Cross-validated error, beside that of a baseline that sees no features."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM

from course_lib.errors import CourseError
from course_lib.own_data.analysis import Analysis, require_analysis
from course_lib.own_data.page import Page
from course_lib.own_data.wording import named, percent, rounded

FOLDS = 5


def grouping_features(analysis: Analysis) -> list[Any]:
    """Those whose values a model must have seen before it can predict for them."""
    return [f.name for f in analysis.features if f.levels or analysis.rows[f.name].nunique() == 2]


def _held_out_predictions(analysis: Analysis) -> pd.DataFrame:
    """`observed`, `model` and `baseline`, by position, for each row that can be predicted."""
    order = analysis.shuffled
    design, observed = analysis.sample.copy(), analysis.observed[order]
    if len(order) * (FOLDS - 1) // FOLDS <= design.shape[1]:
        raise CourseError(
            f"With a fifth of the {len(order):,} rows held out, too few remain for "
            f"{design.shape[1]:,} coefficients. Use fewer features, or more rows."
        )
    # This changes no prediction, and keeps tiny or huge units from being lost to rounding.
    design[:, 1:] -= analysis.design[:, 1:].mean(axis=0)
    design /= np.maximum(abs(design).max(axis=0), np.finfo(float).tiny)
    groups = [pd.factorize(analysis.rows[n].iloc[order])[0] for n in grouping_features(analysis)]
    parts = []
    for fold in range(FOLDS):
        analysis.announce(f"Fold {fold + 1} of {FOLDS}")
        test = np.arange(len(order)) % FOLDS == fold
        train = ~test
        for codes in groups:
            test &= np.isin(codes, codes[train])
        part = {
            "observed": observed[test],
            "model": _predict(design[train], observed[train], design[test], analysis.logistic),
            "baseline": observed[train].mean(),
        }
        parts.append(pd.DataFrame(part, index=order[test]))
    return pd.concat(parts)


def _predict(design: np.ndarray, target: np.ndarray, new: np.ndarray, logistic: bool) -> np.ndarray:
    if not logistic:
        return new @ np.linalg.lstsq(design, target)[0]
    if np.ptp(target) == 0:
        return np.full(len(new), target[0])
    with warnings.catch_warnings():
        # A fold may be separated. Its probabilities then go to 0 or 1, and are scored as such.
        warnings.simplefilter("ignore")
        return GLM(target, design, Binomial()).fit().predict(new)


def cross_validate(analysis: Analysis) -> Page:
    """Five-fold cross-validation on shuffled rows."""
    require_analysis(analysis)
    held_out = _held_out_predictions(analysis)
    if len(held_out) < 2:
        raise CourseError("Too few rows share their levels with others. Merge the rare levels.")
    misses = held_out[["model", "baseline"]].sub(held_out["observed"], axis=0)
    squares = misses**2
    if analysis.logistic:
        events = held_out["observed"] == 1
        # Fold by fold, the commoner of two even outcomes would be wrong more often than a coin.
        majority = max(events.mean(), 1 - events.mean())
        accuracy = [((held_out["model"] > 0.5) == events).mean(), majority]
        scores = pd.DataFrame({"brier": squares.mean(), "accuracy": accuracy})
        headings = ["Brier score (lower is better)", "Accuracy at a threshold of 0.5"]
        cells = [(rounded(brier), percent(right)) for brier, right in scores.to_numpy()]
        subject, baseline = f"whether {analysis.event_words}", "the overall share"
    else:
        scores = pd.DataFrame({"rmse": np.sqrt(squares.mean()), "mae": misses.abs().mean()})
        headings, unit = ["RMSE", "MAE"], analysis.unit(analysis.target)
        cells = [(rounded(rmse) + unit, rounded(mae) + unit) for rmse, mae in scores.to_numpy()]
        subject, baseline = named(analysis.target), "the mean"
    page = Page(scores=scores, held_out=held_out)
    page.say(f"Predicting {subject} for {len(held_out):,} rows, each held out of its own fit:")
    page.table(["", *headings], [("Your model", *cells[0]), (f"Baseline: {baseline}", *cells[1])])
    _judge(page, squares, scores.iloc[:, 0], "Brier score" if analysis.logistic else "RMSE")
    if (used := len(analysis.shuffled)) < len(analysis.rows):
        page.say(f"To save time, this used a random {used:,} of the {len(analysis.rows):,} rows.")
    if skipped := used - len(held_out):
        page.say(f"Rows not scored, as their level was missing from the other folds: {skipped:,}.")
    return page


def _judge(page: Page, squares: pd.DataFrame, errors: pd.Series, measure: str) -> None:
    gains = squares["baseline"] - squares["model"]
    lesson = "08_explain_or_predict"
    if gains.mean() <= 0:
        words = "On rows that it has not seen, the model does no better than ignoring the features."
        page.verdict("No better than the baseline", words, caution=True, lesson=lesson)
        return
    words = f"The model's {measure} is {percent(1 - errors['model'] / errors['baseline'])} lower"
    # Folds share training rows, so this standard error is only a rough guide.
    if gains.mean() > 2 * gains.sem():
        page.verdict("Better than the baseline", f"{words}.")
    else:
        words += ", but the gain varies so much from row to row that it could be luck."
        page.verdict("Not clearly better than the baseline", words, caution=True, lesson=lesson)
