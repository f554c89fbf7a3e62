"""Practice: predicting, scoring predictions, and reading a residual plot."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import BASELINE, DATA, FIT, GROUPS, TRUTH, YOURS

from ..shared.settings import SETTINGS, Measure, legend, line, pick, scatter

problems = Problems(__file__)


@problems.kind("Predict where the data can support it")
def supported_prediction(rng: np.random.Generator) -> Problem | None:
    setting = pick(rng, SETTINGS)
    x, y, (low, high) = setting.x, setting.y, setting.span
    # Only one part of the usual range is sampled, so that either value sounds believable.
    width, upper = high - low, bool(rng.integers(2))
    span = (high - 0.55 * width, high) if upper else (low, low + 0.55 * width)
    centre = setting.centre + setting.slope * (sum(span) - low - high) / 2
    part = setting._replace(span=span, centre=centre, noise=round(setting.noise / 2, 1))
    sample = part.draw(rng, int(rng.integers(40, 70)))
    small, large = (round(low + width * share, x.decimals) for share in (0.12, 0.88))
    inside, outside = (large, small) if upper else (small, large)
    values = dict(zip("AB", [inside, outside][:: pick(rng, [1, -1])], strict=True))
    right, wrong = sorted(values, key=lambda name: values[name] != inside)
    xs = sample.data[x.column]
    if min((xs < inside).sum(), (xs > inside).sum()) < 4:
        return None

    def picture(ax: Any) -> None:
        sample.picture(ax)
        for (name, value), role in zip(values.items(), GROUPS[2:], strict=True):
            ax.axvline(value, color=role.color, linestyle=role.linestyle, label=name)
        legend(ax)

    def from_the_data(data: pd.DataFrame) -> tuple[str, float]:
        seen = data[x.column]
        name = min(values, key=lambda name: (seen - values[name]).abs().min())
        return name, float(np.polyval(np.polyfit(seen, data[y.column], 1), values[name]))

    return Problem(
        prompt=f"{sample.story} You are asked to predict `{y.column}` for two more, using the "
        "least-squares line:\n\n"
        + "".join(f"- **{name}:** `{x.column}` is {value:g}\n" for name, value in values.items())
        + "\n**Which prediction do these data support better, and what is it?** Give the letter "
        'in quotes and then the prediction, in the form `"letter", 123.4`.',
        data=sample.data,
        decision=f"{right}, the {'larger' if upper else 'smaller'} value",
        worked=f"""
        print(data["{x.column}"].min(), data["{x.column}"].max())
        model = smf.ols("{y.column} ~ {x.column}", data=data).fit()
        new = pd.DataFrame({{"{x.column}": [{inside:g}]}})
        answer = "{right}", model.predict(new).iloc[0]
        """,
        why="The other value is outside the range of the data. The line gives a number there too, "
        "but nothing in this table can tell you whether the pattern continues so far.",
        hints=[
            "Plot the data, or find the smallest and largest values of the feature.",
            "Give `.predict` a table whose column has the feature's name.",
        ],
        choices={
            wrong: f"That prediction may look reasonable. But how many of the {len(xs)} rows have "
            f"a value of `{x.column}` near {outside:g}?"
        },
        mistakes=[
            Mistake(
                "intercept left out",
                f'model.params["{x.column}"] * {inside:g}',
                "That is the slope times the feature. A prediction has one more part.",
            ),
            Mistake(
                "the other case",
                f"model.params.iloc[0] + model.params.iloc[1] * {outside:g}",
                f"That is the prediction for {wrong}. Give the one for the case that you chose.",
            ),
        ],
        also=[from_the_data],
        truth=f"{sample.truth} Only values from {span[0]:g} to {span[1]:g} {x.unit} were sampled.",
        picture=picture,
        alt=f"{sample.alt} {right} is among the points, and {wrong} is far outside them.",
    )


@problems.kind("Score a line on new cases")
def fair_score(rng: np.random.Generator) -> Problem | None:
    old = int(rng.integers(10, 16))
    sample = pick(rng, SETTINGS).draw(rng, old + int(rng.integers(30, 50)))
    x, y = sample.setting.x, sample.setting.y
    xs, ys = sample.data.to_numpy().T
    first = np.arange(len(xs)) < old
    fitted = np.polyfit(xs[first], ys[first], 1)
    errors = ys - np.polyval(fitted, xs)
    refitted = ys[~first] - np.polyval(np.polyfit(xs[~first], ys[~first], 1), xs[~first])
    rivals = [errors[~first], errors[first], errors, refitted]
    scores = np.sort([*(np.sqrt(np.mean(each**2)) for each in rivals), np.abs(rivals[0]).mean()])
    if (scores[1:] / scores[:-1]).min() < 1.015:
        return None

    def picture(ax: Any) -> None:
        ax.scatter(xs[first], ys[first], color=YOURS.color, marker=YOURS.marker, label="first")
        ax.scatter(xs[~first], ys[~first], color=DATA.color, alpha=0.6, label="second")
        ends = np.array([xs.min(), xs.max()])
        ax.plot(ends, np.polyval(fitted, ends), color=FIT.color, label="fitted line")
        truth = sample.intercept + sample.slope * ends
        ax.plot(ends, truth, TRUTH.linestyle, color=TRUTH.color, label="true line")
        ax.set(xlabel=x.label, ylabel=y.label)
        legend(ax)

    return Problem(
        prompt=f'{sample.story} They came in two batches, which `batch` marks as `"first"` and '
        f'`"second"`. A least-squares line that predicts `{y.column}` from `{x.column}` was '
        "fitted to the first batch alone, and has not been changed since.\n\n**What is that "
        f"line's RMSE on cases that it has not seen?** Give one number, in {y.unit}.",
        data=sample.data.assign(batch=np.where(first, "first", "second")),
        worked=f"""
        first = data[data["batch"] == "first"]
        second = data[data["batch"] == "second"]
        model = smf.ols("{y.column} ~ {x.column}", data=first).fit()
        errors = second["{y.column}"] - model.predict(second)
        answer = np.sqrt((errors**2).mean())
        """,
        why="The second batch had no part in choosing the line, so this score is fair. A score on "
        "the first batch is usually lower, though in one small sample it may not be.",
        hints=[
            'Make two tables, starting with `data[data["batch"] == "first"]`. Fit to that one.',
            "Predict the other table. Square the errors, take their mean, and take the root.",
        ],
        mistakes=[
            Mistake(
                "scored on its own rows",
                "np.sqrt((model.resid**2).mean())",
                "That scores the line on the rows that it was fitted to. Which has it not seen?",
            ),
            Mistake(
                "fitted again",
                f'np.sqrt(smf.ols("{y.column} ~ {x.column}", second).fit().ssr / len(second))',
                "You fitted a new line to the second batch. Keep the old line, and use `.predict`.",
            ),
            Mistake(
                "scored on everyone",
                f"np.sqrt(((data.{y.column} - model.predict(data)) ** 2).mean())",
                "The line is right, but that score includes the rows that it was fitted to.",
            ),
            Mistake("MSE for RMSE", "answer**2", "That is in squared units. Take its root."),
            Mistake("MAE for RMSE", "errors.abs().mean()", "That is the MAE. RMSE uses squares."),
        ],
        also=[lambda data: np.linalg.norm(errors[~first]) / np.sqrt(len(data) - old)],
        truth=f"{sample.truth} Even the true line would have an RMSE near that standard deviation.",
        picture=picture,
        alt="Both batches, with the true line and the line fitted to the small first batch.",
    )


@problems.kind("Judge a rule against the baseline")
def borrowed_rule(rng: np.random.Generator) -> Problem | None:
    sample = pick(rng, SETTINGS).draw(rng, int(rng.integers(40, 70)))
    x, y = sample.setting.x, sample.setting.y
    xs, ys = sample.data.to_numpy().T
    helps = bool(rng.integers(2))
    shift = ys.std() * rng.uniform(*((0.3, 0.55) if helps else (0.9, 1.3))) * pick(rng, [-1, 1])
    b0, b1 = float(f"{sample.intercept + shift:.3g}"), sample.slope
    predicted = b0 + b1 * xs
    r2 = 1 - np.mean((ys - predicted) ** 2) / ys.var()
    if not 0.15 < (r2 if helps else -r2) < 0.9 or abs(np.mean(ys - predicted)) < 0.25 * ys.std():
        return None
    right, wrong = ("rule", "mean") if helps else ("mean", "rule")
    if abs(r2 - 0.5) < 0.01:  # R² and the ratio that is taken from 1 would be alike.
        return None

    def picture(ax: Any) -> None:
        sample.picture(ax)
        ends = np.array([xs.min(), xs.max()])
        ax.plot(ends, b0 + b1 * ends, color=YOURS.color, label="rule")
        ax.axhline(ys.mean(), color=BASELINE.color, linestyle=BASELINE.linestyle, label="mean")
        legend(ax)

    def from_the_data(data: pd.DataFrame) -> tuple[str, float]:
        errors = data[y.column] - np.polyval([b1, b0], data[x.column])
        score = 1 - (errors.var(ddof=0) + errors.mean() ** 2) / data[y.column].var(ddof=0)
        return "rule" if score > 0 else "mean", score

    return Problem(
        prompt=f"{sample.story} An earlier study, in another place, gave the rule "
        f"{line(b0, b1, x, y)}.\n\n**On your data, which has the smaller squared errors: that "
        f"rule, unchanged, or always guessing your mean `{y.column}`? And what is the rule's R² "
        'here?** Give `"rule"` or `"mean"`, and then R² as a number, not a percentage.',
        data=sample.data,
        decision=right,
        worked=f"""
        observed = data["{y.column}"]
        predicted = {b0:g} + {b1:g} * data["{x.column}"]
        sse = ((observed - predicted) ** 2).sum()
        sst = ((observed - observed.mean()) ** 2).sum()
        answer = "{right}", 1 - sse / sst
        """,
        why="R² is positive when a rule does better than the mean, and negative when it does "
        "worse. This rule has a good slope, so the result depends on the size of its bias.",
        hints=[
            "There is nothing to fit. Work out the rule's predictions, and then its SSE.",
            "R² is 1 − SSE/SST, where SST is the SSE of always guessing the mean.",
        ],
        choices={
            wrong: "Work out the SSE of each, and compare them. A rule can follow the trend and "
            "still be too high or too low, by a little or by a lot."
        },
        mistakes=[
            Mistake(
                "squared correlation for R²",
                "observed.corr(predicted) ** 2",
                "That is the squared correlation, which is the R² of a line fitted to your data. "
                "It cannot see this rule's bias. Work from the rule's own errors.",
            ),
            Mistake(
                "not taken from 1",
                "sse / sst",
                "That is the rule's SSE as a multiple of the baseline's. There is one more step.",
            ),
            Mistake(
                "RMSEs for MSEs",
                "1 - np.sqrt(sse / sst)",
                "That compares the two RMSEs. R² compares squared errors, so leave out the roots.",
            ),
        ],
        also=[from_the_data],
        truth=f"{sample.truth} The rule has the true slope, but is {abs(b0 - sample.intercept):.3g}"
        f" {y.unit} too {'high' if shift > 0 else 'low'}.",
        picture=picture,
        alt=f"{sample.alt} The rule is parallel to the true line, and the mean is level.",
    )


# Who forecasts what, its usual level, and the size of a steady forecast's errors.
_FORECASTS = (
    ("A canteen", Measure("meals", "number of meals served", "meals", 0), 420, 12),
    ("A dairy", Measure("milk_litres", "milk delivered", "litres", 0), 900, 25),
    ("A wind farm", Measure("energy_mwh", "energy produced", "MWh", 0), 310, 9),
)


@problems.kind("Choose the score that matches the cost")
def costly_errors(rng: np.random.Generator) -> Problem | None:
    who, y, level, size = pick(rng, _FORECASTS)
    n, squared = int(rng.integers(30, 50)), bool(rng.integers(2))
    observed = rng.normal(level, 5 * size, n).round()
    uneven = rng.normal(0, 0.3 * size, n)
    uneven[rng.choice(n, 3, replace=False)] = size * rng.uniform(4, 6.5, 3) * rng.choice([-1, 1], 3)
    steady_name, uneven_name = ["A", "B"][:: pick(rng, [1, -1])]
    errors = {steady_name: rng.normal(0, size, n).round(), uneven_name: uneven.round()}
    maes, rmses = (
        {name: np.mean(np.abs(each) ** power) ** (1 / power) for name, each in errors.items()}
        for power in (1, 2)
    )
    if maes[steady_name] < 1.1 * maes[uneven_name] or rmses[uneven_name] < 1.1 * rmses[steady_name]:
        return None
    right, wrong = (steady_name, uneven_name) if squared else (uneven_name, steady_name)
    columns = {y.column: observed, **{name: observed - errors[name] for name in "AB"}}
    formulas = {"RMSE": "np.sqrt(({}**2).mean())", "MAE": "{}.abs().mean()"}
    score, other = ("RMSE", "MAE") if squared else ("MAE", "RMSE")
    of_a, of_b, chosen = (f"errors_{name.lower()}" for name in ("A", "B", right))
    costs = (8, 32, 128) if squared else (8, 16, 32)

    def picture(ax: Any) -> None:
        for name, role in zip("AB", GROUPS[1:], strict=False):
            sizes = np.sort(np.abs(errors[name]))
            ax.plot(np.arange(1, n + 1), sizes, role.marker, color=role.color, label=name)
        ax.set(xlabel="Days, from the best to the worst", ylabel=f"Size of error ({y.unit})")
        legend(ax)

    def from_the_data(data: pd.DataFrame) -> tuple[str, float]:
        power = np.log2(costs[1] / costs[0])
        bills = (data[["A", "B"]].sub(data[y.column], axis=0).abs() ** power).mean()
        return bills.idxmin(), bills.min() ** (1 / power)

    return Problem(
        prompt=f"{who} has tried two daily forecasts, `A` and `B`, of the {y}, for {n} days. An "
        f"error of 2 {y.unit} in either direction costs {costs[0]} euros, an error of 4 costs "
        f"{costs[1]}, an error of 8 costs {costs[2]}, and so on.\n\n**Which forecast costs less, "
        "and what is its score?** Use whichever of MAE and RMSE matches these costs. Give the "
        f'letter in quotes and then the score in {y.unit}, in the form `"letter", 12.3`.',
        data=pd.DataFrame(columns).astype(int),
        decision=f"{score}, forecast {right}",
        worked=f"""
        errors_a = data["{y.column}"] - data["A"]
        errors_b = data["{y.column}"] - data["B"]
        print({formulas[score].format(of_a)}, {formulas[score].format(of_b)})
        answer = "{right}", {formulas[score].format(chosen)}
        """,
        why=f"Twice the error costs {'four times' if squared else 'twice'} as much, so {score} "
        f"matches the cost. {other} would have chosen the other forecast.",
        hints=[
            "When the error doubles, what happens to the cost?",
            "MAE counts each error by its size. RMSE counts it by its square.",
        ],
        choices={
            wrong: "That forecast wins on one of the two scores, but not on the one that matches "
            "the costs. Does the cost grow with the size of the error, or with its square?"
        },
        mistakes=[
            Mistake(
                "the other score",
                formulas[other].format(chosen),
                f"That is its {other}. Look again at what happens to the cost when an error "
                "doubles.",
            ),
            Mistake(
                "MSE for a score in the target's units",
                f"({chosen}**2).mean()",
                f"That is the MSE, which is in squared units. Give a score in {y.unit}.",
            ),
            Mistake(
                "sum for mean",
                f"{chosen}.abs().sum()",
                "That is a total over all the days. Both scores are averages.",
            ),
        ],
        also=[from_the_data],
        truth=f"Forecast {steady_name} was given errors of a moderate size every day. Forecast "
        f"{uneven_name} was given small errors, except on three very bad days.",
        picture=picture,
        alt=f"Each forecast's errors in order of size. Those of {uneven_name} are mostly smaller, "
        "but its three largest are far above the rest.",
    )


# What each pattern looks like, for a student who chose it wrongly, and what it means.
_PATTERNS = {
    "curve": (
        "A curve has residuals of one sign at both ends, and of the other sign in the middle.",
        "The mean of the target follows a curve, so a straight line is the wrong shape.",
    ),
    "fan": (
        "A fan is centred on zero everywhere, and is much wider at one end than at the other.",
        "The line has the right shape, but the errors are larger where the prediction is higher.",
    ),
    "neither": (
        "With neither, the residuals make a level band of about the same width everywhere.",
        "The mean follows a straight line, and the errors have the same spread everywhere.",
    ),
}


@problems.kind("Draw and read a residual plot")
def residual_pattern(rng: np.random.Generator) -> Problem | None:
    setting, pattern, n = pick(rng, SETTINGS), pick(rng, list(_PATTERNS)), 150
    x, y = setting.x, setting.y
    xs = rng.uniform(*setting.span, n).round(x.decimals)
    trend = setting.slope * (xs - np.mean(setting.span))
    place = trend / np.abs(trend).max()
    spread = 0.5 * setting.noise * (1 + 0.85 * place * (pattern == "fan"))
    bend = 2 * setting.noise * (place**2 - 1 / 3) * (pattern == "curve")
    ys = (setting.centre + trend + bend + spread * rng.normal(size=n)).round(y.decimals)
    data = pd.DataFrame({x.column: xs, y.column: ys})
    if _pattern_in(data) != pattern:
        return None

    def picture(ax: Any) -> None:
        fitted = np.polyval(np.polyfit(xs, ys, 1), xs)
        axes = Measure("fitted", "prediction", y.unit, 0), Measure("left", "residual", y.unit, 0)
        scatter(ax, pd.DataFrame({"fitted": fitted, "left": ys - fitted}), *axes)
        ax.axhline(0, color=FIT.color)

    return Problem(
        prompt=f"For each of {n} {setting.cases} you have the {x} and the {y}. Fit the "
        f"least-squares line that predicts `{y.column}`.\n\n**What pattern do its residuals "
        'show?** Answer `"curve"`, `"fan"` or `"neither"`.',
        data=data,
        decision=pattern,
        worked=f"""
        model = smf.ols("{y.column} ~ {x.column}", data=data).fit()
        residuals = pd.DataFrame({{"predicted": model.fittedvalues, "residual": model.resid}})
        # To see them: residuals.plot.scatter("predicted", "residual")
        answer = "{pattern}"
        """,
        why="No single score shows this. Draw the residual plot before you report MAE, RMSE or R².",
        hints=[
            "Draw `model.resid` up and `model.fittedvalues` across, with `plt.scatter`.",
            "From left to right, does the middle of the band move? Does its width change?",
        ],
        choices={
            name: f"{looks} Is that what your residual plot shows?"
            for name, (looks, _) in _PATTERNS.items()
            if name != pattern
        },
        also=[_pattern_in],
        truth=_PATTERNS[pattern][1],
        picture=picture,
        alt=f"Residuals against predictions. {_PATTERNS[pattern][0]}",
    )


def _pattern_in(data: pd.DataFrame) -> str:
    """Only a pattern that is plain to the eye is named, and only if the other is absent."""
    xs, ys = data.to_numpy().T
    fitted = np.polyval(np.polyfit(xs, ys, 1), xs)
    about_curve = ys - np.polyval(np.polyfit(xs, ys, 2), xs)
    bend = 1 - about_curve.var() / (ys - fitted).var()
    spreads = [part.std() for part in np.array_split(about_curve[fitted.argsort(kind="stable")], 3)]
    even, straight = max(spreads) < 1.25 * min(spreads), bend < 0.01
    if straight and spreads[2] > 2.5 * spreads[0]:
        return "fan"
    if even and (straight or bend > 0.4):
        return "neither" if straight else "curve"
    return "unclear"
