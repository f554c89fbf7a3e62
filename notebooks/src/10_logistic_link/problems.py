"""Practice: odds ratios, comparing logistic models, and acting on a probability."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, logit, xlogy

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import BASELINE, DATA, GROUPS, TRUTH

from ..shared.settings import Measure, legend, pick

problems = Problems(__file__)


class Risk(NamedTuple):
    """An unwanted event, whose chance rises with `x`, and something to be done about it."""

    case: str
    cases: str
    target: str
    event: str
    x: Measure
    span: tuple[float, float]
    group: str
    levels: tuple[str, ...]
    remedy: str

    def draw(self, rng: np.random.Generator, n: int) -> tuple[np.ndarray, float, float]:
        """The feature, and the true intercept and slope."""
        low, high = self.span
        slope = float(f"{rng.uniform(3.5, 5) / (high - low):.2g}")
        intercept = round(rng.uniform(-0.5, 0.1) - slope * (low + high) / 2, 1)
        return rng.uniform(low, high, n).round(self.x.decimals), intercept, slope

    def story(self, n: int) -> str:
        return (
            f"For each of {n} {self.cases} you have the {self.x}. The column `{self.target}` is 1 "
            f"if the {self.case} {self.event}, and 0 otherwise."
        )

    def picture(self, data: pd.DataFrame, curves: dict[str, tuple[float, float]]) -> Callable:
        def draw(ax: Any) -> None:
            columns = data[[self.x.column, self.target]]
            shares = columns.groupby(pd.qcut(data[self.x.column], 8, labels=False)).mean()
            ax.scatter(*shares.to_numpy().T, color=DATA.color, label="observed shares")
            along, roles = np.linspace(*self.span), GROUPS if len(curves) > 1 else [TRUTH]
            for (name, (b0, b1)), role in zip(curves.items(), roles, strict=False):
                ax.plot(along, expit(b0 + b1 * along), role.linestyle, color=role.color, label=name)
            ax.set(xlabel=self.x.label, ylabel="Probability", ylim=(0, 1))
            legend(ax)

        return draw


_RISKS = (
    Risk(
        "patient",
        "patients",
        "missed",
        "missed the appointment",
        Measure("wait_days", "wait for an appointment", "days", 0, step=14),
        (2, 90),
        "clinic",
        ("East", "North", "South", "West"),
        "phone the patient",
    ),
    Risk(
        "pump",
        "water pumps",
        "failed",
        "failed within a year",
        Measure("age_years", "age", "years", 1, step=3),
        (1, 18),
        "maker",
        ("A", "B", "C", "D"),
        "service the pump",
    ),
    Risk(
        "crate",
        "crates of peaches",
        "spoiled",
        "arrived spoiled",
        Measure("journey_hours", "journey time", "hours", 0, step=12),
        (6, 72),
        "farm",
        ("Hill", "Lake", "River", "Wood"),
        "chill the crate",
    ),
)


def _logistic(target: Any, *features: Any) -> tuple[np.ndarray, float]:
    """Coefficients and deviance by Newton's method, so that drawing needs no statsmodels."""
    y = np.asarray(target, float)
    design = np.column_stack([np.ones(len(y)), *features]).astype(float)
    b = np.zeros(design.shape[1])
    for _ in range(10):
        p = expit(design @ b)
        b += np.linalg.solve(design.T * (p * (1 - p)) @ design, design.T @ (y - p))
    p = expit(design @ b)
    return b, -2 * (xlogy(y, p) + xlogy(1 - y, 1 - p)).sum()


# Who took part, what half of them were given, and the event as a column and as a verb.
_TRIALS = (
    ("smokers", "a nicotine patch", "stopped", "stop smoking"),
    ("patients", "a reminder by text", "attended", "attend"),
    ("tree cuttings", "a rooting powder", "rooted", "grow roots"),
)


@problems.kind("Put the right ratio into a sentence")
def which_ratio(rng: np.random.Generator) -> Problem | None:
    cases, treatment, target, verb = pick(rng, _TRIALS)
    n, start = 2 * int(rng.integers(120, 250)), round(rng.uniform(0.25, 0.45), 2)
    end = round(start + rng.uniform(0.18, 0.3), 2)
    treated = rng.permutation(np.arange(n) % 2)
    event = (rng.random(n) < np.where(treated, end, start)).astype(int)
    seen = np.array([event[treated == arm].mean() for arm in (0, 1)])
    if seen[1] < seen[0] + 0.12 or abs(seen.sum() - 1) < 0.02:
        return None
    slope = f'smf.logit("{target} ~ treated", data).fit(disp=False).params["treated"]'
    risk, odds = "chances[1] / chances[0]", "odds[1] / odds[0]"
    wants_odds = bool(rng.integers(2))
    if wants_odds:
        claim = f"the odds that they would {verb} were ___ times as high"
        other = Mistake(
            "risk ratio for odds ratio",
            risk,
            "That is one *probability* divided by the other: the risk ratio. The sentence speaks "
            "of odds.",
        )
    else:
        claim = pick(
            rng,
            [
                f"they were ___ times as likely to {verb}",
                f"the chance that they would {verb} was ___ times as high",
            ],
        )
        other = Mistake(
            "odds ratio read as risk ratio",
            odds,
            "That is the odds ratio. The sentence compares probabilities, and this event is too "
            "common for the two ratios to agree.",
        )

    def picture(ax: Any) -> None:
        ax.bar(["untreated", "treated"], seen, color=DATA.color, alpha=0.5, label="observed")
        ax.plot([0, 1], [start, end], TRUTH.marker, color=TRUTH.color, label="true")
        ax.set(ylabel=f"Share that {target}", ylim=(0, 1))
        legend(ax)

    return Problem(
        prompt=f"Of {n} {cases}, half were chosen at random to get {treatment} (`treated` is 1). "
        f'`{target}` is 1 for yes and 0 for no. A report will say:\n\n"When {cases} got '
        f'{treatment}, {claim}."\n\n**Which number belongs in the gap?** Give one number.',
        data=pd.DataFrame({"treated": treated, target: event}),
        decision="odds ratio" if wants_odds else "risk ratio",
        worked=f"""
        chances = data.groupby("treated")["{target}"].mean()
        odds = chances / (1 - chances)
        answer = {odds if wants_odds else risk}
        """,
        why='"Times as likely" and "times the chance" are risk ratios. A logistic regression gives '
        "the odds ratio, which is further from 1.",
        hints=[
            "Does the sentence compare probabilities, or odds?",
            "Find each group's share of ones. Odds are P / (1 − P).",
        ],
        mistakes=[
            other,
            Mistake("log-odds for a ratio", f"np.log({odds})", "That is a difference in log-odds."),
            Mistake("ratio upside down", "1 / answer", "Put the treated group on top."),
        ],
        also=[
            f"np.exp({slope})"
            if wants_odds
            else f"data.{target}[data.treated == 1].sum() / data.{target}[data.treated == 0].sum()"
        ],
        truth=f"The true probabilities were {start} and {end}: a risk ratio of {end / start:.2f}, "
        f"and an odds ratio of {np.exp(logit(end) - logit(start)):.2f}.",
        picture=picture,
        alt="The observed share and the true probability, which are higher with the treatment.",
    )


@problems.kind("Work out an adjusted odds ratio")
def adjusted_ratio(rng: np.random.Generator) -> Problem | None:
    risk, n = pick(rng, _RISKS), int(rng.integers(400, 600))
    x, intercept, slope = risk.draw(rng, n)
    name, step, target = risk.x.column, risk.x.step, risk.target
    second = rng.random(n) < expit(1.2 * (x - x.mean()) / x.std())
    shift = pick(rng, [-1.2, 1.2])
    intercept = round(intercept - shift / 2, 1)
    event = (rng.random(n) < expit(intercept + slope * x + shift * second)).astype(int)
    data = pd.DataFrame({name: x, risk.group: np.array(risk.levels)[1 * second], target: event})
    if abs(_logistic(event, x, second)[0][1] / _logistic(event, x)[0][1] - 1) < 0.08:
        return None
    return Problem(
        prompt=f"{risk.story(n)} You also know the {risk.group}.\n\nTwo {risk.cases} have the same "
        f"{risk.group}, but `{name}` is {step:g} {risk.x.unit} higher for the first. Fit a "
        f"logistic regression with no interaction. **What are the first one's odds that `{target}` "
        "is 1, divided by the second one's odds?** Give one number.",
        data=data,
        worked=f"""
        model = smf.logit("{target} ~ {name} + {risk.group}", data=data).fit(disp=False)
        slope = model.params["{name}"]
        answer = np.exp({step:g} * slope)
        """,
        why=f'"The same {risk.group}" asks for an adjusted odds ratio. Steps add in log-odds, so '
        "the step multiplies the slope before you take the exponential.",
        hints=[
            f"To hold the {risk.group} equal, put it in the formula.",
            "Multiply the slope by the difference first, and take `np.exp` second.",
        ],
        mistakes=[
            Mistake(
                "unadjusted odds ratio",
                lambda data: np.exp(step * _logistic(data[target], data[name])[0][1]),
                f"That is the unadjusted odds ratio. These two have the same {risk.group}.",
            ),
            Mistake("one unit only", "np.exp(slope)", f"That is for one unit, not for {step:g}."),
            Mistake(
                "log-odds for odds ratio",
                "np.log(answer)",
                "That is what the step *adds* to the log-odds. By what does it multiply the odds?",
            ),
            Mistake(
                "ratio multiplied, not compounded",
                f"{step:g} * np.exp(slope)",
                f"Steps add on the scale of log-odds, so bring in the {step:g} before `np.exp`.",
            ),
        ],
        also=[lambda data: np.exp(_logistic(data[target], data[name], second)[0][1]) ** step],
        truth=f"Within each {risk.group}, the true odds ratio for this step is "
        f"{np.exp(step * slope):.2f}. The {risk.group} is related both to `{name}` and to the "
        "target, so the unadjusted ratio differs.",
        picture=risk.picture(
            data, {f"true, {risk.levels[i]}": (intercept + i * shift, slope) for i in (0, 1)}
        ),
        alt=f"The true S-curve for each {risk.group}, and the observed shares of both together.",
    )


@problems.kind("Test whether a feature improves a logistic model")
def worth_adding(rng: np.random.Generator) -> Problem | None:
    risk, n = pick(rng, _RISKS), int(rng.integers(300, 500))
    x, intercept, slope = risk.draw(rng, n)
    name, target, level = risk.x.column, risk.target, rng.integers(4, size=n)
    matters = bool(rng.random() < 0.45)
    shifts = rng.permutation([-0.8, -0.2, 0.2, 0.8]) * matters
    event = (rng.random(n) < expit(intercept + slope * x + shifts[level])).astype(int)
    data = pd.DataFrame({name: x, risk.group: np.array(risk.levels)[level], target: event})

    def tested(data: pd.DataFrame) -> tuple[str, float]:
        dummies = pd.get_dummies(data[risk.group], drop_first=True)
        small, large = (_logistic(data[target], data[name], *more)[1] for more in ([], [dummies]))
        return "yes" if small - large > 7.815 else "no", small - large  # 5% of chi-squared on 3 df

    fall = tested(data)[1]
    if not (fall > 12 if matters else 0.5 < fall < 5.5):
        return None
    right, wrong = ("yes", "no") if matters else ("no", "yes")

    def picture(ax: Any) -> None:
        along = np.linspace(0, max(16, 1.1 * fall), 200)
        density = np.sqrt(along / (2 * np.pi)) * np.exp(-along / 2)
        ax.plot(along, density, color=DATA.color, label="by chance alone")
        ax.axvline(7.815, linestyle=BASELINE.linestyle, color=BASELINE.color, label="5% cut-off")
        ax.axvline(fall, color=GROUPS[0].color, label="these data")
        ax.set(xlabel="Fall in deviance", ylabel="Density")
        legend(ax)

    return Problem(
        prompt=f"{risk.story(n)} A logistic regression already uses `{name}`.\n\n**By a "
        f"likelihood-ratio test at the 5% level, does adding `{risk.group}` improve it? And by "
        'how much does the deviance fall?** Answer as in `"yes", 12.3` or `"no", 12.3`.',
        data=data,
        decision=right,
        worked=f"""
        small = smf.logit("{target} ~ {name}", data=data).fit(disp=False)
        large = smf.logit("{target} ~ {name} + {risk.group}", data=data).fit(disp=False)
        fall = 2 * (large.llf - small.llf)
        p_value = stats.chi2.sf(fall, 3)  # cl.compare(small, large) gives both
        answer = "yes" if p_value < 0.05 else "no", fall
        """,
        why="Four levels add three coefficients, so chance alone lowers the deviance by about 3. "
        "The test asks whether the fall is much larger than that.",
        hints=[
            f"Fit the model with and without `{risk.group}`. Both contain `{name}`.",
            "`cl.compare(small, large)` gives the fall in deviance as `chi_sq`, and its p-value.",
        ],
        choices={
            wrong: "Judge the fall in deviance against chance, with one test of all three dummy "
            "columns. The deviance always falls, and one column's p-value is not enough."
        },
        mistakes=[
            Mistake(
                "log-likelihood for deviance",
                "fall / 2",
                "That is the change in log-likelihood. The deviance is −2 times that score.",
            ),
            Mistake(
                "the whole model against the baseline",
                "large.llr",
                f"That compares with the baseline. The smaller model should contain `{name}`.",
            ),
            Mistake("p-value for statistic", "p_value", "That is the p-value. Give the fall."),
        ],
        also=[tested],
        truth=f"The {risk.group} "
        + ("shifts the true log-odds by up to 0.8 either way." if matters else "has no effect."),
        picture=picture,
        alt=f"The fall in deviance is {'above' if matters else 'below'} the 5% cut-off of the "
        "chi-squared distribution.",
    )


@problems.kind("Turn a probability into a decision")
def act_or_not(rng: np.random.Generator) -> Problem | None:
    risk, n = pick(rng, _RISKS), int(rng.integers(300, 500))
    x, intercept, slope = risk.draw(rng, n)
    name, target = risk.x.column, risk.target
    event = (rng.random(n) < expit(intercept + slope * x)).astype(int)
    data, new = pd.DataFrame({name: x, target: event}), round(rng.uniform(*risk.span))
    wasted, lost = pick(rng, [(10, 40), (20, 60), (15, 35), (60, 20), (70, 30)])
    threshold = wasted / (wasted + lost)

    def cheaper(data: pd.DataFrame) -> tuple[str, float]:
        chance = float(expit(_logistic(data[target], data[name])[0] @ [1, new]))
        return "yes" if (1 - chance) * wasted < chance * lost else "no", chance

    right, chance = cheaper(data)
    # Mostly keep the cases in which a threshold of a half would decide wrongly.
    is_easy = (chance > 0.5) == (right == "yes")
    unclear = abs(chance - threshold) < 0.07 or abs(chance - 0.5) < 0.02
    if unclear or abs(logit(chance) - chance) < 0.02 or (is_easy and rng.random() < 0.8):
        return None
    curve = risk.picture(data, {"true curve": (intercept, slope)})

    def picture(ax: Any) -> None:
        ax.axhline(threshold, linestyle=BASELINE.linestyle, color=BASELINE.color, label="threshold")
        ax.plot(new, chance, "*", markersize=14, color=GROUPS[0].color, label="new case")
        curve(ax)

    return Problem(
        prompt=f"{risk.story(n)}\n\nFor another {risk.case}, `{name}` is {new}. You may "
        f"{risk.remedy}, which is needed only if `{target}` would otherwise be 1. Doing so when "
        f"there was no need costs {wasted} euros. Failing to do so when it was needed costs "
        f"{lost} euros. Count only the costs of mistakes.\n\n**Should "
        f"you {risk.remedy}? And what probability that `{target}` is 1 does a logistic regression "
        'give?** Answer as in `"yes", 0.123` or `"no", 0.123`.',
        data=data,
        decision=right,
        worked=f"""
        model = smf.logit("{target} ~ {name}", data=data).fit(disp=False)
        chance = model.predict(pd.DataFrame({{"{name}": [{new}]}})).iloc[0]
        threshold = {wasted} / ({wasted} + {lost})
        answer = "yes" if chance > threshold else "no", chance
        """,
        why=f"These costs put the threshold at {threshold:.2f}. A threshold of 0.5 is best only "
        "when the two mistakes cost the same.",
        hints=[
            "Fit with `smf.logit`, and give `.predict` a table of one row.",
            "The threshold is the cost of a false positive divided by the sum of the two costs.",
        ],
        choices={
            "no" if right == "yes" else "yes": "That choice costs more on average. For each "
            "choice, multiply the probability that it is wrong by the cost of that mistake."
        },
        mistakes=[
            Mistake(
                "log-odds for probability",
                "np.log(chance / (1 - chance))",
                "That is the weighted sum, in log-odds. Put it through the sigmoid.",
            ),
            Mistake("wrong class as the event", "1 - chance", "That is the probability of a 0."),
            Mistake(
                "threshold for probability",
                "threshold",
                "That is the threshold. Give the model's probability for the new case.",
            ),
        ],
        also=[cheaper],
        truth=f"The true log-odds are `{intercept:g} + {slope:g} * {name}`, so the true "
        f"probability for this {risk.case} is {expit(intercept + slope * new):.2f}.",
        picture=picture,
        alt=f"The true S-curve. The new case is {'above' if right == 'yes' else 'below'} the "
        "threshold.",
    )
