"""The marks and numbers that stand for a missing value."""

import re

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.column import Column
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.report import Report, listed, quoted

MISSING_ANYWHERE = {
    *("", "NA", "N/A", "n/a", "n.a.", "N.A.", "NaN", "nan", "NaT", "<NA>", "NULL", "\\N", "?"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"),
}
# Among labels the rest of these can be real: no treatment, sodium, a negative test.
MISSING_AMONG_VALUES = {
    *MISSING_ANYWHERE,
    *("-", "--", "---", "–", "—", ".", "..", "...", "…", ":", "*", "??", "#NV", "#N/D"),
    *(
        spelling
        for word in ("na", "n/a", "nan", "null", "none", "missing", "unknown", "n.d.", "nd")
        for spelling in (word, word.upper(), word.title())
    ),
}
_PLACEHOLDERS = (-99, -999, -9999, -99999, -99.9, -99.99, -999.9)


def missing_among_labels(cells: pd.Series) -> set[str]:
    """NA is North America or Namibia when the other labels are such codes."""
    others = set(cells.unique()) - MISSING_ANYWHERE if (cells == "NA").any() else set()
    are_codes = all(re.fullmatch("[A-Z]{2,5}", label) for label in others)
    if are_codes and any(len(label) == 2 for label in others - {"NO", "OK"}):
        return MISSING_ANYWHERE - {"NA"}
    return MISSING_ANYWHERE


def without_placeholders(values: pd.Series, options: Options) -> pd.Series:
    """Leaves out numbers given as `missing`, however spelled, and asks about a lone -999."""
    name = str(values.name)
    if options.missing:
        given = pd.to_numeric(pd.Series(options.missing), errors="coerce").dropna()
        values = values[~values.isin(given)]
    lowest = values.min()
    if lowest in _PLACEHOLDERS and name not in options.numeric:
        others = values[values != lowest]
        if len(others) and lowest < others.min() - np.ptp(others) and others.min() > lowest / 2:
            raise CourseError(
                f"Column {quoted(name)} holds {lowest:g} (row {values.idxmin()}), far below its "
                f"other values. Pass missing=[{lowest:g}] if it means no value, or "
                f"numeric={[name]!r} if it is real."
            )
    return values


def report_missing(
    columns: dict[str, Column], in_workbook: bool, options: Options, report: Report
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
                raise CourseError(
                    f"'NA' means missing elsewhere in this file, but in column {quoted(name)} it "
                    f"may be a code. Pass text={[name]!r} if it is, or missing=['NA'] if not."
                )
            report.note("Kept 'NA' as a code (missing=['NA'] if it is not)", quoted(name))
