"""SPSS and Stata files, whose columns come with types, labels and declared missing values."""

import re
import struct
import sys
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader import labels, missing
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError, ask_together
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report, quoted

SPSS_START = re.compile(rb"\$FL[23]")
STATA_START = re.compile(rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01")


@dataclass
class _Contents:
    codes: pd.DataFrame  # With declared missing values blank.
    code: str  # Python that gives `codes` as `data`.
    value_labels: dict[str, dict[Any, str]]
    descriptions: dict[str, Any]
    ordinal: list[str] = field(default_factory=list)


def read_labelled(start: bytes, options: Options, report: Report) -> pd.DataFrame:
    """`start` is the first bytes of the file. Cases count from 1, as those programs show them."""
    contents = (_open_spss if SPSS_START.match(start) else _open_stata)(options.path)
    codes = contents.codes.set_axis(pd.RangeIndex(1, len(contents.codes) + 1))
    if codes.empty:
        raise CourseError(f"{quoted(options.path.name)} has no cases. Check the export.")
    options.check_columns(list(codes))
    table, lines, questions = {}, [contents.code], []
    for name in codes:
        try:
            column = _read_column(codes[name], contents, options, report)
        except QuestionError as question:
            questions.append(question)
            continue
        table[name] = column.values.array
        if column.steps:
            lines.append(f"data[{name!r}] = data[{name!r}]{''.join(column.steps)}")
    ask_together(questions)
    data = pd.DataFrame(table)
    data.attrs["pandas_code"] = "\n".join(lines) + "\n"
    data.attrs["labels"] = {name: text for name, text in contents.descriptions.items() if text}
    return data


def _read_column(
    values: pd.Series, contents: _Contents, options: Options, report: Report
) -> Reading:
    name, steps = str(values.name), []
    meanings, marks = contents.value_labels.get(name, {}), options.missing_in(name)
    is_numeric = values.dtype.kind in "if"
    blanks = missing.given_codes(name, options) if is_numeric else ["", *marks]
    blanks += [code for code, meaning in meanings.items() if meaning in marks]
    if values.dtype.kind in "ifO" and (absent := values.isin(blanks)).any():
        values = values.mask(absent)
        steps.append(f".mask(lambda cells: cells.isin({blanks!r}))")
    if gaps := values.isna().sum():
        report.note("Missing, as empty or declared so", f"{gaps:,} in {quoted(name)}")

    present = values.dropna()
    if meanings and name not in options.numeric:
        used = {code: meanings[code] for code in sorted(meanings) if (present == code).any()}
        if len(present) and present.isin(list(used)).all():
            report.note("Read codes as their labels (numeric= keeps the codes)", quoted(name))
            order = list(dict.fromkeys(used.values()))
            named = Reading(values.map(used), steps=[*steps, f".map({used!r})"])
            return labels.in_order(named, report, order, ordered=name in contents.ordinal)
        if used:
            report.note("Kept the codes, because only some have labels", quoted(name))
    if is_numeric and name not in options.numeric:
        missing.ask_about_codes(present)
    if values.dtype.kind == "f" and (values % 1 == 0).all() and values.abs().max() < 1e15:
        return Reading(values.astype("int64"), steps=[*steps, ".astype('int64')"])
    return Reading(values, steps=steps)


def _open_spss(path: Path) -> _Contents:
    try:
        import pyreadstat
    except ImportError as error:
        remedy = "" if sys.platform == "emscripten" else "Install it, or do this instead. "
        raise CourseError(
            f"SPSS files need the pyreadstat library, which is not here and cannot run in a "
            f"browser. {remedy}In SPSS, save {quoted(path.name)} as Stata (.dta), Excel or CSV."
        ) from error
    try:
        codes, about = pyreadstat.read_sav(str(path), dates_as_pandas_datetime=True)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise _damaged_error(path, "SPSS") from error
    return _Contents(
        codes,
        "import pandas as pd\nimport pyreadstat\n\n"
        f"data, _ = pyreadstat.read_sav({str(path)!r}, dates_as_pandas_datetime=True)",
        about.variable_value_labels,
        about.column_names_to_labels,
        [name for name, measure in about.variable_measure.items() if measure == "ordinal"],
    )


def _open_stata(path: Path) -> _Contents:
    # Stata's one-byte integers would overflow when squared.
    keywords: dict[str, Any] = {"convert_categoricals": False, "preserve_dtypes": False}
    try:
        with pd.read_stata(path, iterator=True, **keywords) as reader:
            codes, descriptions = reader.read(), reader.variable_labels()
            label_sets = reader.value_labels()
        meanings = _stata_meanings(path, codes, label_sets) if label_sets else {}
    except (ValueError, struct.error, KeyError, StopIteration) as error:
        raise _damaged_error(path, "Stata") from error
    typed = ", ".join(f"{keyword}={value}" for keyword, value in keywords.items())
    code = f"import pandas as pd\n\ndata = pd.read_stata({str(path)!r}, {typed})"
    return _Contents(codes, code, meanings, descriptions)


def _stata_meanings(
    path: Path, codes: pd.DataFrame, label_sets: dict[str, dict[Any, str]]
) -> dict[str, dict[Any, str]]:
    """pandas does not say which set of labels a column uses, except by applying it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            labelled = pd.read_stata(path)
    except ValueError:  # Two codes share a label. Most sets are named after their column.
        return {name: {int(c): text for c, text in s.items()} for name, s in label_sets.items()}
    meanings = {}
    for name in labelled.select_dtypes("category"):
        pairs = zip(codes[name].tolist(), labelled[name].tolist(), strict=True)
        meanings[name] = {code: text for code, text in pairs if isinstance(text, str)}
    return meanings


def _damaged_error(path: Path, program: str) -> CourseError:
    return CourseError(
        f"{quoted(path.name)} starts as a file from {program} does, but cannot be read: it may be "
        f"damaged or cut short. Save it again in {program}, or export it as CSV."
    )
