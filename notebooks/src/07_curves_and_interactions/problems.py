"""Practice: curves, logs, and slopes that depend on another feature."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import GROUPS, TRUTH

from ..shared.settings import SETTINGS, Measure, Setting, legend, pick, scatter

problems = Problems(__file__)


def _with_truth(data: pd.DataFrame, x: Measure, y: Measure, truth: Callable) -> Callable:
    def picture(ax: Any) -> None:
        xs, _ = scatter(ax, data, x, y)
        grid = np.linspace(xs.min(), xs.max())
        ax.plot(grid, truth(grid), TRUTH.linestyle, color=TRUTH.color, label="true pattern")
        legend(ax)

    return picture


def _sum_of(weights: list[float], design: np.ndarray, y: Any) -> tuple[float, float]:
    """A weighted sum of the least-squares coefficients, and its standard error."""
    inverse = np.linalg.pinv(design)
    residuals, row = y - design @ inverse @ y, weights @ inverse
    return row @ y, np.sqrt(row @ row * (residuals @ residuals) / (len(y) - design.shape[1]))


@problems.kind("Choose a shape, and read it through predictions")
def line_or_curve(rng: np.random.Generator) -> Problem | None:
    setting, n = pick(rng, SETTINGS), int(rng.integers(70, 120))
    x, y, is_bent = setting.x, setting.y, bool(rng.integers(2))
    middle, half = np.mean(setting.span), np.ptp(setting.span) / 2
    bend = -0.45 * setting.slope / half * is_bent  # Steep at first, and nearly level at the end.

    def truth(values: Any) -> Any:
        return setting.centre + setting.slope * (values - middle) + bend * (values - middle) ** 2

    xs = rng.uniform(*setting.span, n).round(x.decimals)
    ys = (truth(xs) + rng.normal(0, 0.6 * setting.noise, n)).round(y.decimals)
    data = pd.DataFrame({x.column: xs, y.column: ys})
    start, end = (round(middle + half * at) for at in pick(rng, [(-0.8, -0.3), (0.3, 0.8)]))
    square, error = _sum_of([1, 0, 0], np.vander(xs, 3), ys)
    t = abs(square / error)
    # Across a step that is centred on zero, the square makes no difference.
    if start == -end or (t < 3.5 if is_bent else not 0.3 < t < 1.3):
        return None
    right, wrong = ("curve", "line") if is_bent else ("line", "curve")
    bent = f"{y.column} ~ {x.column} + I({x.column}**2)"
    formulas = {"line": f"{y.column} ~ {x.column}", "curve": bent}

    def by_polyfit() -> tuple[str, float]:
        first, last = np.polyval(np.polyfit(xs, ys, 2 if t > 2 else 1), [start, end])
        return "curve" if t > 2 else "line", last - first

    mistakes = [
        Mistake(
            "the other model's predictions",
            f'smf.ols("{formulas[wrong]}", data).fit().predict(cases).diff().iloc[1]',
            f"That comes from the {wrong}. Predict with the model that you chose.",
        ),
        Mistake("prediction for difference", "at[1]", f"That is the prediction at {end} alone."),
    ]
    if is_bent:
        mistakes.append(
            Mistake(
                "one coefficient read as the slope",
                f'{end - start} * model.params["{x.column}"]',
                "That uses the slope at zero. When the feature changes, its square changes too.",
            )
        )
    return Problem(
        prompt=f"For each of {n} {setting.cases} you have the {x} and the {y}. Predict "
        f"`{y.column}` with a line, unless adding a square improves it significantly, at the 5% "
        f"level.\n\n**Which model do you use, and what is its prediction at `{x.column}` = {end} "
        f'minus its prediction at {start}?** Give `"line"` or `"curve"`, and the number, as in '
        '`"line", -1.23`.',
        data=data,
        decision=right,
        worked=f"""
        print(smf.ols("{bent}", data=data).fit().pvalues)
        model = smf.ols("{formulas[right]}", data=data).fit()
        cases = pd.DataFrame({{"{x.column}": [{start}, {end}]}})
        at = model.predict(cases)
        answer = "{right}", at[1] - at[0]
        """,
        why="The square's own p-value tests the bend. On a curve the difference depends on where "
        "you start, so subtract two predictions instead of reading one coefficient.",
        hints=[
            f"Add `I({x.column}**2)` to the formula, and read the p-value in its row.",
            "Give `.predict` a table that holds the two values.",
        ],
        choices={
            wrong: "Look at the p-value of the square, in a model that also has the feature "
            "itself. The square must be inside `I()`. A higher R² proves nothing, since a new "
            "column never lowers it."
        },
        mistakes=mistakes,
        also=[by_polyfit],
        truth=f"The true pattern is a {right}, and the true difference is "
        f"{truth(end) - truth(start):,.1f} {y.unit}.",
        picture=_with_truth(data, x, y, truth),
        alt=f"The {y.words} against the {x.words}, with the true {right}.",
    )


class Ratios(NamedTuple):
    """A setting that needs logs. The target is `start` at the low end of `span`."""

    cases: str
    x: Measure
    y: Measure
    span: tuple[float, float]
    start: float
    slope: float
    noise: float
    logs_x: bool
    logs_y: bool


_RATIOS = (
    Ratios(
        "mammal species",
        Measure("mass_kg", "body mass", "kg", 1),
        Measure("energy_kj", "daily energy use", "kJ", 0),
        span=(2, 200),
        start=500,
        slope=0.72,
        noise=0.2,
        logs_x=True,
        logs_y=True,
    ),
    Ratios(
        "islands",
        Measure("area_km2", "area", "square km", 1),
        Measure("plants", "number of plant species", "species", 0),
        span=(3, 900),
        start=70,
        slope=0.32,
        noise=0.15,
        logs_x=True,
        logs_y=True,
    ),
    Ratios(
        "used vans",
        Measure("age_years", "age", "years", 1, step=4),
        Measure("price_eur", "price", "euros", -1),
        span=(1, 14),
        start=30000,
        slope=-0.16,
        noise=0.14,
        logs_x=False,
        logs_y=True,
    ),
    Ratios(
        "samples of milk",
        Measure("hours", "time out of the fridge", "hours", 1, step=3),
        Measure("bacteria", "bacteria count", "cells per ml", 0),
        span=(0, 12),
        start=900,
        slope=0.25,
        noise=0.25,
        logs_x=False,
        logs_y=True,
    ),
    Ratios(
        "typists",
        Measure("practice_h", "total practice", "hours", 0),
        Measure("speed_wpm", "typing speed", "words a minute", 0),
        span=(10, 800),
        start=24,
        slope=10,
        noise=4,
        logs_x=True,
        logs_y=False,
    ),
    Ratios(
        "homes near a motorway",
        Measure("distance_m", "distance from the road", "metres", 0),
        Measure("noise_db", "noise level", "decibels", 1),
        span=(15, 900),
        start=76,
        slope=-5.5,
        noise=2,
        logs_x=True,
        logs_y=False,
    ),
)


@problems.kind("Fit and read a model with logs")
def ratios_and_steps(rng: np.random.Generator) -> Problem:
    setting, n = pick(rng, _RATIOS), int(rng.integers(50, 90))
    x, y, logs_x, logs_y = setting.x, setting.y, setting.logs_x, setting.logs_y
    slope, rise = round(setting.slope * rng.uniform(0.85, 1.15), 2), pick(rng, [40, 60, 80, 150])
    scale_x, undo_x = (np.log, np.exp) if logs_x else (np.asarray, np.asarray)
    scale_y, undo_y = (np.log, np.exp) if logs_y else (np.asarray, np.asarray)

    def truth(values: Any, errors: Any = 0) -> Any:
        along = scale_x(values) - scale_x(setting.span[0])
        return undo_y(scale_y(setting.start) + slope * along + errors)

    low, high = scale_x(setting.span)
    xs = undo_x(rng.uniform(low, high, n)).round(x.decimals)
    ys = truth(xs, rng.normal(0, setting.noise, n)).round(y.decimals)
    data = pd.DataFrame({x.column: xs, y.column: ys})
    left = f"np.log({y.column})" if logs_y else y.column
    right = f"np.log({x.column})" if logs_x else x.column
    step = f"np.log({1 + rise / 100:g})" if logs_x else f"{x.step:g}"

    def by_predicting() -> float:
        fitted = np.polyfit(scale_x(xs), scale_y(ys), 1)
        pair = [20, 20 + rise / 5] if logs_x else [1, 1 + x.step]
        first, second = undo_y(np.polyval(fitted, scale_x(pair)))
        return 100 * (second / first - 1) if logs_y else second - first

    mistakes = [
        Mistake("slope for change", "slope", "That is the slope. Now use it for this step.")
    ]
    if logs_y:
        mistakes += [
            Mistake(
                "log not undone",
                "100 * change",
                "That is 100 times the change in the log, which is close to the percentage only "
                "for small changes. Undo the log with `np.exp`.",
            ),
            Mistake(
                "ratio for percentage",
                "np.exp(change)",
                "That is the right ratio. By what percentage does it differ from 1?",
            ),
        ]
    if logs_x:
        mistakes.append(
            Mistake(
                "small-change rule for a large change",
                f"slope * {rise if logs_y else rise / 100}",
                f"You multiplied the slope by the rise, but {rise}% is too large for that "
                "shortcut. By how much does the *log* of the feature change?",
            )
        )
    kinds = {True: "percentage", False: "amount"}
    return Problem(
        prompt=f"For each of {n} {setting.cases} you have the {x} and the {y}. Experts say that "
        f"whenever `{x.column}` rises by a fixed {kinds[logs_x]}, `{y.column}` changes by a fixed "
        f"{kinds[logs_y]}. Fit the linear model that says so.\n\n**When `{x.column}` is "
        f"{f'{rise}%' if logs_x else f'{x.step:g} {x.unit}'} higher, by "
        f"{'what percentage' if logs_y else f'how many {y.unit}'} does the prediction change?** "
        f"Give one number with its sign{', such as -12.3 for a fall of 12.3%' if logs_y else ''}. "
        "Use no shortcut.",
        data=data,
        decision=f"{kinds[logs_x]} to {kinds[logs_y]}",
        worked=f"""
        slope = smf.ols("{left} ~ {right}", data=data).fit().params.iloc[1]
        change = slope * {step}
        answer = {"100 * (np.exp(change) - 1)" if logs_y else "change"}
        """,
        why="Take the log of each side that is described in percentages. A ratio in the feature is "
        "then a step in its log, and `np.exp` turns a step in a log back into a ratio.",
        hints=[
            "A log turns equal percentages into equal steps. Which of the two columns needs one?",
            "Predict for any two cases that differ in this way. If the target is logged, undo that "
            "before you compare them.",
        ],
        mistakes=mistakes,
        also=[by_predicting],
        truth=f"The data follow `{left} ~ {right}`, with a true slope of {slope:g}.",
        picture=_with_truth(data, x, y, truth),
        alt=f"The {y.words} against the {x.words}, with the true curve.",
    )


# For each of the settings, a feature with two levels, in alphabetical order.
_KINDS = {
    "seedling": ("place", "Indoors", "Outdoors"),
    "student": ("drink", "Coffee", "Water"),
    "flat": ("district", "East", "West"),
    "patient": ("clinic", "North", "South"),
    "house": ("walls", "Brick", "Timber"),
    "car": ("fuel", "Diesel", "Petrol"),
}


class TwoLines(NamedTuple):
    setting: Setting
    data: pd.DataFrame
    slopes: np.ndarray

    @property
    def story(self) -> str:
        cases, x, y = self.setting.cases, self.setting.x, self.setting.y
        column, first, second = _KINDS[self.setting.case]
        return (
            f"For each of {len(self.data)} {cases} you have the {x}, the `{column}` ({first} or "
            f"{second}) and the {y}, which is the target."
        )

    @property
    def truth(self) -> str:
        _, first, second = _KINDS[self.setting.case]
        one, other = self.slopes
        return f"The true slope is {one:g} for {first}, and {other:g} for {second}."

    @property
    def alt(self) -> str:
        return f"The {self.setting.y.words} against the {self.setting.x.words}, in two groups."

    def sum_of(self, weights: list[float]) -> tuple[float, float]:
        """For an intercept, the dummy, the feature and, if there are four weights, the product."""
        xs, labels, ys = (self.data[name].to_numpy() for name in self.data)
        dummy = labels == _KINDS[self.setting.case][2]
        design = np.column_stack([np.ones(len(xs)), dummy, xs, xs * dummy])
        return _sum_of(weights, design[:, : len(weights)], ys)

    def picture(self, ax: Any) -> None:
        x, y = self.setting.x, self.setting.y
        groups = self.data.groupby(_KINDS[self.setting.case][0])
        for (level, rows), role in zip(groups, GROUPS, strict=False):
            xs, ys, ends = rows[x.column], rows[y.column], self.setting.span
            ax.scatter(xs, ys, color=role.color, marker=role.marker, alpha=0.6, label=level)
            ax.plot(ends, np.polyval(np.polyfit(xs, ys, 1), ends), color=role.color)
        ax.set(xlabel=x.label, ylabel=y.label)
        legend(ax)


def _two_lines(rng: np.random.Generator, do_differ: bool) -> TwoLines:
    setting, n = pick(rng, SETTINGS), int(rng.integers(90, 140))
    x, y, (column, *levels) = setting.x, setting.y, _KINDS[setting.case]
    shares = rng.permutation([0.55, 1.25]) if do_differ else np.ones(2)
    slopes = np.array([float(f"{setting.slope * share:.2g}") for share in shares])
    xs, group = rng.uniform(*setting.span, n).round(x.decimals), rng.integers(2, size=n)
    means = setting.centre + slopes[group] * (xs - np.mean(setting.span))
    ys = (means + setting.noise * rng.normal(0.7 * group, 0.7)).round(y.decimals)
    data = pd.DataFrame({x.column: xs, column: np.array(levels)[group], y.column: ys})
    return TwoLines(setting, data, slopes)


@problems.kind("Decide whether groups need their own slopes")
def one_slope_or_two(rng: np.random.Generator) -> Problem | None:
    do_differ = bool(rng.integers(2))
    lines, place = _two_lines(rng, do_differ), int(rng.integers(2))
    x, y, (column, *levels) = lines.setting.x, lines.setting.y, _KINDS[lines.setting.case]
    t = abs(np.divide(*lines.sum_of([0, 0, 0, 1])))
    if (t < 3) if do_differ else not 0.4 < t < 1.3:
        return None
    right, wrong = ("different", "same") if do_differ else ("same", "different")
    product = f'fan.params["{x.column}:{column}[T.{levels[1]}]"]'
    own = [f'fan.params["{x.column}"]', f'fan.params["{x.column}"] + {product}']
    shared = f'smf.ols("{y.column} ~ {x.column} + {column}", data=data).fit().params["{x.column}"]'
    slopes = {"same": shared, "different": own[place]}
    return Problem(
        prompt=f"{lines.story} Give each group its own intercept. Give them the same slope, unless "
        "their slopes differ significantly, at the 5% level.\n\n**Are the slopes in your model the "
        f'`"same"` or `"different"`, and what is its slope for {levels[place]}?** Answer as in '
        '`"same", -1.23`.',
        data=lines.data,
        decision=right,
        worked=f"""
        fan = smf.ols("{y.column} ~ {x.column} * {column}", data=data).fit()
        print(fan.pvalues)
        answer = "{right}", {slopes[right]}
        """,
        why="The product's row tests whether the slopes differ. With the product in the model, the "
        "main effect is the reference level's slope, and the product is the gap from it.",
        hints=[
            "Fit the model with `*`. Which row is the difference between the two slopes?",
            "If you drop the product, fit again. If you keep it, ask which level is the reference.",
        ],
        choices={
            wrong: "Judge by the p-value of the product, the row with a colon in its name. Two "
            "fitted slopes are never exactly equal, and the dummy's own row is not about slopes."
        },
        mistakes=[
            Mistake(
                "the other model's slope",
                slopes[wrong],
                "That is the slope of the parallel lines, which you rejected."
                if do_differ
                else "That is this group's slope with the product still in the model. Fit again "
                "without it.",
            ),
            Mistake(
                "the other group's slope",
                own[1 - place],
                f"That is the slope for {levels[1 - place]}, in the model with the product.",
            ),
            Mistake("gap read as a slope", product, "That is the gap between the two slopes."),
        ],
        also=[
            lambda: (
                ("different", lines.sum_of([0, 0, 1, place])[0])
                if t > 2
                else ("same", lines.sum_of([0, 0, 1])[0])
            )
        ],
        truth=lines.truth,
        picture=lines.picture,
        alt=lines.alt,
    )


@problems.kind("Give the interval that a question about slopes needs")
def slope_interval(rng: np.random.Generator) -> Problem:
    lines = _two_lines(rng, do_differ=True)
    x, y, (column, first, second) = lines.setting.x, lines.setting.y, _KINDS[lines.setting.case]
    product = f"{x.column}:{column}[T.{second}]"
    sums = {
        f"the slope for {first}": ("reference slope", x.column, [0, 0, 1, 0]),
        f"the slope for {second}": ("other slope", f"{x.column} + {product}", [0, 0, 1, 1]),
        f"the slope for {second} minus that for {first}": ("gap", product, [0, 0, 0, 1]),
    }
    asked = list(sums)[pick(rng, [0, 1, 1, 2])]
    decision, terms, weights = sums[asked]

    def by_matrices() -> np.ndarray:
        from scipy import stats

        estimate, error = lines.sum_of([*weights])
        return estimate + error * stats.t.ppf([0.025, 0.975], len(lines.data) - 4)

    return Problem(
        prompt=f"{lines.story} Fit one model in which each group has its own line.\n\n**Find the "
        f"95% confidence interval for {asked}.** Give `[low, high]`.",
        data=lines.data,
        decision=decision,
        worked=f"""
        model = smf.ols("{y.column} ~ {x.column} * {column}", data=data).fit()
        answer = model.t_test("{terms}").conf_int()[0]
        """,
        why="The main effect is the reference level's slope, and the product is the gap between "
        "the slopes. The other level's slope is their sum, whose interval needs `.t_test`.",
        hints=[
            "Join the two features with `*`. Is what you want one coefficient, or a sum of two?",
            "`.t_test` takes a coefficient's name, or several names joined by `+`.",
        ],
        mistakes=[
            *(
                Mistake(
                    f"{name} for {decision}",
                    f'model.t_test("{other}").conf_int()[0]',
                    f"That is the interval for {words}.",
                )
                for words, (name, other, _) in sums.items()
                if words != asked
            ),
            Mistake(
                "ends of intervals added",
                f'model.conf_int().loc[["{x.column}", "{product}"]].sum()',
                "You added the ends of two intervals. The errors in two coefficients are related, "
                "so that is too wide.",
            ),
        ],
        also=[by_matrices],
        truth=lines.truth,
        picture=lines.picture,
        alt=lines.alt,
    )
