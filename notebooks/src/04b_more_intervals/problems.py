"""Practice: the bootstrap, a posterior, a quantile line and a conformal margin."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import DATA, FIT, INTERVAL, TRUTH, YOURS
from course_lib.models.simulation import Refits, with_intercept

from ..shared.settings import SETTINGS, Measure, legend, pick, scatter
from . import bands

problems = Problems(__file__)


@problems.kind("Get an interval from resamples")
def where_the_mean_reaches(rng: np.random.Generator) -> Problem | None:
    setting, n, level = pick(rng, SETTINGS), int(rng.integers(40, 70)), pick(rng, [80, 95])
    sample, x, y = setting.draw(rng, n), setting.x, setting.y
    xs, ys = sample.data.to_numpy(float).T
    counts = bands.resample_counts(rng, 1000, n)
    intercepts, at_one = bands.resampled_lines(xs, ys, counts, np.array([0.0, 1.0])).T
    data = pd.DataFrame({"intercept": intercepts.round(3), "slope": (at_one - intercepts).round(5)})
    goal = round(ys.mean() + pick(rng, [-0.5, 0.5]) * ys.std(), y.decimals)
    places, truth = (goal - data.intercept) / data.slope, (goal - sample.intercept) / sample.slope
    tails = [(100 - level) / 200, (100 + level) / 200]
    if not setting.span[0] < places.min() < places.max() < setting.span[1]:
        return None

    def picture(ax: Any) -> None:
        ax.hist(places, 40, color=FIT.color, alpha=0.5)
        ax.axvspan(*np.quantile(places, tails), color=INTERVAL.color, alpha=0.2, label="interval")
        ax.axvline(truth, color=TRUTH.color, linestyle=TRUTH.linestyle, label="truth")
        ax.set(xlabel=x.label, ylabel="Resamples")
        legend(ax)

    return Problem(
        prompt=f"A study of {n} {setting.cases} predicts the {y.words} ({y.unit}) from the "
        f"{x.words} ({x.unit}). Each row of `data` is the line fitted to one of 1,000 bootstrap "
        f"resamples.\n\n**At what value of the feature is the mean {y.words} equal to "
        f"{goal:g} {y.unit}?** Give the middle {level}% of the rows' answers, as `low, high`.",
        data=data,
        worked=f"""
        places = ({goal:g} - data["intercept"]) / data["slope"]
        answer = np.quantile(places, {tails})
        """,
        why="Work out the quantity in each resample, and take the quantiles last. That keeps each "
        "intercept with its own slope.",
        hints=[
            "For one line, solve intercept + slope × x = the given value.",
            "Do that for all rows at once, and pass the results to `np.quantile`.",
        ],
        mistakes=[
            Mistake(
                "one slope for every resample",
                f"np.quantile(({goal:g} - data.intercept) / data.slope.mean(), {tails})",
                "You used the mean slope in every row. Each intercept belongs with its own slope.",
            ),
            Mistake(
                "tails doubled",
                f"np.quantile(places, [{1 - level / 100:g}, {level / 100}])",
                f"That leaves {100 - level}% in *each* tail. Share it between the two.",
            ),
        ],
        also=[lambda data: ((data.intercept - goal) / -data.slope).quantile(tails)],
        truth=f"The true line reaches {goal:g} at {truth:.3g} {x.unit}.",
        picture=picture,
        alt="A histogram of the resamples' answers, with their middle part and the truth.",
    )


@problems.kind("Combine a prior with data")
def update_a_prior(rng: np.random.Generator) -> Problem | None:
    sample = pick(rng, SETTINGS).draw(rng, int(rng.integers(50, 90)))
    x, y = sample.setting.x, sample.setting.y
    xs, ys = sample.data.to_numpy(float).T
    fit = Refits(with_intercept(xs), ys)
    estimate, std_error = float(fit.coefficients[1]), float(fit.std_errors[1])
    spread = float(f"{std_error * pick(rng, [0.5, 0.65, 1.6, 2.2]):.2g}")
    centre = float(f"{estimate + pick(rng, [-1.3, 1.3]) * np.hypot(spread, std_error):.2g}")
    if abs(centre - estimate) < 0.1 * abs(estimate):
        return None
    heavier, lighter = ("prior", "data") if spread < std_error else ("data", "prior")

    def from_the_data(data: pd.DataFrame, stats: Any) -> tuple[str, float]:
        line = stats.linregress(*data.to_numpy(float).T)
        gain = spread**2 / (spread**2 + line.stderr**2)
        return "data" if gain > 0.5 else "prior", centre + gain * (line.slope - centre)

    def picture(ax: Any) -> None:
        deviation = (spread**-2 + std_error**-2) ** -0.5
        mean = deviation**2 * (centre / spread**2 + estimate / std_error**2)
        grid = mean + 4 * max(spread, std_error) * np.linspace(-1, 1, 300)
        for name, middle, width, role, dash in [
            ("prior", centre, spread, YOURS, "--"),
            ("likelihood", estimate, std_error, DATA, ":"),
            ("posterior", mean, deviation, FIT, "-"),
        ]:
            heights = np.exp(-(((grid - middle) / width) ** 2) / 2) / width
            ax.plot(grid, heights, dash, color=role.color, label=name)
        ax.set(xlabel="Slope", ylabel="Density", yticks=[])
        legend(ax)

    return Problem(
        prompt=f"{sample.story} From earlier studies, your prior for the slope of `{y.column}` on "
        f"`{x.column}` is normal, with mean {centre:g} and standard deviation {spread:g}.\n\n"
        "**Which gets more weight in the posterior, and what is the posterior mean of the slope?** "
        'Treat the standard error as known. Answer `"prior"` or `"data"`, and then the number, as '
        'in `"data", 1.23`.',
        data=sample.data,
        decision=heavier,
        worked=f"""
        model = smf.ols("{y.column} ~ {x.column}", data=data).fit()
        estimate, std_error = model.params["{x.column}"], model.bse["{x.column}"]
        w_prior, w_data = 1 / {spread:g}**2, 1 / std_error**2
        answer = "{heavier}", (w_prior * {centre:g} + w_data * estimate) / (w_prior + w_data)
        """,
        why="Each source is weighted by its precision, so the posterior lies nearer to the one "
        "with the smaller standard deviation.",
        hints=[
            "Fit the line, and compare the slope's standard error with the prior's spread.",
            "Each weight is 1 divided by a variance. The posterior mean is the weighted average.",
        ],
        choices={
            lighter: "Compare the prior's standard deviation with the slope's standard error. The "
            "*smaller* one is the more precise, and gets more weight."
        },
        mistakes=[
            Mistake("prior ignored", "estimate", "That is the least-squares slope, with no prior."),
            Mistake(
                "weights not squared",
                f"np.average([{centre:g}, estimate], weights=np.sqrt([w_prior, w_data]))",
                "Your weights are 1 divided by each standard deviation. Use the *variances*.",
            ),
            Mistake(
                "weights swapped",
                f"np.average([{centre:g}, estimate], weights=[w_data, w_prior])",
                "That gives more weight to the *less* precise source. Each weight is 1 divided by "
                "that source's own variance.",
            ),
        ],
        also=[from_the_data],
        truth=sample.truth,
        picture=picture,
        alt="The prior, the likelihood, and the posterior between them.",
    )


# The cases, the feature and its span, the target and its usual amount for each unit of the feature.
_FANS = (
    (
        "taxi rides",
        Measure("distance_km", "distance", "km", 2),
        (2, 25),
        Measure("minutes", "journey time", "minutes", 2),
        2.2,
    ),
    (
        "orchards",
        Measure("area_ha", "area", "hectares", 2),
        (1, 12),
        Measure("crop_tonnes", "crop", "tonnes", 2),
        28,
    ),
    (
        "offices",
        Measure("area_m2", "floor area", "square metres", 1),
        (80, 900),
        Measure("power_kwh", "daily electricity use", "kWh", 2),
        0.4,
    ),
)


@problems.kind("Fit the edge that a question needs")
def which_quantile(rng: np.random.Generator) -> Problem | None:
    cases, x, span, y, rate = pick(rng, _FANS)
    n, odds, upper = int(rng.integers(150, 220)), pick(rng, [5, 10]), bool(rng.integers(2))
    xs = rng.uniform(*span, n).round(x.decimals)
    ys = (rate * xs * rng.lognormal(0, 0.25, n)).round(y.decimals)
    data, at = pd.DataFrame({x.column: xs, y.column: ys}), round(span[1] * rng.uniform(0.7, 0.9))
    share = round(1 - 1 / odds if upper else 1 / odds, 2)
    halved = round(1 - 0.5 / odds if upper else 0.5 / odds, 3)
    wanted, nearest = (bands.quantile_line(xs, ys, q) for q in (share, halved))
    if abs(np.polyval(wanted[::-1], at) / np.polyval(nearest[::-1], at) - 1) < 0.02:
        return None
    # Where two lines fit almost equally well, statsmodels may stop between them.
    if not np.allclose([bands.quantile_line(xs, ys, share + d) for d in (-0.002, 0.002)], wanted):
        return None
    wording = pick(
        rng,
        [
            f"only 1 in {odds} will be {'above' if upper else 'below'}",
            f"{odds - 1} in {odds} will be {'below' if upper else 'above'}",
        ],
    )

    def picture(ax: Any) -> None:
        scatter(ax, data, x, y)
        ax.plot(span, np.polyval(wanted[::-1], span), color=INTERVAL.color, label=f"q = {share}")
        legend(ax)

    return Problem(
        prompt=f"For each of {n} {cases} you have the {x} and the {y}.\n\nAmong new {cases} with "
        f"`{x.column}` = {at}, {wording} a certain value of `{y.column}`. **Estimate that value by "
        "quantile regression**, with a straight line through all the rows. Give one number.",
        data=data,
        decision="upper edge" if upper else "lower edge",
        worked=f"""
        quantiles = smf.quantreg("{y.column} ~ {x.column}", data=data)
        new = pd.DataFrame({{"{x.column}": [{at}]}})
        answer = quantiles.fit(q={share}).predict(new).iloc[0]
        """,
        why="`q` is the share of cases *below* the line. Each quantile has its own slope, so the "
        "limit follows the spread as it grows.",
        hints=[
            "What share of the cases should lie below the value?",
            "Pass that share as `q` to `smf.quantreg(...).fit`, and predict.",
        ],
        mistakes=[
            Mistake(
                "other edge",
                f"quantiles.fit(q={1 - share:g}, max_iter=20_000).predict(new).iloc[0]",
                "That is the opposite edge. `q` is the share that lies *below* the line.",
            ),
            Mistake(
                "risk shared between two sides",
                f"quantiles.fit(q={halved}, max_iter=20_000).predict(new).iloc[0]",
                f"That leaves 1 in {2 * odds} beyond it, as the edge of a two-sided band would. "
                "This question has only one side.",
            ),
        ],
        also=[lambda: np.polyval(wanted[::-1], at)],
        tolerance=0.005,
        truth=f"Each value is {rate:g} × `{x.column}`, times a skewed random factor. The true "
        f"answer is {rate * at * np.exp(0.25 * ndtri(share)):.3g} {y.unit}.",
        picture=picture,
        alt="A fan of points, with the fitted quantile line along one edge.",
    )


@problems.kind("Calibrate a conformal margin")
def conformal_margin(rng: np.random.Generator) -> Problem | None:
    fitted, m, level = int(rng.integers(30, 50)), int(rng.integers(30, 60)), pick(rng, [80, 90])
    sample = pick(rng, SETTINGS).draw(rng, fitted + m)
    x, y = sample.setting.x, sample.setting.y
    xs, ys = sample.data.to_numpy(float).T
    line = np.polyfit(xs[:fitted], ys[:fitted], 1)
    residuals, k = (ys - np.polyval(line, xs))[fitted:], -(-level * (m + 1) // 100)
    sizes = np.sort(np.abs(residuals))
    rivals = [sizes[k - 1], sizes[k], np.quantile(sizes, level / 100), np.sort(residuals)[k - 1]]
    # Where k is whole before rounding up, floating point could round it either way.
    if np.diff(np.sort(rivals)).min() < 0.015 * sizes[k - 1] or level * (m + 1) % 100 == 0:
        return None

    def picture(ax: Any) -> None:
        scatter(ax, sample.data[fitted:], x, y)
        ends = np.array(sample.setting.span)
        centre, margin = np.polyval(line, ends), sizes[k - 1]
        ax.plot(ends, centre, color=FIT.color, label="fitted line")
        look = {"color": INTERVAL.color, "alpha": 0.2, "label": "conformal band"}
        ax.fill_between(ends, centre - margin, centre + margin, **look)
        legend(ax)

    return Problem(
        prompt=f"{sample.story} The rows are in random order.\n\nFit a line that predicts "
        f"`{y.column}` to the first {fitted} rows, and calibrate on the other {m}. **What is the "
        f"margin of the {level}% split conformal band?** Give one number.",
        data=sample.data,
        worked=f"""
        model = smf.ols("{y.column} ~ {x.column}", data=data.iloc[:{fitted}]).fit()
        calibration = data.iloc[{fitted}:]
        residuals = calibration["{y.column}"] - model.predict(calibration)
        k = int(np.ceil({level / 100} * (len(residuals) + 1)))
        answer = np.sort(residuals.abs())[k - 1]
        """,
        why=f"A new case's residual is equally likely to take any of {m + 1} places in the sorted "
        f"list, so on average it is within the margin at least {level}% of the time.",
        hints=[
            "Sort the sizes of the calibration rows' residuals.",
            f"Take the k-th smallest, where k is {level / 100} × (m + 1), rounded up.",
        ],
        mistakes=[
            Mistake(
                "one place too far",
                "np.sort(residuals.abs())[k]",
                "That is one place too far. Python counts from 0, so the k-th is at index k − 1.",
            ),
            Mistake(
                "plain quantile",
                f"residuals.abs().quantile({level / 100})",
                "That is the ordinary quantile, which is a little too small for the guarantee. The "
                "new case needs a place in the list too: use m + 1, and round up.",
            ),
            Mistake(
                "signs kept",
                "np.sort(residuals)[k - 1]",
                "You sorted the residuals with their signs. The margin goes both ways, so sort "
                "their sizes.",
            ),
        ],
        also=[lambda: sizes[k - 1]],
        truth=sample.truth,
        picture=picture,
        alt="The calibration rows, with the fitted line and a band of one width round it.",
    )
