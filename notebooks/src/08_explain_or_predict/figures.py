"""Explain or predict: two report cards, a greedy fit, cross-validation and a penalty."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from course_lib.data import clinic
from course_lib.live.controls import button, choice, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.panel import Panel
from course_lib.live.style import BASELINE, DATA, FIT, INTERVAL, RESIDUAL, TRUTH, YOURS
from course_lib.models.simulation import Refits, with_intercept

from ..shared.reviews import Column

SEED, NEW_SEED = 5, 0
PEOPLE, NEW_PEOPLE = 40, 2000
FOLDS = 5
ALPHAS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
# The two penalties measure α on different scales, so each starts at its own.
_NEAR_BEST = {"Ridge": 20, "Lasso": 2}
_SIZES = (40, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000)
_SHOWN = 250
_PRESSURES = (70, 190)
_TRAINING = "training people"
_NEW = "new people"


def _features_and_target(study: pd.DataFrame) -> tuple[Column, Column]:
    return study.drop(columns="pressure").to_numpy(), study["pressure"].to_numpy()


@cache
def _markers(people: int, seed: int, kind: str) -> tuple[Column, Column]:
    return _features_and_target(clinic.marker_study(people, seed, kind))


def _rmse(observed: Column, predicted: Column) -> Column:
    """For one set of predictions, or for each row of a table of them."""
    return np.sqrt(np.mean((observed - predicted) ** 2, axis=-1))


def _frame_predictions(panel: Panel, title: str, **changes: Any) -> None:
    usual = {"xlim": _PRESSURES, "xticks": [100, 130, 160], "ylabel": "Observed (mmHg)"}
    panel.frame(ylim=_PRESSURES, yticks=[100, 130, 160], title=title, xlabel="Predicted (mmHg)")
    panel.frame(**{**usual, **changes})
    panel.straight(0, 1, DATA, linewidth=1, label="perfect prediction")


def _pinned(values: Column, limits: tuple[float, float]) -> Column:
    """A point beyond the axes stays in sight, at their edge."""
    margin = 0.015 * (limits[1] - limits[0])
    return np.clip(values, limits[0] + margin, limits[1] - margin)


@live_figure
def explain_and_predict(study: str = "salt") -> Drawing:
    """`study` is "salt" or "cuff"."""
    recruit, start, limits, unit = {
        "salt": (clinic.salt_study, 20_000, (-3, 4), "mmHg per gram"),
        "cuff": (clinic.cuff_study, PEOPLE, (-2, 2), "mmHg per mmHg"),
    }[study]
    everyone = recruit(_SIZES[-1], SEED)
    x, y = _features_and_target(everyone)
    new_x, new_y = _features_and_target(recruit(NEW_PEOPLE, NEW_SEED))
    new_design, rows = with_intercept(new_x), np.arange(x.shape[1])
    half = 0.04 * len(rows)
    drawing = Drawing(
        f"Two views of the {study} study's model: each coefficient with its confidence interval, "
        "and observed against predicted blood pressure for new people.",
        widths=(1, 1),
    )
    explain, predict = drawing.panels
    explain.frame(xlim=limits, ylim=(len(rows) - 0.5, -0.5), xlabel=f"Coefficient ({unit})")
    explain.frame(title="Explain: is there a link?", yticks=rows)
    explain.frame(yticklabels=list(everyone.columns[1:]))
    explain.vertical(0, BASELINE, label="zero")
    _frame_predictions(predict, "Predict: how close for new people?")

    @cache
    def fit_to(people: int) -> Refits:
        return Refits(with_intercept(x[:people]), y[:people])

    def draw(people: int) -> Readout:
        fit = fit_to(people)
        low, high = (ends[1:] for ends in fit.intervals())
        predicted, p_value = fit.predict(new_design), fit.p_values[1:].min()
        explain.boxes(
            low, rows - half, high, rows + half, INTERVAL, alpha=0.6, label="95% interval"
        )
        explain.points(fit.coefficients[1:], rows, FIT, 6, label="estimate")
        shown = _pinned(predicted[:_SHOWN], _PRESSURES)
        predict.points(shown, new_y[:_SHOWN], RESIDUAL, alpha=0.6, label=_NEW)
        error, baseline = _rmse(new_y, predicted), _rmse(new_y, y[:people].mean())
        return Readout(
            f"{'The smallest' if rows.any() else 'The'} p-value is **{p_value:.2g}**: "
            f"{'' if p_value < 0.05 else 'not '}significant at 5%.\n"
            f"RMSE on {NEW_PEOPLE:,} new people: **{error:.2f}** mmHg. "
            f"Guessing the mean: {baseline:.2f}.",
            p_value=p_value,
            new_rmse=error,
            baseline_rmse=baseline,
        )

    return drawing.driven_by(draw, people=steps("People in the study", _SIZES, start))


@cache
def _one_marker_at_a_time(seed: int, kind: str) -> tuple[tuple[Column, Column], ...]:
    """Predictions and RMSEs for the training, then the new people. Row k uses k markers."""
    x, y = _markers(PEOPLE, seed, kind)
    # In the basis that QR gives, one more feature adds one term and changes no earlier one.
    q, r = np.linalg.qr(with_intercept(x))
    results = []
    for features, target in ((x, y), _markers(NEW_PEOPLE, NEW_SEED, kind)):
        predicted = np.cumsum(with_intercept(features) @ np.linalg.inv(r) * (y @ q), axis=1).T
        results.append((predicted[:, :_SHOWN].copy(), _rmse(target, predicted)))
    return tuple(results)


@live_figure
def greedy_fit() -> Drawing:
    counts, wide, top = np.arange(clinic.MARKERS + 1), (0, 260), 80
    drawing = Drawing(
        "As markers are added, predictions for the 40 training people close in on a perfect line "
        "and their error falls to zero, while predictions for new people scatter wildly.",
        widths=(2, 2, 3),
    )
    training, new, errors = drawing.panels
    _frame_predictions(training, "40 training people", xlim=wide, xticks=[30, 130, 230])
    _frame_predictions(new, "New people", xlim=wide, xticks=[30, 130, 230], ylabel="")
    errors.frame(xlim=(-1, 41), ylim=(-2, top + 2), xlabel="Markers in the model")
    errors.frame(ylabel="RMSE (mmHg)", title="Error at every size")

    def draw(markers: int, kind: str, sample: int) -> Readout:
        (fitted, inside), (predicted, outside) = _one_marker_at_a_time(SEED + sample, kind)
        y, new_y = _markers(PEOPLE, SEED + sample, kind)[1], _markers(NEW_PEOPLE, NEW_SEED, kind)[1]
        training.points(fitted[markers], y, FIT, 6)
        new.points(_pinned(predicted[markers], wide), new_y[:_SHOWN], RESIDUAL, alpha=0.6)
        errors.straight(outside[0], 0, BASELINE, label="guessing the mean")
        for scores, role, label in ((inside, FIT, _TRAINING), (outside, RESIDUAL, _NEW)):
            errors.line(counts, scores, role)
            errors.points(markers, min(scores[markers], top), role, 11, label=label)
        return Readout(
            f"RMSE is **{inside[markers]:.1f}** mmHg on the training people and "
            f"**{outside[markers]:,.1f}** on {NEW_PEOPLE:,} new people"
            f"{' (off the chart)' if outside[markers] > top else ''}.\n"
            f"Markers used: {markers}. Guessing the mean scores {outside[0]:.1f} on new people.",
            training_rmse=inside[markers],
            new_rmse=outside[markers],
            baseline_rmse=outside[0],
        )

    return drawing.driven_by(
        draw,
        markers=slider("Markers in the model", 0, clinic.MARKERS, clinic.MARKERS),
        kind=choice("The markers", [clinic.FIVE_USEFUL, clinic.ALL_USEFUL, clinic.PURE_NOISE]),
        sample=button("Recruit another 40"),
    )


@live_figure
def folds_in_turn() -> Drawing:
    from sklearn.model_selection import KFold

    x, y = _markers(PEOPLE, SEED, clinic.FIVE_USEFUL)
    people, rounds = np.arange(1, PEOPLE + 1), np.arange(1, FOLDS + 1)
    drawing = Drawing(
        "A grid of 40 people by five rounds, in which each person is held out exactly once. "
        "Beside it, the predictions for held-out people build up round by round.",
        widths=(3, 2),
    )
    grid, scatter = drawing.panels
    grid.frame(xlim=(0, PEOPLE + 1), ylim=(FOLDS + 0.6, 0.4), xlabel="Person", ylabel="Round")
    grid.frame(yticks=rounds, xticks=[1, 10, 20, 30, 40], title="Who is held out?")
    _frame_predictions(scatter, "Held-out predictions")

    @cache
    def dealt(shuffle: int) -> tuple[Column, Column]:
        """Each person's round, and the prediction made for them in it."""
        folds, design = KFold(FOLDS, shuffle=True, random_state=shuffle), with_intercept(x[:, :20])
        turn, predicted = np.zeros((2, PEOPLE))
        for number, (fitted, held) in enumerate(folds.split(x), start=1):
            turn[held] = number
            predicted[held] = Refits(design[fitted], y[fitted]).predict(design[held])
        return turn, predicted

    def draw(reached: int, shuffle: int) -> Readout:
        turn, predicted = dealt(shuffle)
        now, before = turn == reached, turn < reached
        row, column = np.nonzero(turn != rounds[:reached, None])
        grid.points(column + 1, row + 1, FIT, label="fitted to")
        grid.points(people[before], turn[before], RESIDUAL, 10, label="held out")
        grid.points(people[now], reached, YOURS, 11, label="held out this round")
        scatter.points(_pinned(predicted[before], _PRESSURES), y[before], RESIDUAL, 7)
        scatter.points(_pinned(predicted[now], _PRESSURES), y[now], YOURS, 9)
        scores = [_rmse(y[turn == each], predicted[turn == each]) for each in rounds[:reached]]
        return Readout(
            f"RMSE on the held-out people, round by round: "
            f"{', '.join(f'{score:.1f}' for score in scores)}. "
            f"Mean{'' if reached == FOLDS else ' so far'}: **{np.mean(scores):.1f}** mmHg.",
            fold_rmse=scores[-1],
            mean_rmse=np.mean(scores),
        )

    return drawing.driven_by(
        draw, reached=slider("Round", 1, FOLDS, FOLDS), shuffle=button("Deal the folds again")
    )


@cache
def _penalised(penalty: str, kind: str) -> tuple[Column, Column, Column]:
    """For each of ALPHAS: the coefficients, and the RMSE on training and on new people."""
    from sklearn.linear_model import lars_path, ridge_regression

    x, y = _markers(PEOPLE, SEED, kind)
    centre, spread = x.mean(axis=0), x.std(axis=0)
    scaled, centred = (x - centre) / spread, y - y.mean()
    if penalty == "Ridge":
        path = ridge_regression(scaled, np.tile(centred, (len(ALPHAS), 1)).T, np.array(ALPHAS))
    else:
        # The lasso's path is straight between its knots, so this is exact.
        knots, _, at_knots = lars_path(scaled, centred, method="lasso")
        path = np.array([np.interp(ALPHAS, knots[::-1], row[::-1]) for row in at_knots]).T
    new_x, new_y = _markers(NEW_PEOPLE, NEW_SEED, kind)
    predicted = y.mean() + path @ ((new_x - centre) / spread).T
    return path, _rmse(centred, path @ scaled.T), _rmse(new_y, predicted)


@live_figure
def shrinking_coefficients() -> Drawing:
    numbers, places = np.arange(1, clinic.MARKERS + 1), np.log10(ALPHAS)
    kinds = [clinic.FIVE_USEFUL, clinic.ALL_USEFUL]
    drawing = Drawing(
        "The 39 coefficients shrink towards zero as the penalty grows. Beside them, training "
        "error rises steadily, while error on new people falls to a low point and then rises.",
        widths=(3, 2),
    )
    weights, errors = drawing.panels
    weights.frame(xlim=(0, 40), ylim=(-18, 18), xlabel="Marker", xticks=[1, 10, 20, 30, 39])
    weights.frame(ylabel="Coefficient (mmHg per SD)", title="All 39 markers, on 40 people")
    weights.straight(0, 0, DATA, linewidth=1)
    errors.frame(xlim=(-2.3, 3.3), ylim=(-1, 45), xlabel="Penalty α", ylabel="RMSE (mmHg)")
    errors.frame(xticks=[-2, 0, 2], xticklabels=["0.01", "1", "100"], title="Error at every α")
    paths = {(p, kind): _penalised(p, kind) for p in _NEAR_BEST for kind in kinds}

    def draw(alpha: float, penalty: str, kind: str) -> Readout:
        (path, inside, outside), step = paths[penalty, kind], ALPHAS.index(alpha)
        y, new_y = _markers(PEOPLE, SEED, kind)[1], _markers(NEW_PEOPLE, NEW_SEED, kind)[1]
        baseline, kept = float(_rmse(new_y, y.mean())), np.count_nonzero(path[step])
        weights.boxes(numbers - 0.35, 0, numbers + 0.35, path[step], FIT, alpha=1, label="fitted")
        weights.points(numbers, clinic.true_weights(kind), TRUTH, label="true")
        errors.straight(baseline, 0, BASELINE, label="guessing the mean")
        for scores, role, label in ((inside, FIT, _TRAINING), (outside, RESIDUAL, _NEW)):
            errors.line(places, scores, role)
            errors.points(places[step], scores[step], role, 11, label=label)
        return Readout(
            f"{penalty} with α = {alpha:,} keeps {kept} of the 39 markers.\nRMSE is "
            f"{inside[step]:.1f} mmHg on the training people and **{outside[step]:.1f}** on new "
            f"people. Guessing the mean scores {baseline:.1f}.",
            kept=kept,
            coefficients=path[step].tolist(),
            training_rmse=inside[step],
            new_rmse=outside[step],
            baseline_rmse=baseline,
        )

    return drawing.driven_by(
        draw,
        alpha=steps("Penalty α", ALPHAS, _NEAR_BEST["Ridge"]),
        penalty=choice(
            "Kind of penalty", list(_NEAR_BEST), lambda v: {"alpha": _NEAR_BEST[v["penalty"]]}
        ),
        kind=choice("The markers", kinds),
    )
