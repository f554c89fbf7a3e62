"""Values that only the student can explain. Each question comes with the lines that answer it."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_hashable

from course_lib.errors import CourseError
from course_lib.own_data.reader.missing_codes import suspected_codes
from course_lib.own_data.request import Request, question
from course_lib.own_data.stored_text import ask_about_text, timed_target
from course_lib.own_data.table import Table, scale_of
from course_lib.own_data.wording import cell, named, typed
from course_lib.words import listed

MANY_COPIES = 0.05


def ask_about_values(table: Table) -> None:
    request = table.request
    if table.rows[request.target].dtype.kind in "mM":
        raise timed_target(request, table.rows[request.target])
    for name in request.columns:
        column = table.rows[name]
        if infer_dtype(column) in ("integer", "floating", "mixed-integer-float"):
            _ask_about_numbers(request, pd.to_numeric(column))
        elif infer_dtype(column) in ("string", "categorical", "mixed-integer"):
            _ask_about_labels(request, column)
        elif infer_dtype(column) == "mixed":  # Such as numbers, and a word among them.
            if not column.map(is_hashable).all():
                raise CourseError(f"{named(name)} must hold one value in each cell, not a list.")
            ask_about_text(request, column.astype(str))
    if request.options.get("log_target"):
        _ask_about_log(request, table.rows[request.target])


def _ask_about_log(request: Request, column: pd.Series) -> None:
    name, unlogged = column.name, request.line(log_target=None)
    if column.nunique() <= 2 or name in request.names("labels"):
        raise question(
            f"A log needs amounts, but {named(name)} has only the values "
            f"{listed(column.unique(), show=named)}. Two values get a logistic model.",
            {"Without the log": unlogged},
        )
    column = pd.to_numeric(column)
    if not len(values := column[column <= 0].unique()):
        return
    answers = {"If they are true values, keep them and do without the log": unlogged}
    if len(values) <= 3:
        answers["If they stand for no value"] = request.blanking(name, values)
    answers["To ask only about cases above zero, which is another question"] = (
        f"data = data[~data[{name!r}].le(0).fillna(False)]; {request.line()}"
    )
    raise question(
        f"Only numbers above zero have a log, and {named(name)} has "
        f"{_holding(request, column, values)}. Adding 1 first is no cure, as the result would "
        "then depend on the unit.",
        answers,
    )


def ask_about_cells(table: Table, logistic: bool) -> CourseError:
    """Why the interaction cannot be fitted, although its two features can."""
    request, rows = table.request, table.rows
    first, second = pair = request.names("interaction")
    answers = {"Without the interaction": request.line(interaction=None)}
    labels = [n for n in pair if rows[n].dtype.kind not in "iufmM" or rows[n].nunique() == 2]
    cause = "These rows cannot tell the interaction apart from the features themselves."

    def where(cells: Any) -> str:
        def words(values: Any) -> str:
            values = values if isinstance(values, tuple) else [values]
            both = zip(labels, values, strict=True)
            return " and ".join(f"{named(name)} is {named(value)}" for name, value in both)

        more = f" (and {len(cells) - 3:,} more)" * (len(cells) > 3)
        return ", or where ".join(map(words, cells[:3])) + more

    if labels:
        cells = rows.groupby([rows[name].to_numpy() for name in labels])
        outcomes = cells[[request.target]].nunique().iloc[:, 0]
        if len(labels) == 1:
            number = second if labels == [first] else first
            values = cells[[number]].nunique().iloc[:, 0]
            if len(fixed := values.index[values == 1]):
                cause = f"{named(number)} never varies where {where(fixed)}, so it has no slope."
                return question(cause, answers)
        elif len(empty := outcomes.index.from_product(outcomes.index.levels).drop(outcomes.index)):
            made = f"{first} and {second}"
            a, b = (f"data[{name!r}].astype('string')" for name in pair)
            features = [made, *(name for name in request.features if name not in pair)]
            answers["To compare the combinations that do occur"] = request.after(
                made, f"{a} + ', ' + {b}", features=features
            )
            cause = (
                f"An interaction needs every combination, but no row is one where {where(empty)}."
            )
            return question(cause, answers)
        if logistic and len(pure := outcomes.index[outcomes == 1]):
            cause = f"The outcome never varies where {where(pure)}, so its odds have no estimate."
    return question(f"{cause} Merge rare levels, or collect more rows.", answers)


def _holding(request: Request, column: pd.Series, values: Any) -> str:
    rows = request.rows(column.index[column.isin(values)])
    return f"{listed(values, show=cell if column.dtype.kind in 'iuf' else named)} in {rows}"


def _ask_about_numbers(request: Request, column: pd.Series) -> None:
    name = column.name
    if len(endless := column[np.isinf(column)].unique()):
        code = f"data[{name!r}].where(data[{name!r}].abs() < float('inf'))"
        raise question(
            f"{named(name)} has {_holding(request, column, endless)}. A log of zero, or a "
            "division by zero, does that.",
            {"To leave such rows out": request.after(name, code)},
        )
    if name in request.names("numeric"):
        return
    real = {"If it is a true value": request.adding("numeric", name)}
    if name not in request.data.attrs.get("numeric", ()) and (codes := suspected_codes(column)):
        raise question(
            f"{named(name)} has {_holding(request, column, codes)}, which stands apart from its "
            "other values and looks like a code.",
            {"If it means no value": request.blanking(name, codes), **real},
        )
    if name == request.target and column.iloc[:200].nunique() < 6:
        pair, strays = _strays(column)
        if strays:
            raise question(
                f"The target {named(name)} is {cell(pair[0])} or {cell(pair[1])}, apart from "
                f"{_holding(request, column, strays)}. Is it a yes-or-no answer?",
                {
                    "If so, correct the file, or leave that out": request.blanking(name, strays),
                    **real,
                },
            )


def _strays(column: pd.Series) -> tuple[list[Any], list[Any]]:
    """The two usual values, and the others if those are very few."""
    counts = column.value_counts()
    counts = counts[counts > 0]
    odd = counts.iloc[2:].sum()
    few = 0 < odd <= max(2, 0.03 * len(column)) and counts.iloc[1] >= 3 * odd
    return sorted(counts.index[:2], key=str), list(counts.index[2:]) if few else []


def _ask_about_labels(request: Request, column: pd.Series) -> None:
    name, code = column.name, f"data[{column.name!r}]"
    if name in request.names("labels") and name != request.target:
        return
    if not isinstance(column.dtype, pd.CategoricalDtype):
        ask_about_text(request, column)
        _ask_about_numbers_as_text(request, column)
    pair, strays = _strays(column)
    meant = {
        typed(odd): typed(usual)
        for odd in strays
        for usual in pair
        if str(odd).strip() and str(usual).lower().startswith(str(odd).strip().lower())
    }
    if meant or (strays and name == request.target and not scale_of(column)):
        answers = {}
        if meant and len(meant) == len(strays):
            same = listed(f"{named(odd)} means {named(usual)}" for odd, usual in meant.items())
            answers[f"If {same}"] = request.after(name, f"{code}.astype(object).replace({meant!r})")
        answers["To leave that out"] = request.blanking(name, strays)
        if name != request.target:
            answers["If it is a group of its own"] = request.adding("labels", name)
        raise question(
            f"{named(name)} is {named(pair[0])} or {named(pair[1])}, apart from "
            f"{_holding(request, column, strays)}.",
            answers,
        )
    if name == request.target and column.nunique() > 2:
        raise _many_outcomes(request, column)


def _ask_about_numbers_as_text(request: Request, column: pd.Series) -> None:
    """Those that the reader would keep as text: codes such as 007, or numbers among many words."""
    name, labels = column.name, pd.Series(column.unique())
    numbers = pd.to_numeric(labels.astype(str), errors="coerce")
    if numbers.count() <= max(len(labels) / 2, 2 if name == request.target else 10):
        return
    words = labels[numbers.isna()].tolist()
    cause = f", and also {_holding(request, column, words)}" if words else ""
    code = f"pd.to_numeric(data[{name!r}], errors='coerce')"
    case = "To make them numbers" + ", and the rest blanks" * bool(words)
    raise question(
        f"{named(name)} holds numbers stored as text{cause}.",
        {case: f"import pandas as pd; {request.after(name, code)}"},
    )


def _many_outcomes(request: Request, column: pd.Series) -> CourseError:
    name, answers = column.name, {}
    if levels := scale_of(column):
        numeric, missing = [*request.names("numeric"), name], request.options.get("missing")
        if others := [label for label in column.unique() if label not in levels]:
            missing = {**(missing or {}), name: [*(missing or {}).get(name, []), *others]}
        case = f"To score them 1 to {len(levels)}, in that order"
        answers[case] = request.line(numeric=numeric, missing=missing)
        chosen = levels[(len(levels) + 1) // 2 :]
    else:
        levels = column.value_counts().index.tolist()
        chosen = levels[:1]
    known = f"data[{name!r}].isin({levels!r})" if len(levels) < 10 else f"data[{name!r}].notna()"
    made = f"{name}: {' or '.join(map(str, chosen))}"
    code = f"data[{name!r}].isin({chosen!r}).astype(float).where({known})"
    case = f"To predict whether it is {' or '.join(map(named, chosen))}"
    answers[case] = request.after(made, code, target=made)
    return question(
        f"The target {named(name)} holds text or categories: {listed(levels, 7, named)}. This page "
        "predicts a number, or a yes or no.",
        answers,
    )


def ask_about_copies(table: Table) -> None:
    """Short answers repeat by chance, so copies count only if the target repeats beyond that."""
    request = table.request
    numbers = [name for name in request.columns if table.rows[name].dtype.kind == "f"]
    if "duplicates" in request.options or any(
        table.rows[name].duplicated().mean() < MANY_COPIES for name in numbers[:2]
    ):
        return
    rows = table.rows[table.compared_columns()]
    copy = rows.duplicated().to_numpy()
    if copy.sum() < max(3, MANY_COPIES * len(rows)):
        return
    whole, rest = (
        pd.util.hash_pandas_object(part, index=False).value_counts().to_numpy(float)
        for part in (rows, rows.drop(columns=request.target))
    )
    targets = rows[request.target][~copy].value_counts().to_numpy(float)
    chance = targets @ (targets - 1) / max(len(whole) * (len(whole) - 1), 1)
    agreeing, pairs = whole @ (whole - 1), rest @ (rest - 1)
    shares = rows[request.target].value_counts(normalize=True).to_numpy()
    always = agreeing == pairs and (shares @ shares) ** copy.sum() < 1e-4
    multiplied = len(whole) >= 10 and np.gcd.reduce(whole.astype(int)) > 1
    if always or multiplied or agreeing > 10 * (chance * pairs + 1):
        raise question(
            f"{copy.sum():,} of the {len(rows):,} rows repeat an earlier row, starting with "
            f"{request.rows(rows.index[copy][:1])}. A copy adds no evidence, but would narrow "
            "the intervals as if it did.",
            {
                "If they are copies": request.line(duplicates="drop"),
                "If they are separate cases that happen to match": request.line(duplicates="keep"),
            },
        )
