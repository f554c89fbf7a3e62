"""The marks and numbers that stand for a missing value."""

import re

import pandas as pd

from course_lib.own_data.reader.cells import MISSING_ANYWHERE
from course_lib.own_data.reader.missing_codes import suspected_codes
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report, quoted
from course_lib.words import listed


def missing_among_labels(cells: pd.Series) -> set[str]:
    """NA is North America or Namibia when the other labels are such codes."""
    others = set(cells.unique()) - MISSING_ANYWHERE if (cells == "NA").any() else set()
    are_codes = all(re.fullmatch("[A-Z]{2,5}", label) for label in others)
    if are_codes and any(len(label) == 2 for label in others - {"NO", "OK"}):
        return MISSING_ANYWHERE - {"NA"}
    return MISSING_ANYWHERE


def given_codes(name: str, options: Options) -> list[float]:
    marks = pd.Series(options.missing_in(name), dtype=object)
    return pd.to_numeric(marks, errors="coerce").dropna().tolist()


def without_given_codes(values: pd.Series, options: Options) -> pd.Series:
    """Leaves out the numbers given as `missing`, however the file spells them."""
    codes = given_codes(str(values.name), options) if options.missing else []
    return values[~values.isin(codes)] if codes else values


def ask_about_codes(values: pd.Series) -> None:
    if codes := suspected_codes(values):
        name, rows = str(values.name), values.index[values.isin(codes)]
        raise QuestionError(
            f"Column {quoted(name)} holds {listed(codes)} (row{'s' * (len(rows) > 1)} "
            f"{listed(rows, 3)}), unlike its other values and like a code for a missing one.",
            {
                "if that means no value": {"missing": {name: codes}},
                "if it is real": {"numeric": [name]},
            },
        )


def report_missing(
    columns: dict[str, Reading], in_workbook: bool, options: Options, report: Report
) -> None:
    na_is_missing = any("NA" in column.missing for column in columns.values())
    for name, column in columns.items():
        marks = [quoted(mark) for mark in column.missing if mark]
        if "" in column.missing and (marks or in_workbook):
            marks.append("empty or error cells" if in_workbook else "empty cells")
        if marks:
            count = column.values.isna().sum()
            report.note(f"Read {listed(marks)} as missing", f"{count:,} in {quoted(name)}")
        is_label = column.values.dtype.kind == "O" and name not in options.text
        if is_label and (column.values == "NA").any():
            if na_is_missing:
                raise QuestionError(
                    f"'NA' means missing elsewhere in this file, but in column {quoted(name)} it "
                    "may be a code.",
                    {"if it is": {"text": [name]}, "if not": {"missing": {name: ["NA"]}}},
                )
            report.note("Kept 'NA' as a code (missing=['NA'] if it is not)", quoted(name))
