"""Partial pooling of films' mean ratings, as imaginary reviews."""

import numpy as np

from course_lib.live.controls import button, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, RESIDUAL, TRUTH

from ..shared.reviews import Column

REVIEW_COUNTS = np.array([1, 1, 2, 2, 3, 4, 5, 8, 12, 20, 30, 50])
FILM_SPREAD, REVIEW_SPREAD = 0.3, 0.6
_POOLING = ["none", 1, 2, 3, 4, 6, 10, 20, 50, "complete"]


def pool(own_means: Column, imaginary: float) -> Column:
    """Each film's mean after adding `imaginary` reviews at the overall mean, which may be inf."""
    weights = REVIEW_COUNTS / (REVIEW_COUNTS + imaginary)
    overall = np.average(own_means, -1, weights if weights.any() else REVIEW_COUNTS, keepdims=True)
    return weights * own_means + (1 - weights) * overall


@live_figure
def partial_pooling() -> Drawing:
    rng, films = np.random.default_rng(8), np.arange(len(REVIEW_COUNTS))
    truth = rng.normal(3, FILM_SPREAD, (1000, len(films)))
    own = rng.normal(truth, REVIEW_SPREAD / np.sqrt(REVIEW_COUNTS))
    pooled = [pool(own, imaginary) for imaginary in np.array([0, *_POOLING[1:-1], np.inf])]
    errors = [float(np.sqrt(np.mean((estimates - truth) ** 2))) for estimates in pooled]
    within_axes = np.flatnonzero(np.abs(own - 3).max(axis=1) < 1.5)[1:]
    drawing = Drawing(
        "Twelve films' mean ratings, each pulled towards the overall mean, furthest for films with "
        "few reviews. Beside them, the error is lowest between no pooling and complete pooling.",
        widths=(3, 2),
    )
    ratings, score = drawing.panels
    ratings.frame(xlim=(-0.6, 11.6), ylim=(1.4, 4.6), ylabel="Mean rating (stars)")
    ratings.frame(xticks=films, xticklabels=REVIEW_COUNTS, xlabel="Reviews of the film")
    ratings.frame(title="Fewer reviews, more pooling")
    score.frame(xlim=(-0.6, 9.9), ylim=(0, 0.42), xlabel="Pooling", ylabel="RMSE (stars)")
    score.frame(xticks=[0, 2, 4, 6, 9], xticklabels=["none", 2, 4, 10, "complete"])
    score.frame(title="Neither extreme is best")
    score.line(np.arange(len(errors)), errors, RESIDUAL)

    def draw(pooling: int | str, other_films: int) -> Readout:
        at, shown = _POOLING.index(pooling), within_axes[other_films % len(within_axes)]
        ratings.straight(pooled[-1][shown, 0], 0, BASELINE, linewidth=1.2, label="mean of all")
        ratings.segments(films, own[shown], films, pooled[at][shown], DATA)
        ratings.points(films, own[shown], DATA, 7, label="its own mean")
        ratings.points(films, pooled[at][shown], FIT, 9, marker="s", label="pooled estimate")
        ratings.points(films + 0.25, truth[shown], TRUTH, 7, label="its true mean")
        score.points(at, errors[at], FIT, 11, marker="s")
        return Readout(
            "Over 1,000 sets of films, the estimates miss the true means by an RMSE of "
            f"**{errors[at]:.3f}** stars.\n"
            f"With no pooling it is {errors[0]:.3f}, and with complete pooling {errors[-1]:.3f}.",
            rmse=errors[at],
            unpooled=errors[0],
            complete=errors[-1],
            least=min(errors),
        )

    return drawing.driven_by(
        draw,
        pooling=steps("Pooling (imaginary reviews)", _POOLING, 2),
        other_films=button("Twelve other films"),
    )
