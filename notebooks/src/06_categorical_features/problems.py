"""Practice: comparing groups, testing them, and choosing what to hold fixed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import DATA, TRUTH

from ..shared.settings import Measure, legend, pick
from ..shared.studies import STUDIES, Column, coefficients, compare_estimates

problems = Problems(__file__)


class Groups(NamedTuple):
    """`x` is a numeric feature that raises the target."""

    cases: str
    column: str
    levels: Sequence[str]
    x: Column
    y: Column


_GROUPS = (
    Groups(
        "loaves",
        "flour",
        ("Barley", "Oat", "Rye", "Spelt", "Wheat"),
        Column(Measure("rise_min", "rising time", "minutes", 0), 75, 14),
        Column(Measure("height_mm", "height", "mm", 1), 95, 7),
    ),
    Groups(
        "parcels",
        "depot",
        ("Central", "East", "North", "South", "West"),
        Column(Measure("route_km", "distance", "km", 0), 140, 28),
        Column(Measure("delivery_h", "delivery time", "hours", 1), 31, 4),
    ),
    Groups(
        "lambs",
        "feed",
        ("Clover", "Grass", "Hay", "Oats", "Silage"),
        Column(Measure("birth_kg", "mass at birth", "kg", 1), 4.6, 0.6),
        Column(Measure("mass_kg", "mass at four months", "kg", 1), 34, 3),
    ),
)


class Trial(NamedTuple):
    """Equal groups, and the true mean of each."""

    setting: Groups
    data: pd.DataFrame
    means: pd.Series

    @property
    def story(self) -> str:
        cases, column, y = self.setting.cases, self.setting.column, self.setting.y
        return f"For each of {len(self.data)} {cases} you have the `{column}` and the {y.measure}."

    @property
    def truth(self) -> str:
        means = ", ".join(f"{mean:.1f} for {level}" for level, mean in self.means.items())
        return f"The true means are {means}. The errors' SD is {self.setting.y.spread:g}."

    @property
    def alt(self) -> str:
        return f"The {self.setting.y.measure.words} in each group, with the true means."

    @property
    def values(self) -> np.ndarray:
        """The target, with a row for each group."""
        return self.data[self.setting.y.name].to_numpy().reshape(len(self.means), -1)

    def picture(self, ax: Any) -> None:
        labels = self.data[self.setting.column].astype(str)
        ax.plot(labels, self.values.ravel(), "o", color=DATA.color, alpha=0.4)
        look = {"color": TRUTH.color, "markersize": 26, "markeredgewidth": 3}
        ax.plot(self.means.index.astype(str), self.means, "_", label="true mean", **look)
        ax.set(xlabel=self.setting.column, ylabel=self.setting.y.measure.label, xmargin=0.15)
        legend(ax)

    def gap(self, first: int, second: int) -> tuple[float, float, int]:
        """The gap between two groups' means, its standard error and its degrees of freedom."""
        values = self.values
        error = np.sqrt(2 * values.var(axis=1, ddof=1).mean() / values.shape[1])
        return values[first].mean() - values[second].mean(), error, values.size - len(values)


def _trial(rng: np.random.Generator, spread: float, is_numbered: bool = False) -> Trial:
    setting, k, each = pick(rng, _GROUPS), int(rng.integers(4, 6)), int(rng.integers(12, 22))
    levels = range(1, k + 1) if is_numbered else setting.levels[:k]
    y, shifts = setting.y, rng.normal(0, spread, k)
    values = y.of(np.repeat(shifts, each) + rng.normal(size=k * each))
    data = pd.DataFrame({setting.column: np.repeat(levels, each), y.name: values})
    return Trial(setting, data, pd.Series(y.mean + y.spread * shifts, index=list(levels)))


@problems.kind("Give an interval for the gap between two groups")
def gap_interval(rng: np.random.Generator) -> Problem | None:
    from scipy import stats

    trial = _trial(rng, spread=0.7)
    column, y = trial.setting.column, trial.setting.y.name
    one, other = rng.choice(np.arange(1, len(trial.means)), 2, replace=False)
    first, second, default = trial.means.index[[one, other, 0]]
    gap, error, df = trial.gap(one, other)
    if min(abs(gap), abs(trial.gap(other, 0)[0])) < 0.2 * error:
        return None
    term = f"C({column}, Treatment('{second}'))"
    return Problem(
        prompt=f"{trial.story} The study was planned to make one comparison.\n\nFrom one model of "
        f"all the groups, **find the 95% confidence interval for the mean of {first} minus that of "
        f"{second}.** Give `[low, high]`.",
        data=trial.data,
        worked=f"""
        model = smf.ols("{y} ~ {term}", data=data).fit()
        answer = model.conf_int().loc["{term}[T.{first}]"].tolist()
        """,
        why="Each dummy's coefficient is a gap from the reference level. Choose the reference, and "
        "the gap that you want has a row and an interval of its own.",
        hints=[
            "Which group must be the reference level, for this gap to be a coefficient?",
            f"Write `C({column}, Treatment('…'))` in the formula, then look at `.conf_int()`.",
        ],
        mistakes=[
            Mistake(
                "default reference",
                f'smf.ols("{y} ~ {column}", data).fit().conf_int().loc["{column}[T.{first}]"]',
                f"That compares {first} with {default}, the default reference level.",
            ),
            Mistake(
                "gap reversed",
                "-np.flip(answer)",
                f"That is {second} minus {first}. A coefficient is its level minus the reference.",
            ),
            Mistake(
                "intercept's row",
                'model.conf_int().loc["Intercept"]',
                f"That is the interval for the mean of {second}. You need the row for a gap.",
            ),
        ],
        also=[lambda: gap + error * stats.t.ppf([0.025, 0.975], df)],
        truth=trial.truth,
        picture=trial.picture,
        alt=trial.alt,
    )


@problems.kind("Test whether groups differ")
def any_difference(rng: np.random.Generator) -> Problem | None:
    from scipy import stats

    is_real = bool(rng.integers(2))
    trial = _trial(rng, spread=0.5 * is_real, is_numbered=True)
    column, y, k = trial.setting.column, trial.setting.y.name, len(trial.means)
    f, p = stats.f_oneway(*trial.values)
    r = trial.data.corr().iloc[0, 1]
    f_of_line = r**2 / (1 - r**2) * (len(trial.data) - 2)
    if (p > 0.02 if is_real else p < 0.1) or abs(f_of_line / f - 1) < 0.1:
        return None
    right, wrong = ("yes", "no") if is_real else ("no", "yes")

    def by_scipy(data: pd.DataFrame) -> tuple[str, float]:
        test = stats.f_oneway(*(group for _, group in data.groupby(column)[y]))
        return "yes" if test.pvalue < 0.05 else "no", test.statistic

    return Problem(
        prompt=f"{trial.story} Each {column} is recorded by its number on a list.\n\n**Is there "
        f"evidence, at the 5% level, that the mean of `{y}` depends on the {column}?** Use one "
        'test. Give `"yes"` or `"no"`, and its F, as in `"no", 1.23`.',
        data=trial.data,
        decision=right,
        worked=f"""
        model = smf.ols("{y} ~ C({column})", data=data).fit()
        answer = "yes" if model.f_pvalue < 0.05 else "no", model.fvalue
        """,
        why="The numbers are only labels, so each group needs its own mean. F tests them all at "
        "once. A 'yes' does not say which differ, and a 'no' does not show that they are equal.",
        hints=[
            f"Is {column} 4 twice as much of anything as {column} 2?",
            "Wrap the column in `C()`, and read the model's `.fvalue` and `.f_pvalue`.",
        ],
        choices={
            wrong: f"Check that your model has {k} coefficients, so that each group has its own "
            "mean. Then judge by the p-value of F, not by that of any one row."
        },
        mistakes=[
            Mistake(
                "codes used as numbers",
                f'smf.ols("{y} ~ {column}", data).fit().fvalue',
                "That tests a straight line through the codes, whose order means nothing.",
            ),
            Mistake("p-value for F", "model.f_pvalue", "That is the p-value. Give F itself."),
        ],
        also=[by_scipy],
        truth=trial.truth,
        picture=trial.picture,
        alt=trial.alt,
    )


@problems.kind("Give a fair p-value for a pair of groups")
def fair_p_value(rng: np.random.Generator) -> Problem | None:
    from scipy import stats

    trial, is_planned = _trial(rng, spread=0.3), bool(rng.integers(2))
    column, y, k = trial.setting.column, trial.setting.y.name, len(trial.means)
    order = trial.values.mean(axis=1).argsort()
    gap, error, df = trial.gap(order[-1], order[0])
    p, pairs = 2 * stats.t.sf(gap / error, df), k * (k - 1) // 2
    if not 0.002 < p < 0.04 or np.diff(trial.values.mean(axis=1)[order]).min() < 1e-6:
        return None
    second, first = sorted(trial.means.index[order[[0, -1]]])
    when = (
        "Before any data were collected, the researcher chose one comparison"
        if is_planned
        else "After looking at the groups' means, the researcher chose one comparison"
    )
    wanted, other = ("P>|t|", "pvalue-holm") if is_planned else ("pvalue-holm", "P>|t|")
    return Problem(
        prompt=f"{trial.story} {when}: {first} against {second}.\n\n**What two-sided p-value "
        "should she report for it?** Use one model of all the groups, and Holm's method if any "
        "adjustment is needed. Give one number, to three significant figures.",
        data=trial.data,
        decision="planned" if is_planned else "picked afterwards",
        worked=f"""
        model = smf.ols("{y} ~ {column}", data=data).fit()
        pairs = model.t_test_pairwise("{column}", method="holm").result_frame
        answer = pairs.loc["{first}-{second}", "{wanted}"]
        """,
        why="One comparison that was planned is one test. A comparison that was picked from the "
        f"data is the largest of {pairs}, and its p-value must allow for that.",
        hints=[
            "Could the data have led her to test a different pair?",
            "`.t_test_pairwise` gives every pair's p-value, both ordinary and adjusted.",
        ],
        mistakes=[
            Mistake(
                "planned comparison adjusted" if is_planned else "p-value not adjusted",
                f'pairs.loc["{first}-{second}", "{other}"]',
                f"That allows for {pairs} tests, but she planned one and made one."
                if is_planned
                else "That would be right for a planned comparison. She chose this pair because "
                "of what she saw, so in effect she tested them all.",
            ),
            Mistake(
                "F test for a pair",
                "model.f_pvalue",
                "That tests whether all the means are equal. She asks about one pair.",
            ),
        ],
        also=[lambda: p if is_planned else pairs * p],
        truth=trial.truth,
        picture=trial.picture,
        alt=trial.alt,
    )


@problems.kind("Report a group's mean for the question asked")
def which_mean(rng: np.random.Generator) -> Problem:
    setting, sizes = pick(rng, _GROUPS), rng.integers(25, 50, 3)
    column, x, y = setting.column, setting.x, setting.y
    levels, place = setting.levels[:3], int(rng.integers(3))
    level, lead, shifts = levels[place], np.roll([1, -0.6, -0.3], place), rng.normal(0, 0.4, 3)
    lead = lead * pick(rng, [-1, 1])
    group = np.repeat(range(3), sizes.tolist())
    score = lead[group] + 0.8 * rng.normal(size=len(group))
    values = y.of(shifts[group] + 0.8 * score + 0.5 * rng.normal(size=len(group)))
    data = pd.DataFrame(
        {column: np.repeat(levels, sizes.tolist()), x.name: x.of(score), y.name: values}
    )
    centres = data.groupby(column).mean()
    within = data[[x.name, y.name]] - centres.loc[data[column]].to_numpy()
    raw, is_adjusted = centres.loc[level, y.name], bool(rng.integers(2))
    slope = coefficients(within, y.name, x.name)[1]
    means = {"raw": raw, "marginal": raw + slope * (data[x.name].mean() - centres[x.name][level])}
    wanted, other = ("marginal", "raw") if is_adjusted else ("raw", "marginal")
    code = {
        "raw": f'data.loc[data["{column}"] == "{level}", "{y.name}"].mean()',
        "marginal": f'model.predict(data.assign({column}="{level}")).mean()',
    }
    fit = f'model = smf.ols("{y.name} ~ {column} + {x.name}", data=data).fit()'
    at = lead @ sizes / sizes.sum() if is_adjusted else lead[place]
    truth = y.mean + y.spread * (shifts[place] + 0.8 * at)
    question = (
        f"A report will compare the groups as if each had the same values of `{x.name}` as the "
        "whole table has."
        if is_adjusted
        else f"A report will say what to expect from each group in future, if each keeps the "
        f"values of `{x.name}` that it has now."
    )
    return Problem(
        prompt=f"For each of {len(data)} {setting.cases} you have the `{column}`, the {x.measure} "
        f"and the {y.measure}. Assume that the groups' lines are straight and parallel.\n\n"
        f"{question} **What mean of `{y.name}` should it give for {level}?** Give one number.",
        data=data,
        decision=wanted,
        worked=f"{fit}\nmarginal = {code['marginal']}\nraw = {code['raw']}\nanswer = {wanted}",
        why="A raw mean describes a group as it is. A marginal mean describes it with another "
        "feature made equal between the groups. Always say which you report.",
        hints=[
            f"Whose values of `{x.name}` should this mean average over?",
            "For a marginal mean, give every row this group's label, predict, and average.",
        ],
        mistakes=[
            Mistake(
                f"{other} mean for {wanted}",
                other,
                f"That is the raw mean, at this group's own values of `{x.name}`."
                if is_adjusted
                else f"That is the marginal mean, at the whole table's values of `{x.name}`. This "
                "group's own values are different, and will stay so.",
            ),
            Mistake(
                "prediction at zero",
                f'model.predict(data.assign({column}="{level}", {x.name}=0)).mean()',
                f"That is the group's prediction when `{x.name}` is zero, which no case is near.",
            ),
        ],
        also=[lambda: means[wanted]],
        truth=f"The true value is {truth:.1f} {y.measure.unit}. `{x.name}` raises `{y.name}`, and "
        f"is unusually {'high' if lead[place] > 0 else 'low'} for {level}.",
        picture=lambda ax: compare_estimates(ax, means, wanted, y.measure.label, truth),
        alt=f"The raw and marginal means of {level}. The {wanted} one is near the truth.",
    )


@problems.kind("Choose what to hold fixed when comparing groups")
def whole_or_part(rng: np.random.Generator) -> Problem | None:
    study, n = pick(rng, STUDIES), 2 * int(rng.integers(150, 220))
    t, z, m, y = study.treatment, study.before, study.after, study.y
    treated, first = rng.permutation(n) % 2, rng.normal(size=n)
    second = 0.9 * (treated - 0.5) + 0.7 * first + 0.5 * rng.normal(size=n)
    last = 0.45 * (treated - 0.5) + 0.3 * second + 0.55 * first + 0.3 * rng.normal(size=n)
    data = pd.DataFrame({t: treated, z.name: z.of(first), m.name: m.of(second), y.name: y.of(last)})
    models = {
        "no adjustment": [],
        f"with {z.name}": [z.name],
        f"with {m.name}": [m.name],
        "with both": [z.name, m.name],
    }
    gaps = {name: coefficients(data, y.name, t, *more)[1] for name, more in models.items()}
    code = {
        name: f'smf.ols("{y.name} ~ {" + ".join([t, *more])}", data=data).fit().params["{t}"]'
        for name, more in models.items()
    }
    plain, precise, collider, both = models
    is_whole = bool(rng.integers(2))
    right, truth = (precise, 0.72 * y.spread) if is_whole else (both, 0.45 * y.spread)
    if not 1e-4 < abs(gaps[plain] - gaps[precise]) / y.spread < 0.1:
        return None
    part = f"That holds `{m.name}` fixed, and so leaves out the effect that passes through it."
    whole = f"That is the whole effect, including the part that passes through `{m.name}`."
    slips = {
        collider: (
            "collider held fixed alone",
            f"`{m.name}` depends on both `{t}` and `{z.name}`, so it is a collider. At one value "
            f"of it, the two groups differ in `{z.name}`, although they were chosen at random. "
            + ("Does this question need it held fixed at all?" if is_whole else "Allow for that."),
        )
    }
    if is_whole:
        slips[both] = ("mediator held fixed", part)
    else:
        slips[plain] = ("whole effect for part", whole)
        slips[precise] = ("mediator left out", f"{whole} Which column must be held fixed?")
    question = (
        f"How much does `{t}` raise `{y.name}`, by all routes together?"
        if is_whole
        else f"How much does `{t}` raise `{y.name}` by routes that do not pass through `{m.name}`?"
    )
    return Problem(
        prompt=f"Of {n} {study.cases}, a random half were given {study.treated} (`{t}` is 1). You "
        f"also have the {z.measure}, the {m.measure} and the {y.measure}. Assume that the patterns "
        f"are straight and additive, and that nothing outside this table influences both "
        f"`{m.name}` and `{y.name}`.\n\n**{question}** Give one number.",
        data=data,
        decision="whole effect" if is_whole else "direct effect",
        worked=f"answer = {code[right]}",
        why="For the whole effect, leave the mediator out; a feature from before the treatment is "
        "optional, and adds precision. For the rest of the effect, hold the mediator fixed, and "
        "also whatever influences both it and the target.",
        hints=[
            f"Draw an arrow for each thing that could influence `{m.name}`.",
            "If you hold fixed something that has two causes, those causes become related.",
        ],
        mistakes=[Mistake(name, code[model], words) for model, (name, words) in slips.items()],
        variants=[code[plain]] if is_whole else [],
        also=[lambda: gaps[right]],
        truth=f"The whole effect is {0.72 * y.spread:.3g} {y.measure.unit}, of which "
        f"{0.45 * y.spread:.3g} does not pass through `{m.name}`. `{z.name}` raises both "
        f"`{m.name}` and `{y.name}`.",
        picture=lambda ax: compare_estimates(ax, gaps, right, f"Gap ({y.measure.unit})", truth),
        alt=f"The gap in four models. The one marked '{right}' is near the truth.",
    )
