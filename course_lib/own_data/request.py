"""What the student asked `analyse` for, and the lines to paste when it must ask in return."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.origin import spreadsheet_rows
from course_lib.own_data.wording import cell, named, typed
from course_lib.words import as_typed, listed


@dataclass(frozen=True)
class Request:
    """`options` holds the keywords that were given, with each list of names as a list."""

    data: pd.DataFrame
    target: Any
    features: list[Any]
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def columns(self) -> list[Any]:
        return [self.target, *self.features]

    def names(self, keyword: str) -> list[Any]:
        return list(self.options.get(keyword) or [])

    def line(self, **changes: Any) -> str:
        """The same call, with these arguments changed."""
        given = {"target": self.target, "features": self.features, **self.options, **changes}
        if not set(given.get("interaction") or ()) <= set(given["features"]):
            del given["interaction"]
        if given["target"] != self.target:
            given.pop("log_target", None)
        parts = [repr(given.pop("target")), repr(given.pop("features"))]
        parts += [f"{keyword}={value!r}" for keyword, value in given.items() if value is not None]
        return f"analysis = analyse(data, {', '.join(parts)})"

    def adding(self, keyword: str, name: Any) -> str:
        return self.line(**{keyword: [*self.names(keyword), name]})

    def blanking(self, name: Any, values: Iterable[Any]) -> str:
        missing = self.options.get("missing", {})
        return self.line(missing={**missing, name: [*missing.get(name, []), *map(typed, values)]})

    def after(self, name: Any, code: str, **changes: Any) -> str:
        """A line that first sets a column of the table."""
        return f"data[{name!r}] = {code}; {self.line(**changes)}"

    def rows(self, labels: Iterable[Any]) -> str:
        """Rows as the student can find them: in the file if it is known, or else by label."""
        labels, in_file = list(labels), spreadsheet_rows(self.data)
        rows = "row" if len(labels) == 1 else "rows"
        if in_file is None:
            return f"the {rows} labelled {listed(labels, show=cell)}"
        return f"spreadsheet {rows} {listed(in_file[~in_file.index.duplicated()][labels])}"


def question(cause: str, answers: Mapping[str, str]) -> CourseError:
    """`answers` maps each thing that may be so to the line that says it."""
    return CourseError(
        "\n\n".join([cause, *(f"{case}:\n{line}" for case, line in answers.items())])
    )


def _as_list(names: Any) -> list[Any]:
    several = isinstance(names, Iterable) and not isinstance(names, str)
    return (
        [typed(name) if hasattr(name, "item") else name for name in names] if several else [names]
    )


def read_request(data: pd.DataFrame, target: Any, features: Any, **given: Any) -> Request:
    features = _as_list(features)
    if not features or not all(isinstance(name, str | int) for name in [target, *features]):
        raise CourseError(
            'Give one column name as the target and a list of them as the features: "height" and '
            '["water", "soil"], say.'
        )
    options = {keyword: value for keyword, value in given.items() if value is not None}
    for keyword, example in {"units": '{"height": "cm"}', "missing": '{"age": [999]}'}.items():
        if not isinstance(options.get(keyword, {}), Mapping):
            raise CourseError(
                f"Give the {keyword} by column, as in {keyword}={example}, or as {{}}."
            )
    for keyword, choices in {"spread": ("even", "uneven"), "duplicates": ("keep", "drop")}.items():
        if options.get(keyword, choices[0]) not in choices:
            raise CourseError(f"Give {keyword}={choices[0]!r} or {keyword}={choices[1]!r}.")
    if (logged := options.pop("log_target", False)) is True:
        options["log_target"] = True
    elif logged is not False:
        raise CourseError("Give log_target=True to model the log of the target, or leave it out.")
    if "missing" in options:
        options["missing"] = {name: _as_list(codes) for name, codes in options["missing"].items()}
    roles = {"target": [target], "features": features}
    for keyword in ("units", "missing", "groups", "time", "labels", "numeric", "interaction"):
        if options.get(keyword, False) is not False:
            roles[keyword] = _as_list(options[keyword])
            if keyword in ("groups", "labels", "numeric", "interaction"):
                options[keyword] = roles[keyword]
    if not isinstance(options.get("time", ""), str | int) or len(roles.get("groups", [])) > 2:
        raise CourseError("Give one column as the time, and one or two as the groups.")
    request = Request(data, target, list(dict.fromkeys(features)), options)
    if "interaction" in roles:
        _check_pair(request, roles["interaction"])
    _check_names(request, roles)
    if absent := [name for name in request.names("interaction") if name not in features]:
        raise question(
            f"An interaction is between two features, and yours lack {listed(absent, 2, named)}.",
            {"With both as features": request.line(features=[*features, *absent])},
        )
    return request


def _check_pair(request: Request, pair: list[Any]) -> None:
    are_names = all(isinstance(name, str | int) for name in pair)
    if not are_names or len(pair) != 2 or pair[0] == pair[1] or request.target in pair:
        example = request.features[:2] if len(request.features) > 1 else None
        raise question(
            "Give one interaction, as a list of two different features.",
            {"For example" if example else "Without it": request.line(interaction=example)},
        )


def index_names(data: pd.DataFrame) -> list[Any]:
    """The levels of the index that may say who or when, by the names that they get as columns."""
    dated = isinstance(data.index, pd.DatetimeIndex | pd.PeriodIndex)
    names = [name or ("index" if dated else None) for name in data.index.names]
    return names if all(name is not None and name not in data for name in names) else []


def _check_names(request: Request, roles: dict[str, list[Any]]) -> None:
    columns = [*request.data.columns, *index_names(request.data)]
    for role, names in roles.items():
        if unknown := [name for name in names if name not in columns]:
            raise CourseError(
                f"The table has no column {listed(unknown, show=as_typed)}. Change the {role} to "
                f"use its own names: {listed(columns, 40, as_typed)}."
            )
        if repeated := [name for name in names if columns.count(name) > 1]:
            raise CourseError(
                f"Several columns are called {listed(repeated, show=as_typed)}. Rename all but one."
            )
    if request.target in request.features:
        others = [name for name in request.features if name != request.target]
        raise question(
            f"{named(request.target)} is the target, so take it out of the features.",
            {"Without it": request.line(features=others)} if others else {},
        )
