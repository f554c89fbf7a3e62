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
from course_lib.own_data.regression import SEED
from course_lib.own_data.wording import named, percent, rounded

FOLDS = 5


def grouping_features(analysis: Analysis) -> list[Any]:
    """Those whose values a model must have seen before it can predict for them."""
    return [f.name for f in analysis.features if f.levels or analysis.rows[f.name].nunique() == 2]


def held_together(analysis: Analysis) -> Any:
    """The column whose groups are held out whole. A model cannot predict a level it never saw."""
    return next((n for n in analysis.structure.groups if n not in analysis.request.features), None)


def _folds(analysis: Analysis) -> tuple[np.ndarray, bool]:
    """Each row's fold, and whether only earlier folds may be used to predict it."""
    structure = analysis.structure
    if (name := held_together(analysis)) is not None:
        groups = structure.groups[name]
        return np.random.default_rng(SEED).permutation(groups.max() + 1)[groups] % FOLDS, False
    if structure.timeline:
        ranks = structure.timeline.ranks
        return ranks * 2 * FOLDS // (ranks.max() + 1) - FOLDS, True  # The first half is below 0.
    folds = np.zeros(len(analysis.rows), int)
    folds[analysis.shuffled] = np.arange(len(analysis.shuffled)) % FOLDS
    return folds, False


def settled(design: np.ndarray, train: np.ndarray) -> np.ndarray:
    """Which rows the training rows can predict: not those in a combination that they lack."""
    scaled = design / np.maximum(abs(design).max(axis=0), 1e-300)
    _, lengths, directions = np.linalg.svd(scaled[train], full_matrices=False)
    return (abs(scaled @ directions[lengths < 1e-11 * lengths[0]].T) < 1e-7).all(axis=1)


def _held_out_predictions(analysis: Analysis) -> pd.DataFrame:
    """`observed`, `model`, `baseline` and `fold`, by position, for each row predicted."""
    order = analysis.shuffled
    folds, forwards = _folds(analysis)
    folds, observed = folds[order], analysis.observed[order]
    # This changes no prediction, and keeps tiny or huge units from being lost to rounding.
    centre = np.r_[0, analysis.design[:, 1:].mean(axis=0)]
    size = np.maximum(abs(analysis.sample - centre).max(axis=0), np.finfo(float).tiny)
    design = (analysis.sample - centre) / size
    known, target = design, observed
    in_units = np.exp if analysis.logged else np.asarray
    if analysis.inference and analysis.inference.rho:
        known = analysis.inference.whiten((analysis.design - centre) / size)[order]
        target = analysis.inference.whiten(analysis.observed)[order]
    groups = [pd.factorize(analysis.rows[n].iloc[order])[0] for n in grouping_features(analysis)]
    parts = []
    for fold in range(FOLDS):
        analysis.announce(f"Fold {fold + 1} of {FOLDS}")
        test, train = folds == fold, folds < fold if forwards else folds != fold
        if train.sum() <= design.shape[1]:
            raise CourseError(
                f"With a fold held out, too few of the {len(order):,} rows remain for "
                f"{design.shape[1]:,} coefficients. Use fewer features, or more rows."
            )
        for codes in groups:
            test &= np.isin(codes, codes[train])
        if analysis.interaction:
            test &= settled(analysis.sample, train)
        predicted = _predict(known[train], target[train], design[test], analysis.logistic)
        part = {
            "observed": in_units(observed[test]),
            "model": in_units(predicted),
            "baseline": in_units(observed[train]).mean(),
            "fold": fold,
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
    """Five-fold cross-validation: by whole groups, in order of time, or else on shuffled rows."""
    require_analysis(analysis)
    held_out = _held_out_predictions(analysis)
    if len(held_out) < 2:
        raise CourseError("Too few rows share their levels with others. Merge the rare levels.")
    errors = held_out[["model", "baseline"]].sub(held_out["observed"], axis=0)
    squares = errors**2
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
        scores = pd.DataFrame({"rmse": np.sqrt(squares.mean()), "mae": errors.abs().mean()})
        headings, unit = ["RMSE", "MAE"], analysis.unit(analysis.target)
        cells = [(rounded(rmse) + unit, rounded(mae) + unit) for rmse, mae in scores.to_numpy()]
        subject, baseline = named(analysis.target), "the mean"
    page = Page(scores=scores, held_out=held_out)
    page.say(f"Predicting {subject} for {len(held_out):,} rows, {_how(analysis)}:")
    page.table(["", *headings], [("Your model", *cells[0]), (f"Baseline: {baseline}", *cells[1])])
    gains = squares["baseline"] - squares["model"]
    if clusterings := analysis.structure.clusterings:
        gains = gains.groupby(clusterings[0][held_out.index]).sum()
    _judge(page, gains, scores.iloc[:, 0], "Brier score" if analysis.logistic else "RMSE")
    if analysis.logged:
        page.say(
            "Each prediction was turned back from its log, so these errors are in the target's own "
            "units. Such typical values run below the mean, which costs a little RMSE."
        )
    if (used := len(analysis.shuffled)) < len(analysis.rows):
        page.say(f"To save time, this used a random {used:,} of the {len(analysis.rows):,} rows.")
    if skipped := (_folds(analysis)[0][analysis.shuffled] >= 0).sum() - len(held_out):
        page.say(f"Rows not scored, as their level was missing from the other folds: {skipped:,}.")
    return page


def _how(analysis: Analysis) -> str:
    structure = analysis.structure
    if (name := held_together(analysis)) is not None:
        return f"each held out along with all that share its {named(name)}"
    if structure.timeline:
        return f"the later half by {named(structure.timeline.name)}, each from earlier rows only"
    met = "".join(f", for a {named(name)} that the model has met" for name in structure.groups)
    return f"each held out of its own fit{met}"


def _judge(page: Page, gains: pd.Series, errors: pd.Series, measure: str) -> None:
    """`gains` has the fall in squared error for each independent row or group."""
    topic = "overfitting"
    if gains.mean() <= 0:
        words = "On rows that it has not seen, the model does no better than ignoring the features."
        page.verdict("No better than the baseline", words, caution=True, topic=topic)
        return
    words = f"The model's {measure} is {percent(1 - errors['model'] / errors['baseline'])} lower"
    # Folds share training rows, so this standard error is only a rough guide.
    if gains.mean() > 2 * gains.sem():
        page.verdict("Better than the baseline", f"{words}.")
    else:
        words += ", but the gain varies so much that it could be luck."
        page.verdict("Not clearly better than the baseline", words, caution=True, topic=topic)
