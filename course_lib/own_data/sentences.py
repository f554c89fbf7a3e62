"""Each coefficient as a comparison of cases, in the data's own units."""

from collections.abc import Iterator

import numpy as np

from course_lib.models.tables import coefficients
from course_lib.own_data.analysis import Analysis, require_analysis
from course_lib.own_data.page import Page
from course_lib.own_data.regression import Feature
from course_lib.own_data.ties import find_ties
from course_lib.own_data.wording import cell, named, precision_for, rounded, with_interval
from course_lib.words import listed

MOST_LEVELS = 8


def explain(analysis: Analysis) -> Page:
    """A sentence for each slope, and the table behind them."""
    require_analysis(analysis)
    table = coefficients(analysis.model)
    estimates = table[["estimate", "conf_low", "conf_high"]].to_numpy()
    sentences, terms = [], {0: "Intercept"}
    ties = find_ties(analysis)
    tied = {feature.name for tie in ties for feature in (tie.feature, *tie.sources)}
    for feature in analysis.features:
        comparisons = list(_comparisons(analysis, feature))
        for place, (term, cases, step) in enumerate(comparisons, feature.place):
            terms[place] = term
            if feature.name not in tied and place - feature.place < MOST_LEVELS:
                sentences.append(f"{cases}, {_difference(analysis, *step * estimates[place])}")
        if len(comparisons) > MOST_LEVELS:
            sentences.append(f"The other levels of {named(feature.name)} are in the table.")
    sentences += [
        f"{named(tie.feature.name)} can be calculated from "
        f"{listed(named(source.name) for source in tie.sources)}, so they move together and their "
        "coefficients cannot be read one at a time. Compare the predictions for two cases instead."
        for tie in ties
    ]
    alike = " that are alike in the other features" * (len(analysis.features) > 1)
    scale = f"log-odds that {analysis.event_words}" if analysis.logistic else named(analysis.target)
    rows = [
        (term, *with_interval(*estimates[place]), _p_value(table["p_value"].iloc[place]))
        for place, term in terms.items()
    ]
    page = (
        Page(coefficients=table)
        .say(f"Comparing cases{alike}:")
        .bullets(sentences)
        .table(["Term", f"Coefficient, in {scale}", "95% interval", "p-value"], rows)
    )
    return page.say(analysis.allowance) if analysis.allowance else page


def _comparisons(analysis: Analysis, feature: Feature) -> Iterator[tuple[str, str, float]]:
    """For each of its coefficients: a short name, the cases compared, and their distance apart."""
    name = named(feature.name)
    if feature.levels:
        reference, *others = feature.levels
        for level in others:
            cases = f"Where {name} is {named(level)} rather than {named(reference)} (the reference)"
            yield f"{feature.name}: {cell(level)}, against {cell(reference)}", cases, 1
        return
    step = _natural_step(analysis.design[:, feature.place])
    unit = analysis.unit(feature.name)
    direction = "later" if analysis.rows[feature.name].dtype.kind == "M" else "higher"
    in_units = f" (in{unit})" if analysis.unit_beside(feature.name) else ""
    # Units are typed in the plural, and "1 years" would jar.
    apart = f"{in_units} is 1" if step == 1 else f" is {step:,.10g}{unit}"
    yield f"{feature.name}{in_units}", f"Where {name}{apart} {direction}", step


def _natural_step(values: np.ndarray) -> float:
    """A round difference that real cases show, since 1 may be tiny or beyond the whole range."""
    if np.isin(values, [values.min(), values.max()]).all():
        return float(np.ptp(values))
    step = 10.0 ** np.floor(np.log10(2 * values.std()))
    return float(max(step, 1) if (values % 1 == 0).all() else step)


def _difference(analysis: Analysis, estimate: float, low: float, high: float) -> str:
    unsure = " The data leave the direction open." * bool(low <= 0 <= high)
    if analysis.logistic:
        with np.errstate(over="ignore"):
            ratio, interval = with_interval(*np.exp([estimate, low, high]))
        return (
            f"the odds that {analysis.event_words} are {ratio} times as high "
            f"(95% interval: {interval}).{unsure}"
        )
    direction = "higher"
    if estimate < 0:
        direction, estimate, low, high = "lower", -estimate, -high, -low
    size, interval = with_interval(estimate, low, high)
    unit = analysis.unit(analysis.target)
    if low < 0:
        fine = precision_for(estimate, high - estimate)
        opposite = "higher" if direction == "lower" else "lower"
        interval = f"{rounded(-low, fine)} {opposite} to {rounded(high, fine)} {direction}"
    return (
        f"{named(analysis.target)} is on average {size}{unit} {direction} "
        f"(95% interval: {interval}).{unsure}"
    )


def _p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"
