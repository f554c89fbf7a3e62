"""The last step: put the paragraph, the tables and the figure on the page, and in a folder."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError
from course_lib.models.tables import coefficients
from course_lib.own_data.analysis import Analysis, require_analysis
from course_lib.own_data.comparisons import comparisons, estimated
from course_lib.own_data.findings import find
from course_lib.own_data.page import Page
from course_lib.own_data.report import word
from course_lib.own_data.report.figure import PRINT_DPI, Chart
from course_lib.own_data.report.paragraph import intervals, paragraph
from course_lib.own_data.sentences import Voice
from course_lib.own_data.wording import cell, named, p_value, rounded, with_interval
from course_lib.words import listed


def write_up(
    analysis: Analysis, names: Mapping[Any, str] | None = None, folder: str | Path = "results"
) -> Page:
    """A results paragraph, tables and a figure, shown here and saved in a new folder in `folder`.

    `names` has words for your readers in place of any header or label: {"ht_cm": "height"}.
    """
    require_analysis(analysis)
    voice = _voice(analysis, {} if names is None else names)
    found = comparisons(analysis)
    results = estimated(analysis, found).set_axis([voice.label(one) for one in found])
    words, chart = paragraph(voice, found, results), Chart(voice)
    tables = [_coefficient_table(voice)]
    if found:
        subject = (
            f"the odds that {voice.event}" if analysis.logistic else voice.quoted(analysis.target)
        )
        headings = ["Comparison", voice.measure, "95% CI", "p"]
        tables.insert(
            0, (f"Comparisons of {subject}", headings, voice.comparison_rows(found, results))
        )
    note = (
        f"Note. n = {len(analysis.rows):,}. {intervals(voice)} Intervals and p-values are not "
        "adjusted for multiple comparisons."
    )
    blocks = [word.text("Results", bold=True), word.text(words)]
    for number, (title, headings, rows) in enumerate(tables, 1):
        heading = word.text(f"Table {number}. {title}", bold=True)
        blocks += [heading, word.table(headings, rows), word.text(note)]
    blocks.append(word.text(caption := f"Figure 1. {chart.caption}"))
    files = {"results.docx": word.document(blocks), **chart.files()}
    saved = _save(files, Path(folder), voice.bare(analysis.target))

    page = Page(paragraph=words, comparisons=results, folder=saved)
    page.picture(chart.figure, chart.caption).say(caption).verdict("Results", words)
    title, headings, rows = tables[0]
    page.say(f"Table 1. {title}").table(headings, rows).say(note)
    if findings := [finding.heading.lower() for finding in find(analysis, analysis.residuals)]:
        reminder = f"diagnose raised {listed(findings, 12, named)}. Say what you did about that."
        page.verdict("Yours to add", reminder, caution=True, topic="reporting")
    if chart.unlettered:
        lacking = f"The figure's font cannot show {listed(chart.unlettered, show=named)}."
        page.verdict("Labels", f"{lacking} Give other words in names.", caution=True)
    return page.verdict(
        f"Saved in {saved.as_posix()}",
        "results.docx has the paragraph, the tables and the caption, for Word. The figure is "
        f"figure.png ({PRINT_DPI} dpi), and figure.pdf and figure.svg, sharp at any size.",
    )


def _voice(analysis: Analysis, names: Mapping[Any, str]) -> Voice:
    if not isinstance(names, Mapping) or not all(isinstance(n, str) for n in names.values()):
        raise CourseError('Give the names by column, as in names={"ht_cm": "height"}, or as {}.')

    def bare(name: Any) -> str:
        return names.get(name, name if isinstance(name, str) else cell(name))

    return Voice(analysis, quoted=bare, bare=bare, past=True)


def _coefficient_table(voice: Voice) -> tuple[str, list[str], list[list[str]]]:
    table, rows = coefficients(voice.analysis.model), []
    for place, term in voice.terms().items():
        row = table.iloc[place]
        estimate, interval = with_interval(row["estimate"], row["conf_low"], row["conf_high"])
        rows.append([term, estimate, rounded(row["std_error"]), interval, p_value(row["p_value"])])
    return f"Coefficients, in {voice.scale}", ["Term", "Estimate", "SE", "95% CI", "p"], rows


def _save(files: dict[str, bytes], parent: Path, title: str) -> Path:
    """In a new folder, unless an earlier one holds exactly these files. Nothing is replaced."""
    stem = "_".join(re.findall(r"\w+", title))[:40] or "target"
    try:
        for copy in count(1):
            folder = parent / f"{stem}-{copy}"
            if not folder.exists():
                folder.mkdir(parents=True)
                for name, content in files.items():
                    (folder / name).write_bytes(content)
                break
            if all(_holds(folder / name, content) for name, content in files.items()):
                break
    except OSError as error:
        raise CourseError(
            f"The files could not be saved in {str(parent)!r} ({error.strerror}). Choose another "
            'place, as in write_up(analysis, folder="thesis").'
        ) from None
    return folder


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content
