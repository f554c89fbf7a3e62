"""Practice: sample sizes, many outcomes, blanks, and pooling imputations."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import DATA, FIT, TRUTH

from ..shared.settings import Measure, legend, pick, scatter

problems = Problems(__file__)


class Trial(NamedTuple):
    """`y` has this mean and noise. `outcomes` are other things that the trial could score."""

    cases: str
    treatment: str
    y: Measure
    mean: float
    noise: float
    outcomes: str


TRIALS = (
    Trial(
        "adults who sleep badly",
        "an evening routine",
        Measure("sleep_min", "nightly sleep", "minutes", 0),
        370,
        40,
        "mood energy focus memory calm appetite alertness",
    ),
    Trial(
        "patients with a new hip",
        "exercises in water",
        Measure("walk_m", "distance walked in six minutes", "metres", 0),
        380,
        60,
        "balance strength comfort mobility mood sleep stamina",
    ),
    Trial(
        "pupils",
        "reading in pairs",
        Measure("speed_wpm", "reading speed", "words a minute", 0),
        120,
        25,
        "spelling vocabulary fluency grammar writing listening enjoyment",
    ),
)


def _story(trial: Trial) -> str:
    return f"{trial.cases} were randomised to {trial.treatment} (`treated` is 1) or to a control."


def _estimates_picture(estimates: Any, errors: Any, truth: Any, labels: Any, name: str) -> Any:
    def picture(ax: Any) -> None:
        places = np.arange(len(labels))
        ax.errorbar(estimates, places, xerr=2 * errors, fmt="o", color=FIT.color, label="estimate")
        ax.plot(truth + 0 * places, places, TRUTH.marker, color=TRUTH.color, label="truth")
        ax.axvline(0, color=DATA.color, linewidth=1)
        ax.set(yticks=places, yticklabels=labels, xlabel=name)
        legend(ax)

    return picture


@problems.kind("Choose a sample size")
def sample_size(rng: np.random.Generator) -> Problem | None:
    trial, per_group = pick(rng, TRIALS), int(rng.integers(12, 18))
    y, smallest = trial.y, round(trial.noise * rng.uniform(0.2, 0.4))
    truth = round(0.5 * trial.noise)
    values = rng.normal([[trial.mean], [trial.mean + truth]], trial.noise, (2, per_group)).round()
    gap, noise = np.diff(values.mean(axis=1))[0], np.sqrt(values.var(axis=1, ddof=1).mean())
    if not max(0.85 * noise, 2.4 * smallest) <= gap < 1.5 * noise:
        return None
    decision = pick(rng, ["power", "precision"])
    aim, ratio = {
        "power": (f"an 80% chance of p < 0.05 if the gain is {smallest} {y.unit}", 2.8),
        "precision": (f"a 95% interval that reaches {smallest} {y.unit} to each side", 2),
    }[decision]
    needed = (2 * noise * ratio / smallest) ** 2

    def near(size: float) -> Any:
        """A sample size is rounded up, often to an even number, so a slip covers a range."""
        return lambda answer: 0.96 * size <= answer <= 1.03 * size + 3

    return Problem(
        prompt=f"In a pilot, {2 * per_group} {_story(trial)} `{y.column}` is the {y.words}. The "
        f"main study will have two equal groups, and should have {aim}. Take the noise from the "
        "pilot: the standard deviation within groups.\n\n**How many people does it need in all?** "
        "Give one number. Assume that nobody leaves.",
        data=pd.DataFrame({"treated": np.repeat([0, 1], per_group), y.column: values.ravel()}),
        worked=f"""
        pilot = smf.ols("{y.column} ~ treated", data=data).fit()
        noise = np.sqrt(pilot.scale)
        standard_error = {smallest} / {ratio}
        answer = (2 * noise / standard_error) ** 2
        """,
        why="The aim sets the standard error, and the standard error sets N. The pilot supplies "
        "only the noise, and even that is rough.",
        hints=[
            "For 80% power, an effect must be 2.8 standard errors. A margin of error is 2.",
            "With N people in all, the standard error is 2 × noise / √N.",
        ],
        tolerance=0.06,
        mistakes=[
            Mistake(
                "power from the observed effect",
                '(5.6 * noise / pilot.params["treated"]) ** 2',
                "You planned with the pilot's own estimate, which is very imprecise. Use the aim.",
                when=near((5.6 * noise / gap) ** 2),
            ),
            Mistake(
                "noise of both groups together",
                f"answer * data.{y.column}.var() / noise**2",
                "The standard deviation of all the rows includes the gap between the groups. Use "
                "the one within groups.",
                when=near(needed * values.var(ddof=1) / noise**2),
            ),
            Mistake(
                "too few by half",
                "answer / 2",
                "That is about half of what is needed. Is it the number for one group? Check too "
                "how many standard errors the aim needs.",
                when=near(needed / 2),
            ),
            Mistake(
                "too many by double",
                "answer * 2",
                "That is about twice what is needed. N already counts both groups. Check too how "
                "many standard errors the aim needs.",
                when=near(needed * 2),
            ),
        ],
        also=[f'4 * data.groupby("treated").{y.column}.var().mean() * {ratio}**2 / {smallest}**2'],
        truth=f"The true gain is {truth} {y.unit}, and the true noise is {trial.noise}. This "
        f"pilot, chosen for looking promising, estimated a gain of {gap:.0f}.",
        picture=_estimates_picture(
            [gap], noise * np.sqrt(2 / per_group), truth, ["pilot"], f"Gain ({y.unit})"
        ),
        alt="The pilot's estimate, with a wide interval, lies above the true gain.",
        decision=decision,
    )


@problems.kind("Report a p-value fairly")
def many_outcomes(rng: np.random.Generator) -> Problem | None:
    trial, per_group = pick(rng, TRIALS), int(rng.integers(30, 50))
    names = trial.outcomes.split()[: int(rng.integers(5, 8))]
    effects = 4.0 * (np.arange(len(names)) == rng.integers(len(names))) * rng.integers(2)
    scores = rng.normal(50, 10, (2, per_group, len(names)))
    scores = (scores + np.array([0, 1])[:, None, None] * effects).round()
    gaps = scores[1].mean(axis=0) - scores[0].mean(axis=0)
    errors = np.sqrt(scores.var(axis=1, ddof=1).sum(axis=0) / per_group)
    p_values = 2 * special.stdtr(2 * per_group - 2, -np.abs(gaps / errors))
    if not 0.011 < p_values.min() < 0.045:
        return None
    best, planned = names[p_values.argmin()], bool(rng.integers(2))
    data = pd.DataFrame(scores.reshape(-1, len(names)), columns=names)
    data.insert(0, "treated", np.repeat([0, 1], per_group))
    when = "before the trial began" if planned else "once they had seen all the results"
    holm = "len(outcomes) * min(p_values)"  # multipletests collects garbage, which is slow
    plain = f"p_values[outcomes.index('{best}')]"
    return Problem(
        prompt=f"{2 * per_group} {_story(trial)} Each other column is an outcome, scored out of "
        f"100, and each was tested with `outcome ~ treated`. The researchers named `{best}` as "
        f"their one main outcome {when}.\n\n**On what p-value should their claim about `{best}` "
        "rest?** If it needs adjusting, use Holm's method. Give one number, to three decimals.",
        data=data,
        worked=f"""
        outcomes = {names}
        X = sm.add_constant(data["treated"])
        fits = [sm.OLS(data[name], X).fit() for name in outcomes]
        p_values = [fit.pvalues["treated"] for fit in fits]
        answer = {plain if planned else holm}
        """,
        why="An outcome that was named beforehand has only one chance of a false positive. One "
        "that was picked afterwards had as many chances as there were tests, so Holm's method "
        "multiplies the smallest p-value by that number.",
        hints=[
            "Could a different outcome have become the main finding, had the data been different?",
            "`sm.stats.multipletests(p_values, method='holm')[1]` adjusts a list of p-values.",
        ],
        mistakes=[
            Mistake(
                "primary outcome adjusted", holm, "When was this outcome chosen? It is one test."
            )
            if planned
            else Mistake("not adjusted", plain, "When was this outcome chosen, and from how many?"),
            Mistake(
                "adjusted for the other tests only",
                f"{len(names) - 1} * {plain}",
                "You multiplied by the number of *other* outcomes. Decide whether to adjust at "
                "all, and if so, count every test.",
            ),
        ],
        also=[
            f"{1 if planned else len(names)} * "
            f"stats.ttest_ind(*(group.{best} for _, group in data.groupby('treated'))).pvalue"
        ],
        truth=f"The true effect on `{best}` is {effects[p_values.argmin()]:g} points.",
        picture=_estimates_picture(gaps, errors, effects, names, "Effect (points)"),
        alt="The estimate and interval for each outcome, with its true effect.",
        decision="planned" if planned else "picked",
    )


# The cases, what is known for all, and what was asked for, each with its mean.
_SURVEYS = (
    (
        "farms",
        (Measure("area_ha", "area", "hectares", 0), 80),
        (Measure("diesel_l", "yearly use of diesel", "litres", 0), 7000),
    ),
    (
        "shops",
        (Measure("floor_m2", "floor area", "square metres", 0), 150),
        (Measure("waste_kg", "weekly waste", "kg", 0), 90),
    ),
    (
        "schools",
        (Measure("pupils", "size", "pupils", 0), 400),
        (Measure("water_m3", "yearly use of water", "cubic metres", 0), 1600),
    ),
)


@problems.kind("Estimate from a table with blanks")
def survey_with_blanks(rng: np.random.Generator) -> Problem:
    cases, (x, x_mean), (y, y_mean) = pick(rng, _SURVEYS)
    n, direction = int(rng.integers(250, 400)), pick(rng, [-1, 1])
    size = rng.gamma(10, 0.1, n)
    values = y_mean * (0.2 + 0.8 * size) * rng.normal(1, 0.1, n)
    blank = direction * (size - 1) + rng.normal(0, 0.25, n) > 0.08
    data = pd.DataFrame(
        {x.column: x_mean * size, y.column: np.where(blank, np.nan, values)}
    ).round()
    decision = pick(rng, ["mean", "slope"])
    filled = f'data.fillna({{"{y.column}": data.{y.column}.mean()}})'
    line = f"np.polyfit(data.dropna().{x.column}, data.dropna().{y.column}, 1)"
    if decision == "mean":
        question = f"What is the mean of `{y.column}` among all these {cases}?"
        answer = f'data["{y.column}"].fillna(model.predict(data)).mean()'
        also = f"np.polyval({line}, data.{x.column}.mean())"
        mistake = Mistake(
            "blanks dropped or filled with the mean",
            f"data.{y.column}.mean()",
            f"That is the mean of those that replied. Are they like the others in `{x.column}`?",
        )
    else:
        question = f"What is the slope of `{y.column}` on `{x.column}` among all these {cases}?"
        answer, also = f'model.params["{x.column}"]', f"{line}[0]"
        mistake = Mistake(
            "filled with the mean",
            f"np.polyfit(data.{x.column}, {filled}.{y.column}, 1)[0]",
            "Blanks that are filled with the mean lie on a flat line, and pull the slope down.",
        )

    def picture(ax: Any) -> None:
        scatter(ax, data.dropna(), x, y)
        ax.plot(x_mean * size[blank], values[blank], "x", color=TRUTH.color, label="no reply")
        legend(ax)

    return Problem(
        prompt=f"A survey asked {n} {cases} for their {y.words} (`{y.column}`, in {y.unit}). A "
        f"register gives each one's {x.words} (`{x.column}`). Assume that the chance of a reply "
        f"depends on nothing else, and that the relation is a straight line.\n\n**{question}** "
        "Give your best estimate, as one number.",
        data=data,
        worked=f"""
        model = smf.ols("{y.column} ~ {x.column}", data=data).fit()
        answer = {answer}
        """,
        why=f"The values are missing at random, given `{x.column}`. So the complete cases give the "
        "right line, but the wrong mean. The line's predictions repair the mean.",
        hints=[
            f"Compare `{x.column}` in the rows with and without a blank.",
            "Complete cases give the right line when the reason for the blanks is in the model.",
        ],
        tolerance=0.012 if decision == "mean" else 0.05,
        mistakes=[
            mistake,
            Mistake(
                "blanks counted as zero",
                f"data.{y.column}.fillna(0).mean()"
                if decision == "mean"
                else f"np.polyfit(data.{x.column}, data.{y.column}.fillna(0), 1)[0]",
                "That treats a blank as zero. A blank means that the value is not known.",
            ),
        ],
        also=[also],
        truth=f"In the population, the mean is {y_mean} and the slope is "
        f"{0.8 * y_mean / x_mean:.3g}.",
        picture=picture,
        alt="Those that did not reply lie mostly at one end of the same line as the others.",
        decision=decision,
    )


@problems.kind("Pool multiple imputations")
def pool_imputations(rng: np.random.Generator) -> Problem | None:
    trial, m, n = pick(rng, TRIALS), int(rng.integers(10, 21)), 20 * int(rng.integers(6, 12))
    usual, truth = 2 * trial.noise / np.sqrt(n), round(trial.noise * rng.uniform(0.2, 0.5))
    estimates = rng.normal(rng.normal(truth, 1.2 * usual), 0.7 * usual, m).round(2)
    errors = (usual * rng.normal(1, 0.03, m)).round(2)
    if estimates.std() < 0.55 * usual or estimates.mean() < usual:
        return None
    return Problem(
        prompt=f"{n} {_story(trial)} For many, the {trial.y.words} is missing. It was imputed {m} "
        f"times, and each row here is the effect ({trial.y.unit}) from one filled table.\n\n"
        "**What are the effect and its standard error?** Give the two numbers, in that order.",
        data=pd.DataFrame({"estimate": estimates, "std_error": errors}),
        worked="""
        within = (data["std_error"] ** 2).mean()
        between = data["estimate"].var(ddof=1)
        answer = data["estimate"].mean(), np.sqrt(within + (1 + 1 / len(data)) * between)
        """,
        why="Each table's standard error treats its imputed values as measured. The variation "
        "between the tables adds the uncertainty about them.",
        hints=[
            "Use Rubin's rules. The estimate is the mean of the estimates.",
            "Its variance is the mean squared standard error, plus (1 + 1/m) times the variance "
            "of the estimates.",
        ],
        mistakes=[
            Mistake(
                "within tables only",
                "answer[0], np.sqrt(within)",
                "That leaves out the variation between the tables.",
            ),
            Mistake(
                "between tables only",
                "answer[0], np.sqrt(between)",
                "That leaves out each table's own standard error.",
            ),
            Mistake("no square root", "answer[0], answer[1] ** 2", "That is the variance."),
        ],
        also=[
            f"data.estimate.sum() / {m}, "
            f"(data.std_error @ data.std_error / {m} + "
            f"np.var(data.estimate) * {m + 1} / {m - 1})**0.5"
        ],
        truth=f"The true effect is {truth} {trial.y.unit}.",
        picture=_estimates_picture(
            estimates, errors, truth, [""] * m, f"Effect in each table ({trial.y.unit})"
        ),
        alt="The estimate and interval from each filled table, with the true effect.",
    )
