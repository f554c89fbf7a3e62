"""Practice: rates, overdispersion, choosing a family, and rows that come in groups."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, stdtr

from course_lib.checker.practice.kinds import Mistake, Problem, Problems
from course_lib.live.style import DATA, GROUPS, TRUTH

from ..shared.settings import Measure, legend, pick, scatter

problems = Problems(__file__)


def _glm(target: Any, feature: Any, family: str = "poisson") -> tuple[float, np.ndarray]:
    """The slope and fitted means by Newton's method, so that drawing needs no statsmodels."""
    y, x = np.asarray(target, float), np.asarray(feature, float)
    design = np.column_stack([np.ones(len(y)), x - x.mean()])
    is_count = family == "poisson"
    b = np.array([np.log(y.mean()) if is_count else 0.0, 0.0])
    for _ in range(12):
        mean = np.exp(design @ b) if is_count else expit(design @ b)
        variance = mean if is_count else mean * (1 - mean)
        b += np.linalg.solve(design.T * variance @ design, design.T @ (y - mean))
    return b[1], mean


# The cases, what marks half of them, the events, the exposure, and the events in one unit of it.
_RATES = (
    (
        "factories",
        ("trained", "gave safety training"),
        Measure("injuries", "number of injuries", "count", 0),
        Measure("staff", "number of staff", "people", 0),
        0.08,
    ),
    (
        "hospital wards",
        ("new_soap", "used a new soap"),
        Measure("infections", "number of infections", "count", 0),
        Measure("admissions", "number of patients admitted", "people", 0),
        0.06,
    ),
    (
        "fishing boats",
        ("new_net", "used a new net"),
        Measure("turtles", "number of turtles caught by accident", "count", 0),
        Measure("hauls", "number of times that the net was hauled in", "hauls", 0),
        0.05,
    ),
)


@problems.kind("Compare two rates")
def compare_rates(rng: np.random.Generator) -> Problem | None:
    cases, (group, did), y, size, rate = pick(rng, _RATES)
    n, ratio = 2 * int(rng.integers(30, 50)), pick(rng, [0.6, 0.7, 1.4, 1.6])
    marked = rng.permutation(np.arange(n) % 2)
    exposure = np.rint(rng.uniform(60, 240, n) * pick(rng, [0.45, 2.2]) ** marked).astype(int)
    counts = rng.poisson(rate * ratio**marked * exposure)
    data = pd.DataFrame({group: marked, size.column: exposure, y.column: counts})

    def from_totals(data: pd.DataFrame) -> tuple[str, float]:
        totals = data.groupby(group).sum()
        rates = totals[y.column] / totals[size.column]
        return "lower" if rates[1] < rates[0] else "higher", rates[1] / rates[0]

    right, seen = from_totals(data)
    raw = counts[marked == 1].mean() / counts[marked == 0].mean()
    if abs(np.log(seen / ratio)) > 0.15 or abs(np.log(raw * seen)) < 0.02:
        return None
    model = f'smf.glm("{y.column} ~ {group}", data, family=sm.families.Poisson()'

    def picture(ax: Any) -> None:
        for mark, role in enumerate(GROUPS[:2]):
            xs, ys = exposure[marked == mark], counts[marked == mark]
            ax.scatter(xs, ys, color=role.color, marker=role.marker, label=f"{group} = {mark}")
            ends = np.array([0, xs.max()])
            ax.plot(ends, rate * ratio**mark * ends, role.linestyle, color=role.color)
        ax.set(xlabel=size.column.capitalize(), ylabel=y.column.capitalize())
        legend(ax)

    return Problem(
        prompt=f"For each of {n} {cases} you have last year's {y.words} (`{y.column}`) and "
        f"{size.words} (`{size.column}`). `{group}` is 1 for those that {did}.\n\n**Is the rate "
        f"of {y.column} lower or higher where `{group}` is 1? Use Poisson regression to give the "
        "rate ratio for a fair comparison: the rate where it is 1, divided by the rate where it "
        'is 0.** Answer as in `"lower", 0.123`.',
        data=data,
        decision=right,
        worked=f"""
        model = {model}, exposure=data["{size.column}"]).fit()
        ratio = np.exp(model.params["{group}"])
        answer = "lower" if ratio < 1 else "higher", ratio
        """,
        why=f"The two groups differ in `{size.column}`, so their counts cannot be compared "
        "directly. An offset makes the model describe the count for each unit of exposure.",
        hints=[
            f"Compare the mean of `{size.column}` in the two groups.",
            "Give `smf.glm` an `exposure=`, and take `np.exp` of the coefficient.",
        ],
        choices={
            "higher" if right == "lower" else "lower": "The rate goes the other way. Did you "
            f"allow for `{size.column}`, and put group 1 on top of the ratio?"
        },
        mistakes=[
            Mistake(
                "exposure ignored",
                f'np.divide(*data.groupby("{group}")["{y.column}"].mean()[[1, 0]])',
                f"That compares counts. Twice the `{size.column}` gives twice the count anyway.",
            ),
            Mistake("coefficient for rate ratio", "np.log(ratio)", "That is the ratio's log."),
            Mistake("ratio upside down", "1 / ratio", "That is group 0 against group 1."),
        ],
        also=[from_totals],
        truth=f"The counts were drawn in proportion to `{size.column}`, with a true rate ratio of "
        f"{ratio}. In the picture, each group's true rate is the slope of its line.",
        picture=picture,
        alt=f"Counts against exposure. The line of group 1 has the {right} slope.",
    )


# The cases, a feature and its span, and then a count, a yes or no, and an amount with its mean.
_STUDIES = (
    (
        "ponds",
        Measure("plants_pct", "cover of water plants", "%", 0),
        (5, 80),
        ("frogs", "newts", ("oxygen", 8)),
    ),
    (
        "customers",
        Measure("member_months", "length of membership", "months", 0),
        (1, 60),
        ("orders", "renewed", ("basket", 45)),
    ),
    (
        "apple trees",
        Measure("sun_hours", "daily sunlight", "hours", 1),
        (3, 11),
        ("wasps", "fruited", ("girth", 50)),
    ),
)


@problems.kind("Check a Poisson model's standard errors")
def trust_poisson(rng: np.random.Generator) -> Problem | None:
    cases, x, (low, high), (target, *_) = pick(rng, _STUDIES)
    n, true_dispersion = int(rng.integers(150, 250)), pick(rng, [1, 1, 1, 3, 4, 6])
    xs = rng.uniform(low, high, n).round(x.decimals)
    means = rng.uniform(1.5, 3) * np.exp(2 * (xs - low) / (high - low))
    extra = true_dispersion - 1
    counts = rng.poisson(rng.gamma(means / extra, extra) if extra else means)
    data = pd.DataFrame({x.column: xs, target: counts})

    def judged(data: pd.DataFrame) -> tuple[str, float]:
        fitted = _glm(data[target], data[x.column])[1]
        dispersion = ((data[target] - fitted) ** 2 / fitted).sum() / (len(data) - 2)
        return "yes" if dispersion < 1.5 else "no", dispersion

    right, dispersion = judged(data)
    if not (dispersion > 2.3 if extra else 0.03 < abs(dispersion - 1) < 0.12):
        return None

    def picture(ax: Any) -> None:
        scatter(ax, data, x, Measure(target, target, "count", 0))
        along, middle = np.sort(xs), np.sort(means)
        ends = np.maximum(middle - 2 * middle**0.5, 0), middle + 2 * middle**0.5
        label = "true mean ± 2 Poisson standard deviations"
        ax.fill_between(along, *ends, color=TRUTH.color, alpha=0.25, label=label)
        legend(ax)

    return Problem(
        prompt=f"For each of {n} {cases} you have the {x} and a count of `{target}`. A colleague "
        f"fits a Poisson regression of `{target}` on `{x.column}`.\n\n**Can its standard errors "
        "be used as they are? And what is the model's dispersion, by Pearson's chi-squared?** "
        'Answer as in `"yes", 1.23` or `"no", 1.23`.',
        data=data,
        decision=right,
        worked=f"""
        model = smf.glm("{target} ~ {x.column}", data, family=sm.families.Poisson()).fit()
        dispersion = model.pearson_chi2 / model.df_resid
        answer = "{right}", dispersion
        """,
        why="The Poisson family assumes a dispersion of 1, measured round the *fitted* means. "
        "When it is well above 1, the standard errors are too small by its square root.",
        hints=[
            "Fit the model with `smf.glm`. What does the Poisson family assume about the variance?",
            "The dispersion is `pearson_chi2 / df_resid`. Is it near 1?",
        ],
        choices={
            "no" if right == "yes" else "yes": "Compare the fitted model's dispersion with 1. A "
            "gap of about 0.1 is chance, but 2 or more is overdispersion. The target's overall "
            "variance is no guide, since the feature explains part of it."
        },
        mistakes=[
            Mistake(
                "feature ignored",
                f"data.{target}.var() / data.{target}.mean()",
                "That is the variance round the overall mean. Measure it round the fitted means.",
            ),
            Mistake(
                "not divided by the degrees of freedom",
                "model.pearson_chi2",
                "That is Pearson's sum. Divide it by the residual degrees of freedom.",
            ),
            Mistake(
                "root for dispersion",
                "np.sqrt(dispersion)",
                "That is the factor for the standard errors. The dispersion is its square.",
            ),
        ],
        also=[judged],
        truth=f"The counts were drawn with a true dispersion of {true_dispersion}.",
        picture=picture,
        alt=f"{'Many' if extra else 'Few'} counts lie outside the band of the Poisson family.",
    )


_FAMILIES = {
    "normal": ("Gaussian", "an amount with an even spread", "is a difference in the mean"),
    "binomial": ("Binomial", "a yes or a no", "is the log of an odds ratio"),
    "poisson": ("Poisson", "a count, whose spread grows with its mean", "is the log of a ratio"),
}


@problems.kind("Choose a family for a target")
def which_family(rng: np.random.Generator) -> Problem | None:
    cases, x, (low, high), (count, flag, (amount, centre)) = pick(rng, _STUDIES)
    n, family = int(rng.integers(150, 250)), pick(rng, list(_FAMILIES))
    xs = rng.uniform(low, high, n).round(x.decimals)
    place = (xs - low) / (high - low) - 0.5
    ys: np.ndarray
    if family == "normal":
        target, rise = amount, 0.3 * centre
        means = centre + rise * place
        ys = rng.normal(means, 0.08 * centre).round(2)
    elif family == "binomial":
        target, rise = flag, 4.0
        means = expit(rise * place)
        ys = (rng.random(n) < means).astype(int)
    else:
        target, rise = count, 2.0
        means = 2 * np.exp(rise * place)
        ys = rng.poisson(means)
    data, (name, nature, meaning) = pd.DataFrame({x.column: xs, target: ys}), _FAMILIES[family]

    def from_the_values(data: pd.DataFrame) -> tuple[str, float]:
        values = data[target]
        if (values % 1).any():
            return "normal", np.polyfit(data[x.column], values, 1)[0]
        chosen = "binomial" if values.max() == 1 else "poisson"
        return chosen, _glm(values, data[x.column], chosen)[0]

    def picture(ax: Any) -> None:
        ax.scatter(xs, ys, color=DATA.color, alpha=0.4)
        ax.plot(np.sort(xs), np.sort(means), TRUTH.linestyle, color=TRUTH.color, label="true mean")
        ax.set(xlabel=x.label, ylabel=target)
        legend(ax)

    slips = [Mistake("intercept for slope", 'model.params["Intercept"]', "That is the intercept.")]
    if family != "normal":
        slips += [
            Mistake("ratio for coefficient", "np.exp(slope)", "Give the slope before `np.exp`."),
            Mistake(
                "family left out",
                f"np.polyfit(data.{x.column}, data.{target}, 1)[0]",
                "That is the least-squares slope. `smf.glm` fits that unless you give `family=`.",
            ),
        ]
    return Problem(
        prompt=f"For each of {n} {cases} you have the {x} and a target, `{target}`. Look at the "
        "target's values.\n\n**Which family suits it: normal, binomial or Poisson? With that "
        f"family's usual link, what is the coefficient of `{x.column}`?** Answer as in "
        '`"normal", 0.0123`, with three significant figures.',
        data=data,
        decision=family,
        worked=f"""
        print(data["{target}"].describe())
        model = smf.glm("{target} ~ {x.column}", data, family=sm.families.{name}()).fit()
        slope = model.params["{x.column}"]
        answer = "{family}", slope
        """,
        why=f"The target is {nature}. With this family's usual link, the coefficient {meaning}.",
        hints=[
            "Is the target only 0 and 1, a whole number from 0 upwards, or a measured amount?",
            "`smf.glm` takes `family=sm.families.Gaussian()`, `Binomial()` or `Poisson()`.",
        ],
        choices={
            other: f"That family is for {words}. Which values does this target take?"
            for other, (_, words, _) in _FAMILIES.items()
            if other != family
        },
        mistakes=slips,
        also=[from_the_values],
        truth=f"The target was drawn from the {name} family, with a coefficient of "
        f"{rise / (high - low):.3g}.",
        picture=picture,
        alt=f"The target, which is {nature}, against the {x.words}, with its true mean.",
    )


# The group, its plural, its members, the treatment, and the target with its mean and SD.
_EXPERIMENTS = (
    (
        "school",
        "schools",
        "pupils",
        "a new textbook",
        Measure("score", "score", "points", 1),
        60,
        8,
    ),
    ("pen", "pens", "lambs", "a new feed", Measure("mass_kg", "body mass", "kg", 1), 38, 3),
    ("tray", "trays", "plants", "extra light", Measure("height_cm", "height", "cm", 1), 24, 2.5),
)


@problems.kind("Weigh the evidence from an experiment")
def weigh_evidence(rng: np.random.Generator) -> Problem | None:
    group, groups, members, treatment, y, centre, spread = pick(rng, _EXPERIMENTS)
    k, each = 2 * int(rng.integers(5, 8)), int(rng.integers(15, 26))
    works = bool(rng.random() < 0.25)
    effect = 1.5 * spread * works
    arms, label = rng.permutation(np.arange(k) % 2), np.repeat(np.arange(k), each)
    levels = centre + effect * arms + rng.normal(0, 0.7 * spread, k)
    ys = rng.normal(levels[label], spread).round(y.decimals)
    data = pd.DataFrame({group: label + 1, "treated": arms[label], y.column: ys})

    def by_t_test(data: pd.DataFrame) -> tuple[float, float]:
        means = data[y.column].to_numpy().reshape(k, each).mean(axis=1)
        treated, others = means[arms == 1], means[arms == 0]
        error = np.sqrt((treated.var(ddof=1) + others.var(ddof=1)) / (k / 2))
        return 2 * stdtr(k - 2, -abs(treated.mean() - others.mean()) / error), error

    p_value, error = by_t_test(data)
    gap = ys[arms[label] == 1].mean() - ys[arms[label] == 0].mean()
    naive_error = 2 * ys.std() / np.sqrt(len(ys))
    # Either way, treating the rows as independent would say yes.
    if not (p_value < 0.005 if works else p_value > 0.15) or abs(gap) < 2.2 * naive_error:
        return None
    if abs(gap / error - 1) < 0.02:
        return None
    right, wrong = ("yes", "no") if works else ("no", "yes")
    formula = f'"{y.column} ~ treated"'

    def picture(ax: Any) -> None:
        for arm, role in enumerate(GROUPS[:2]):
            rows = data[data["treated"] == arm]
            style = {"color": role.color, "marker": role.marker, "label": f"treated = {arm}"}
            ax.scatter(rows[group], rows[y.column], alpha=0.5, **style)
        ax.plot(np.arange(k) + 1, levels, "_", markersize=22, color=TRUTH.color, label="true mean")
        ax.set(xlabel=group.capitalize(), ylabel=y.label, xticks=np.arange(k) + 1)
        legend(ax)

    return Problem(
        prompt=f"Of {k} {groups}, half were chosen at random to get {treatment} (`treated` is 1). "
        f"You have the {y} of {each} {members} from each.\n\n**At the 5% level, is there evidence "
        f"that the treatment changes the mean {y.words}? And what is the standard error of the "
        'difference?** Answer as in `"yes", 1.23` or `"no", 1.23`.',
        data=data,
        decision=right,
        worked=f"""
        # With groups of equal size, this matches a mixed model with groups="{group}".
        means = data.groupby("{group}").mean()
        model = smf.ols({formula}, data=means).fit()
        error = model.bse["treated"]
        answer = "yes" if model.pvalues["treated"] < 0.05 else "no", error
        """,
        why=f"The treatment was assigned {k} times, so the evidence comes from {k} {groups}. The "
        f"{members} of one {group} are alike, and do not count as independent cases.",
        hints=[
            "What was assigned at random? Which rows are alike for other reasons?",
            f"Take the mean of each {group}, and compare those means between the two arms.",
        ],
        choices={
            wrong: f"Compare the difference with how much {groups} in the *same* arm differ from "
            f"one another. There are only {k} independent cases here."
        },
        variants=[
            f"error * np.sqrt({(k - 2) / k})",  # a mixed model by maximum likelihood
            f'smf.ols({formula}, data).fit(cov_type="cluster", '
            f'cov_kwds={{"groups": data["{group}"]}}).bse["treated"]',
        ],
        mistakes=[
            Mistake(
                "grouped rows treated as independent",
                f'smf.ols({formula}, data).fit().bse["treated"]',
                f"That counts {k * each} independent {members}. Which rows belong together?",
            ),
            Mistake(
                "estimate for standard error",
                'model.params["treated"]',
                "That is the difference itself. How uncertain is it?",
            ),
        ],
        also=[lambda data: ("yes" if by_t_test(data)[0] < 0.05 else "no", by_t_test(data)[1])],
        truth=f"The treatment's true effect is {effect:g} {y.unit}. Apart from that, the {groups} "
        f"differ with a standard deviation of {0.7 * spread:.2g} {y.unit}.",
        picture=picture,
        alt=f"Each {group}'s values round its own true mean. The {groups} differ within each arm.",
    )
