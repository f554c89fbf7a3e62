"""The logistic link: an S-curve to fit, the graph's extra step, odds ratios and a threshold."""

import numpy as np
from scipy.special import expit, log_expit, logit

from course_lib.data.catalogue import load
from course_lib.data.population import draw_reviews
from course_lib.live.controls import Values, slider, toggle
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, INK, RESIDUAL, YOURS
from course_lib.models.simulation import with_intercept

from ..shared.graph import Graph
from ..shared.reviews import Column, equation

_WORDS = "Review length (words)"
_FEATURES = ["word_count", "length_minutes", "total_reviews"]


def _fit(features: list[str], rows: int | None = None) -> tuple[Column, Column, Column]:
    """The first feature, the target and the logistic coefficients, on the first reviews."""
    from statsmodels.discrete.discrete_model import Logit

    reviews = load("reviews")[:rows]
    design, good = with_intercept(reviews[features]), reviews["rating_good"].to_numpy(float)
    return design[:, 1], good, Logit(good, design).fit(disp=False).params


@live_figure
def fit_s_curve() -> Drawing:
    x, y, (best_intercept, best_slope) = _fit(["word_count"], rows=40)
    along, sides, slopes = np.linspace(0, 30, 61), 2 * y - 1, (-0.4, 0.1)
    best_line = best_intercept + best_slope * along
    highest = log_expit(sides * (best_intercept + best_slope * x)).sum()
    left, right = 2.0, 16.0
    drawing = Drawing(
        "One model on two scales: a straight line in log-odds, and an S-curve in probability that "
        "runs between 40 reviews, the good ones at 1 and the others at 0.",
        widths=(2, 3),
    )
    straight, curved = drawing.panels
    straight.frame(xlim=(0, 30), ylim=(-8, 8), xlabel=_WORDS, ylabel="Log-odds of a good rating")
    straight.frame(title="Straight in log-odds", yticks=[-6, -3, 0, 3, 6])
    straight.straight(0, 0, BASELINE, linewidth=1)
    curved.frame(xlim=(0, 30), ylim=(-0.2, 1.2), xlabel=_WORDS, ylabel="Probability")
    curved.frame(title="An S in probability", yticks=[0, 0.5, 1])
    curved.straight(0.5, 0, BASELINE, linewidth=1)
    # Identical reviews are stacked outwards, so that each can be seen.
    twins_before = np.tril((x[:, None] == x) & (y[:, None] == y), -1).sum(axis=1)
    curved.points(x, y + 0.042 * sides * twins_before, size=6.5, label="one review")

    def draw(intercept: float, slope: float, reveal: bool) -> Readout:
        def pivot_on(held: float, moved: float, height: float) -> Values:
            anchor = intercept + slope * held
            tilt = np.clip((height - anchor) / (moved - held), *slopes)
            return {"slope": tilt, "intercept": anchor - tilt * held}

        log_odds, hidden = intercept + slope * x, 0 if reveal else np.nan
        scores = log_expit(sides * log_odds)
        total, worst = float(scores.sum()), scores.argmin()
        best = drawing.memory["best"] = max(total, drawing.memory.get("best", -np.inf))
        straight.straight(intercept, slope, YOURS, linewidth=3, label="your model")
        straight.line(along, best_line + hidden, linestyle="--", label="maximum likelihood")
        straight.grip(left, intercept + slope * left, lambda _, to: pivot_on(right, left, to))
        straight.grip(right, intercept + slope * right, lambda _, to: pivot_on(left, right, to))
        curved.segments(x, expit(log_odds), x, y, label="residual")
        curved.line(along, expit(intercept + slope * along), YOURS, linewidth=3)
        curved.line(along, expit(best_line) + hidden, linestyle="--")
        curved.points(x[worst], y[worst], RESIDUAL, 12, label="biggest surprise")
        second_line = (
            f"Maximum likelihood: {equation(best_intercept, best_slope)}, with {highest:.2f}."
            if reveal
            else f"The biggest surprise was given a probability of {np.exp(scores[worst]):.2g}."
        )
        return Readout(
            f"Log-odds = {equation(intercept, slope)}. Log-likelihood = **{total:.2f}**. "
            f"Your best so far: {best:.2f}.\n{second_line}",
            log_likelihood=total,
            best_so_far=best,
            least_probability=np.exp(scores[worst]),
            **({"highest": highest} if reveal else {}),
        )

    return drawing.driven_by(
        draw,
        intercept=slider("Intercept (log-odds)", -1, 6, 5.0, 0.05),
        slope=slider("Slope (log-odds per word)", *slopes, -0.33, 0.005),
        reveal=toggle("Reveal the best curve"),
    )


@live_figure
def logistic_graph() -> Drawing:
    intercept, slope = _fit(["word_count"])[2]
    drawing = Drawing(
        "The model as a graph. A constant 1 and the word count travel along weighted arrows and "
        "add up to the log-odds. One more step, the sigmoid, turns that into a probability.",
        height=2.3,
    )
    weights = [f"× {intercept:.3f}", f"× {slope:.4f}".replace("-", "−")]
    steps = ["add up:\nlog-odds", "sigmoid", "probability"]
    graph = Graph(drawing.panels[0], ["always 1", "word count"], weights, steps)
    bend = np.linspace(-1, 1, 31)
    drawing.panels[0].line(0.75 + 0.022 * bend, 0.43 + 0.14 * expit(6 * bend), INK, linewidth=1.8)

    def draw(words: int) -> Readout:
        log_odds = intercept + slope * words
        graph.show(["1", str(words)], [f"{log_odds:.2f}", "", f"{expit(log_odds):.3f}"])
        return Readout(
            f"1 × {intercept:.3f} + {words} × ({slope:.4f}) = {log_odds:.2f} in log-odds, which "
            f"is a probability of **{expit(log_odds):.3f}**.",
            log_odds=log_odds,
            probability=expit(log_odds),
        )

    return drawing.driven_by(draw, words=slider(_WORDS, 1, 60, 20))


@live_figure
def same_odds_ratio() -> Drawing:
    along, starts = np.linspace(-7.2, 7.2, 145), np.linspace(0, 1, 101)
    drawing = Drawing(
        "A step of fixed width along the sigmoid, and the rise in probability that it brings. "
        "Beside it is that rise for every starting probability: an arch, lowest at both ends.",
        widths=(1, 1),
    )
    curve, arch = drawing.panels
    curve.frame(xlim=(-7.2, 7.2), ylim=(-0.05, 1.05), xlabel="Log-odds", ylabel="Probability")
    curve.frame(title="The same step sideways…", xticks=[-6, -3, 0, 3, 6])
    curve.line(along, expit(along), DATA, label="sigmoid")
    arch.frame(xlim=(-0.03, 1.03), ylim=(-3, 56), xlabel="Starting probability")
    arch.frame(ylabel="Rise (percentage points)", title="…is not the same step up")

    def draw(start: float, odds_ratio: float) -> Readout:
        def raised(probability: Column | float) -> Column | float:
            return odds_ratio * probability / (1 - probability + odds_ratio * probability)

        end, here = float(raised(start)), logit(start)
        there, rise = here + np.log(odds_ratio), 100 * (end - start)
        curve.line([here, there], [start, start], FIT, linewidth=4, label="log of the odds ratio")
        curve.line([there, there], [start, end], YOURS, linewidth=4, label="rise in probability")
        curve.grip(here, start, lambda log_odds, _: {"start": expit(log_odds)})
        arch.line(starts, 100 * (raised(starts) - starts), YOURS, linewidth=1.5)
        arch.line([start, start], [0, rise], YOURS, linewidth=4)
        arch.grip(start, rise, lambda probability, _: {"start": probability})
        return Readout(
            f"Odds × {odds_ratio:g} takes the probability from {start:.0%} to **{end:.1%}**.\n"
            f"That is a rise of **{rise:.1f} points**, and a risk ratio of **{end / start:.2f}**.",
            end=end,
            rise=rise,
            risk_ratio=end / start,
        )

    return drawing.driven_by(
        draw,
        start=slider("Starting probability", 0.01, 0.99, 0.2, 0.01),
        odds_ratio=slider("Odds ratio", 1, 10, 3.0, 0.1),
    )


@live_figure
def move_threshold() -> Drawing:
    new = draw_reviews(2000, seed=10)
    chance = expit(with_intercept(new[_FEATURES]) @ _fit(_FEATURES)[2])
    good, cuts = new["rating_good"].to_numpy(bool), np.linspace(0, 1, 51)
    ups, downs = np.histogram(chance[good], cuts)[0], np.histogram(chance[~good], cuts)[0]
    misses, rejections = np.r_[0, ups.cumsum()], np.r_[0, downs.cumsum()]
    hits, alarms = misses[-1] - misses, rejections[-1] - rejections
    top = 1.7 * max(ups.max(), downs.max())
    drawing = Drawing(
        "Predicted probabilities for 2,000 new reviews, good ones above the axis and others below, "
        "cut by a threshold into four counts. Beside them are the cost of every threshold and "
        "the ROC curve.",
        widths=(5, 3, 3),
    )
    piles, bill, roc = drawing.panels
    piles.frame(xlim=(0, 1), ylim=(-top, top), xlabel="Predicted probability", xticks=[0, 0.5, 1])
    piles.frame(title="2,000 new reviews", yticks=[-top / 2, top / 2])
    piles.ax.set_yticklabels(["really not", "really good"], rotation=90, va="center")
    piles.boxes(cuts[:-1], -downs, cuts[1:], ups, DATA, alpha=0.45, label="called rightly")
    piles.straight(0, 0, INK, linewidth=1)
    # Text is slow to paint, so the names belong to the backdrop and only the counts move.
    corners = [(0.25, -top), (0.75, -top), (0.25, top), (0.75, top)]
    names = ["true negatives", "false positives", "false negatives", "true positives"]
    roles = [INK, RESIDUAL, RESIDUAL, INK]
    for (across, edge), name, role in zip(corners, names, roles, strict=True):
        piles.text(across, 0.85 * edge - 0.07 * top, name, role)
    bill.frame(xlim=(0, 1), ylim=(0, 3.2), xlabel="Threshold", ylabel="Cost per review")
    bill.frame(title="Cost", xticks=[0, 0.5, 1], yticks=[0, 1, 2, 3])
    roc.frame(xlim=(0, 1), ylim=(0, 1), xlabel="False positive rate", ylabel="Sensitivity")
    roc.frame(title="ROC curve", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    roc.line(alarms / alarms[0], hits / hits[0])
    roc.straight(0, 1, BASELINE, linewidth=1.5, label="guessing")

    def draw(threshold: float, alarm_cost: int, miss_cost: int) -> Readout:
        at = round(threshold * 50)
        costs = (alarm_cost * alarms + miss_cost * misses) / len(good)
        cheapest, accuracy = costs.argmin(), (hits[at] + rejections[at]) / len(good)
        wrong = np.r_[ups[:at], -downs[at:]]
        piles.boxes(cuts[:-1], 0, cuts[1:], wrong, alpha=1, label="called wrongly")
        piles.line([threshold] * 2, [-0.68 * top, 0.68 * top], YOURS, linewidth=3, clip_on=False)
        piles.grip(threshold, 0, lambda probability, _: {"threshold": probability})
        counts = np.array([[rejections[at], alarms[at]], [misses[at], hits[at]]])
        for (across, edge), count, role in zip(corners, counts.flat, roles, strict=True):
            piles.text(across, 0.85 * edge + 0.07 * top, f"{count:,}", role)
        bill.line(cuts, costs, RESIDUAL)
        bill.points(cuts[cheapest], costs[cheapest], FIT, 12, marker="P", label="cheapest")
        bill.points(cuts[at], costs[at], YOURS, 11, clip_on=False, label="your threshold")
        roc.points(alarms[at] / alarms[0], hits[at] / hits[0], YOURS, 11, clip_on=False)
        return Readout(
            f"Accuracy {accuracy:.1%}, sensitivity {hits[at] / hits[0]:.1%}, specificity "
            f"{rejections[at] / alarms[0]:.1%}.\nCost **{costs[at]:.3f}** a review. The cheapest "
            f"threshold is **{cuts[cheapest]:.2f}**, at {costs[cheapest]:.3f}.",
            counts=counts,
            accuracy=accuracy,
            cost=costs[at],
            cheapest=cuts[cheapest],
        )

    return drawing.driven_by(
        draw,
        threshold=slider("Threshold", 0, 1, 0.5, 0.02),
        alarm_cost=slider("Cost of a false positive", 1, 5, 1),
        miss_cost=slider("Cost of a false negative", 1, 5, 1),
    )
