"""The results paragraph. It says what was fitted and found, and never why."""

from collections.abc import Iterator

import pandas as pd

from course_lib.own_data.comparisons import Comparison, Step, interaction_test
from course_lib.own_data.sentences import MOST_SENTENCES, Voice
from course_lib.own_data.wording import p_words
from course_lib.words import listed


def paragraph(voice: Voice, found: list[Comparison], results: pd.DataFrame) -> str:
    parts = [*_model(voice), *_rows(voice), intervals(voice), *_findings(voice, found, results)]
    return " ".join(parts)


def _model(voice: Voice) -> Iterator[str]:
    analysis = voice.analysis
    kind = "logistic" if analysis.logistic else "linear"
    target = f"whether {voice.event}" if analysis.logistic else voice.scale
    features = listed((voice.quoted(feature.name) for feature in analysis.features), most=12)
    if analysis.interaction:
        pair = listed(voice.quoted(feature.name) for feature in analysis.interaction.pair)
        features += f", with an interaction between {pair}"
    yield f"We fitted a {kind} regression of {target} on {features}."
    if analysis.logged:
        yield "Differences are given as percentages of the typical value (the geometric mean)."
    for name, levels in analysis.table.scored.items():
        low, high = voice.quoted(levels[0]), voice.quoted(levels[-1])
        yield f"We scored {voice.quoted(name)} from 1 ({low}) to {len(levels)} ({high})."


def _rows(voice: Voice) -> Iterator[str]:
    analysis = voice.analysis
    given, used, distinct = (
        len(analysis.request.data),
        len(analysis.rows),
        analysis.table.given_rows,
    )
    dropped = {"as duplicates": given - distinct, "for missing values": distinct - used}
    if reasons := [f"{count:,} {why}" for why, count in dropped.items() if count]:
        yield f"Of {given:,} observations, we excluded {listed(reasons)}, leaving n = {used:,}."
    else:
        yield f"All {used:,} observations were used."
    if analysis.logistic:
        yield f"In {int(analysis.observed.sum()):,} of them, {voice.event}."


def intervals(voice: Voice) -> str:
    """What they allow for, in the terms that a reviewer will know."""
    analysis, structure = voice.analysis, voice.analysis.structure
    if not analysis.inference:
        spread = " with constant residual variance" * (not analysis.logistic)
        return f"Confidence intervals (CI) assume independent observations{spread}."
    df = "with Satterthwaite degrees of freedom"
    if not structure.clusterings:
        return (
            "Confidence intervals (CI) assume independent observations, and allow for unequal "
            f"residual variance (HC2 standard errors, {df})."
        )
    clusters = [f"{voice.quoted(n)} ({g.max() + 1:,} groups)" for n, g in structure.groups.items()]
    if line := structure.timeline:
        count = structure.clusterings[-1].max() + 1
        clusters.append(f"{count} consecutive stretches of {voice.quoted(line.name)}")
    words = (
        f"Confidence intervals (CI) allow for dependence within {' and within '.join(clusters)}, "
        f"using cluster-robust (CR2) standard errors {df}."
    )
    if rho := analysis.inference.rho:
        words += f" Estimates are Prais–Winsten, for a lag-one error correlation of {rho:.3f}."
    return words


def _is_short(step: Step, clauses: list[str]) -> bool:
    return len(step.feature.places) * len(clauses) <= MOST_SENTENCES


def _findings(voice: Voice, found: list[Comparison], results: pd.DataFrame) -> Iterator[str]:
    analysis = voice.analysis
    second = analysis.interaction.second if analysis.interaction else None
    clauses: dict[Step, list[str]] = {}
    claims = {}
    for one, result in zip(found, results.itertuples(), strict=True):
        if one.step.feature is not second and not one.across:
            size, interval = voice.size(one, result)
            far = "; extrapolated" * one.extrapolates
            claims[one.step] = voice.claim(one)
            clause = f"{size} (95% CI {interval}, {p_words(result.p_value)}{far})"
            clauses.setdefault(one.step, []).append(clause)
    # A long list belongs in the table, and a part of one would look picked.
    told = {step: parts for step, parts in clauses.items() if _is_short(step, parts)}
    told = dict(list(told.items())[:MOST_SENTENCES])
    if len(analysis.features) > 1:
        yield "Each comparison is between cases alike in the model's other variables."
    if test := interaction_test(analysis):
        clear = "evidence" if test.p_value < 0.05 else "no clear evidence"
        yield f"There was {clear} of an interaction ({test.words})."
    yield from (f"{claims[step]} {listed(parts, len(parts))}." for step, parts in told.items())
    yield from (f"Note that {tie}" for tie in voice.ties())
    if sum(map(len, told.values())) < len(found):
        yield "Table 1 gives all the comparisons."
    if not (analysis.logistic or (analysis.inference and analysis.inference.rho)):
        yield f"R² was {analysis.ordinary.rsquared:.2f}{' on the log scale' * analysis.logged}."
