"""Comparisons of cases in words, in the data's own units."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pandas as pd

from course_lib.models.tables import coefficients
from course_lib.own_data.analysis import Analysis, require_analysis
from course_lib.own_data.comparisons import (
    Comparison,
    Setting,
    Step,
    comparisons,
    estimated,
    interaction_test,
    steps,
)
from course_lib.own_data.page import Page
from course_lib.own_data.ties import find_ties
from course_lib.own_data.wording import cell, named, p_value, precision_for, rounded, with_interval
from course_lib.words import listed

MOST_SENTENCES = 8


@dataclass(frozen=True)
class Voice:
    """`quoted` gives a header or label for a sentence, and `bare` for a table or a figure."""

    analysis: Analysis
    quoted: Callable[[Any], str] = named
    bare: Callable[[Any], str] = lambda name: name if isinstance(name, str) else cell(name)
    past: bool = False

    @property
    def be(self) -> str:
        return "was" if self.past else "is"

    @property
    def event(self) -> str:
        return f"{self.quoted(self.analysis.target)} {self.be} {self.quoted(self.analysis.event)}"

    def with_unit(self, name: Any, before: str = "") -> str:
        unit = self.analysis.unit(name).strip()
        told = not self.analysis.unit_beside(name) and unit in self.bare(name)
        return self.bare(name) + f" ({before}{unit})" * bool(unit and not told)

    def value(self, setting: Setting, show: Callable[[Any], str]) -> str:
        if setting.feature.levels:
            return show(setting.value)
        dated = isinstance(setting.value, pd.Timestamp | pd.Timedelta)
        return cell(setting.value) + self.analysis.unit(setting.feature.name) * (not dated)

    def _amount(self, step: Step) -> str:
        # Units are typed in the plural, and "1 years" would jar.
        return f"{step.size:,.10g}" + self.analysis.unit(step.feature.name) * (step.size != 1)

    def cases(self, step: Step) -> str:
        """Such as: “age” is 10 years higher."""
        feature, name = step.feature, self.quoted(step.feature.name)
        if feature.levels:
            reference = self.quoted(feature.levels[0])
            return f"{name} {self.be} {self.quoted(step.level)} rather than {reference}"
        if step.size == 1 and (unit := self.analysis.unit_beside(feature.name)):
            name += f" (in {unit})"
        direction = "later" if self.analysis.rows[feature.name].dtype.kind == "M" else "higher"
        return f"{name} {self.be} {self._amount(step)} {direction}"

    def term(self, step: Step) -> str:
        """The name of the step's coefficient."""
        feature = step.feature
        if not feature.levels:
            return self.with_unit(feature.name, "in ")
        levels = f"{self.bare(step.level)}, against {self.bare(feature.levels[0])}"
        return f"{self.bare(feature.name)}: {levels}"

    def label(self, one: Comparison) -> str:
        """The comparison as a row of a table."""

        def short(step: Step) -> str:
            if step.feature.levels:
                return self.term(step)
            if step.size == 1:
                return f"{self.term(step)}, per unit"
            return f"{self.bare(step.feature.name)}, per {self._amount(step)}"

        if one.at:
            where = f"{self.bare(one.at.feature.name)} is {self.value(one.at, self.bare)}"
            return f"{short(one.step)}, where {where}" + " (extrapolated)" * one.extrapolates
        if one.across:
            return f"{short(one.step)} × {short(one.across)} (interaction)"
        return short(one.step)

    def claim(self, one: Comparison) -> str:
        """The start of a sentence, up to its number."""
        analysis = self.analysis
        if one.across:
            gap = "ratio" if analysis.logistic or analysis.logged else "difference"
            return (
                f"Take the {gap} seen where {self.cases(one.step)}. That {gap}, where "
                f"{self.cases(one.across)}, {self.be} itself"
            )
        cases = self.cases(one.step)
        if one.step.feature.levels and not (self.past or one.at):
            cases += " (the reference)"
        if analysis.logistic:
            return f"Where {cases}, the odds that {self.event} {'were' if self.past else 'are'}"
        usually = "typically" if analysis.logged else "on average"
        return f"Where {cases}, {self.quoted(analysis.target)} {self.be} {usually}"

    def size(self, one: Comparison, result: Any) -> tuple[str, str]:
        """Its number in words, and its interval. `result` is its row of `estimated`."""
        analysis, ends = self.analysis, (result.estimate, result.conf_low, result.conf_high)
        if analysis.logistic:
            words, interval = with_interval(*ends)
            words += " times as high"
        else:
            unit = "%" if analysis.logged else analysis.unit(analysis.target)
            words, interval = _higher_or_lower(*ends, unit)
        if one.at:
            held = f"{self.quoted(one.at.feature.name)} {self.be}"
            words += f" when {held} {self.value(one.at, self.quoted)}"
        return words, interval

    def sentence(self, one: Comparison, result: Any) -> str:
        size, interval = self.size(one, result)
        unsure = " The data leave the direction open." * bool(result.p_value >= 0.05)
        far = " This extrapolates: the two levels do not both reach that value." * one.extrapolates
        return f"{self.claim(one)} {size} (95% interval: {interval}).{unsure}{far}"

    def ties(self) -> Iterator[str]:
        for tie in find_ties(self.analysis):
            yield (
                f"{self.quoted(tie.feature.name)} can be calculated from "
                f"{listed(self.quoted(source.name) for source in tie.sources)}, so they move "
                "together and their coefficients cannot be read one at a time."
            )

    @property
    def measure(self) -> str:
        """What `estimated` gives."""
        if self.analysis.logistic:
            return "Odds ratio"
        target = self.analysis.target
        words = f"{self.bare(target)} (%)" if self.analysis.logged else self.with_unit(target)
        return f"Difference in {words}"

    def comparison_rows(self, found: list[Comparison], table: pd.DataFrame) -> list[list[str]]:
        return [
            [self.label(one), *with_interval(*ends), p_value(p)]
            for one, (*ends, p) in zip(found, table.to_numpy(), strict=True)
        ]

    def terms(self) -> dict[int, str]:
        """The name of each coefficient, by its place."""
        analysis, terms = self.analysis, {0: "Intercept"}
        for feature in analysis.features:
            terms |= {step.place: self.term(step) for step in steps(analysis, feature)}
        if both := analysis.interaction:
            products = (
                f"{terms[a]} × {terms[b]}" for b in both.second.places for a in both.first.places
            )
            terms |= dict(zip(both.places, list(products), strict=True))
        return terms

    @property
    def scale(self) -> str:
        """That of the coefficients."""
        if self.analysis.logistic:
            return f"log-odds that {self.event}"
        return "the natural log of " * self.analysis.logged + self.quoted(self.analysis.target)


def _higher_or_lower(estimate: float, low: float, high: float, unit: str) -> tuple[str, str]:
    direction, opposite = "higher", "lower"
    if estimate < 0:
        direction, opposite, estimate, low, high = "lower", "higher", -estimate, -high, -low
    fine = precision_for(estimate, min(estimate - low, high - estimate))
    sign = "%" * (unit == "%")
    start, end = (rounded(abs(value), fine) + sign for value in (low, high))
    interval = f"{start} {opposite} to {end} {direction}" if low < 0 else f"{start} to {end}"
    return f"{rounded(estimate, fine)}{unit} {direction}", interval


def explain(analysis: Analysis) -> Page:
    """A sentence for each comparison of cases, and the table behind them."""
    require_analysis(analysis)
    voice, found, table = Voice(analysis), comparisons(analysis), coefficients(analysis.model)
    results = estimated(analysis, found).set_axis([voice.label(one) for one in found])
    page = Page(coefficients=table, comparisons=results, interaction=interaction_test(analysis))
    alike = " that are alike in the other features" * (len(analysis.features) > 1)
    page.say(f"Comparing cases{alike}:")
    conditional, plain, cut_short = [], [], False
    for (feature, crossed), group in groupby(
        zip(found, results.itertuples(), strict=True),
        lambda both: (both[0].step.feature, bool(both[0].across)),
    ):
        sentences = [voice.sentence(*both) for both in group]
        if len(sentences) > MOST_SENTENCES:
            what = "interaction" if crossed else f"comparisons for {named(feature.name)}"
            sentences[MOST_SENTENCES:] = [f"The rest of the {what}: see the table."]
            cut_short = True
        if analysis.interaction and feature in analysis.interaction.pair:
            conditional.append(sentences)
        else:
            plain += sentences
    plain += [f"{tie} Compare the predictions for two cases instead." for tie in voice.ties()]
    for sentences in filter(None, [*conditional, plain]):
        page.bullets(sentences)
    if analysis.interaction:
        page.verdict("The interaction", _judged(analysis, page), topic="curves")
    if cut_short and (analysis.interaction or analysis.logged):
        headings = ["Comparison", voice.measure, "95% interval", "p-value"]
        page.table(headings, voice.comparison_rows(found, results))
    numbers = table[["estimate", "conf_low", "conf_high", "p_value"]].to_numpy()
    rows = [
        (term, *with_interval(*numbers[place, :3]), p_value(numbers[place, 3]))
        for place, term in voice.terms().items()
    ]
    page.table(["Term", f"Coefficient, in {voice.scale}", "95% interval", "p-value"], rows)
    if analysis.interaction:
        zeros = (
            f"for {named(one.name)} holds only where {named(other.name)} is "
            + (named(other.levels[0]) if other.levels else "0")
            for one, other in (analysis.interaction.pair, analysis.interaction.pair[::-1])
        )
        page.say(f"In this table, a row {', and one '.join(zeros)}.")
    return page.say(analysis.allowance) if analysis.allowance else page


def _judged(analysis: Analysis, page: Page) -> str:
    assert analysis.interaction
    first, second = (named(feature.name) for feature in analysis.interaction.pair)
    if not (test := page.numbers["interaction"]):
        return "There is too little independent variation to test it as a whole."
    evidence = test.words
    scale = " in odds ratios" * analysis.logistic + " in per cent" * analysis.logged
    subject = f"the comparison{scale} for {first} differs with {second}"
    if test.p_value < 0.05:
        return f"There is evidence that {subject} ({evidence})."
    return (
        f"The data do not show that {subject} ({evidence}). Nor do they show that it is the same: "
        "read the intervals."
    )
