"""Practice: a slope's interval, what it rules out, and how to make it narrower."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import BASELINE, FIT, INTERVAL, TRUTH, YOURS
from course_lib.models.simulation import Refits, with_intercept

from ..shared.settings import SETTINGS, Sample, legend, pick

problems = Problems(__file__)


def _slope(sample: Sample) -> tuple[float, float]:
    """The estimate and its standard error."""
    x, y = sample.data.to_numpy(float).T
    fit = Refits(with_intercept(x), y)
    return float(fit.coefficients[1]), float(fit.std_errors[1])


def _ends(sample: Sample, level: float = 0.95) -> np.ndarray:
    slope, std_error = _slope(sample)
    return slope + np.array([-1, 1]) * stdtrit(len(sample.data) - 2, (1 + level) / 2) * std_error


def _ends_by_scipy(data: pd.DataFrame, stats: Any, level: float = 0.95) -> np.ndarray:
    line = stats.linregress(*data.to_numpy(float).T)
    return np.array(stats.t.interval(level, len(data) - 2, line.slope, line.stderr))


def _fitting(sample: Sample) -> str:
    return f'smf.ols("{sample.setting.y.column} ~ {sample.setting.x.column}", data=data).fit()'


def _interval_picture(
    ends: np.ndarray, truth: float, label: str, marks: dict[str, list[float]]
) -> Callable[[Any], None]:
    def picture(ax: Any) -> None:
        ax.plot(
            ends, [0, 0], color=INTERVAL.color, linewidth=8, solid_capstyle="butt", label="interval"
        )
        ax.axvline(truth, color=TRUTH.color, linestyle=TRUTH.linestyle, label="truth")
        ax.axvline(0, color=BASELINE.color, linestyle=BASELINE.linestyle, label="zero")
        for name, places in marks.items():
            ax.vlines(places, -1, 1, color=YOURS.color, label=name)
        ax.set(xlabel=label, yticks=[], ylim=(-1, 1))
        legend(ax)

    return picture


@problems.kind("Give a slope's interval in useful units")
def interval_for_a_gap(rng: np.random.Generator) -> Problem:
    sample = pick(rng, SETTINGS).draw(rng, int(rng.integers(12, 24)))
    cases, x, y = sample.setting.cases, sample.setting.x, sample.setting.y
    level = pick(rng, [80, 90, 99])
    alpha, row = (100 - level) / 100, f'.loc["{x.column}"]'
    return Problem(
        prompt=f"{sample.story} Compare {cases} whose `{x.column}` differs by {x.step:g} {x.unit}."
        f"\n\n**Give the {level}% confidence interval for the difference in their mean "
        f"`{y.column}`**, taking those with the higher `{x.column}` minus the others. Answer as "
        "`low, high`.",
        data=sample.data,
        worked=f"""
        model = {_fitting(sample)}
        answer = {x.step:g} * model.conf_int(alpha={alpha}){row}
        """,
        why=f"An interval changes its units as its slope does. Intervals made like this catch the "
        f"true difference in {level}% of samples.",
        hints=[
            "`model.conf_int(alpha=...)` takes the share of intervals that may miss.",
            f"The slope's row is for a difference of 1 in `{x.column}`. Scale both of its ends.",
        ],
        mistakes=[
            Mistake(
                "interval for one unit",
                f"answer / {x.step:g}",
                f"That is for a difference of one unit. These differ by {x.step:g}.",
            ),
            Mistake(
                "level left at 95%",
                f"{x.step:g} * model.conf_int(){row}",
                f"That is the default 95% interval. Set `alpha` to get {level}%.",
            ),
            Mistake(
                "level for alpha",
                f"{x.step:g} * model.conf_int({level / 100}){row}",
                f"That is a {100 - level}% interval. `alpha` is the share that may *miss*.",
            ),
            Mistake(
                "normal for t",
                f"{x.step:g} * np.array(stats.norm.interval({level / 100}, "
                "model.params.iloc[1], model.bse.iloc[1]))",
                "That multiplier comes from the normal curve, and is too small for so few cases. "
                "Use the t distribution.",
            ),
        ],
        also=[lambda data, stats: x.step * _ends_by_scipy(data, stats, level / 100)],
        truth=f"The true difference is {x.step * sample.slope:.3g} {y.unit}. {sample.truth}",
        picture=_interval_picture(
            x.step * _ends(sample, level / 100), x.step * sample.slope, f"Difference ({y.unit})", {}
        ),
        alt="The interval on a number line, with zero and the true difference.",
    )


_IF_WRONGLY = {
    "matters": "That needs the *whole* interval to lie beyond the size that matters, on one side "
    "of zero. A large estimate or a small p-value is not enough.",
    "too small": "That needs the *whole* interval to lie nearer to zero than the size that "
    "matters. A small estimate or a large p-value is not enough.",
    "cannot tell": "That is right only if the interval holds both differences that matter and "
    "ones that do not. Compare each end with the size that matters, in the same units.",
}


def _importance(ends: np.ndarray, least: float) -> str:
    if ends[0] > least or ends[1] < -least:
        return "matters"
    return "too small" if np.abs(ends).max() < least else "cannot tell"


@problems.kind("Say whether a slope matters")
def does_it_matter(rng: np.random.Generator) -> Problem | None:
    usual = pick(rng, SETTINGS)
    cases, x, y = usual.cases, usual.x, usual.y
    least = float(f"{abs(usual.slope) * x.step * 0.6:.1g}")
    setting = usual._replace(slope=usual.slope * pick(rng, [0.1, 0.25, 0.6, 1.0, 1.1]))
    sample = setting.draw(rng, int(pick(rng, [12, 25, 120, 300]) * rng.uniform(1, 1.3)))
    ends = x.step * _ends(sample)
    if np.abs(np.abs(ends) / least - 1).min() < 0.08:
        return None
    verdict = _importance(ends, least)

    def from_the_data(data: pd.DataFrame, stats: Any) -> tuple[str, np.ndarray]:
        found = x.step * _ends_by_scipy(data, stats)
        return _importance(found, least), found

    return Problem(
        prompt=f"{sample.story} Compare {cases} whose `{x.column}` differs by {x.step:g} {x.unit} "
        f"(higher minus lower). A difference in their mean {y.words} matters if it is at least "
        f"{least:g} {y.unit}, up or down.\n\n**What do the data show about the true difference, at "
        'the 95% level?** Answer `"matters"`, `"too small"` or `"cannot tell"`, and then the two '
        'ends of its interval, as in `"matters", 1.23, 4.56`.',
        data=sample.data,
        decision=verdict,
        worked=f"""
        model = {_fitting(sample)}
        ends = {x.step:g} * model.conf_int().loc["{x.column}"]
        print(ends)  # compare each end with -{least:g} and {least:g}
        answer = "{verdict}", ends
        """,
        why="The p-value compares the slope only with zero. To say whether it matters, read both "
        "ends of the interval against the size that matters.",
        hints=[
            f"Find the slope's 95% interval, and scale it to {x.step:g} {x.unit}.",
            "Would the difference matter if it were at the low end? At the high end? Between them?",
        ],
        choices={name: why for name, why in _IF_WRONGLY.items() if name != verdict},
        mistakes=[
            Mistake(
                "interval for one unit",
                f"ends / {x.step:g}",
                f"That is for a difference of one unit. These differ by {x.step:g}.",
            )
        ],
        also=[from_the_data],
        truth=f"The true difference is {x.step * sample.slope:.3g} {y.unit}. {sample.truth}",
        picture=_interval_picture(
            ends, x.step * sample.slope, f"Difference ({y.unit})", {"matters": [-least, least]}
        ),
        alt="The interval on a number line, with zero, the truth and the sizes that matter.",
    )


@problems.kind("Test a claim about a slope")
def claimed_slope(rng: np.random.Generator) -> Problem | None:
    sample = pick(rng, SETTINGS).draw(rng, int(rng.integers(30, 80)))
    x, y = sample.setting.x, sample.setting.y
    claim = float(f"{sample.slope * pick(rng, [1, 1, 0.5, 1.6]):.2g}")
    slope, std_error = _slope(sample)
    distance = abs(slope - claim) / std_error
    if 1.7 < distance < 2.4 or distance < 0.3:
        return None
    verdict = "reject" if distance > 2 else "keep"

    def from_the_data(data: pd.DataFrame, stats: Any) -> tuple[str, float]:
        xs, ys = data.to_numpy(float).T
        rest = stats.linregress(xs, ys - claim * xs)
        return "reject" if rest.pvalue < 0.05 else "keep", abs(rest.slope / rest.stderr)

    wrongly = {
        "keep": "The claimed slope lies outside the 95% interval. Judge its distance from your "
        "estimate in standard errors, not by eye.",
        "reject": "An estimate never equals the truth exactly, and the table's p-value tests a "
        "slope of *zero*. Is the claimed slope inside the 95% interval?",
    }
    return Problem(
        prompt=f"{sample.story} An earlier report claims that the true slope of `{y.column}` on "
        f"`{x.column}` is {claim:g}.\n\n**At the 5% level, do your data reject that claim?** "
        'Answer `"reject"` or `"keep"`, and then how many standard errors lie between your '
        'estimate and the claim, as a positive number: `"keep", 1.23`.',
        data=sample.data,
        decision=verdict,
        worked=f"""
        model = {_fitting(sample)}
        print(model.conf_int().loc["{x.column}"])  # is {claim:g} inside?
        gap = abs(model.params["{x.column}"] - ({claim:g}))
        answer = "{verdict}", gap / model.bse["{x.column}"]
        """,
        why="The 95% interval holds exactly those slopes that a test at 5% would not reject. To "
        "keep a claim is not to prove it: the data fit every other slope in the interval too.",
        hints=[
            "The table's t counts standard errors from zero. You need them from another value.",
            "Subtract the claim from the estimate, and divide by the slope's `.bse`.",
        ],
        choices={name: why for name, why in wrongly.items() if name != verdict},
        mistakes=[
            Mistake(
                "distance from zero",
                "abs(model.tvalues.iloc[1])",
                "That is the table's t, the distance from *zero*. Measure from the claimed slope.",
            ),
            Mistake(
                "standard deviation for standard error",
                "gap / np.sqrt(model.scale)",
                "You divided by s, which describes single cases. Use the slope's standard error.",
            ),
        ],
        also=[from_the_data],
        truth=sample.truth,
        picture=_interval_picture(_ends(sample), sample.slope, "Slope", {"claim": [claim]}),
        alt="The slope's 95% interval on a number line, with zero, the truth and the claim.",
    )


@problems.kind("Plan for a precise slope")
def best_design(rng: np.random.Generator) -> Problem | None:
    sample = pick(rng, SETTINGS).draw(rng, int(rng.integers(15, 30)))
    cases, x, (low, high) = sample.setting.cases, sample.setting.x, sample.setting.span
    plans = {}
    for name, size in zip("ABC", rng.permutation([20, 40, 90]), strict=True):
        reach = (high - low) / 2 * min(1, rng.uniform(1.5, 5) / np.sqrt(size))
        ends = [round((low + high) / 2 + side * reach, x.decimals) for side in (-1, 1)]
        plans[name] = (int(size), *ends)
    squares = {name: size * ((b - a) / 2) ** 2 for name, (size, a, b) in plans.items()}
    *_, second, best = sorted(squares, key=squares.__getitem__)
    if squares[best] < 1.3 * squares[second]:
        return None
    size, a, b = plans[best]

    def from_the_data(data: pd.DataFrame) -> tuple[str, float]:
        xs, ys = data.to_numpy(float).T
        sse = np.polyfit(xs, ys, 1, full=True)[1][0]
        designs = {k: with_intercept(np.repeat(at, int(n) // 2)) for k, (n, *at) in plans.items()}
        factors = {k: np.linalg.inv(design.T @ design)[1, 1] for k, design in designs.items()}
        least = min(factors, key=factors.__getitem__)
        return least, np.sqrt(sse / (len(data) - 2) * factors[least])

    def picture(ax: Any) -> None:
        errors = sample.setting.noise / np.sqrt(list(squares.values()))
        ax.barh(list(plans), errors, color=[FIT.color if k == best else "C0" for k in plans])
        ax.set(xlabel="True standard error of the slope", title="The shortest bar is the best plan")

    return Problem(
        prompt=f"{sample.story} This was a first, small study. There are three plans for a new one:"
        + "\n\n"
        + "".join(
            f"- **{name}:** {n} {cases}, half with `{x.column}` = {p:g} and half with {q:g}\n"
            for name, (n, p, q) in plans.items()
        )
        + "\n**Which plan gives the most precise slope, and what standard error do you expect from "
        "it?** Use the new cases alone, and the first study's residual standard error. Answer as "
        'in `"A", 0.123`.',
        data=sample.data,
        decision=f"plan {best}",
        worked=f"""
        s = np.sqrt({_fitting(sample)}.scale)
        planned = np.repeat([{a:g}, {b:g}], {size // 2})  # do the same for the other two plans
        answer = "{best}", s / np.sqrt(((planned - planned.mean()) ** 2).sum())
        """,
        why="Twice the spread in the feature is worth four times the cases. But a study with only "
        "two values of the feature cannot check that the line is straight.",
        hints=[
            "The standard error is s divided by the root of the sum of (x − mean of x) squared.",
            "In each plan, every case is the same distance from the mean of the feature.",
        ],
        choices={
            name: f"Another plan has a smaller standard error than {name}. Both the number of "
            "cases and the spread of the feature count. Work out the sum of squares for each plan."
            for name in plans
            if name != best
        },
        mistakes=[
            Mistake(
                "variance for s",
                "s * answer[1]",
                "You have `.scale` on top, which is s squared. Take its root.",
            ),
            Mistake(
                "whole gap for half",
                "answer[1] / 2",
                "That is half of the answer. Measure each case's distance from the *mean* of the "
                "feature, not from the other group.",
            ),
            Mistake(
                "sample size left out",
                "s / planned.std()",
                "You divided by the feature's standard deviation. The formula has the root of its "
                "*sum* of squares, which grows with the number of cases.",
            ),
        ],
        also=[from_the_data],
        truth=sample.truth,
        picture=picture,
        alt=f"The true standard error under each plan. That of plan {best} is the smallest.",
    )
