"""Curves and interactions: a spline's pieces, curves past the data, logs, and a fan of lines."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from course_lib.data.catalogue import load
from course_lib.data.population import draw_reviews, expected_rating
from course_lib.live.controls import Values, button, choice, slider
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, GROUPS, TRUTH, YOURS
from course_lib.models.simulation import Refits, with_intercept

from ..shared.reviews import Column, frame_reviews

_AGES = np.arange(18, 81)
_AGE_AXIS = {"xlim": (15, 83), "xlabel": "Reviewer's age (years)"}
_SEEN = (30, 68)


@cache
def _spline_basis(knots: int, low: int, high: int) -> Column:
    """A row for each of `_AGES`. The columns add up to 1, so they need no intercept."""
    from patsy import cr

    inner = np.linspace(low, high, knots)[1:-1]
    return np.asarray(cr(_AGES, knots=inner, lower_bound=low, upper_bound=high))


def _band_means(rows: np.ndarray, ratings: Column) -> tuple[Column, Column]:
    """Mean age and rating in bands of three years; `rows` are places in `_AGES`."""
    bands = (rows - rows.min()).astype(np.intp) // 3
    counts = np.bincount(bands)
    return _AGES[0] + np.bincount(bands, rows) / counts, np.bincount(bands, ratings) / counts


@live_figure
def spline_pieces() -> Drawing:
    reviews, base = load("reviews"), 3
    rows, ratings = reviews["age"].to_numpy() - _AGES[0], reviews["rating"].to_numpy(float)
    names = ["first", "second", "third", "fourth"]
    knots, basis = np.linspace(18, 80, len(names)), _spline_basis(len(names), 18, 80)
    best = Refits(basis[rows], ratings - base)
    least = best.residuals @ best.residuals
    drawing = Drawing(
        "Four smooth bumps, each scaled by its own weight. Beside them, their sum makes one curve, "
        "drawn over the mean rating at each age.",
        widths=(1, 1),
        height=3.1,
    )
    pieces, total = drawing.panels
    pieces.frame(**_AGE_AXIS, ylim=(-0.5, 0.5), ylabel="Stars added", title="Weight × column")
    pieces.straight(0, 0, BASELINE, linewidth=1)
    total.frame(**_AGE_AXIS, ylim=(2.45, 3.55), ylabel="Rating (stars)", title="3 + all four")
    total.points(*_band_means(rows, ratings), size=6, label="mean rating, in 3-year age groups")

    def lift(name: str, _age: float, stars: float) -> Values:
        return {name: stars}

    def draw(fit: int, **settings: float) -> Readout:
        weights = np.array([settings[name] for name in names])
        curve = base + basis @ weights
        for index, role in enumerate((*GROUPS[1:], DATA)):
            pieces.line(_AGES, weights[index] * basis[:, index], role)
        for name, knot, weight in zip(names, knots, weights, strict=True):
            pieces.grip(knot, weight, partial(lift, name))
        total.line(_AGES, curve, YOURS, linewidth=3, label="your curve")
        sse = ((ratings - curve[rows]) ** 2).sum()
        return Readout(
            f"Your curve's SSE on all 1,000 reviews is **{sse:.1f}**. "
            f"Least squares reaches {least:.1f}.",
            sse=sse,
            least_sse=least,
        )

    sliders = {
        name: slider(f"Weight at age {knot:.0f}", -0.4, 0.4, start, 0.01)
        for name, knot, start in zip(names, knots, (0.35, -0.25, 0.2, 0.3), strict=True)
    }
    fitted = dict(zip(names, best.coefficients, strict=True))
    return drawing.driven_by(draw, **sliders, fit=button("Least squares", lambda _: fitted))


@cache
def _true_age_curve() -> Column:
    """The mean rating at each age. Age adds the same to every review, so one gives the shape."""
    many = draw_reviews(20_000, seed=0).assign(age=_AGES[0])
    shape = expected_rating(many.loc[[0] * len(_AGES)].reset_index().assign(age=_AGES)).to_numpy()
    return expected_rating(many).mean() + shape - shape[0]


@live_figure
def past_the_data() -> Drawing:
    truth, stars = _true_age_curve(), (1.5, 4.7)
    # Powers of numbers between -1 and 1 give the same curves, without rounding trouble.
    scaled = (_AGES - np.mean(_SEEN)) / (np.ptp(_SEEN) / 2)
    drawing = Drawing(
        "A polynomial and a natural spline, both fitted to reviewers aged 30 to 68. They agree "
        "there, but outside those ages the polynomial swings far from the true curve.",
        widths=(1, 1),
        height=3.6,
    )
    for panel, title in zip(drawing.panels, ("Polynomial", "Natural spline"), strict=True):
        panel.frame(**_AGE_AXIS, ylim=stars, yticks=[2, 3, 4], ylabel="Rating (stars)", title=title)
        unseen = [15, _SEEN[1]], stars[0], [_SEEN[0], 83], stars[1]
        panel.boxes(*unseen, DATA, alpha=0.12, label="no data")
        panel.line(_AGES, truth, TRUTH, label="truth")

    @cache
    def sample_of(number: int) -> tuple[np.ndarray, Column]:
        reviews = draw_reviews(seed=number) if number else load("reviews")
        seen = reviews[reviews["age"].between(*_SEEN)]
        return seen["age"].to_numpy() - _AGES[0], seen["rating"].to_numpy(float)

    def said(prediction: float) -> str:
        off_chart = "" if stars[0] <= prediction <= stars[1] else " (off the chart)"
        return f"**{prediction:,.1f}** stars{off_chart}"

    def draw(columns: int, sample: int) -> Readout:
        rows, ratings = sample_of(sample)
        bases = np.vander(scaled, columns + 1), _spline_basis(columns + 1, *_SEEN)
        ages, means = _band_means(rows, ratings)
        curves = [Refits(basis[rows], ratings).predict(basis) for basis in bases]
        for panel, curve in zip(drawing.panels, curves, strict=True):
            panel.points(ages, means, label="mean rating")
            panel.line(_AGES, curve, label="fit")
            # An arrowhead at the edge points to a prediction that is off the chart.
            marks = {"o": np.nan, "^": np.nan, "v": np.nan}
            shown = np.clip(curve[-1], *stars)
            marks["o" if shown == curve[-1] else "^" if shown < curve[-1] else "v"] = shown
            for marker, height in marks.items():
                panel.points(80, height, FIT, 10, marker=marker, clip_on=False)
        polynomial, spline = (curve[-1] for curve in curves)
        return Readout(
            f"At age 80 the polynomial predicts {said(polynomial)} and the spline "
            f"{said(spline)}. The truth is {truth[-1]:.1f}.".replace("-", "−"),
            polynomial=polynomial,
            spline=spline,
            truth=truth[-1],
        )

    return drawing.driven_by(
        draw, columns=slider("Columns for age", 2, 8, 5), sample=button("Another sample")
    )


_Scale = Callable[[Column], Column]
_LOGGED = {
    "both": (True, True),
    "neither": (False, False),
    "income only": (True, False),
    "food spending only": (False, True),
}


@live_figure
def doubling_income() -> Drawing:
    engel = load("engel")
    incomes, food = engel["income"].to_numpy(float), engel["food_spending"].to_numpy(float)
    along = np.geomspace(350, 5200, 60)
    drawing = Drawing(
        "Food spending against income, with a step showing what a doubling of income adds. On the "
        "model's own scales the fit is a straight line; in francs it may be a curve.",
        widths=(1, 1),
        height=3.6,
    )
    modelled, francs = drawing.panels
    raw_x = {"xlim": (0, 5200), "xlabel": "Income (francs)", "xticks": [0, 2000, 4000]}
    raw_y = {"ylim": (0, 2700), "ylabel": "Food (1,000 francs)", "yticks": [0, 1000, 2000]}
    log_x = {"xlim": (5.7, 8.7), "xlabel": "log of income", "xticks": [6, 7, 8]}
    log_y = {"ylim": (5.2, 8.1), "ylabel": "log of food spending", "yticks": [6, 7, 8]}
    # One-digit labels on both scales, since the panels keep their first layout.
    raw_y["yticklabels"], log_y["yticklabels"] = ["0", "1", "2"], ["6", "7", "8"]
    modelled.frame(title="What the model sees")
    francs.frame(**raw_x, **raw_y, title="The same fit, in francs")
    francs.points(incomes, food, size=4, alpha=0.5)

    def draw(logged: str, income: int) -> Readout:
        logs_x, logs_y = _LOGGED[logged]
        across: _Scale = np.log if logs_x else np.asarray
        up: _Scale = np.log if logs_y else np.asarray
        back: _Scale = np.exp if logs_y else np.asarray
        modelled.frame(**(log_x if logs_x else raw_x), **(log_y if logs_y else raw_y))
        slope, intercept = np.polyfit(across(incomes), up(food), 1)
        pair = np.array([income, 2.0 * income])
        before, after = ends = back(intercept + slope * across(pair))
        modelled.points(across(incomes), up(food), size=4, alpha=0.5, label="household")
        modelled.straight(intercept, slope, label="fit")
        francs.line(along, back(intercept + slope * across(along)))
        for panel, x, y in ((modelled, across(pair), up(ends)), (francs, pair, ends)):
            panel.line(x[[0, 1, 1]], y[[0, 0, 1]], YOURS, linewidth=3, label="income doubles")
        return Readout(
            f"The slope is {slope:.3g}. From an income of {income:,} to {2 * income:,} francs,\n"
            f"predicted food spending rises by **{after - before:,.0f} francs**, which is "
            f"**{after / before - 1:.0%}**.",
            slope=slope,
            francs=after - before,
            ratio=after / before,
        )

    return drawing.driven_by(
        draw,
        logged=choice("Take the log of", list(_LOGGED)),
        income=slider("Starting income (francs)", 400, 1500, 1000, 20),
    )


@live_figure
def fanning_lines() -> Drawing:
    reviews = load("reviews")
    counts, kids, ratings = reviews[["word_count", "children_in_home", "rating"]].to_numpy(float).T
    product = counts * kids
    # With the product's weight fixed, the best other weights are linear in it.
    fit = Refits(with_intercept(counts, kids), np.column_stack([ratings, product]))
    left_over, product_left_over = fit.residuals.T
    best = left_over @ product_left_over / (product_left_over @ product_left_over)
    drawing = Drawing(
        "Four lines of predicted rating against length, for none to three children, which cross "
        "and fan out. Beside them, the gap per child climbs with length from below zero.",
        widths=(3, 2),
        height=3.6,
    )
    fan, gap = drawing.panels
    frame_reviews(fan, xlim=(0, 25), ylim=(1.7, 4.3), yticks=[2, 3, 4], title="Predictions")
    frame_reviews(gap, xlim=(-2, 27), ylim=(-0.4, 0.8), yticks=[-0.4, 0, 0.4, 0.8])
    gap.frame(ylabel="Stars per child", title="The slope for children")
    gap.straight(0, 0, BASELINE, linewidth=1)

    def draw(interaction: float, words: int, **_: int) -> Readout:
        intercept, per_word, per_child = fit.coefficients @ [1, -interaction]
        households = np.arange(len(GROUPS))
        starts, slopes = intercept + per_child * households, per_word + interaction * households
        for number, role in enumerate(GROUPS):
            name = "1 child" if number == 1 else f"{number} children"
            fan.straight(starts[number], slopes[number], role, label=name)
        fan.vertical(words, BASELINE, linewidth=1)
        fan.points(words, starts + slopes * words, FIT, 8, clip_on=False)
        here = per_child + interaction * words
        gap.straight(per_child, interaction)
        gap.points(0, per_child, BASELINE, 13, label="main effect")
        gap.points(words, here, FIT, 9, clip_on=False)
        gap.grip(words, here, lambda length, _: {"words": length})
        sse = ((left_over - interaction * product_left_over) ** 2).sum()
        caption = (
            f"At {words} words, each child adds {per_child:.3f} + {interaction:.4f} × {words} = "
            f"**{here:+.3f}** stars. SSE = {sse:.1f}.\nStars per word with 0, 1, 2 and 3 children: "
            f"{', '.join(f'{slope:+.3f}' for slope in slopes)}."
        )
        return Readout(caption.replace("-", "−"), per_child=here, slopes=slopes, sse=sse)

    return drawing.driven_by(
        draw,
        interaction=slider("Weight on words × children", -0.01, 0.04, round(best, 4), 0.0004),
        words=slider("Review length (words)", 0, 25, 15),
        refit=button("Least-squares weight", lambda _: {"interaction": best}),
    )
