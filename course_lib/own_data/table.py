"""The student's table as `analyse` uses it, and the pandas that makes it so."""

from typing import Any

import pandas as pd
from pandas.api.types import infer_dtype

from course_lib.own_data.reader.scales import scale_order
from course_lib.own_data.request import Request, index_names, question
from course_lib.own_data.wording import named
from course_lib.words import listed

_PLAIN_KINDS = ("string", "integer", "floating", "boolean")


class Table:
    """`rows` has every column, and the rows with no blank in the model's. `steps` is its code."""

    def __init__(self, request: Request) -> None:
        self.request, self.steps = request, ["rows = data.copy()"]
        self.notes: list[str] = []
        self.scored: dict[Any, list[Any]] = {}  # Ordered labels that count 1, 2, 3 and so on.
        self.rows = request.data.loc[:, ~request.data.columns.duplicated()].copy(deep=False)
        for level, name in enumerate(index_names(request.data)):
            self._set(
                name,
                self.rows.index.get_level_values(level),
                f"rows.index.get_level_values({level})",
            )
        for name, codes in request.options.get("missing", {}).items():
            blanked = self.rows[name].mask(self.rows[name].isin(codes))
            self._set(name, blanked, f"rows[{name!r}].mask(rows[{name!r}].isin({codes!r}))")
        if request.options.get("duplicates") == "drop":
            self._drop_copies()
        self.given_rows = len(self.rows)
        self._drop_blanks()
        for name in request.columns:
            self._convert(name)

    def _set(self, name: Any, values: Any, code: str) -> None:
        self.rows[name] = values
        self.steps.append(f"rows[{name!r}] = {code}")

    def compared_columns(self) -> list[Any]:
        """Those in which copies of a row agree: all but a running number or ID."""
        return [
            name
            for name, column in self.rows.items()
            if name in self.request.columns
            or (
                infer_dtype(column) != "mixed"
                and not (column.dtype.kind in "iuO" and column.is_unique)
            )
        ]

    def _drop_copies(self) -> None:
        columns, before = self.compared_columns(), len(self.rows)
        self.rows = self.rows.drop_duplicates(columns).copy(deep=False)
        self.steps.append(f"rows = rows.drop_duplicates({columns!r})")
        self.notes.append(f"Dropped {before - len(self.rows):,} rows that repeat others.")

    def _drop_blanks(self) -> None:
        columns = self.request.columns
        self.steps.append(f"rows = rows.dropna(subset={columns!r}).reset_index(drop=True)")
        blank = self.rows[columns].isna()
        if not (dropped := blank.any(axis=1)).any():
            return
        counts = blank.sum()
        where = listed((f"{named(name)} ({n:,})" for name, n in counts.items() if n), most=12)
        if dropped.all():
            others = [name for name in self.request.features if name != counts.idxmax()]
            offer = others and counts.idxmax() != self.request.target
            raise question(
                f"Every row has a blank, in {where}. Choose other columns.",
                {"Without the emptiest": self.request.line(features=others)} if offer else {},
            )
        self.notes.append(
            f"Dropped {dropped.sum():,} of {len(blank):,} rows for blanks in {where}."
        )
        self.rows = self.rows[~dropped.to_numpy()].copy(deep=False)

    def _convert(self, name: Any) -> None:
        column, code = self.rows[name], f"rows[{name!r}]"
        if name in self.request.names("labels"):
            self._set(name, column.astype("category"), f'{code}.astype("category")')
        elif name in self.request.names("numeric") and (levels := scale_of(column)):
            scores = {level: score for score, level in enumerate(levels, 1)}
            if set(column.unique()) <= set(levels):
                scored = column.astype(object).map(scores)
                self._set(name, scored, f"{code}.astype(object).map({scores!r})")
                self.scored[name] = levels
                self.notes.append(
                    f"{named(name)} is scored from 1 for {named(levels[0])} to {len(levels)} for "
                    f"{named(levels[-1])}, in equal steps."
                )
        if _cannot_be_typed(column := self.rows[name]):
            spelt = column.astype("category").cat.rename_categories(str)
            self._set(name, spelt, f'{code}.astype("category").cat.rename_categories(str)')


def is_ordered(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype) and bool(column.cat.ordered)


def scale_of(column: pd.Series) -> list[Any]:
    """Its labels from lowest to highest, less any such as "Don't know". Empty with no order."""
    labels = column.cat.categories.tolist() if is_ordered(column) else column.unique().tolist()
    if not all(isinstance(label, str) for label in labels):
        return labels if is_ordered(column) and not _cannot_be_typed(column) else []
    return scale_order(labels)[0] or (labels if is_ordered(column) else [])


def _cannot_be_typed(column: pd.Series) -> bool:
    """Labels such as the intervals of `pd.cut`, which a new case could only give as text."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return infer_dtype(column.cat.categories) not in _PLAIN_KINDS
    return infer_dtype(column) in ("interval", "period", "time")
