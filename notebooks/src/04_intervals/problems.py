"""Practice: choosing an interval, using it to decide, and checking it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import INTERVAL
from course_lib.models.simulation import Refits, with_intercept

from ..shared.settings import SETTINGS, Sample, legend, line, pick, scatter

problems = Problems(__file__)

# For each setting's case: someone who needs the mean, and someone who needs one new case.
_ASKERS = {
    "seedling": (
        "A nursery will give {} ml a day to many thousands of seedlings. It needs a range for "
        "their total height divided by their number.",
        "A school will give {} ml a day to the seedling in its window. It needs a range for the "
        "height that will be reached.",
    ),
    "student": (
        "A health leaflet will state the typical reaction time of students after {} hours of "
        "sleep. Its author needs a range for the true figure.",
        "A student who slept {} hours is about to take the test, and wants a range for the result.",
    ),
    "flat": (
        "The town will publish the usual rent for flats of {} square metres, taken over all of "
        "them. It needs a range for the true figure.",
        "A couple will view a flat of {} square metres tomorrow. They want a range for the rent "
        "that they will be told.",
    ),
    "patient": (
        "A health service will give {} mg to a very large number of patients. It needs a range for "
        "the level round which their blood pressures will lie.",
        "A doctor will give {} mg to her next patient. She needs a range for the blood pressure "
        "that she will measure.",
    ),
    "house": (
        "A gas company supplies a million such houses, and the forecast is {} °C. It needs a range "
        "for the total gas used divided by the number of houses.",
        "A family has just moved into such a house, and the forecast is {} °C. They want a range "
        "for the gas that they will use.",
    ),
    "car": (
        "An insurer covers many thousands of these cars that are {} years old. It needs a range "
        "for their total price divided by their number.",
        "A friend has heard of such a car for sale, {} years old. She wants a range for the price "
        "that she will be told.",
    ),
}


def _somewhere(rng: np.random.Generator, sample: Sample) -> float:
    low, high = sample.setting.span
    return round(low + (high - low) * rng.uniform(0.15, 0.85), sample.setting.x.decimals) + 0.0


def _fit(data: pd.DataFrame) -> Refits:
    x, y = data.iloc[:, :2].to_numpy(float).T
    return Refits(with_intercept(x), y)


def _by_formula(data: pd.DataFrame, stats: Any, at: Any, level: float, one_case: bool) -> Any:
    x, y = data.iloc[:, :2].to_numpy(float).T
    coefficients, (sse,), *_ = np.polyfit(x, y, 1, full=True)
    factor = one_case + 1 / len(x) + (at - x.mean()) ** 2 / (len(x) * x.var())
    std_error = np.sqrt(sse / (len(x) - 2) * factor)
    return np.array(stats.t.interval(level, len(x) - 2, np.polyval(coefficients, at), std_error))


def _with_bands(sample: Sample, level: float, fitted_to: pd.DataFrame) -> Callable[[Any], None]:
    def picture(ax: Any) -> None:
        x, _ = scatter(ax, sample.data, sample.setting.x, sample.setting.y)
        grid, fit = np.linspace(x.min(), x.max()), _fit(fitted_to)
        for_mean = fit.mean_intervals(with_intercept(grid), level)
        ax.fill_between(grid, *for_mean, color=INTERVAL.color, alpha=0.3, label="for the mean")
        low, high = fit.case_intervals(with_intercept(grid), level)
        ax.plot(grid, low, INTERVAL.linestyle, color=INTERVAL.color, label="for a new case")
        ax.plot(grid, high, INTERVAL.linestyle, color=INTERVAL.color)
        legend(ax)

    return picture


def _formula(sample: Sample) -> str:
    return f'"{sample.setting.y.column} ~ {sample.setting.x.column}"'


def _centre_and_margin(one_case: bool, alpha: float) -> str:
    return f"centre, prediction.conf_int(obs={one_case}, alpha={alpha})[0, 1] - centre"


_BANDS_ALT = "The data, with a narrow band for the mean and a wide band for a new case."


@problems.kind("Give the interval that a question needs")
def which_interval(rng: np.random.Generator) -> Problem:
    sample = pick(rng, SETTINGS).draw(rng, int(rng.integers(20, 45)))
    at, level, one_case = _somewhere(rng, sample), pick(rng, [80, 90]), bool(rng.integers(2))
    alpha, prefix = (100 - level) / 100, "obs" if one_case else "mean"
    other = (
        Mistake(
            "mean's interval for a new case",
            _centre_and_margin(False, alpha),
            "That is the interval for the *mean* of all such cases. This question is about one, "
            "which also varies round that mean.",
        )
        if one_case
        else Mistake(
            "new case's interval for the mean",
            _centre_and_margin(True, alpha),
            "That is the range for *one* new case. This question is about very many together, "
            "whose differences cancel.",
        )
    )
    asker = _ASKERS[sample.setting.case][one_case].format(f"{at:g}")

    def by_formula(data: pd.DataFrame, stats: Any) -> tuple[float, float]:
        low, high = _by_formula(data, stats, at, level / 100, one_case)
        return (low + high) / 2, (high - low) / 2

    return Problem(
        prompt=f"{sample.story}\n\n{asker} **Give the {level}% interval**, as its centre and its "
        "margin: `centre, margin`.",
        data=sample.data,
        decision="one new case" if one_case else "the mean",
        worked=f"""
        model = smf.ols({_formula(sample)}, data=data).fit()
        prediction = model.get_prediction(pd.DataFrame({{"{sample.setting.x.column}": [{at:g}]}}))
        table = prediction.summary_frame(alpha={alpha})
        centre = table.loc[0, "mean"]
        answer = centre, table.loc[0, "{prefix}_ci_upper"] - centre
        """,
        why="Ask what will be compared with the interval: one case, or the mean of very many. Only "
        "the first needs room for the scatter round the line.",
        hints=[
            "Is the question about one case, or about the mean of very many?",
            "`summary_frame(alpha=...)` has both intervals. `alpha` is the share that may miss.",
        ],
        mistakes=[
            other,
            Mistake(
                "level for alpha",
                _centre_and_margin(one_case, level / 100),
                f"That is a {100 - level}% interval. `alpha` is the share that may *miss*.",
            ),
            Mistake(
                "level left at 95%",
                _centre_and_margin(one_case, 0.05),
                f"That is the right kind of interval, at 95%. Set `alpha` to get {level}%.",
            ),
        ],
        also=[by_formula],
        truth=f"The true mean at {at:g} is {sample.intercept + sample.slope * at:.5g}. "
        + sample.truth,
        picture=_with_bands(sample, level / 100, sample.data),
        alt=_BANDS_ALT,
    )


@problems.kind("Decide with a stated risk")
def safe_promise(rng: np.random.Generator) -> Problem | None:
    sample = pick(rng, SETTINGS).draw(rng, int(rng.integers(30, 70)))
    case, x, y = sample.setting.case, sample.setting.x, sample.setting.y
    at, odds, upper = _somewhere(rng, sample), pick(rng, [10, 20]), int(rng.integers(2))
    level, side, sign = 1 - 2 / odds, ("above", "below")[upper], 2 * upper - 1
    low, high = np.ravel(_fit(sample.data).case_intervals(with_intercept(np.array([at])), level))
    # Always beyond the mean's interval, so that using that interval would say yes.
    reach = pick(rng, [0.6, 1.4])
    promised = round((low + high) / 2 + sign * reach * (high - low) / 2, y.decimals)
    verdict = "yes" if reach > 1 else "no"

    def from_the_data(data: pd.DataFrame, stats: Any) -> tuple[str, float]:
        limit = _by_formula(data, stats, at, level, one_case=True)[upper]
        return "yes" if sign * (promised - limit) > 0 else "no", limit

    wrongly = {
        "yes": f"The *mean* is safely {side} that value. But the promise is about one {case}, "
        "which varies round the mean.",
        "no": "Some risk is accepted. Find the limit that leaves just that risk on the one side "
        "that matters, and compare the promise with it.",
    }
    return Problem(
        prompt=f"{sample.story}\n\nThe next {case} has `{x.column}` = {at:g}. A colleague wants to "
        f"promise that `{y.column}` will be {side} {promised:g}, and accepts a risk of 1 in "
        f'{odds} of being wrong. **Is the promise safe enough?** Answer `"yes"` or `"no"`, and '
        'then the value that could be promised with exactly that risk, as in `"yes", 12.34`.',
        data=sample.data,
        decision=verdict,
        worked=f"""
        model = smf.ols({_formula(sample)}, data=data).fit()
        prediction = model.get_prediction(pd.DataFrame({{"{x.column}": [{at:g}]}}))
        table = prediction.summary_frame(alpha={2 / odds})  # 1 in {odds} on each side
        answer = "{verdict}", table.loc[0, "obs_ci_{("lower", "upper")[upper]}"]
        """,
        why=f"The promise can fail on one side only. A {level:.0%} prediction interval leaves 1 "
        f"case in {odds} on each side, so one of its ends is the limit.",
        hints=[
            "Is the promise about a mean, or about one case? On which side can it fail?",
            "An interval shares `alpha` equally between its two sides.",
        ],
        choices={name: why for name, why in wrongly.items() if name != verdict},
        mistakes=[
            Mistake(
                "mean's interval for a new case",
                f"prediction.conf_int(alpha={2 / odds})[0, {upper}]",
                f"That is a limit for the *mean*. One {case} varies much more.",
            ),
            Mistake(
                "risk shared between two sides",
                f"prediction.conf_int(obs=True, alpha={1 / odds})[0, {upper}]",
                f"That leaves only 1 in {2 * odds} on the side that matters, because `alpha` is "
                "shared between both sides.",
            ),
            Mistake(
                "wrong end",
                f"prediction.conf_int(obs=True, alpha={2 / odds})[0, {1 - upper}]",
                f"That is the other end. Nearly all cases must lie {side} the value.",
            ),
        ],
        also=[from_the_data],
        truth=sample.truth,
        picture=_with_bands(sample, level, sample.data),
        alt=_BANDS_ALT,
    )


@problems.kind("Count a band's coverage")
def count_coverage(rng: np.random.Generator) -> Problem | None:
    old, new, level = int(rng.integers(15, 30)), 200, pick(rng, [70, 80])
    sample = pick(rng, SETTINGS).draw(rng, old + new)
    x, y = sample.data.to_numpy(float)[old:].T
    first, everything, grid = _fit(sample.data[:old]), _fit(sample.data), with_intercept(x)
    bands = [
        first.case_intervals(grid, level / 100),
        first.mean_intervals(grid, level / 100),
        first.case_intervals(grid, 0.95),
        everything.case_intervals(grid, level / 100),
    ]
    if len({int(np.sum((low <= y) & (y <= high))) for low, high in bands}) < len(bands):
        return None
    alpha, target = (100 - level) / 100, f'later["{sample.setting.y.column}"]'

    def by_formula(data: pd.DataFrame, stats: Any) -> int:
        low, high = _by_formula(data[:old], stats, x, level / 100, one_case=True)
        return int(np.sum((low <= y) & (y <= high)))

    return Problem(
        prompt=f"{sample.story} The first {old} rows were collected first, and the other {new} "
        f"later.\n\nFit a line to the first {old} rows alone. **How many of the later {new} lie "
        f"inside their {level}% prediction intervals?** Give a whole number.",
        data=sample.data,
        worked=f"""
        model = smf.ols({_formula(sample)}, data=data.iloc[:{old}]).fit()
        later = data.iloc[{old}:]
        low, high = model.get_prediction(later).conf_int(obs=True, alpha={alpha}).T
        answer = {target}.between(low, high).sum()
        """,
        why=f"Over many samples the count averages {level * new // 100}. One small sample's own "
        "band can be well above or below that, mostly because its s is too large or too small.",
        hints=[
            f"`data.iloc[:{old}]` is the first rows, and `data.iloc[{old}:]` the rest.",
            "Get `obs_ci_lower` and `obs_ci_upper` for the later rows, and use `.between`.",
        ],
        mistakes=[
            Mistake(
                "mean's interval for a new case",
                f"{target}.between(*model.get_prediction(later).conf_int(alpha={alpha}).T).sum()",
                "You counted cases inside the band for the *mean*, which is not meant for them.",
            ),
            Mistake(
                "level left at 95%",
                f"{target}.between(*model.get_prediction(later).conf_int(obs=True).T).sum()",
                f"That is the count for the default 95% band. Set `alpha` to get {level}%.",
            ),
            Mistake(
                "fitted to every row",
                f"{target}.between(*smf.ols({_formula(sample)}, data).fit()"
                f".get_prediction(later).conf_int(obs=True, alpha={alpha}).T).sum()",
                "A line fitted to every row gives that count. It must not see the later rows.",
            ),
        ],
        also=[by_formula],
        truth=sample.truth,
        picture=_with_bands(sample, level / 100, sample.data[:old]),
        alt=_BANDS_ALT,
    )


# For each fault: how it was made, and what it would look like.
_FAULTS = {
    "line": ("a bend was added", "the residuals would form an arch or a bowl"),
    "spread": ("the spread changes along the line", "the residuals would form a fan"),
    "normal": ("the errors are skewed", "the residuals would have one sharp edge and a long tail"),
    "none": ("nothing else was changed", "the residuals would form a level, symmetric band"),
}


def _signs_of_faults(data: pd.DataFrame) -> dict[str, float]:
    """Each is scaled so that 1 is plain to the eye."""
    x, y = data.to_numpy(float).T
    x = (x - x.mean()) / x.std()
    curve = np.polyfit(x, y, 2)
    left = y - np.polyval(curve, x)
    return {
        "line": abs(curve[0]) / left.std() / 0.7,
        "spread": abs(np.log(left[x > 0.5].std() / left[x < -0.5].std())) / 0.8,
        "normal": abs(np.mean(left**3)) / left.std() ** 3 / 1.2,
    }


def _plainest_fault(data: pd.DataFrame) -> str:
    signs = {**_signs_of_faults(data), "none": 0.5}
    return max(signs, key=signs.__getitem__)


@problems.kind("Check a band's assumptions")
def failed_assumption(rng: np.random.Generator) -> Problem | None:
    setting, fault, n = pick(rng, SETTINGS), pick(rng, list(_FAULTS)), int(rng.integers(220, 300))
    exact = setting._replace(noise=0).draw(rng, n)
    x, y = setting.x, setting.y
    place = np.interp(exact.data[x.column], setting.span, [-1, 1]) * pick(rng, [-1, 1])
    normal = rng.normal(size=n)
    errors = {
        "line": normal + 3.2 * (place**2 - 1 / 3),
        "spread": normal * (1 + 0.85 * place),
        "normal": rng.exponential(size=n) - 1,
        "none": normal,
    }
    target = (exact.data[y.column] + 0.7 * setting.noise * errors[fault]).round(y.decimals)
    sample = exact._replace(data=exact.data.assign(**{y.column: target}))
    signs = _signs_of_faults(sample.data)
    if signs.pop(fault, 1) < 1 or max(signs.values()) > 0.22:
        return None
    return Problem(
        prompt=f"{sample.story} Someone plans to use the usual prediction band from a straight "
        "line.\n\n**Plot the data. Which of the band's assumptions clearly fails?** Answer with "
        'one word: `"line"` (a straight line), `"spread"` (equal spread), `"normal"` '
        '(normal errors) or `"none"`.',
        data=sample.data,
        decision=fault,
        worked=f"""
        model = smf.ols({_formula(sample)}, data=data).fit()
        # Look at plt.scatter(model.fittedvalues, model.resid)
        answer = "{fault}"
        """,
        why="The band can cover about the right share overall when an assumption fails. The plot "
        "shows whether it is right in each part of the data, and on each side.",
        hints=[
            "Plot the residuals against the fitted values.",
            "Look for a bend, then for a fan, then for a longer tail on one side.",
        ],
        choices={
            name: f"If that were the answer, {looks}. Plot them against the fitted values."
            for name, (_, looks) in _FAULTS.items()
            if name != fault
        },
        also=[_plainest_fault],
        truth=f"The data began as the line {line(exact.intercept, exact.slope, x, y)} with random "
        f"errors, and {_FAULTS[fault][0]}.",
        picture=_with_bands(sample, 0.9, sample.data),
        alt=f"The data with the usual 90% bands. In these data, {_FAULTS[fault][0]}.",
    )
