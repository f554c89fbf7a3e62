"""Practice: fitting a line, scoring one, and choosing what to predict from."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import FIT, GROUPS, TRUTH

from ..shared.settings import SETTINGS, Measure, legend, line, pick, scatter

problems = Problems(__file__)


@problems.kind("Fit a line and use its slope")
def predicted_gap(rng: np.random.Generator) -> Problem:
    sample = pick(rng, SETTINGS).draw(rng, int(rng.integers(40, 70)))
    case, x, y = sample.setting.case, sample.setting.x, sample.setting.y
    return Problem(
        prompt=f"{sample.story} Fit the least-squares line that predicts `{y.column}` from "
        f"`{x.column}`.\n\nThe {x.words} is {x.step:g} {x.unit} higher for {case} A than for "
        f"{case} B. **What is the predicted `{y.column}` of A minus that of B?** "
        f"Give one number in {y.unit}, with its sign.",
        data=sample.data,
        worked=f"""
        model = smf.ols("{y.column} ~ {x.column}", data=data).fit()
        answer = {x.step:g} * model.params["{x.column}"]
        """,
        why="The intercept is in both predictions, so it cancels. Only the slope is left, and the "
        "difference is the same wherever on the line the two cases are.",
        hints=[
            'Fit the line with `smf.ols("target ~ feature", data=data).fit()`.',
            f"The slope is the difference in the prediction for a difference of 1 in `{x.column}`.",
        ],
        mistakes=[
            Mistake(
                "slope for one unit",
                f'model.params["{x.column}"]',
                f"That is the slope: the difference for one unit. These two differ by {x.step:g}.",
            ),
            Mistake(
                "intercept added to a difference",
                'answer + model.params["Intercept"]',
                f"That is the prediction for a {case} whose `{x.column}` is {x.step:g}. Write down "
                "the predictions for two cases and subtract. What happens to the intercept?",
            ),
            Mistake(
                "target and feature swapped",
                f"{x.step:g} * np.polyfit(data.{y.column}, data.{x.column}, 1)[0]",
                f"Your line predicts `{x.column}`. The target goes on the left of the `~`.",
            ),
        ],
        also=[f"{x.step:g} * data.cov().iloc[0, 1] / data.{x.column}.var()"],
        truth=sample.truth,
        picture=sample.picture,
        alt=sample.alt,
    )


# Two measures of one thing, each with its mean and standard deviation.
_PAIRS = (
    (
        "trees",
        (Measure("girth_cm", "trunk girth", "cm", 0), 120, 25),
        (Measure("height_m", "height", "metres", 1), 21, 3.5),
    ),
    (
        "adults",
        (Measure("foot_mm", "foot length", "mm", 0), 255, 16),
        (Measure("height_cm", "height", "cm", 0), 171, 9),
    ),
    (
        "runners",
        (Measure("short_min", "time over 5 km", "minutes", 1), 25, 3),
        (Measure("long_min", "marathon time", "minutes", 0), 255, 34),
    ),
)


@problems.kind("Set up the model that a question needs")
def which_way_round(rng: np.random.Generator) -> Problem:
    cases, *measures = pick(rng, _PAIRS)
    n, r = int(rng.integers(50, 90)), round(rng.uniform(0.6, 0.8), 2)
    first = rng.normal(size=n)
    scores = (first, r * first + np.sqrt(1 - r**2) * rng.normal(size=n))
    data = pd.DataFrame(
        {
            measure.column: (mean + spread * score).round(measure.decimals)
            for (measure, mean, spread), score in zip(measures, scores, strict=True)
        }
    )
    place = int(rng.integers(2))
    (x, x_mean, x_spread), (y, y_mean, y_spread) = measures[place], measures[1 - place]
    known = round(x_mean + pick(rng, [-1.5, 1.5]) * x_spread)
    clauses = [f"the {x.words} is {known} {x.unit}", f"the {y.words} was not recorded"]

    def picture(ax: Any) -> None:
        xs, ys = scatter(ax, data, x, y)
        ends, (slope, intercept) = np.array([xs.min(), xs.max()]), np.polyfit(ys, xs, 1)
        ax.plot(ends, np.polyval(np.polyfit(xs, ys, 1), ends), color=FIT.color, label="fitted line")
        truth = y_mean + r * y_spread / x_spread * (ends - x_mean)
        ax.plot(ends, truth, TRUTH.linestyle, color=TRUTH.color, label="true line")
        turned = (ends - intercept) / slope
        ax.plot(ends, turned, ":", color=GROUPS[0].color, label="fitted the other way")
        legend(ax)

    return Problem(
        prompt=f"For each of {n} {cases} you have the {measures[0][0]} and the {measures[1][0]}."
        f"\n\nFor one more, {', but '.join(clauses[:: pick(rng, [1, -1])])}. **Use least squares "
        f"to make the best guess at the missing value.** Give one number, in {y.unit}.",
        data=data,
        decision=f"the target is column {2 - place}",
        worked=f"""
        model = smf.ols("{y.column} ~ {x.column}", data=data).fit()
        answer = model.params["Intercept"] + model.params["{x.column}"] * {known}
        """,
        why="The target is whichever value you lack, whatever may cause what. Least squares makes "
        "the residuals small in the target's units, so each direction has its own line.",
        hints=[
            "The target is what you need to guess. The feature is what you know.",
            "Fit the line, then work out intercept + slope × the known value.",
        ],
        mistakes=[
            Mistake(
                "the other line turned round",
                f"(np.poly1d(np.polyfit(data.{y.column}, data.{x.column}, 1)) - {known}).roots[0]",
                f"You fitted the line that predicts `{x.column}`, and solved its equation. That "
                f"line makes the residuals small in {x.unit}. In which units will your guess be?",
            ),
            Mistake(
                "target and feature swapped",
                f"np.polyval(np.polyfit(data.{y.column}, data.{x.column}, 1), {known})",
                f"Your line predicts `{x.column}`, which you know already. Which value is missing?",
            ),
            Mistake(
                "intercept left out",
                f'model.params["{x.column}"] * {known}',
                "That is the slope times the feature. A prediction has one more part.",
            ),
        ],
        also=[f"np.polyval(np.polyfit(data.{x.column}, data.{y.column}, 1), {known})"],
        truth=f"The two measures were drawn with a correlation of {r}. Among all {cases} whose "
        f"{x.words} is {known} {x.unit}, the mean {y.words} is "
        f"{y_mean + r * y_spread / x_spread * (known - x_mean):.1f} {y.unit}.",
        picture=picture,
        alt=f"The {y.words} against the {x.words}. The line fitted the other way is too steep.",
    )


@problems.kind("Judge lines by their residuals")
def better_line(rng: np.random.Generator) -> Problem | None:
    sample = pick(rng, SETTINGS).draw(rng, int(rng.integers(25, 45)))
    x, y = sample.setting.x, sample.setting.y
    xs, ys = sample.data.to_numpy().T
    # One is tilted but passes through the means, so its residuals add up to nearly nothing.
    tilted = float(f"{sample.slope * pick(rng, [0.3, 0.6, 1.4, 1.7]):.2g}")
    shift = sample.setting.noise * rng.uniform(0.3, 1.1) * pick(rng, [-1, 1])
    both = [
        (float(f"{ys.mean() - tilted * xs.mean():.4g}"), tilted),
        (float(f"{sample.intercept + shift:.4g}"), sample.slope),
    ]
    lines = dict(zip("AB", both[:: pick(rng, [1, -1])], strict=True))
    scores = {name: np.sum((ys - b0 - b1 * xs) ** 2) for name, (b0, b1) in lines.items()}
    better, worse = sorted(scores, key=scores.__getitem__)
    if scores[worse] < 1.15 * scores[better]:
        return None

    def picture(ax: Any) -> None:
        sample.picture(ax)
        ends = np.array([xs.min(), xs.max()])
        for (name, (b0, b1)), role in zip(lines.items(), GROUPS[2:], strict=True):
            ax.plot(ends, b0 + b1 * ends, role.linestyle, color=role.color, label=name)
        legend(ax)

    predictions = {
        name: f'({b0:g} + {b1:g} * data["{x.column}"])' for name, (b0, b1) in lines.items()
    }
    return Problem(
        prompt=f"{sample.story} Two people have each drawn a line by eye:\n\n"
        + "".join(f"- **{name}:** {line(*each, x, y)}\n" for name, each in lines.items())
        + "\n**Which is better by the standard of least squares, and what is its SSE?** "
        'Give the letter in quotes and then the number, in the form `"letter", 123.4`.',
        data=sample.data,
        decision=f"line {better}",
        worked=f"""
        residuals_a = data["{y.column}"] - {predictions["A"]}
        residuals_b = data["{y.column}"] - {predictions["B"]}
        print((residuals_a**2).sum(), (residuals_b**2).sum())
        answer = "{better}", (residuals_{better.lower()}**2).sum()
        """,
        why="The SSE is the sum of squared residuals, and lower is better. One of these lines "
        "has residuals that add up to nearly zero, but that total cannot tell you which is better.",
        hints=[
            "For each line, work out every prediction, and then every residual.",
            "Square the residuals before you add them up.",
        ],
        choices={
            worse: "That line has the higher SSE. Square each residual, then add: a plain sum "
            "lets the residuals above the line cancel those below it."
        },
        mistakes=[
            Mistake(
                "absolute loss",
                f"residuals_{better.lower()}.abs().sum()",
                "You added the sizes of the residuals. Least squares adds their squares.",
            ),
            Mistake(
                "mean for sum",
                f"(residuals_{better.lower()}**2).mean()",
                "That is the mean of the squares. It ranks lines alike, but the SSE is their sum.",
            ),
            Mistake(
                "the fitted line's SSE",
                f'smf.ols("{y.column} ~ {x.column}", data).fit().ssr',
                "That is the SSE of the least-squares line. Score the line that you were given.",
            ),
        ],
        also=[lambda data: min(_scored(data, lines), key=lambda pair: pair[1])],
        truth=sample.truth,
        picture=picture,
        alt=f"{sample.alt} Line {better} keeps closer to the points than line {worse}.",
    )


def _scored(data: pd.DataFrame, lines: dict[str, tuple[float, float]]) -> list[tuple[str, float]]:
    xs, ys = data.to_numpy().T
    return [(n, np.linalg.norm(ys - np.polyval(b[::-1], xs)) ** 2) for n, b in lines.items()]


# A target that is hard to measure, then three easy measures; each with its mean and SD.
_CANDIDATES = (
    (
        "sheep",
        (Measure("mass_kg", "body mass", "kg", 1), 62, 8),
        (Measure("chest_cm", "chest girth", "cm", 0), 94, 6),
        (Measure("shoulder_m", "shoulder height", "metres", 2), 0.7, 0.05),
        (Measure("leg_mm", "foreleg length", "mm", 0), 310, 22),
    ),
    (
        "apple trees",
        (Measure("crop_kg", "crop", "kg", 1), 48, 10),
        (Measure("trunk_cm", "trunk girth", "cm", 0), 52, 9),
        (Measure("height_m", "height", "metres", 1), 4.2, 0.6),
        (Measure("blossoms", "blossom count on one branch", "flowers", 0), 180, 35),
    ),
)


@problems.kind("Choose the feature that predicts best")
def best_measure(rng: np.random.Generator) -> Problem | None:
    cases, (y, y_mean, y_spread), *candidates = pick(rng, _CANDIDATES)
    n, best = int(rng.integers(50, 90)), int(rng.integers(3))
    size, strengths = rng.normal(size=n), np.roll([0.85, 0.65, 0.55], best)
    data = pd.DataFrame({y.column: (y_mean + y_spread * size).round(y.decimals)})
    for (measure, mean, spread), r in zip(candidates, strengths, strict=True):
        score = r * size + np.sqrt(1 - r**2) * rng.normal(size=n)
        data[measure.column] = (mean + spread * score).round(measure.decimals)
    unexplained = 1 - np.corrcoef(data.to_numpy().T)[0, 1:] ** 2
    if np.delete(unexplained, best).min() < 1.3 * unexplained[best]:
        return None
    x, names = candidates[best][0], [measure.column for measure, *_ in candidates]

    def picture(ax: Any) -> None:
        total = ((data[y.column] - data[y.column].mean()) ** 2).sum()
        bars = ["guess the mean", *names], total * np.append(1, unexplained)
        ax.barh(*bars, color=[FIT.color if name == x.column else "C0" for name in bars[0]])
        ax.set(xlabel=f"SSE ({y.unit}²)", title="The shortest bar is the best predictor")

    return Problem(
        prompt=f"For each of {n} {cases}, a farm has recorded the {y} and three easier measures: "
        f"the {candidates[0][0]}, the {candidates[1][0]} and the {candidates[2][0]}.\n\nNext year "
        f"it will take only one of them, and predict the {y.words} with a line. **Which should it "
        "take, and what is the slope of that line?** Give the column's name in quotes and then "
        'the slope, in the form `"column", 1.23`.',
        data=data,
        decision=f"measure {best + 1}",
        worked=f"""
        for name in {names}:
            print(name, smf.ols(f"{y.column} ~ {{name}}", data=data).fit().ssr)
        model = smf.ols("{y.column} ~ {x.column}", data=data).fit()
        answer = "{x.column}", model.params["{x.column}"]
        """,
        why="The three lines share a target, so their SSEs can be compared. Their slopes cannot, "
        "because each is in different units.",
        hints=[
            "Fit three lines. What number says how well a line predicts?",
            "A fitted model's `.resid` holds its residuals. Compare the sums of their squares.",
        ],
        choices={
            name: f"Another line has a lower SSE than the one for `{name}`. A slope is no "
            "guide: change the feature's units and the slope changes, but the predictions do not."
            for name in names
            if name != x.column
        },
        mistakes=[
            Mistake(
                "SSE for slope", "model.ssr", "That is its SSE. The question asks for the slope."
            ),
            Mistake(
                "target and feature swapped",
                f"np.polyfit(data.{y.column}, data.{x.column}, 1)[0]",
                f"Your line predicts `{x.column}`. The target goes on the left of the `~`.",
            ),
        ],
        also=[_most_correlated],
        truth="Each measure was drawn with a set correlation with the target: "
        + ", ".join(f"{r} for `{name}`" for name, r in zip(names, strengths, strict=True))
        + ". The stronger the correlation, the lower the SSE.",
        picture=picture,
        alt=f"The SSE of each line and of guessing the mean. That of {x.column} is lowest.",
    )


def _most_correlated(data: pd.DataFrame) -> tuple[str, float]:
    name = data.corr().iloc[0, 1:].abs().idxmax()
    return name, data.cov().iloc[0][name] / data[name].var()
