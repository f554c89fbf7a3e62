"""Practice: count people, plan a study, pool a mean, split a slope, and relate two series."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import DATA, FIT, GROUPS, TRUTH

from ..shared.settings import Measure, legend, pick, scatter
from . import studies

problems = Problems(__file__)


def _distinct(*values: Any, by: float = 0.03) -> bool:
    """Whether these answers are far enough apart in size for a slip to be told from the others."""
    sizes = np.sort(np.abs(values))
    return bool((np.diff(sizes) > by * sizes[1:]).all())


# Who is measured, the treatment, the target, its usual value and its spread between them.
_STUDIES = (
    ("runner", "a new shoe", Measure("stride_cm", "stride length", "cm", 1), 130, 9),
    ("reader", "a new typeface", Measure("speed_wpm", "reading speed", "words/min", 1), 240, 30),
    ("patient", "a new tablet", Measure("pressure", "blood pressure", "mmHg", 1), 138, 11),
    ("cow", "a new feed", Measure("milk_kg", "daily milk yield", "kg", 2), 29, 4),
)


@problems.kind("Get an honest standard error from repeated rows")
def honest_difference(rng: np.random.Generator) -> Problem | None:
    who, treatment, y, centre, spread = pick(rng, _STUDIES)
    k, each, paired = 2 * int(rng.integers(7, 13)), 2 * int(rng.integers(4, 9)), rng.random() < 0.5
    label, effect = np.repeat(np.arange(k), each), round(spread * rng.uniform(-0.6, 0.6), 1)
    arms = rng.permutation(np.arange(k) % 2)
    treated = rng.permuted(np.tile(np.arange(each) % 2, (k, 1)), axis=1).ravel()
    treated = treated if paired else arms[label]
    levels, effects = rng.normal(centre, spread, k), rng.normal(effect, 0.6 * spread, k)
    ys = rng.normal(levels[label] + effects[label] * treated, 0.4 * spread).round(y.decimals)
    data = pd.DataFrame({who: label + 1, "treated": treated, y.column: ys})
    table, flags = ys.reshape(k, each), treated.reshape(k, each)
    on, off = (
        np.array(
            [row[flag == arm].mean() for row, flag in zip(table, flags, strict=True) if arm in flag]
        )
        for arm in (1, 0)
    )
    unpaired = np.sqrt((on.var(ddof=1) + off.var(ddof=1)) / len(on))
    error = (on - off).std(ddof=1) / k**0.5 if paired else unpaired
    by_rows = np.sqrt(2 * sum(ys[treated == arm].var(ddof=1) for arm in (0, 1)) / len(ys))
    if not _distinct(error, by_rows, on.mean() - off.mean(), *([unpaired] if paired else [])):
        return None
    right, wrong = ("within", "between") if paired else ("between", "within")
    formula = f'"{y.column} ~ treated"'
    mistakes = [
        Mistake(
            "rows counted as people",
            f'smf.ols({formula}, data).fit().bse["treated"]',
            f"That treats the {k * each} rows as independent. Reduce each {who} to one number.",
        ),
        Mistake(
            "estimate for standard error",
            f'smf.ols({formula}, data).fit().params["treated"]',
            "That is the difference itself. How uncertain is it?",
        ),
    ]
    if paired:
        worked = f"""
        means = data.pivot_table(index="{who}", columns="treated", values="{y.column}")
        differences = means[1] - means[0]
        answer = "within", differences.std() / np.sqrt(len(differences))
        """
        mistakes.append(
            Mistake(
                "pairs ignored",
                "np.sqrt(means.var().sum() / len(means))",
                f"That compares the conditions as if different {who}s were in each. Take each "
                f"{who}'s own difference.",
            )
        )
    else:
        worked = f"""
        means = data.groupby("{who}").mean()
        answer = "between", smf.ols({formula}, data=means).fit().bse["treated"]
        """

    def from_the_data(data: pd.DataFrame) -> tuple[str, float]:
        return "within" if data.groupby(who)["treated"].nunique().min() == 2 else "between", error

    def picture(ax: Any) -> None:
        ax.plot([0, 1], [off, on], "o-" if paired else "o", color=DATA.color, linewidth=1)
        ax.plot([0, 1], [centre, centre + effect], "D--", color=TRUTH.color, label="true means")
        ax.set(xlim=(-0.3, 1.3), xticks=[0, 1], xlabel="treated", ylabel=y.label)
        legend(ax)

    return Problem(
        prompt=f"A study of {treatment} measured the {y} of {k} {who}s, {each} times each. "
        f"`treated` is 1 for a measurement made with it.\n\n**Does `treated` vary within or "
        f"between {who}s? And what is the standard error of its average effect?** Reduce each "
        f'{who} to one number. Answer as in `"within", 1.23` or `"between", 1.23`.',
        data=data,
        decision=right,
        worked=worked,
        why=f"There are {k} independent {who}s. If each is seen in both conditions, the number to "
        "keep is their own difference. Otherwise it is their mean.",
        hints=[
            f'Look at `pd.crosstab(data["{who}"], data["treated"])`.',
            "Within: find the standard error of the mean difference. Between: fit a line to the "
            f"{who}s' means.",
        ],
        choices={wrong: f"Look at all the rows of one {who}. Does `treated` change among them?"},
        mistakes=mistakes,
        also=[from_the_data],
        truth=f"The true average effect is {effect:g} {y.unit}, and it differs between {who}s with "
        f"a standard deviation of {0.6 * spread:.2g}.",
        picture=picture,
        alt=f"Each {who}'s mean without or with the treatment, and the true means.",
    )


@problems.kind("Choose between more people and more rows")
def best_plan(rng: np.random.Generator) -> Problem | None:
    who, _, y, _, spread = pick(rng, _STUDIES)
    between = float(f"{spread * rng.uniform(0.4, 0.8):.2g}")
    within = float(f"{between * pick(rng, [0.8, 1.2, 2.5, 3.5, 4]):.2g}")
    people = np.array([rng.integers(8, 13), rng.integers(16, 25), rng.integers(32, 45)])
    rows = np.array([rng.integers(30, 61), rng.integers(6, 13), rng.integers(1, 3)])
    order = rng.permutation(3)
    people, rows, plans = people[order], rows[order], ["A", "B", "C"]
    errors = np.sqrt((between**2 * rows + within**2) / (people * rows))
    best = int(errors.argmin())
    k, m = people[best], rows[best]
    slips = [np.hypot(between, within) / (k * m) ** 0.5, between / k**0.5, errors[best] ** 2]
    if np.sort(errors)[1] < 1.05 * errors[best] or not _distinct(errors[best], *slips):
        return None

    def picture(ax: Any) -> None:
        ax.bar(plans, between**2 / people, color=FIT.color, label=f"from {who}s")
        noise = within**2 / (people * rows)
        ax.bar(plans, noise, bottom=between**2 / people, color=GROUPS[0].color, label="from rows")
        ax.set(xlabel="Plan", ylabel="Squared standard error")
        legend(ax)

    return Problem(
        prompt=f"You want the mean {y.words} of a population of {who}s. Their true means vary with "
        f"a standard deviation of {between:g} {y.unit}. One {who}'s measurements vary round their "
        f"own mean with a standard deviation of {within:g}. `data` lists three plans.\n\n**Which "
        'plan gives the smallest standard error, and what is it?** Answer as in `"A", 1.23`.',
        data=pd.DataFrame({"plan": plans, f"{who}s": people, "rows_each": rows}),
        decision=plans[best],
        worked=f"""
        k, m = data["{who}s"], data["rows_each"]
        errors = np.sqrt({between:g}**2 / k + {within:g}**2 / (k * m))
        best = errors.idxmin()
        answer = data["plan"][best], errors[best]
        """,
        why=f"More rows shrink only the variance within a {who}. They are worth having when single "
        f"measurements are noisy, but only more {who}s shrink both parts.",
        hints=[
            "Square each standard deviation to get a variance.",
            f"Divide the variance between {who}s by their number, and the variance within by the "
            "number of all rows. Add, and take the root.",
        ],
        choices={
            plan: f"Another plan does better. Work out both terms for each: neither the number of "
            f"rows nor the number of {who}s decides alone."
            for plan in plans
            if plan != plans[best]
        },
        mistakes=[
            Mistake(
                "rows counted as people",
                f"np.sqrt(({between:g}**2 + {within:g}**2) / (k * m))[best]",
                f"That divides both variances by all the rows. Repeating a {who} does not reduce "
                f"the variance between {who}s.",
            ),
            Mistake(
                "variance within left out",
                f"{between:g} / np.sqrt(k[best])",
                f"That would be right if each {who}'s mean were known exactly. Add the other term.",
            ),
            Mistake("root left out", "errors[best] ** 2", "That is a variance. Take its root."),
        ],
        also=[lambda: (plans[best], errors[best])],
        truth=f"In plan {plans[best]}, the {k * m} rows are worth "
        f"{(between**2 + within**2) / errors[best] ** 2:.0f} independent ones.",
        picture=picture,
        alt="Each plan's squared standard error, as a bar in two parts.",
    )


@problems.kind("Pool a mean with the population's")
def best_guess(rng: np.random.Generator) -> Problem | None:
    who, _, y, centre, spread = pick(rng, _STUDIES)
    within, names = round(spread * pick(rng, [1.5, 2]), 1), np.array(["A", "B"])
    counts = rng.permutation([rng.integers(2, 4), rng.integers(12, 25)])
    truth = rng.normal(centre, spread, 2)
    rows = [rng.normal(t, within, m).round(y.decimals) for t, m in zip(truth, counts, strict=True)]
    own = np.array([values.mean() for values in rows])
    pooled = (counts * own + (within / spread) ** 2 * centre) / (counts + (within / spread) ** 2)
    best = int(pooled.argmax())
    # The one with fewer rows always looks better, so the answer rests on how far to pull.
    if own.argmax() != counts.argmin() or own.min() < centre + 0.5 * spread:
        return None
    gap, weight = own[best] - centre, (pooled[best] - centre) / (own[best] - centre)
    one_row = spread**2 / (spread**2 + within**2)
    if np.ptp(pooled) < 0.08 * spread or not _distinct(1, weight, one_row, by=0.05):
        return None

    def picture(ax: Any) -> None:
        for place, values in enumerate(rows):
            ax.scatter(np.full(len(values), place), values, color=DATA.color, alpha=0.5)
        ax.plot([0.1, 1.1], pooled, "s", color=FIT.color, label="pooled mean")
        ax.plot([0.2, 1.2], truth, "D", color=TRUTH.color, label="true mean")
        ax.axhline(centre, color=DATA.color, linestyle=":", label="population")
        ax.set(xlim=(-0.5, 1.6), xticks=[0, 1], xticklabels=names, ylabel=y.label)
        legend(ax)

    return Problem(
        prompt=f"Among all {who}s, the true mean {y.words} averages {centre} {y.unit}, with a "
        f"standard deviation of {spread}. One {who}'s measurements vary round their own mean with "
        f"a standard deviation of {within:g}. You have measured two {who}s.\n\n**After partial "
        f"pooling, whose estimate is higher, and how far above {centre} is it?** Answer as in "
        '`"A", 1.23`.',
        data=pd.DataFrame({who: np.repeat(names, counts.tolist()), y.column: np.concatenate(rows)}),
        decision="few rows" if counts[best] < 4 else "many rows",
        worked=f"""
        rows = data.groupby("{who}")["{y.column}"]
        weights = {spread}**2 / ({spread}**2 + {within:g}**2 / rows.size())
        above = weights * (rows.mean() - {centre})
        best = above.idxmax()
        answer = best, above[best]
        """,
        why="A mean of few rows is mostly noise, so it is pulled further towards the population's "
        "mean. It keeps the lead only if it began far enough ahead.",
        hints=[
            f"Find each {who}'s mean and number of rows, m.",
            "The weight is the variance between, divided by (the variance between + the variance "
            f"within / m). Multiply it by the mean's distance from {centre}.",
        ],
        choices={
            str(names[1 - best]): "Work out both pooled estimates. Each depends on the number of "
            "rows as well as on their mean."
        },
        mistakes=[
            Mistake(
                "no pooling",
                f"rows.mean()[best] - {centre}",
                f"That is the {who}'s own mean, with no pooling. Part of that distance is luck.",
            ),
            Mistake(
                "rows not counted",
                f"{spread}**2 / ({spread}**2 + {within:g}**2) * (rows.mean()[best] - {centre})",
                "That is the weight for a single row. Divide the variance within by the number of "
                "rows.",
            ),
            Mistake(
                "estimate for distance",
                f"above[best] + {centre}",
                f"That is the pooled estimate itself. How far above {centre} is it?",
            ),
        ],
        also=[lambda: (str(names[best]), weight * gap)],
        truth=f"The true means are {truth[0]:.1f} for A and {truth[1]:.1f} for B. Pooling is best "
        "on average, and not in every case.",
        picture=picture,
        alt=f"The two {who}s' measurements, beside their pooled and true means.",
    )


# The feature, its mean and spread, and the target, its mean and a typical size of slope.
_DIARIES = (
    (Measure("sleep_h", "sleep", "hours", 1), 7, 0.8, Measure("mood", "mood", "points", 1), 55, 5),
    (
        Measure("walk_km", "distance walked", "km", 1),
        6,
        1.1,
        Measure("pain", "pain", "points", 1),
        45,
        3,
    ),
    (
        Measure("work_h", "time at work", "hours", 1),
        8,
        1,
        Measure("stress", "stress", "points", 1),
        50,
        4,
    ),
)


@problems.kind("Choose the slope that a question needs")
def which_slope(rng: np.random.Generator) -> Problem | None:
    x, usual, spread, y, centre, size = pick(rng, _DIARIES)
    k, days, inside = int(rng.integers(25, 41)), int(rng.integers(8, 13)), rng.random() < 0.5
    within, between = rng.permutation([size, size * pick(rng, [-0.6, 0.4])]) * pick(rng, [-1, 1])
    xs = rng.normal(rng.normal(usual, spread, (k, 1)), spread, (k, days)).round(x.decimals)
    habits = xs.mean(axis=1, keepdims=True)
    levels = rng.normal(centre + between * (habits - usual), 2)
    ys = rng.normal(levels + within * (xs - habits), 4).round(y.decimals)
    person = np.repeat(np.arange(k) + 1, days)
    data = pd.DataFrame({"person": person, x.column: xs.ravel(), y.column: ys.ravel()})
    slopes = {
        "extra": ((xs - habits) * ys).sum() / ((xs - habits) ** 2).sum(),
        "usual": np.polyfit(habits.ravel(), ys.mean(axis=1), 1)[0],
    }
    if not _distinct(*slopes.values(), np.polyfit(xs.ravel(), ys.ravel(), 1)[0], by=0.08):
        return None
    right, wrong = ("extra", "usual") if inside else ("usual", "extra")
    question = pick(
        rng,
        [
            f"On a day when someone's `{x.column}` is 1 above their own average, how much higher "
            f"is their `{y.column}` than usual?",
            f"Someone's `{x.column}` is 1 higher on Tuesday than on Monday. How much higher do "
            f"you expect their `{y.column}` to be on Tuesday?",
        ]
        if inside
        else [
            f"One person's average `{x.column}` is 1 above another's. How much higher do you "
            f"expect their average `{y.column}` to be?",
            f"How much higher is the average `{y.column}` of people whose average `{x.column}` is "
            f"{usual + 1}, than of people for whom it is {usual}?",
        ],
    )

    def picture(ax: Any) -> None:
        scatter(ax, data, x, y)
        ends, means = np.array([-spread, spread]), ys.mean(axis=1, keepdims=True)
        lines = ax.plot((habits + ends).T, (means + within * ends).T, color=FIT.color, linewidth=1)
        lines[0].set_label("true slope within")
        span = 2.5 * ends
        ax.plot(usual + span, centre + between * span, "--", color=TRUTH.color, label="between")
        legend(ax)

    return Problem(
        prompt=f"For {days} days, {k} people recorded their {x} and their {y}.\n\n**{question}** "
        "Use least squares, with one slope for everyone. Give one number, negative for lower.",
        data=data,
        decision="within" if inside else "between",
        worked=f"""
        usual = data.groupby("person")["{x.column}"].transform("mean")
        split = data.assign(usual=usual, extra=data["{x.column}"] - usual)
        model = smf.ols("{y.column} ~ usual + extra", data=split).fit()
        answer = model.params["{right}"]
        """,
        why="The slope of each person's mean compares people. The slope of the distance from that "
        "mean compares one person's days. A single slope for all the rows blends the two.",
        hints=[
            "Does the question compare different people, or one person's days?",
            "Split the feature into each person's mean and the distance from it, and fit both.",
        ],
        mistakes=[
            Mistake(
                "within and between swapped",
                f'model.params["{wrong}"]',
                "That is the other of the two slopes. Does the question compare different people, "
                "or one person's days?",
            ),
            Mistake(
                "within and between blended",
                f'smf.ols("{y.column} ~ {x.column}", data).fit().params["{x.column}"]',
                "That is the slope of all the rows together, which blends two comparisons. Split "
                "the feature first.",
            ),
        ],
        also=[lambda: slopes[right]],
        truth=f"The true slope is {within:.2g} within a person, and {between:.2g} between people.",
        picture=picture,
        alt="All the rows, with a short line for each person and one long line through them all.",
    )


_RECORDS = (
    (
        "week",
        Measure("oil_price", "oil price", "index", 2),
        Measure("fare", "air fare", "index", 2),
    ),
    (
        "day",
        Measure("wheat_price", "wheat price", "index", 2),
        Measure("share_price", "bakery's share price", "index", 2),
    ),
    (
        "month",
        Measure("house_price", "house price", "index", 2),
        Measure("rent", "rent", "index", 2),
    ),
)


@problems.kind("Relate two time series")
def two_series(rng: np.random.Generator) -> Problem | None:
    step, x, y = pick(rng, _RECORDS)
    n, related = int(rng.integers(90, 150)), rng.random() < 0.35
    slope, moves = related * pick(rng, [0.5, 0.6, 0.7]), rng.normal(0, 1.2, (2, n))
    xs, ys = (100 + np.cumsum([moves[0], slope * moves[0] + moves[1]], axis=1)).round(2)
    usual, changes, adjusted = (
        abs(studies.slope_t_values(xs[None], ys[None], method)[0][0])
        for method in ("Usual", "Changes", "Adjust for previous values")
    )
    estimate, of_levels = np.polyfit(np.diff(xs), np.diff(ys), 1)[0], np.polyfit(xs, ys, 1)[0]
    clear = min(changes, adjusted) > 3.5 if related else max(changes, adjusted) < 1.4
    # Either way, a fit to the levels would say yes.
    if usual < 3 or not clear or abs(estimate) < 0.02 or not _distinct(estimate, of_levels, by=0.1):
        return None
    right, wrong = ("yes", "no") if related else ("no", "yes")

    def from_the_data(stats: Any) -> tuple[str, float]:
        line = stats.linregress(np.diff(xs), np.diff(ys))
        return "yes" if line.pvalue < 0.05 else "no", line.slope

    def picture(ax: Any) -> None:
        for values, measure, role in [(xs, x, GROUPS[1]), (ys, y, GROUPS[2])]:
            ax.plot(values, color=role.color, linestyle=role.linestyle, label=measure.words)
        ax.set(xlabel=step.capitalize(), ylabel="Index")
        legend(ax)

    return Problem(
        prompt=f"You have indexes of the {x.words} and the {y.words} for {n} {step}s in a row.\n\n"
        f"**At the 5% level, is there evidence that `{y.column}` moves with `{x.column}`? And what "
        f"is the slope that predicts each {step}'s change in `{y.column}` from that {step}'s "
        f"change in `{x.column}`?** Answer "
        'as in `"yes", 1.23` or `"no", 1.23`.',
        data=pd.DataFrame({step: np.arange(n) + 1, x.column: xs, y.column: ys}),
        decision=right,
        worked=f"""
        model = smf.ols("{y.column} ~ {x.column}", data=data.diff().dropna()).fit()
        evidence = "yes" if model.pvalues["{x.column}"] < 0.05 else "no"
        answer = evidence, model.params["{x.column}"]
        """,
        why="Both series wander, so their levels would probably look related in any case. Here "
        "their changes are independent from row to row, and give an honest test.",
        hints=[
            "Plot both series against time. Are neighbouring rows independent?",
            "Fit the line to `data.diff().dropna()`.",
        ],
        choices={wrong: "A p-value from the levels means little here. Test the changes."},
        mistakes=[
            Mistake(
                "levels for changes",
                f'smf.ols("{y.column} ~ {x.column}", data).fit().params["{x.column}"]',
                "That is the slope of the levels. Take the changes of both columns first.",
            )
        ],
        also=[from_the_data],
        truth=f"Both are random walks. Each step of `{y.column}` is {slope:g} times the step of "
        f"`{x.column}`, plus noise.",
        picture=picture,
        alt="The two series, wandering over time.",
    )
