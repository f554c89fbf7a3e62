"""Practice: choosing what to adjust for, from how the data came about."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import DATA, FIT, TRUTH

from ..shared.settings import Measure, legend, pick, scatter

problems = Problems(__file__)


class Third(NamedTuple):
    """A third variable, with its mean and standard deviation, and what the student is told."""

    column: str
    mean: float
    spread: float
    told: str


class Study(NamedTuple):
    """`x` is the column of a yes-or-no treatment, and `baseline` is an earlier value of `y`."""

    cases: str
    x: str
    treatment: str
    y: Measure
    centre: float
    noise: float
    confounder: Third
    mediator: Third
    collider: Third
    baseline: str


STUDIES = (
    Study(
        "apple orchards",
        "hives",
        "the grower put beehives in the orchard in April",
        Measure("crop_t", "September crop", "tonnes per hectare", 1),
        32,
        3,
        Third("soil", 55, 10, "a score for the soil, which growers knew when they decided"),
        Third("fruit_set", 30, 5, "the percentage of blossoms that had become fruit by June"),
        Third("rating", 60, 10, "a buyer's rating in December, for large crops and care of bees"),
        "crop in the year before",
    ),
    Study(
        "students",
        "workshop",
        "the student took a writing workshop in October",
        Measure("essay", "mark for an essay in January", "marks", 0),
        60,
        5,
        Third("entry", 65, 9, "the entrance mark, which tutors used when advising on workshops"),
        Third("drafting", 14, 3, "the hours spent redrafting that essay in December"),
        Third("reference", 70, 8, "a tutor's rating in June, for marks and for workshops taken"),
        "mark for an essay in September",
    ),
    Study(
        "patients with a new knee",
        "physio",
        "the patient had extra physiotherapy in the first month",
        Measure("walk_m", "distance walked in six minutes, after half a year", "metres", 0),
        400,
        35,
        Third("fitness", 50, 10, "fitness before the operation, which surgeons used in referring"),
        Third("strength", 90, 15, "the strength of the leg after three months"),
        Third("praise", 65, 10, "a rating of the hospital after a year, for attention and results"),
        "distance walked before the operation",
    ),
)


def _slope(data: pd.DataFrame, target: str, *features: str) -> float:
    design = np.column_stack([data[list(features)], np.ones(len(data))])
    return float(np.linalg.lstsq(design, data[target])[0][0])


def _observe(
    rng: np.random.Generator, study: Study, roles: list[str], confounded: bool
) -> tuple[pd.DataFrame, float, float]:
    """A table with third variables in these roles, and the total and direct effects."""
    n = int(rng.integers(300, 500))
    before = rng.normal(size=n)
    x = (confounded * before + rng.normal(size=n) > 0).astype(int)
    between = 1.2 * x + rng.normal(size=n)
    direct = round(rng.uniform(0.5, 0.9), 1)
    y = direct * x + 0.8 * before + 0.6 * between + rng.normal(size=n)
    scores = {
        "confounder": before,
        "mediator": (between - 0.6) / 1.2,
        "collider": (1.5 * x + y + rng.normal(size=n) - 1.5) / 2.4,
    }
    data = pd.DataFrame({study.x: x})
    for third, role in sorted((getattr(study, role), role) for role in roles):
        data[third.column] = (third.mean + third.spread * scores[role]).round(1)
    data[study.y.column] = (study.centre + study.noise * y).round(study.y.decimals)
    return data, study.noise * (direct + 1.2 * 0.6), study.noise * direct


def _story(study: Study, data: pd.DataFrame, roles: list[str]) -> str:
    thirds = sorted(getattr(study, role) for role in roles)
    return (
        f"You have records of {len(data)} {study.cases}, with the {study.y}.\n\n"
        f"- `{study.x}` is 1 if {study.treatment}.\n"
        + "".join(f"- `{third.column}` is {third.told}.\n" for third in thirds)
    )


def _formula(study: Study, *roles: str) -> str:
    columns = [study.x, *(getattr(study, role).column for role in roles)]
    return f"{study.y.column} ~ {' + '.join(columns)}"


def _fit(formula: str, x: str) -> str:
    return f'smf.ols("{formula}", data=data).fit().params["{x}"]'


def _problem(
    study: Study,
    data: pd.DataFrame,
    right: list[str],
    wrong: Mapping[str, tuple[list[str], str]],
    effect: float,
    **details: Any,
) -> Problem | None:
    """`right` and each of `wrong` list the roles adjusted for."""

    def estimate(roles: list[str]) -> float:
        return _slope(data, study.y.column, study.x, *(getattr(study, r).column for r in roles))

    estimates = {_formula(study, *r): estimate(r) for r in [right, *(r for r, _ in wrong.values())]}
    best, *others = estimates.values()
    if min(abs(other - effect) for other in others) < 1.5 * abs(best - effect):
        return None

    def picture(ax: Any) -> None:
        names = [formula.partition("~ ")[2] for formula in estimates]
        ax.plot(others, names[1:], "o", color=DATA.color, markersize=9)
        ax.plot(best, names[0], "s", color=FIT.color, markersize=10, label="the right model")
        ax.axvline(effect, color=TRUTH.color, linestyle=TRUTH.linestyle, label="the truth")
        ax.set(xlabel=f"Coefficient of {study.x} ({study.y.unit})", ymargin=0.3)
        legend(ax)

    return Problem(
        data=data,
        worked=f"""
        model = smf.ols("{_formula(study, *right)}", data=data).fit()
        answer = model.params["{study.x}"]
        """,
        mistakes=[
            Mistake(name, _fit(_formula(study, *roles), study.x), message)
            for name, (roles, message) in wrong.items()
        ],
        also=[lambda: best],
        truth=f"In the recipe for these data, that effect is {effect:.3g} {study.y.unit}.",
        picture=picture,
        alt="Each model's estimate beside the true effect. The right model's is the nearest.",
        **details,
    )


def _why_not(study: Study, role: str) -> str:
    column = getattr(study, role).column
    return {
        "confounder": f"`{column}` came first, and affects both `{study.x}` and the target. "
        "A comparison that ignores it is confounded.",
        "mediator": f"`{column}` lies between `{study.x}` and the target. Holding it equal "
        "removes a part of the effect.",
        "collider": f"`{column}` is a result of both `{study.x}` and the target. Holding it equal "
        "creates a false link between them.",
    }[role]


_ASK = "Give the coefficient from a suitable linear model."
_HINTS = [
    "Put the columns in order of time, and draw the arrows between them.",
    "Adjust for a cause of both the feature and the target. Do not adjust for what the feature "
    "could have changed, unless the question asks you to hold it equal.",
]


@problems.kind("Decide whether to adjust for a third variable")
def third_variable(rng: np.random.Generator) -> Problem | None:
    study, role = pick(rng, STUDIES), pick(rng, ["confounder"] * 2 + ["mediator", "collider"])
    is_confounder = role == "confounder"
    data, total, _ = _observe(rng, study, [role], confounded=is_confounder)
    name = "confounder left out" if is_confounder else f"adjusted for a {role}"
    problem = _problem(
        study,
        data,
        [role] * is_confounder,
        {name: ([role] * (not is_confounder), _why_not(study, role))},
        total,
        prompt=f"{_story(study, data, [role])}\nAssume that nothing outside the table affects both "
        f"`{study.x}` and the target. **What is the total effect of `{study.x}`?** {_ASK}",
        decision=role,
        why=f"Here `{getattr(study, role).column}` is a {role}. Only the story could tell you so.",
        hints=_HINTS,
    )
    if problem:
        wrong_row = Mistake("intercept read", 'model.params["Intercept"]', "That is the intercept.")
        problem.mistakes = [*problem.mistakes, wrong_row]
    return problem


@problems.kind("Match the model to the causal question")
def which_effect(rng: np.random.Generator) -> Problem | None:
    study, wants_total = pick(rng, STUDIES), pick(rng, [True, False])
    roles = ["confounder", "mediator", "collider"]
    data, total, direct = _observe(rng, study, roles, confounded=True)
    right, between = roles[: 2 - wants_total], study.mediator.column
    other = (
        ("adjusted for a mediator", _why_not(study, "mediator"))
        if wants_total
        else (
            "total for direct",
            f"That is the total effect, with what passes through `{between}`.",
        )
    )
    question = (
        f"**By how much does `{study.x}` change the target, all routes together?**"
        if wants_total
        else f"**By how much does `{study.x}` change the target, apart from its effect by way of "
        f"`{between}`?**"
    )
    return _problem(
        study,
        data,
        right,
        {
            other[0]: (roles[: 1 + wants_total], other[1]),
            "confounder left out": (right[1:], _why_not(study, "confounder")),
            "adjusted for everything": (roles, _why_not(study, "collider")),
        },
        total if wants_total else direct,
        prompt=f"{_story(study, data, roles)}\nAssume that nothing outside the table affects two "
        f"of these columns. {question} {_ASK}",
        decision="total" if wants_total else "direct",
        why="The confounder is always adjusted for and the collider never. Whether to adjust for "
        "the mediator depends on the question: no for the total effect, yes for the direct one.",
        hints=_HINTS,
    )


@problems.kind("Analyse a randomised trial")
def trial_with_baseline(rng: np.random.Generator) -> Problem | None:
    study, n = pick(rng, STUDIES), 2 * int(rng.integers(30, 60))
    usual, x, y = rng.normal(size=n), np.arange(n) % 2, study.y
    effect = float(f"{study.noise * rng.uniform(0.6, 1.1):.2g}")
    between = 1.2 * x + rng.normal(size=n)
    scores = usual + 0.7 * rng.normal(size=n), usual + 0.4 * (between - 1.2 * x)
    later = study.noise * (scores[1] + 0.6 * rng.normal(size=n)) + effect * x
    data = pd.DataFrame(
        {
            study.x: x,
            "earlier": (study.centre + study.noise * scores[0]).round(y.decimals),
            study.mediator.column: (study.mediator.mean + study.mediator.spread * between).round(1),
            y.column: (study.centre + later).round(y.decimals),
        }
    )
    gaps = data.groupby(study.x).mean().diff().iloc[1]
    if abs(gaps["earlier"]) < 0.15 * study.noise:
        return None

    def picture(ax: Any) -> None:
        for value, role in enumerate((DATA, FIT)):
            group = data[x == value]
            look = {"color": role.color, "marker": "o^"[value], "label": f"{study.x} = {value}"}
            ax.scatter(group["earlier"], group[y.column], **look)
        ax.set(xlabel=f"Earlier ({y.unit})", ylabel=f"Later ({y.unit})")
        legend(ax)

    both = f"{y.column} ~ {study.x} + earlier"
    return Problem(
        prompt=f"In an experiment on {n} {study.cases}, a random draw decided whether "
        f"{study.treatment} (`{study.x}`). You have the {y}. `earlier` is the {study.baseline}, "
        f"and `{study.mediator.column}` is {study.mediator.told}.\n\n**Estimate the total effect "
        f"of `{study.x}`, as precisely as you can without bias.** {_ASK}",
        data=data,
        worked=f"""
        model = smf.ols("{both}", data=data).fit()
        answer = model.params["{study.x}"]
        """,
        why="The baseline explains some of the scatter, and the treatment cannot have changed it. "
        "So adjusting for it adds precision and no bias.",
        hints=[
            "Which columns were settled before the random draw?",
            "Make the baseline a feature.",
        ],
        mistakes=[
            Mistake(
                "baseline ignored",
                f"np.polyfit(data.{study.x}, data.{y.column}, 1)[0]",
                "That is unbiased, but a model that uses the earlier measurement is more precise.",
            ),
            Mistake(
                "change score",
                f"np.polyfit(data.{study.x}, data.{y.column} - data.earlier, 1)[0]",
                "Comparing changes assumes that the baseline's slope is 1. Because of regression "
                "to the mean it is less, so let the model estimate it.",
            ),
            Mistake(
                "adjusted for a mediator",
                _fit(f"{both} + {study.mediator.column}", study.x),
                _why_not(study, "mediator"),
            ),
        ],
        also=[lambda data: _slope(data, y.column, study.x, "earlier")],
        truth=f"In the recipe for these data, the total effect is {effect:g} {y.unit}.",
        picture=picture,
        alt="The later against the earlier measurement. The treated cases lie mostly higher.",
    )


# What is measured twice, its mean and spread, and whether the high or the low cases are picked.
_TWICE = (
    (
        "road junctions",
        "a speed camera",
        Measure("", "number of accidents", "accidents", 0),
        30,
        6,
        1,
    ),
    ("patients", "a new diet", Measure("", "cholesterol", "mg/dL", 0), 210, 28, 1),
    ("schools", "a new timetable", Measure("", "mean reading score", "points", 1), 100, 6, -1),
)


@problems.kind("Say what would have happened with no treatment")
def without_treatment(rng: np.random.Generator) -> Problem:
    cases, treatment, measure, mean, spread, side = pick(rng, _TWICE)
    n, r = int(rng.integers(150, 300)), round(rng.uniform(0.45, 0.7), 2)
    usual = np.sqrt(r) * rng.normal(size=n)
    readings = mean + spread * (usual + np.sqrt(1 - r) * rng.normal(size=(2, n)))
    data = pd.DataFrame(readings.T.round(measure.decimals), columns=["year_1", "year_2"])
    start = round(mean + side * spread * rng.uniform(1.5, 2))

    def picture(ax: Any) -> None:
        years = (measure._replace(column=f"year_{k}", words=f"year {k}") for k in (1, 2))
        xs, _ = scatter(ax, data, *years)
        ends = np.array([xs.min(), xs.max()])
        ax.plot(ends, ends, ":", color=DATA.color, label="no change")
        ax.plot(ends, mean + r * (ends - mean), "--", color=TRUTH.color, label="true line")
        legend(ax)

    return Problem(
        prompt=f"You have the {measure.words} for {n} {cases} in two years in a row (`year_1` and "
        f"`year_2`). None was treated.\n\nSome other {cases} of the same kind were given "
        f"{treatment} because their first year was so bad: they averaged {start}. **By how much "
        "would you expect their average to change in the second year, if the treatment does "
        "nothing?** Use a straight line, and give the change with its sign.",
        data=data,
        worked=f"""
        model = smf.ols("year_2 ~ year_1", data=data).fit()
        expected = model.params["Intercept"] + model.params["year_1"] * {start}
        answer = expected - {start}
        """,
        why="This is regression to the mean. Only an improvement beyond it is evidence for the "
        "treatment.",
        hints=[
            "The untreated cases show what follows a first year of any size.",
            f"Predict `year_2` for a `year_1` of {start}, and subtract {start}.",
        ],
        mistakes=[
            Mistake(
                "level for change", "expected", "That is their expected level. What is the change?"
            ),
            Mistake(
                "the change of all cases",
                "(data.year_2 - data.year_1).mean()",
                "That is the change among all cases. These were chosen for an extreme first year.",
            ),
            Mistake(
                "all the way to the mean",
                f"data.year_2.mean() - {start}",
                "That takes them all the way back to the mean. But a part of a bad year lasts.",
            ),
        ],
        also=[f"np.polyval(np.polyfit(data.year_1, data.year_2 - data.year_1, 1), {start})"],
        truth=f"The two years were drawn with a mean of {mean} and a correlation of {r}, so the "
        f"true expected change is {(r - 1) * (start - mean):+.1f} {measure.unit}.",
        picture=picture,
        alt="Year 2 against year 1. The true line is flatter than the line of no change.",
    )
