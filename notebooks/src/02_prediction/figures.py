"""Prediction: a new case, sizes of residuals, one large error, and what correlation overlooks."""

import numpy as np

from course_lib.live.controls import slider
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, GROUPS, RESIDUAL, YOURS

from ..shared.reviews import Column, frame_reviews, words_and_ratings

_MAE = GROUPS[2]


def _fitted_and_observed() -> tuple[Column, Column]:
    x, y = words_and_ratings()
    slope, intercept = np.polyfit(x, y, 1)
    return intercept + slope * x, y


@live_figure
def beyond_the_data() -> Drawing:
    x, y = words_and_ratings()
    slope, intercept = np.polyfit(x, y, 1)
    seen, unseen = np.array([x.min(), x.max()]), np.array([x.max(), 100])
    drawing = Drawing(
        "The reviews fill only the left third of the plot. Their fitted line carries on to the "
        "right, below one star and then below zero, with a movable new review on it."
    )
    (data,) = drawing.panels
    frame_reviews(data, xlim=(0, 103), ylim=(-1.2, 5.3), yticks=range(-1, 6))
    data.boxes(0, -1.2, 103, 1, RESIDUAL, alpha=0.1, label="impossible ratings")
    data.points(x, y, size=4, alpha=0.3)
    data.line(seen, intercept + slope * seen, label="line, in the data")
    data.line(unseen, intercept + slope * unseen, linestyle=":", label="line, beyond them")

    def draw(words: float) -> Readout:
        prediction, nearby = intercept + slope * words, int(np.sum(np.abs(x - words) <= 2))
        data.line([words, words, 0], [-1.2, prediction, prediction], YOURS, linewidth=1.5)
        data.points(words, prediction, YOURS, 8, label="new review")
        data.grip(words, prediction, lambda to, _: {"words": to})
        return Readout(
            f"{intercept:.3f} − {-slope:.4f} × **{words:g}** = **{prediction:z.2f} stars**"
            f"{', which is impossible' if prediction < 1 else ''}.\n"
            f"Past reviews within two words of this length: **{nearby}**.",
            prediction=prediction,
            nearby=nearby,
        )

    return drawing.driven_by(draw, words=slider("New review's length (words)", 1, 100, 70, 0.5))


@live_figure
def sizes_of_misses() -> Drawing:
    fitted, y = _fitted_and_observed()
    sizes, baseline_sizes = np.sort(np.abs(y - fitted)), np.sort(np.abs(y - y.mean()))
    counts, edges = np.histogram(y - fitted, np.linspace(-2, 2, 41))
    left, right = edges[:-1] + 0.008, edges[1:] - 0.008
    drawing = Drawing(
        "A bell-shaped histogram of the residuals, with those inside a margin picked out. Beside "
        "it, the share inside climbs with the margin, only a little faster than for the baseline.",
        widths=(1, 1),
    )
    histogram, curve = drawing.panels
    histogram.frame(xlim=(-2.1, 2.1), ylim=(0, 1.1 * counts.max()), title="All 1,000 residuals")
    histogram.frame(xlabel="Residual (stars)", ylabel="Reviews")
    histogram.boxes(left, 0, right, counts, DATA, alpha=0.3)
    curve.frame(xlim=(0, 2.1), ylim=(0, 107), title="The cumulative curve")
    curve.frame(xlabel="Margin (stars)", ylabel="Reviews within the margin (%)")
    percent = 100 * np.r_[0 : len(y) + 1, len(y)] / len(y)
    curve.line(np.r_[0, baseline_sizes, 2], percent, BASELINE, linewidth=1.5, label="baseline")
    curve.line(np.r_[0, sizes, 2], percent, FIT, label="the line")

    def draw(margin: float) -> Readout:
        share, baseline_share = np.mean(sizes <= margin), np.mean(baseline_sizes <= margin)
        inside = np.abs(left + right) / 2 < margin
        histogram.boxes(
            left[inside], 0, right[inside], counts[inside], alpha=1, label="within margin"
        )
        for end in (-margin, margin):
            histogram.vertical(end, YOURS, linewidth=1.5)
        curve.line([margin, margin, 0], [0, 100 * share, 100 * share], YOURS, linewidth=1.5)
        curve.grip(margin, 100 * share, lambda to, _: {"margin": to})
        return Readout(
            f"The line is within {margin:.1f} stars for **{share:.1%}** of the reviews. "
            f"Always guessing the mean manages {baseline_share:.1%}.",
            share=share,
            baseline_share=baseline_share,
        )

    return drawing.driven_by(draw, margin=slider("Margin (stars)", 0.1, 2, 0.5, 0.1))


@live_figure
def one_bad_miss() -> Drawing:
    usual, cases, largest = 0.5, np.arange(1, 11), 4

    def scores(last: float) -> tuple[Column, float, float]:
        sizes = np.r_[np.full(9, usual), last]
        return sizes, sizes.mean(), np.sqrt(np.mean(sizes**2))

    drawing = Drawing(
        "Ten errors as bars: nine of half a star, and one that can grow. Beside them, MAE rises "
        "along a straight line as that one grows, while RMSE curves up and away from it.",
        widths=(1, 1),
    )
    bars, curves = drawing.panels
    bars.frame(xlim=(0.3, 10.7), ylim=(-0.2, 4.3), xticks=cases, title="Ten errors")
    bars.frame(xlabel="Review", ylabel="Size of error (stars)")
    bars.boxes(cases[:-1] - 0.35, 0, cases[:-1] + 0.35, usual, alpha=0.4)
    curves.frame(xlim=(-0.1, 4.1), ylim=(0, 1.5), title="Two scores for all ten")
    curves.frame(xlabel="The tenth error (stars)", ylabel="Score (stars)", yticks=[0, 0.5, 1, 1.5])
    lasts = np.linspace(0, largest, 81)
    maes, rmses = np.transpose([scores(last)[1:] for last in lasts])
    curves.line(lasts, rmses, FIT, label="RMSE")
    curves.line(lasts, maes, _MAE, label="MAE")

    def draw(miss: float) -> Readout:
        sizes, mae, rmse = scores(miss)
        bars.boxes(9.65, 0, 10.35, miss, alpha=0.8)
        for score, role in ((rmse, FIT), (mae, _MAE)):
            bars.straight(score, 0, role)
            curves.points(miss, score, role, 11)
        bars.grip(10, miss, lambda _, to: {"miss": to})
        return Readout(
            f"MAE = **{mae:.2f}** and RMSE = **{rmse:.2f}** stars.\nThe tenth error is "
            f"{miss / sizes.sum():.0%} of the absolute total, and "
            f"{miss**2 / (sizes @ sizes):.0%} of the squared total.",
            mae=mae,
            rmse=rmse,
        )

    return drawing.driven_by(draw, miss=slider("The tenth error (stars)", 0, largest, 3, 0.1))


@live_figure
def shift_and_stretch() -> Drawing:
    fitted, y = _fitted_and_observed()
    # Reviews with the same length and rating would be painted on top of each other.
    dots = np.unique(np.column_stack([fitted, y]), axis=0)
    shifts = np.linspace(-0.6, 0.6, 41)
    drawing = Drawing(
        "Observed against predicted ratings, with the cloud pushed off the diagonal. Beside it, "
        "R² falls below zero as the shift grows, while the squared correlation stays level.",
        widths=(1, 1),
    )
    data, score = drawing.panels
    data.frame(xlim=(-0.2, 5.3), ylim=(0.7, 5.3), xticks=range(6), yticks=range(1, 6))
    data.frame(xlabel="Predicted rating (stars)", ylabel="Observed rating (stars)")
    data.straight(0, 1, DATA, linewidth=1.2, label="perfect prediction")
    score.frame(xlim=(-0.65, 0.65), ylim=(-1.3, 0.3), xticks=[-0.5, 0, 0.5], yticks=[-1, -0.5, 0])
    score.frame(xlabel="Shift (stars)", ylabel="Score", title="Every shift, at your stretch")
    score.straight(0, 0, BASELINE, linewidth=1.5, label="baseline")

    def draw(shift: float, stretch: float) -> Readout:
        def spoilt(predictions: Column) -> Column:
            return y.mean() + stretch * (predictions - y.mean()) + shift

        predicted = spoilt(fitted)
        mse, correlation = np.mean((y - predicted) ** 2), np.corrcoef(y, predicted)[0, 1]
        r2 = 1 - mse / y.var()
        data.points(spoilt(dots[:, 0]), dots[:, 1], size=4, alpha=0.5)
        score.straight(correlation**2, 0, GROUPS[2], label="squared correlation")
        # A shift adds its own square to the MSE of unbiased predictions.
        score.line(shifts, 1 - (mse - shift**2 + shifts**2) / y.var(), FIT, label="R²")
        score.grip(shift, r2, lambda to, _: {"shift": to})
        return Readout(
            f"Correlation **{correlation:.3f}**, and its square {correlation**2:.3f}.\n"
            f"R² = **{r2:z.3f}**, RMSE = **{np.sqrt(mse):.3f}** stars, bias = {shift:+z.2f} stars.",
            correlation=correlation,
            r2=r2,
            rmse=np.sqrt(mse),
            bias=shift,
        )

    return drawing.driven_by(
        draw,
        shift=slider("Shift (stars)", -0.6, 0.6, 0.5, 0.02),
        stretch=slider("Stretch (times)", 0.2, 2.5, 1, 0.1),
    )
