"""Repeated measures: rows against people, false positives, pooled lines and random walks."""

from functools import lru_cache

import numpy as np
from scipy.special import stdtrit

from course_lib.live.controls import button, choice, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, GROUPS, RESIDUAL, TRUTH, YOURS
from course_lib.models.simulation import with_intercept

from ..shared.reviews import Column
from . import studies

_STUDIES, _MEAN_TIME = 4000, 450
_PEOPLE, _ROWS = (5, 10, 20, 40), (1, 2, 5, 10, 20, 50, 100)


def _sums_of_squares(df: int) -> Column:
    """Of standard normal errors round their means: all that a balanced analysis needs of them."""
    return np.random.default_rng(df).chisquare(df, _STUDIES) if df else np.zeros(_STUDIES)


@live_figure
def rows_or_people() -> Drawing:
    rng, spread = np.random.default_rng(13), 60
    person_draws = rng.standard_normal((_STUDIES, max(_PEOPLE)))
    levels, errors = person_draws[0], rng.standard_normal((max(_PEOPLE), max(_ROWS)))
    jitter, counts = rng.uniform(-0.25, 0.25, errors.shape), np.geomspace(1, 100, 60)
    drawing = Drawing(
        "Each person's reaction times form a column of dots. Beside them, the true standard error "
        "of the mean levels off as rows are added, while the one that counts rows keeps falling.",
        widths=(1, 1),
    )
    sample, precision = drawing.panels
    sample.frame(xlim=(0, 1), ylim=(230, 670), xticks=[], xlabel="People, side by side")
    sample.frame(ylabel="Reaction time (ms)", title="One study")
    sample.straight(_MEAN_TIME, 0, BASELINE, linewidth=1.2, label="population mean")
    precision.frame(xlim=(-0.1, 2.1), ylim=(0, 29), xticks=np.log10(_ROWS), xticklabels=_ROWS)
    precision.frame(xlabel="Rows a person", ylabel="Standard error (ms)")
    precision.frame(title="How well we know the mean")

    def draw(rows: int, people: int, icc: float) -> Readout:
        between, within = spread * icc**0.5, spread * (1 - icc) ** 0.5
        times = _MEAN_TIME + between * levels[:people, None] + within * errors[:people, :rows]
        places = (np.arange(people) + 0.5) / people
        across = places[:, None] + jitter[:people, :rows] / people
        sample.points(across.ravel(), times.ravel(), size=3.5, alpha=0.5, label="one row")
        sample.points(places, times.mean(axis=1), FIT, 7, marker="s", label="a person's mean")

        def true_error(each: Column | int) -> Column:
            return np.asarray(np.sqrt((between**2 + within**2 / each) / people))

        true, counted = float(true_error(rows)), spread / (people * rows) ** 0.5
        precision.line(np.log10(counts), true_error(counts), TRUTH, label="true standard error")
        as_people = spread / np.sqrt(people * counts)
        precision.line(np.log10(counts), as_people, RESIDUAL, label="if rows were independent")
        precision.points(np.log10(rows), counted, RESIDUAL, 10)
        precision.points(np.log10(rows), true, TRUTH, 9)
        precision.grip(np.log10(rows), true, lambda x, _: {"rows": _nearest_rows(x)})

        means = true * people**0.5 * person_draws[:, :people]
        inside = within**2 * _sums_of_squares(people * (rows - 1))
        by_row, by_person = studies.errors_of_a_mean(means, inside, rows)
        rows_cover = 1 - studies.share_significant(means.mean(axis=1) / by_row, people * rows - 1)
        people_cover = 1 - studies.share_significant(means.mean(axis=1) / by_person, people - 1)
        worth = (spread / true) ** 2
        return Readout(
            f"These {people * rows:,} rows are worth **{worth:,.0f}** independent ones. The true "
            f"standard error is **{true:.1f}** ms.\nIn {_STUDIES:,} studies, the 95% interval "
            f"holds the truth in **{rows_cover:.0%}** if it counts rows, and in "
            f"**{people_cover:.0%}** if it counts people.",
            true=true,
            worth=worth,
            rows_cover=rows_cover,
            people_cover=people_cover,
        )

    return drawing.driven_by(
        draw,
        rows=steps("Rows a person", _ROWS, 20),
        people=steps("People", _PEOPLE, 10),
        icc=slider("Share of variance between people", 0, 0.9, 0.5, 0.05),
    )


def _nearest_rows(log_rows: float) -> int:
    return _ROWS[np.abs(np.log10(_ROWS) - log_rows).argmin()]


@live_figure
def false_positives() -> Drawing:
    rng, level_spread, trial_spread = np.random.default_rng(14), 50, 40
    levels, effects = rng.standard_normal((2, _STUDIES, 24, 1))
    errors, sides = rng.standard_normal((_STUDIES, 24, 2)), np.array([-0.5, 0.5])
    names = list(studies.analyses(errors[:1], np.ones(1), 2))
    heights = np.arange(len(names))[::-1]
    drawing = Drawing(
        "Lines join each person's mean time in quiet and in noise; some rise and some fall. Beside "
        "them, bars show how often four analyses find an average effect when there is none. A "
        "random intercept alone does so far more often than 5%.",
        widths=(2, 3),
    )
    sample, rates = drawing.panels
    sample.frame(xlim=(-0.2, 1.2), ylim=(270, 630), xticks=[0, 1], xticklabels=["Quiet", "Noise"])
    sample.frame(ylabel="Mean time (ms)", title="One study")
    rates.frame(xlim=(0, 85), ylim=(-0.6, 3.6), yticks=heights, yticklabels=names)
    rates.frame(xlabel="Studies with p < 0.05 (%)", title="False positives")
    rates.vertical(5, TRUTH, label="the promised 5%")

    def draw(spread: int, trials: int, people: int) -> Readout:
        means = level_spread * levels + spread * effects * sides
        means = (_MEAN_TIME + means + trial_spread / trials**0.5 * errors)[:, :people]
        inside = trial_spread**2 * _sums_of_squares(2 * people * (trials - 1))
        estimates = (means[..., 1] - means[..., 0]).mean(axis=1)
        shares = [
            studies.share_significant(estimates / error, df)
            for error, df in studies.analyses(means, inside, trials).values()
        ]
        sample.segments(0, means[0, :, 0], 1, means[0, :, 1], DATA, label="one person")
        sample.line([0, 1], means[0].mean(axis=0), FIT, linewidth=4, label="mean of these people")
        rates.boxes(0, heights - 0.3, 100 * np.array(shares), heights + 0.3, alpha=0.7)
        ignored, intercept, clustered, averaged = shares
        return Readout(
            f"The true average effect is zero. Of {_STUDIES:,} studies, a random intercept alone "
            f"finds one in **{intercept:.0%}**.\nIgnoring people: {ignored:.0%}. Clustering by "
            f"person: {clustered:.0%}. Averaging by person: **{averaged:.0%}**.",
            ignored=ignored,
            intercept=intercept,
            clustered=clustered,
            averaged=averaged,
        )

    return drawing.driven_by(
        draw,
        spread=slider("Spread of people's effects (ms)", 0, 40, 25, 5),
        trials=steps("Trials in each condition", (1, 2, 5, 10, 20, 50, 100), 20),
        people=steps("People", (6, 12, 24), 24),
    )


DAYS_SEEN = ([3, 6], [2, 4, 6], [1, 3, 4, 6, 8], list(range(10)))
# A line is its height on the middle day, and its slope.
MIDDLE_DAY, MEAN_LINE, LINE_SPREADS, DAY_SPREAD = 4.5, np.array([450, 10]), np.array([35, 6]), 30
_PULLS = {"none": 0, "slight": 0.1, "weak": 0.3, "mixed model": 1, "strong": 4, "complete": 1e9}


@live_figure
def pooled_lines() -> Drawing:
    rng, ends = np.random.default_rng(15), np.array([0, 9])
    truth = rng.normal(MEAN_LINE, LINE_SPREADS, (len(DAYS_SEEN), 1000, 2))
    designs = [with_intercept(np.array(days) - MIDDLE_DAY) for days in DAYS_SEEN]
    times = [rng.normal(t @ x.T, DAY_SPREAD) for t, x in zip(truth, designs, strict=True)]
    penalties, at_ends = (DAY_SPREAD / LINE_SPREADS) ** 2, with_intercept(ends - MIDDLE_DAY)
    fits = np.array(
        [
            [
                studies.pooled_lines(design, seen, MEAN_LINE, pull * penalties)
                for design, seen in zip(designs, times, strict=True)
            ]
            for pull in _PULLS.values()
        ]
    )
    errors = np.sqrt(((fits - truth)[..., 1] ** 2).mean(axis=(1, 2)))
    within_axes = np.flatnonzero(np.abs(np.hstack(times) - _MEAN_TIME).max(axis=1) < 160)
    # Open on a set in which the two shortest records mislead.
    misleading = (np.abs(fits[0] - truth)[:2, within_axes, 1] > 14).all(axis=0)
    within_axes = np.roll(within_axes, -misleading.argmax())
    drawing = Drawing(
        "Four people's reaction times over ten days. Each person's own line is pulled towards the "
        "mean line, most for the person with two rows. Beside them, the error of the slopes is "
        "lowest between no pooling and complete pooling.",
        widths=(1, 1, 1.1),
        height=4.6,
        mosaic="ABE;CDE",
    )
    *people, score = drawing.panels
    for place, (panel, days) in enumerate(zip(people, DAYS_SEEN, strict=True)):
        panel.frame(xlim=(-0.4, 9.4), ylim=(280, 620), xticks=[0, 3, 6, 9])
        panel.frame(title=f"{len(days)} rows", ylabel="" if place % 2 else "Time (ms)")
        panel.frame(xlabel="Day" if place > 1 else "")
        panel.line(ends, at_ends @ MEAN_LINE, BASELINE, linewidth=1.5, label="mean line")
    score.frame(xlim=(-0.5, 5.8), ylim=(0, 11), xlabel="Pooling", ylabel="RMSE (ms a day)")
    score.frame(xticks=[0, 3, 5], xticklabels=["none", "mixed\nmodel", "complete"])
    score.frame(title="Error of the slopes")
    score.line(np.arange(len(errors)), errors, RESIDUAL)

    def draw(pooling: str, others: int) -> Readout:
        at, shown = list(_PULLS).index(pooling), within_axes[others % len(within_axes)]
        for place, panel in enumerate(people):
            panel.line(
                ends, at_ends @ fits[0, place, shown], YOURS, linewidth=1.5, label="own line"
            )
            panel.line(ends, at_ends @ truth[place, shown], TRUTH, label="true line")
            panel.line(ends, at_ends @ fits[at, place, shown], linewidth=3, label="pooled line")
            panel.points(DAYS_SEEN[place], times[place][shown], size=6)
        score.points(at, errors[at], FIT, 11, marker="s")
        return Readout(
            f"Over 4,000 people, the pooled slopes have an RMSE of **{errors[at]:.1f}** ms a day."
            f"\nWith no pooling it is {errors[0]:.1f}, and with complete pooling {errors[-1]:.1f}.",
            rmse=errors[at],
            unpooled=errors[0],
            complete=errors[-1],
            least=errors.min(),
        )

    return drawing.driven_by(
        draw,
        pooling=steps("Pooling", list(_PULLS), "mixed model"),
        others=button("Four other people"),
    )


METHODS = ("Usual", "HAC standard errors", "Changes", "Adjust for previous values")


@live_figure
def unrelated_walks() -> Drawing:
    pairs, edges = 1000, np.arange(-20, 20.5, 0.5)
    shocks = np.random.default_rng(16).standard_normal((2, pairs, 200))
    drawing = Drawing(
        "Two unrelated series that wander over time. Beside them is a histogram of the slope's t "
        "value in 1,000 such pairs. Most lie far outside the limits that should hold 95% of them.",
        widths=(1, 1),
    )
    paths, tally = drawing.panels
    paths.frame(xlim=(0, 1), ylim=(-3.8, 3.8), xticks=[], xlabel="Time", title="One pair")
    paths.frame(ylabel="Standardised value")
    tally.frame(xlim=(-20.5, 20.5), ylim=(0, 230), xlabel="t value (the ends include all beyond)")
    tally.frame(ylabel="Pairs", title="1,000 unrelated pairs")

    @lru_cache(maxsize=2)
    def study(persistence: float, n: int, method: str) -> tuple[Column, Column, int]:
        both = studies.series(shocks[..., :n], persistence)
        return both, *studies.slope_t_values(both[0], both[1], method)

    first = int(np.argmax(study(1.0, 100, "Usual")[1] > 10))  # Open on a convincing pair.

    def draw(persistence: float, n: int, method: str, another: int) -> Readout:
        both, t_values, df = study(persistence, n, method)
        shown, limit = (first + another) % pairs, stdtrit(df, 0.975)
        for values, role, name in zip(both[:, shown], GROUPS[1:3], "xy", strict=True):
            standard = (values - values.mean()) / values.std()
            paths.line(np.linspace(0, 1, n), standard, role, linewidth=1.6, label=name)
        counts = np.histogram(t_values.clip(-19.9, 19.9), edges)[0]
        tally.boxes(edges[:-1], 0, edges[1:], counts, DATA, alpha=0.6)
        tally.segments([-limit, limit], 0, [-limit, limit], 230, TRUTH, label="should hold 95%")
        tally.points(np.clip(t_values[shown], -20, 20), 10, YOURS, 12, label="this pair")
        share = studies.share_significant(t_values, df)
        return Readout(
            f"For this pair, the slope of y on x has t = {t_values[shown]:z.1f}.\nOf 1,000 "
            f"unrelated pairs, **{share:.0%}** give p < 0.05. It should be 5%.",
            share=share,
        )

    return drawing.driven_by(
        draw,
        persistence=steps("Persistence", (0.0, 0.3, 0.5, 0.7, 0.9, 1.0), 1.0),
        n=steps("Time points", (25, 50, 100, 200), 100),
        method=choice("Analysis", METHODS),
        another=button("Another pair"),
    )
