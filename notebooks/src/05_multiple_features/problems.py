"""Practice: which features belong in a model, and how to read and use its coefficients."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems

from ..shared.settings import Measure, pick, scatter
from ..shared.studies import STUDIES, Column, coefficients, compare_estimates

problems = Problems(__file__)


def _slope(target: str, feature: str, *others: str) -> str:
    terms = " + ".join([feature, *others])
    return f'smf.ols("{target} ~ {terms}", data=data).fit().params["{feature}"]'


@problems.kind("Match a slope to the comparison that is asked for")
def which_comparison(rng: np.random.Generator) -> Problem | None:
    study, n = pick(rng, STUDIES), int(rng.integers(90, 160))
    z, x, y = study.before, study.x, study.y
    link, first = pick(rng, [-0.6, 0.6]), rng.normal(size=n)
    second = link * first + 0.8 * rng.normal(size=n)
    third = 0.5 * second + 0.45 * first + 0.45 * rng.normal(size=n)
    data = pd.DataFrame({z.name: z.of(first), x.name: x.of(second), y.name: y.of(third)})
    is_adjusted, gap = bool(rng.integers(2)), int(pick(rng, [0.7, 1, 1.5]) * x.spread)
    held, unwanted = ([z.name], []) if is_adjusted else ([], [z.name])
    slopes = {
        "unadjusted": coefficients(data, y.name, x.name)[1],
        "adjusted": coefficients(data, y.name, x.name, z.name)[1],
    }
    if slopes["unadjusted"] < 0.1 * y.spread / x.spread:
        return None
    decision = "adjusted" if is_adjusted else "unadjusted"
    truth = (0.5 + (0 if is_adjusted else 0.45 * link)) * y.spread / x.spread
    known = "They match on" if is_adjusted else "You are told nothing about their"
    return Problem(
        prompt=f"For each of {n} {study.cases} you have the {z.measure}, the {x.measure} and the "
        f"{y.measure}.\n\nThink of two new cases. The first has a value of `{x.name}` that "
        f"is {gap} higher than the second's. {known} `{z.name}`. **What do you predict for the "
        f"first one's `{y.name}` minus the second's?** Use least squares, with no curves or "
        "products, and give one number.",
        data=data,
        decision=decision,
        worked=f"""
        model = smf.ols("{y.name} ~ {" + ".join([x.name, *held])}", data=data).fit()
        answer = {gap} * model.params["{x.name}"]
        """,
        why="An adjusted slope compares cases that match on the other feature. An unadjusted slope "
        "lets that feature differ as it usually does. Each is right for its own question.",
        hints=[
            f"Do you know that the two have the same `{z.name}`?",
            "A feature in the formula is held fixed. A feature that is left out is free to differ.",
        ],
        mistakes=[
            Mistake(
                "unadjusted for adjusted" if is_adjusted else "adjusted for unadjusted",
                f"{gap} * {_slope(y.name, x.name, *unwanted)}",
                f"That lets `{z.name}` differ, but you know that these two match on it."
                if is_adjusted
                else f"That assumes that the two have the same `{z.name}`. You were not told so, "
                f"and in these data it tends to change with `{x.name}`.",
            ),
            Mistake(
                "slope for one unit",
                f"answer / {gap}",
                f"That is the right slope, for a difference of 1. These two differ by {gap}.",
            ),
        ],
        also=[lambda data: gap * coefficients(data, y.name, x.name, *held)[1]],
        truth=f"`{z.name}` raises `{y.name}`, and has a correlation of {link} with `{x.name}`. "
        f"In the population, the {decision} difference is {gap * truth:.3g} {y.measure.unit}.",
        picture=lambda ax: compare_estimates(ax, slopes, decision, f"Slope for {x.name}", truth),
        alt=f"The unadjusted and adjusted slopes. The {decision} one is near the truth.",
    )


@problems.kind("Decide what to adjust for")
def what_to_adjust(rng: np.random.Generator) -> Problem | None:
    study, n = pick(rng, STUDIES), int(rng.integers(200, 300))
    z, x, m, y = study.before, study.x, study.after, study.y
    extras = pick(rng, [[z], [m], [m], [m], [z, m], [m, z]])
    held = [z.name] if z in extras else []
    link = pick(rng, [-0.6, 0.6]) if held else 0
    first = rng.normal(size=n) * bool(held)
    second = link * first + np.sqrt(1 - link**2) * rng.normal(size=n)
    third = 0.7 * second + 0.7 * rng.normal(size=n)
    last = 0.15 * second + 0.5 * third + 0.45 * first + 0.35 * rng.normal(size=n)
    scores = {z: first, x: second, m: third, y: last}
    data = pd.DataFrame({column.name: column.of(scores[column]) for column in (x, *extras, y)})
    models = {"no adjustment": [], **{f"with {each.name}": [each.name] for each in extras}}
    if len(extras) == 2:
        models["with both"] = [z.name, m.name]
    slopes = {name: coefficients(data, y.name, x.name, *more)[1] for name, more in models.items()}
    right = next(name for name, more in models.items() if more == held)
    truth = 0.5 * y.spread / x.spread
    if min(slopes, key=lambda name: abs(slopes[name] - truth)) != right:
        return None
    before = f"`{z.name}` came first, and may influence both `{x.name}` and `{y.name}`. "
    after = f"`{m.name}` came later, so holding it fixed hides the effect that passes through it. "

    def wrong_model(more: list[str]) -> Mistake:
        faults = {}
        if held and z.name not in more:
            faults["confounder left out"] = f"You left out a column. {before}"
        if m.name in more:
            faults["mediator held fixed"] = f"You adjusted for too much. {after}"
        return Mistake(
            " and ".join(faults), _slope(y.name, x.name, *more), "".join(faults.values())
        )

    return Problem(
        prompt=f"For each of {n} {study.cases} you have the {x.measure}, the "
        f"{', the '.join(str(each.measure) for each in extras)} and the {y.measure}. Assume that "
        f"all the patterns are straight, and that nothing outside this table influences both "
        f"`{x.name}` and `{y.name}`.\n\n**If a {study.case}'s `{x.name}` were raised by 1, by how "
        f"much would `{y.name}` change, in all?** Give your best estimate, as one number.",
        data=data,
        decision="adjust for the confounder" if held else "do not adjust",
        worked=f"answer = {_slope(y.name, x.name, *held)}",
        why="Adjust for a confounder, which comes before the feature. Do not adjust for a "
        "mediator, which the feature itself changes. R² and p-values cannot tell you which is "
        "which.",
        hints=[
            "Put the columns in order of time.",
            f"If `{x.name}` were raised, which other columns would stay as they were?",
        ],
        mistakes=[
            *(wrong_model(more) for more in models.values() if more != held),
            Mistake(
                "target and feature swapped",
                _slope(x.name, y.name, *held),
                f"Your model predicts `{x.name}`. The target goes on the left of the `~`.",
            ),
        ],
        also=[lambda data: coefficients(data, y.name, x.name, *held)[1]],
        truth=f"The true effect is {truth:.3g} {y.measure.unit}. "
        f"{before if held else ''}{after if m in extras else ''}",
        picture=lambda ax: compare_estimates(ax, slopes, right, f"Slope for {x.name}", truth),
        alt=f"The slope in each model. The one marked '{right}' is nearest to the truth.",
    )


# A target, and three features in very different units, each with the sign of its slope.
_MARKETS = (
    (
        "flats",
        Column(Measure("rent_eur", "monthly rent", "euros", 0), 950, 170),
        (Column(Measure("area_m2", "floor area", "square metres", 0), 68, 14), 1),
        (Column(Measure("centre_km", "distance from the centre", "km", 1), 5.5, 1.4), -1),
        (Column(Measure("station_m", "distance from a station", "metres", -1), 900, 230), -1),
    ),
    (
        "used cars",
        Column(Measure("price_eur", "price", "euros", -1), 15000, 2800),
        (Column(Measure("age_years", "age", "years", 1), 6.5, 1.6), -1),
        (Column(Measure("driven_km", "distance driven", "km", -2), 85000, 21000), -1),
        (Column(Measure("power_kw", "engine power", "kW", 0), 95, 17), 1),
    ),
)


def _market(rng: np.random.Generator) -> tuple[str, pd.DataFrame, Column, list[Column], np.ndarray]:
    """The story, the data, the target, the features, and the true change in the target per SD."""
    cases, y, *signed = pick(rng, _MARKETS)
    features, n = [column for column, _ in signed], int(rng.integers(80, 140))
    steps = rng.permutation([0.65, 0.4, 0.3]) * [sign for _, sign in signed]
    scores = 0.5 * rng.normal(size=(n, 1)) + 0.87 * rng.normal(size=(n, 3))
    data = pd.DataFrame({x.name: x.of(score) for x, score in zip(features, scores.T, strict=True)})
    data[y.name] = y.of(scores @ steps + 0.4 * rng.normal(size=n))
    story = (
        f"For each of {n} {cases} you have the {y.measure}, the {features[0].measure}, the "
        f"{features[1].measure} and the {features[2].measure}. Fit one model that predicts "
        f"`{y.name}` from the other three."
    )
    return story, data, y, features, steps * y.spread


@problems.kind("Compare features that have different units")
def largest_step(rng: np.random.Generator) -> Problem | None:
    story, data, y, features, truths = _market(rng)
    names = [x.name for x in features]
    steps = coefficients(data, y.name, *names)[1:] * data[names].std()
    best = names[np.abs(truths).argmax()]
    alone = data[best].std() * coefficients(data, y.name, best)[1]
    if steps.drop(best).abs().max() > 0.85 * abs(steps[best]):
        return None
    if abs(alone / steps[best] - 1) < 0.03:
        return None

    def by_standardising(data: pd.DataFrame) -> tuple[str, float]:
        slopes = coefficients(data / data.std(), y.name, *names)[1:] * data[y.name].std()
        return names[np.abs(slopes).argmax()], max(slopes, key=abs)

    return Problem(
        prompt=f"{story}\n\nRaise one feature by one standard deviation, with the others fixed. "
        f"**For which feature does the prediction move most, and by how many {y.measure.unit}?** "
        f'Give the name and the change, with its sign, as in `"{names[0]}", -12.3`.',
        data=data,
        decision=f"feature {names.index(best) + 1}",
        worked=f"""
        features = {names}
        model = smf.ols("{y.name} ~ " + " + ".join(features), data=data).fit()
        steps = model.params[features] * data[features].std()
        answer = steps.abs().idxmax(), steps[steps.abs().idxmax()]
        """,
        why="A raw coefficient is the change for one unit, so its size depends on the unit. One "
        "standard deviation is a step that can be compared, though it is not 'importance'.",
        hints=[
            "A coefficient is the change for one unit. How many units is one standard deviation?",
            "Multiply each coefficient by its column's `.std()`, and compare the sizes.",
        ],
        choices={
            name: f"Another feature moves the prediction more than `{name}` does. Multiply each "
            "coefficient by its feature's standard deviation, and ignore the signs to compare."
            for name in names
            if name != best
        },
        mistakes=[
            Mistake(
                "raw coefficient",
                f'model.params["{best}"]',
                "That is the change for one unit, not for one standard deviation.",
            ),
            Mistake(
                "target standardised too",
                f'steps["{best}"] / data["{y.name}"].std()',
                f"That is in standard deviations of the target. Give it in {y.measure.unit}.",
            ),
            Mistake(
                "unadjusted for adjusted",
                f'{_slope(y.name, best)} * data["{best}"].std()',
                "That comes from a model with this feature alone. Hold the other two fixed.",
            ),
        ],
        variants=[f'model.params["{best}"] * data["{best}"].std(ddof=0)'],
        also=[by_standardising],
        truth="In the population, one standard deviation changes the mean by "
        + ", ".join(f"{t:+,.0f} for `{name}`" for name, t in zip(names, truths, strict=True))
        + ".",
        picture=lambda ax: compare_estimates(
            ax, dict(steps), best, f"Change per standard deviation ({y.measure.unit})"
        ),
        alt=f"The change for one standard deviation of each feature. It is largest for {best}.",
    )


@problems.kind("Predict from several features, with a range")
def forecast(rng: np.random.Generator) -> Problem:
    story, data, y, features, truths = _market(rng)
    scores, is_one = rng.uniform(-1, 1, 3), bool(rng.integers(2))
    case = {x.name: x.of(score).item() for x, score in zip(features, scores, strict=True)}
    mean = y.mean + sum(
        step * (case[x.name] - x.mean) / x.spread for x, step in zip(features, truths, strict=True)
    )
    wanted, other = ("obs", "mean") if is_one else ("mean", "obs")
    given = ", ".join(f"`{x.name}` = {case[x.name]:g}" for x in features[::-1])
    question = (
        f"An owner has one with {given}. She wants a range for its {y.measure.words}."
        if is_one
        else f"An analyst studies all those with {given}. She wants a range for their average "
        f"{y.measure.words}."
    )

    def by_matrices(data: pd.DataFrame) -> np.ndarray:
        from scipy import stats

        design, row = np.column_stack([np.ones(len(data)), data[list(case)]]), [1, *case.values()]
        weights, df = row @ np.linalg.pinv(design), len(data) - 4
        variance = np.linalg.lstsq(design, data[y.name])[1][0] / df * (is_one + weights @ weights)
        return weights @ data[y.name] + stats.t.ppf([0.025, 0.975], df) * np.sqrt(variance)

    def picture(ax: Any) -> None:
        b = coefficients(data, y.name, *case)
        fitted = data.assign(fitted=b[0] + data[list(case)] @ b[1:])
        scatter(ax, fitted, Measure("fitted", "prediction", y.measure.unit, 0), y.measure)
        ends = by_matrices(data)
        ax.plot([ends.mean()] * 2, ends, "C4_-", linewidth=3, markersize=14)
        ax.set_title("The bar is the 95% interval")

    return Problem(
        prompt=f"{story}\n\n{question} **Give the 95% interval that she needs,** as `[low, high]`.",
        data=data,
        decision="one case" if is_one else "a mean",
        worked=f"""
        model = smf.ols("{y.name} ~ {" + ".join(case)}", data=data).fit()
        case = pd.DataFrame([{case}])
        ranges = model.get_prediction(case).summary_frame().iloc[0]
        answer = [ranges["{wanted}_ci_lower"], ranges["{wanted}_ci_upper"]]
        """,
        why="More features change nothing here: a mean needs a confidence interval, and one case "
        "needs a prediction interval, which adds the case's own error.",
        hints=[
            "Make a table with one row and a column for each feature, for `.get_prediction`.",
            "Is she asking about one case, or about an average?",
        ],
        mistakes=[
            Mistake(
                "mean's interval for one case" if is_one else "one case's interval for a mean",
                f'[ranges["{other}_ci_lower"], ranges["{other}_ci_upper"]]',
                "That is the interval for the average of all such cases. One case varies more."
                if is_one
                else "That is the interval for one new case. An average is known more precisely.",
            ),
            Mistake(
                "no interval", 'ranges["mean"]', "That is the right prediction. Now give its range."
            ),
        ],
        also=[by_matrices],
        truth=f"The true mean for such cases is {mean:,.0f} {y.measure.unit}. Single cases vary "
        f"around it with a standard deviation of {0.4 * y.spread:,.0f}.",
        picture=picture,
        alt="The target against its prediction, with a bar for the interval.",
    )
