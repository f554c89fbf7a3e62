"""Practice: reading diagnostics, finding an influential row, and choosing a standard error."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import BASELINE, DATA, FIT, RESIDUAL
from course_lib.models.simulation import Refits, with_intercept

from ..shared.settings import SETTINGS, Measure, Setting, legend, pick, scatter

problems = Problems(__file__)


def _table(setting: Setting, place: np.ndarray, errors: np.ndarray) -> pd.DataFrame:
    """`place` is 0 to 1 along the setting's span, and `errors` are in units of half its noise."""
    x = (setting.span[0] + np.ptp(setting.span) * place).round(setting.x.decimals)
    y = setting.centre + setting.slope * (x - np.mean(setting.span)) + setting.noise / 2 * errors
    return pd.DataFrame({setting.x.column: x, setting.y.column: y.round(setting.y.decimals)})


def _story(setting: Setting, n: int) -> str:
    return f"For each of {n} {setting.cases} you have the {setting.x} and the {setting.y}."


def _fit(data: pd.DataFrame) -> Refits:
    x, y = data.to_numpy().T
    return Refits(with_intercept(x), y)


def _cooks(fit: Refits) -> np.ndarray:
    return (fit.residuals / fit.residual_spread) ** 2 / 2 * fit.leverage / (1 - fit.leverage) ** 2


def _signs_of_faults(data: pd.DataFrame) -> dict[str, float]:
    """What the eye looks for in the residuals. Each is near 0 in health, and plain to see at 1."""
    fit, x = _fit(data), data.to_numpy()[:, 0]
    z = fit.residuals / fit.residual_spread
    low, _, high = (part.std() for part in np.array_split(z[np.argsort(x, kind="stable")], 3))
    bend = Refits(with_intercept(x), (x - x.mean()) ** 2).residuals
    return {
        "curve": abs(np.corrcoef(bend, z)[0, 1]) / 0.5,
        "uneven spread": abs(np.log(high / low)) / np.log(2.2),
        "skew": abs(np.mean(z**3)) / 1.3,
    }


def _shows_only(fault: str, data: pd.DataFrame) -> bool:
    signs = _signs_of_faults(data)
    return all(size > 1 if name == fault else size < 0.25 for name, size in signs.items())


def _residual_plot(ax: Any, data: pd.DataFrame, setting: Setting) -> None:
    ax.scatter(data[setting.x.column], _fit(data).residuals, color=DATA.color, alpha=0.6)
    ax.axhline(0, color=BASELINE.color, linestyle=BASELINE.linestyle)
    ax.set(xlabel=setting.x.label, ylabel=f"Residual ({setting.y.unit})")


def _skewness(values: np.ndarray) -> float:
    """As pandas gives it, with its allowance for the sample's size."""
    return float(pd.Series(values).skew())


def _robust_error(data: pd.DataFrame) -> float:
    """The slope's HC3 standard error."""
    x, fit = data.to_numpy()[:, 0], _fit(data)
    pulls = (x - x.mean()) * fit.residuals / (1 - fit.leverage)
    return float(np.linalg.norm(pulls) / (x.var() * len(x)))


def _check_residuals(setting: Setting, choice: str, number: str) -> str:
    return f"""
        model = smf.ols("{setting.y.column} ~ {setting.x.column}", data=data).fit()
        # Draw plt.scatter(model.fittedvalues, model.resid) and sm.qqplot(model.resid, fit=True).
        # These numbers say what the plots show: is the band level, even and symmetrical?
        thirds = pd.qcut(model.fittedvalues, 3, labels=False)
        print(model.resid.groupby(thirds).agg(["mean", "std"]), model.resid.skew())
        answer = "{choice}", {number}
        """


# For each fault: how the errors were made, what a plot of the residuals shows, and the remedy.
_FAULTS = {
    "curve": ("The true mean bends", "a band that bends", "add a square or a spline"),
    "uneven spread": (
        "The errors' spread changes along the line",
        "a level band that fans out",
        "use robust standard errors for the slope",
    ),
    "skew": (
        "The errors are skewed",
        "a level band that reaches much further on one side of zero",
        "distrust the usual prediction intervals",
    ),
    "none": ("Every assumption is met", "a level, even band", "change nothing"),
}
_DRAW_THEM = (
    "Plot `model.resid` against `model.fittedvalues`, and draw "
    '`sm.qqplot(model.resid, fit=True, line="45")`.'
)


def _faulty(rng: np.random.Generator, setting: Setting, fault: str) -> pd.DataFrame | None:
    """Drawn again until just that fault shows, so that no fault is rarer for being hard to show."""
    for _ in range(30):
        place, normal, side = rng.beta(1.3, 2.2, 200), rng.normal(size=200), pick(rng, [-1, 1])
        errors = {
            "curve": normal + side * 14 * (place - 0.45) ** 2,
            "uneven spread": normal * (0.3 + 2.6 * place**1.5),
            "skew": side * (rng.exponential(size=200) - 1),
            "none": normal,
        }
        data = _table(setting, place, errors[fault])
        if _shows_only(fault, data) and _cooks(_fit(data)).max() < 0.4:
            return data
    return None


def _plainest_fault(data: pd.DataFrame) -> str:
    signs = {**_signs_of_faults(data), "none": 0.5}
    return max(signs, key=signs.__getitem__)


@problems.kind("Read a model's diagnostic plots")
def name_the_fault(rng: np.random.Generator) -> Problem | None:
    setting, fault = pick(rng, SETTINGS), pick(rng, list(_FAULTS))
    if (data := _faulty(rng, setting, fault)) is None:
        return None
    skewness, of_target = _skewness(_fit(data).residuals), _skewness(data.to_numpy()[:, 1])
    if abs(skewness) < 0.05 or abs(of_target / skewness - 1) < 0.1:
        return None
    made, looks, remedy = _FAULTS[fault]
    return Problem(
        prompt=f"{_story(setting, len(data))} Fit a straight line for `{setting.y.column}`, and "
        "check it.\n\n**Which fault, if any, do the diagnostic plots clearly show: "
        '`"curve"`, `"uneven spread"`, `"skew"` or `"none"`? And what is the one skewness that '
        "bears on the model's assumptions?** "
        'Answer as in `"none", 0.123`, with three significant figures.',
        data=data,
        decision=fault,
        worked=_check_residuals(setting, fault, "model.resid.skew()"),
        why=f"The residual plot shows {looks}. So {remedy}. Remember that no plot could have "
        "shown a confounder.",
        hints=[_DRAW_THEM, "Ask in turn: is the band level, is it even, and is it symmetrical?"],
        choices={
            name: f"Then the residual plot would show {shape}. Look at it again, and remember "
            "that a few points reach less far than many do."
            for name, (_, shape, _) in _FAULTS.items()
            if name != fault
        },
        variants=["stats.skew(model.resid)"],
        mistakes=[
            Mistake(
                "testing the target's normality",
                f'data["{setting.y.column}"].skew()',
                "That is the skewness of the target. The assumption is about the errors.",
            )
        ],
        also=[lambda data: (_plainest_fault(data), _skewness(_fit(data).residuals))],
        truth=f"{made}.",
        picture=lambda ax: _residual_plot(ax, data, setting),
        alt=f"The residuals against the {setting.x.words} make {looks}.",
    )


# For each fault: which of the usual intervals survive it, and why.
_SURVIVORS = {
    "none": ("both", "Nothing in the plots argues against either interval."),
    "skew": (
        "slope only",
        "The slope averages over 200 errors, so their skew hardly matters to it. A new case has "
        "one error, and falls outside its interval almost only on one side.",
    ),
    "uneven spread": (
        "neither",
        "Both intervals assume one spread for all cases. The noisy cases here also have the most "
        "leverage, so the HC3 standard error is much larger than the usual one.",
    ),
}


@problems.kind("Tell which result a fault harms")
def which_interval_holds(rng: np.random.Generator) -> Problem | None:
    setting, fault = pick(rng, SETTINGS), pick(rng, list(_SURVIVORS))
    if (data := _faulty(rng, setting, fault)) is None:
        return None
    x, fit = data.to_numpy()[:, 0], _fit(data)
    ratio = _robust_error(data) * np.linalg.norm(x - x.mean()) / fit.residual_spread
    if not (ratio > 1.35 if fault == "uneven spread" else 0.02 < abs(ratio - 1) < 0.1):
        return None
    right, why = _SURVIVORS[fault]
    objections = {
        "both": "Then the residuals would be even and symmetrical. Are they? Draw both plots.",
        "slope only": "That is the result of errors that are not normal but have an even spread. "
        "Check both of those in the plots.",
        "prediction only": "That is what a confounder does, and you were told that there is none.",
        "neither": "The slope's interval survives errors that are not normal. It fails when the "
        "spread is uneven: compare the usual standard error with the HC3 one.",
    }
    return Problem(
        prompt=f"{_story(setting, len(data))} They are a random sample, and you may assume that "
        f"nothing confounds the slope.\n\nA report fits a straight line for `{setting.y.column}`. "
        "It gives the usual 95% confidence interval for the slope, and the usual 95% prediction "
        "intervals, which should leave out 2.5% on each side all along the line. **Which can you "
        'trust: `"both"`, `"slope only"`, `"prediction only"` or `"neither"`? And what is the '
        "slope's HC3 standard error?** "
        'Answer as in `"both", 0.123`, with three significant figures.',
        data=data,
        decision=right,
        worked=_check_residuals(setting, right, f'model.HC3_se["{setting.x.column}"]'),
        why=why,
        hints=[_DRAW_THEM, 'Name the fault, if there is one. Then recall "What breaks what".'],
        choices={name: text for name, text in objections.items() if name != right},
        mistakes=[
            Mistake(
                "usual standard error",
                f'model.bse["{setting.x.column}"]',
                'That is the usual standard error. Pass `cov_type="HC3"` to `.fit()`.',
            )
        ],
        also=[lambda data: (_SURVIVORS[_plainest_fault(data)][0], _robust_error(data))],
        truth=f"{_FAULTS[fault][0]}. The HC3 standard error is {ratio:.2f} times the usual one.",
        picture=lambda ax: _residual_plot(ax, data, setting),
        alt=f"The residuals against the {setting.x.words} make {_FAULTS[fault][1]}.",
    )


@problems.kind("Find the row that steers a fit")
def steering_row(rng: np.random.Generator) -> Problem | None:
    setting, side = pick(rng, SETTINGS), pick(rng, [-1, 1])
    x, y = setting.x, setting.y
    # Three odd rows: one with the most leverage, one with the largest residual, and one with both.
    place = np.r_[1.0, 0.3, 0.88, rng.uniform(0, 0.55, 27)]
    errors = np.r_[side * 1.2, pick(rng, [-5.5, 5.5]), side * 5.5, rng.normal(0, 0.8, 27)]
    data = _table(setting, place, errors).iloc[rng.permutation(30)].reset_index(drop=True)
    fit, (xs, ys) = _fit(data), data.to_numpy().T
    cooks = _cooks(fit)
    row, lever, outlier = (int(np.argmax(v)) for v in (cooks, fit.leverage, np.abs(fit.residuals)))

    def line_without(dropped: int | list[int]) -> np.ndarray:
        return np.polyfit(np.delete(xs, dropped), np.delete(ys, dropped), 1)

    slopes = np.array(
        [*(line_without(each)[0] for each in (row, lever, outlier)), fit.coefficients[1]]
    )
    gaps = np.abs(slopes[:, None] / slopes - 1)[np.triu_indices(4, 1)]
    if cooks[row] < 2 * np.sort(cooks)[-2] or gaps.min() < 0.006 or gaps[:3].min() < 0.05:
        return None

    def picture(ax: Any) -> None:
        scatter(ax, data, x, y)
        ends = np.array([xs.min(), xs.max()])
        ax.plot(ends, np.polyval(line_without([]), ends), color=FIT.color, label="all rows")
        without = np.polyval(line_without(row), ends)
        ax.plot(ends, without, "--", color=RESIDUAL.color, label=f"without row {row}")
        ax.scatter(xs[row], ys[row], 130, RESIDUAL.color, marker="X", label=f"row {row}")
        legend(ax)

    def by_refitting() -> float:
        """Cook's distance is in proportion to how far the fitted values move."""
        moves = [np.polyval(line_without(each) - line_without([]), xs) for each in range(30)]
        return line_without(int(np.argmax(np.linalg.norm(moves, axis=1))))[0]

    return Problem(
        prompt=f"{_story(setting, 30)} You will report the slope of `{y.column}` on `{x.column}`, "
        "both with and without the one row that changes the fit most.\n\n**What is the slope "
        "without that row?** Give one number.",
        data=data,
        worked=f"""
        model = smf.ols("{y.column} ~ {x.column}", data=data).fit()
        row = model.get_influence().summary_frame()["cooks_d"].idxmax()
        answer = smf.ols("{y.column} ~ {x.column}", data=data.drop(row)).fit().params["{x.column}"]
        """,
        why=f"Row {lever} has the most leverage, and row {outlier} the largest residual. Row {row} "
        "has a good deal of both, and so the largest Cook's distance.",
        hints=[
            "Leverage, residual or Cook's distance: which measures the change in the fit?",
            "`model.get_influence().summary_frame()` has all three. `data.drop(row)` drops a row.",
        ],
        mistakes=[
            Mistake(
                "leverage for influence",
                repr(float(slopes[1])),
                "You dropped the row with the most leverage. It lies near the line, so it pulls "
                "less than another row does.",
            ),
            Mistake(
                "outlier for influence",
                repr(float(slopes[2])),
                "You dropped the row with the largest residual. It is near the middle of the "
                "feature's values, so it can hardly tilt the line.",
            ),
            Mistake(
                "nothing dropped",
                f'model.params["{x.column}"]',
                "That is the slope from all the rows. `data.drop(row)` returns a new table: fit "
                "to that.",
            ),
        ],
        also=[by_refitting],
        truth=f"The ordinary rows were drawn from a line with a slope of {setting.slope:g}. Three "
        "unusual rows were then added.",
        picture=picture,
        alt=f"The data and two lines. Row {row}, far to the right, pulls the line towards itself.",
    )


# The cases, a feature and a target with their means and SDs, and two ways in which rows group.
_GROUPED = (
    (
        "exam scripts",
        (Measure("revision_h", "hours of revision", "hours", 1), 20, 3),
        (Measure("mark", "mark", "points", 0), 60, 6),
        ("school", "marker"),
    ),
    (
        "loaves",
        (Measure("rise_min", "rising time", "minutes", 0), 90, 10),
        (Measure("height_mm", "height", "mm", 0), 115, 7),
        ("bakery", "flour_batch"),
    ),
    (
        "blood samples",
        (Measure("age_years", "patient's age", "years", 0), 55, 7),
        (Measure("ldl_mg", "LDL cholesterol", "mg/dL", 0), 130, 13),
        ("clinic", "laboratory"),
    ),
)


def _clustered_error(data: pd.DataFrame, grouping: str) -> float:
    x, residuals = data.to_numpy(float)[:, 2], _fit(data.iloc[:, 2:]).residuals
    totals = np.bincount(data[grouping] - 1, (x - x.mean()) * residuals) / (x.var() * len(x))
    groups, n = len(totals), len(x)
    return float(np.sqrt(totals @ totals * groups / (groups - 1) * (n - 1) / (n - 2)))


def _shared_variance(data: pd.DataFrame, grouping: str) -> float:
    """The share of the residuals' variance that lies between the groups."""
    residuals, group = _fit(data.iloc[:, 2:]).residuals, data[grouping] - 1
    return float((np.bincount(group, residuals) / np.bincount(group)).var() / residuals.var())


@problems.kind("Choose a standard error for grouped rows")
def which_clusters(rng: np.random.Generator) -> Problem | None:
    cases, (x, x_mean, x_spread), (y, y_mean, y_spread), groupings = pick(rng, _GROUPED)
    right, wrong = groupings[:: pick(rng, [1, -1])]
    data = pd.DataFrame({name: rng.permutation(np.arange(320) % 40 + 1) for name in groupings})
    group = data[right].to_numpy() - 1
    score = 0.85 * rng.normal(size=40)[group] + rng.normal(0, 0.5, 320)
    errors = 0.85 * rng.normal(size=40)[group] + rng.normal(0, 0.5, 320)
    data[x.column] = (x_mean + x_spread * score).round(x.decimals)
    data[y.column] = (y_mean + y_spread * (0.4 * score + errors)).round(y.decimals)
    if _shared_variance(data, right) < 0.6 or _shared_variance(data, wrong) > 0.15:
        return None
    if _clustered_error(data, right) < 1.5 * _clustered_error(data, wrong):
        return None

    def picture(ax: Any) -> None:
        residuals = _fit(data.iloc[:, 2:]).residuals
        ax.scatter(data[right], residuals, 14, DATA.color, alpha=0.7)
        ax.axhline(0, color=BASELINE.color, linestyle=BASELINE.linestyle)
        ax.set(xlabel=right, ylabel=f"Residual ({y.unit})", title="Each group shares its error")

    def most_alike(data: pd.DataFrame) -> tuple[str, float]:
        name = max(groupings, key=lambda each: _shared_variance(data, each))
        return name, _clustered_error(data, name)

    return Problem(
        prompt=f"For each of 320 {cases} you have the {x}, the {y}, and code numbers for its "
        f"`{groupings[0]}` and its `{groupings[1]}`. You fit `{y.column} ~ {x.column}`.\n\nThe "
        "errors are alike within one of those two groupings. **Which one, and what is the slope's "
        "standard error when clustered by it?** Keep the formula as it is, and answer as in "
        f'`"{groupings[0]}", 0.123`.',
        data=data,
        decision=f"grouping {groupings.index(right) + 1}",
        worked=f"""
        line = smf.ols("{y.column} ~ {x.column}", data=data)
        for name in {list(groupings)}:
            print(name, line.fit().resid.groupby(data[name]).mean().std())
        model = line.fit(cov_type="cluster", cov_kwds={{"groups": data["{right}"]}}, use_t=True)
        answer = "{right}", model.bse["{x.column}"]
        """,
        why=f"Rows with the same `{right}` share much of their error, so these 320 rows hold far "
        "less evidence than 320 independent ones would. The slope itself does not change.",
        hints=[
            "Plot the residuals against each code number. Where do whole groups sit to one side?",
            'Pass `cov_type="cluster"` and `cov_kwds={"groups": data[name]}` to `.fit()`.',
        ],
        choices={
            wrong: f"Plot the residuals against `{wrong}`: each group scatters on both sides of "
            "zero, much as independent rows would. Now try the other column."
        },
        mistakes=[
            Mistake(
                "rows treated as independent",
                f'line.fit().bse["{x.column}"]',
                "That is the usual standard error. Tell `.fit()` which rows belong together.",
            ),
            Mistake(
                "robust for clustered",
                f'line.fit().HC3_se["{x.column}"]',
                "HC3 allows for uneven spread, but still takes the rows to be independent.",
            ),
            Mistake(
                "the intercept's standard error",
                'model.bse["Intercept"]',
                "The fit is right, but that standard error is the intercept's.",
            ),
        ],
        also=[most_alike],
        truth=f"About three quarters of the errors' variance was shared within each `{right}`, and "
        f"none within a `{wrong}`. The true slope was {0.4 * y_spread / x_spread:.2g}.",
        picture=picture,
        alt=f"Residuals by {right}. Many groups lie wholly above or wholly below zero.",
    )
