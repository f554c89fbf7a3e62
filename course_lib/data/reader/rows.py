"""Keeps the rows that are data, and leaves out blanks, footnotes, totals and repeated headings."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from course_lib.data.reader.grid import HEAD_ROWS, is_value, is_word, row_texts, stripped
from course_lib.data.reader.numbers import possible_readings
from course_lib.data.reader.options import Options
from course_lib.data.reader.report import Report, listed, quoted
from course_lib.errors import CourseError

_FOOTNOTE = re.compile(r"(sources?|notes?)\b.*\S|[*#†©`]|\(.*\)$", re.IGNORECASE)
_TOTAL = r"(?i)((.* |sub-?)?totals?:?|total \(.*\)|sum:?|summe|gesamt|somme|totale|totaal)"
_SUMMARY = re.compile(rf"{_TOTAL}|total\b.*|(all|overall|mean|average|avg|median|sd|min|max):?")
_STATISTICS = (np.sum, np.mean, np.median, np.min, np.max, lambda values: np.std(values, ddof=1))


def data_rows(
    body: pd.DataFrame, names: list[str], options: Options, report: Report
) -> pd.DataFrame:
    """`body` is everything below the header, and `names` is the header's cells."""
    blank = _rows_equal_to(body, [""] * body.shape[1])
    body = _without(body, [*blank, *options.skip_rows])
    if any(names):
        repeats = _rows_equal_to(body, names)
        body = _without(body, repeats)
        if len(repeats):
            report.note("Left out rows that repeat the column names", listed(repeats))
    for number, row in row_texts(body.head(1)).items():
        if not "".join(row).strip("-–—= "):
            report.note("Left out a row of dashes below the names", f"row {number}")
            body = body.iloc[1:]
    body = _without(body, _footnotes(body, blank, report))
    if options.totals != "keep" and len(body) > 2:
        body = _without_totals(body, options, report)
    if body.empty:
        raise CourseError("The file has no rows of data below its column names. Check the export.")
    return body


def check_row_lengths(body: pd.DataFrame, header: pd.Series, options: Options) -> None:
    """A row of the wrong length may have its values under the wrong names."""
    width = int(header.notna().sum())
    hint = "If the names or the separator were misjudged, pass header= or separator=."
    for column in body.columns[width:]:
        extra = stripped(body[column]).loc[lambda cells: cells != ""]
        if len(extra):
            raise CourseError(
                f"Row {extra.index[0]} has more cells than the {width} names in row {header.name}: "
                f"{quoted(extra.iloc[0])} is left over. Put quotes round any value with a "
                f"separator in it, add the missing name, or pass skip_rows=[{extra.index[0]}]. "
                + hint
            )
    named = np.flatnonzero(stripped(header) != "")
    short = body.index[body[named[-1]].isna()] if len(named) else []
    if len(short) and not options.pad_rows:
        raise CourseError(
            f"Row {listed(short)} has fewer cells than the {named[-1] + 1} names in row "
            f"{header.name}, so it is unclear which value is absent. Correct the file, or pass "
            f"pad_rows=True if it is the last ones, or skip_rows=[{short[0]}]. {hint}"
        )


def _without(body: pd.DataFrame, rows: Iterable[int]) -> pd.DataFrame:
    unwanted = list(rows)
    return body[~body.index.isin(unwanted)] if unwanted else body


def _all_start_as_numbers(cells: pd.Series) -> bool:
    """A quick way past a long clean column: signs, points and digits sort between + and :."""
    ends = pc.min_max(pa.array(cells), skip_nulls=False).as_py()
    return ends["min"] is not None and ends["min"] >= "+" and ends["max"] < ":"


def _rows_equal_to(body: pd.DataFrame, cells: list[str]) -> pd.Index:
    for column, cell in enumerate(cells):
        if body.empty or (not "+" <= cell < ":" and _all_start_as_numbers(body[column])):
            return body.index[:0]
        same = stripped(body[column]) == cell
        body = body if same.all() else body[same]
    return body.index


def _footnotes(body: pd.DataFrame, blank: pd.Index, report: Report) -> list[int]:
    """Closing rows of one cell that is plainly no data, whatever lies in the column above it."""
    tail = row_texts(body.tail(HEAD_ROWS))
    full = [number for number, row in tail.items() if sum(map(bool, row)) > 1]
    if not full:
        return []
    notes: list[int] = []
    for number in (number for number in tail if number > full[-1]):
        column, text = next((i, cell) for i, cell in enumerate(tail[number]) if cell)
        under_numbers = is_value(tail[full[-1]][column]) and len(text.split()) > 2
        set_apart = number - 1 in blank or pd.isna(body.at[number, 1])
        if is_word(text) and (notes or under_numbers or set_apart or _FOOTNOTE.match(text)):
            notes.append(number)
            report.note("Left out notes below the table", f"{quoted(text)} (row {number})")
    return notes


def _without_totals(body: pd.DataFrame, options: Options, report: Report) -> pd.DataFrame:
    # A closing "Total" or "Mean" goes if the arithmetic shows that it is one.
    closing: dict[int, str] = {}
    for number, row in reversed(row_texts(body.tail(8)).items()):
        label = next(filter(is_word, row), "")
        if not _SUMMARY.fullmatch(label):
            break
        closing[number] = label
    above = _without(body, closing)
    totals = {
        number: label
        for number, label in closing.items()
        if len(above) > 1 and _summarises(body.loc[number], above, label)
    }

    # One row called Max that holds the largest value may yet be a person.
    unproven = len(totals) == 1 and not re.match(f"{_TOTAL}|total|mean|av", min(totals.values()))
    totals, doubtful = ({}, totals) if unproven else (totals, {})
    doubtful |= _labelled_totals(_without(body, totals))
    last = stripped(body.iloc[-1])
    gap_in_last = ((last == "") & (stripped(body.iloc[-2]) != "")).any()
    unlabelled = gap_in_last and len(body) > 4 and not any(map(is_word, last))
    if unlabelled and _summarises(last, body.iloc[:-1], ""):
        doubtful[body.index[-1]] = "the sum of the rows above"
    if doubtful and options.totals is None:
        raise CourseError(
            f"Row {listed(doubtful)} may be a total, not a case: it holds "
            f"{quoted(next(iter(doubtful.values())))}. Pass totals='drop' to leave such rows out, "
            "or totals='keep' if they are data."
        )
    for number, label in sorted((totals | doubtful).items()):
        report.note("Left out summary rows", f"{quoted(label)} (row {number})")
    return _without(body, totals | doubtful)


def _labelled_totals(body: pd.DataFrame) -> dict[int, str]:
    first_row = stripped(body.iloc[0])
    found: dict[int, str] = {}
    for column in {0, *[i for i, cell in first_row.items() if is_word(cell)][:2]}:
        if _all_start_as_numbers(body[column]):
            continue
        distinct = pd.Series(body[column].unique())
        labels = stripped(distinct)
        # "Clay total" is a subtotal, but a sentence that ends in the word is not.
        totals = distinct[labels.str.fullmatch(_TOTAL) & (labels.str.count(" ") < 3)]
        if len(totals):
            found |= body[column][body[column].isin(totals)].to_dict()
    return dict(sorted(found.items()))


def _summarises(row: pd.Series, above: pd.DataFrame, label: str) -> bool:
    """Whether most numbers in the row are the sum, mean or similar of their columns."""
    if label and any((above[i] == label).any() for i in row.index[stripped(row) == label]):
        return False  # "Average" is one of the column's levels.
    is_sum = not label or re.match(rf"{_TOTAL}|total", label)
    agrees = []
    for column, cell in stripped(row).items():
        if is_value(cell):
            cells = pd.concat(
                [stripped(above[column]), pd.Series([cell], dtype=above[column].dtype)]
            )
            rounding = 0.51 * 10.0 ** -len(re.sub(r"^[^.,]*$|.*[.,]|\D", "", cell))
            agrees.append(
                any(
                    np.isclose(statistic(values[:-1]), values[-1], rtol=1e-6, atol=rounding)
                    for values in possible_readings(cells)
                    if len(values) > 2 and np.isfinite(values).all()
                    if label or np.count_nonzero(values) > 3
                    for statistic in (_STATISTICS[:1] if is_sum else _STATISTICS)
                )
            )
    return bool(agrees and np.mean(agrees) >= (0.5 if label else 1))
