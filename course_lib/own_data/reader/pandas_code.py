"""Plain pandas code that reads the same file to the same table. User text enters by repr only."""

from itertools import groupby

import numpy as np
import pandas as pd

from course_lib.own_data.reader.cells import PADDING, is_value
from course_lib.own_data.reader.grid import Grid
from course_lib.own_data.reader.reading import Reading

_LINE_LENGTH = 88
_INVISIBLE = "[" + "".join(mark for mark in PADDING if not mark.isspace()) + "]"


def pandas_code(
    grid: Grid, header: int, rows: pd.Index, names: dict[int, str], columns: dict[str, Reading]
) -> str:
    """`header`, `rows` and the keys of `names` are the parts of the grid that were used."""
    merges = [merge for merge in grid.merged_values(header, rows) if merge[0] in names]
    # Padding and merged cells hide a column's numbers and gaps from pandas' reader.
    untidy = {name for name in columns if columns[name].padded} | {names[i] for i, *_ in merges}

    arguments = {keyword: repr(value) for keyword, value in grid.pandas_options.items()}
    arguments |= _layout_arguments(grid, header, rows, names)
    if as_text := [name for name in columns if name in untidy or columns[name].steps is not None]:
        arguments["dtype"] = "{" + ", ".join(f"{name!r}: str" for name in as_text) + "}"
    arguments["keep_default_na"] = "False"
    if marks := {n: col.missing for n, col in columns.items() if col.missing and n not in untidy}:
        arguments["na_values"] = repr(marks)

    parts = [repr(str(grid.path)), *(f"{keyword}={value}" for keyword, value in arguments.items())]
    opening = f"data = pd.{'read_csv' if grid.separator else 'read_excel'}("
    call = f"{opening}{', '.join(parts)})"
    if len(call) > _LINE_LENGTH:
        call = "\n".join([opening, *(f"    {part}," for part in parts), ")"])
    lines = ["import pandas as pd", "", call]
    lines += [f"data.loc[{a}:{b}, {names[i]!r}] = {text!r}" for i, a, b, text in merges]
    for i, name in names.items():
        steps = _tidying_steps(columns[name], grid.cells[i]) if name in untidy else []
        steps += columns[name].steps or []
        if steps:
            lines.append(f"data[{name!r}] = data[{name!r}]{''.join(steps)}")
    return "\n".join(lines) + "\n"


def _layout_arguments(
    grid: Grid, header: int, rows: pd.Index, names: dict[int, str]
) -> dict[str, str]:
    typed = grid.cells.loc[header].fillna("").tolist() if header else []
    # pandas would take a workbook's heading 2020 as a number, not a name.
    header_serves = typed == list(names.values()) and not any(map(is_value, typed))
    skipped = grid.cells.index.difference(rows).difference([header] if header_serves else [])
    arguments = {"skiprows": _as_ranges((skipped - 1).tolist())} if len(skipped) else {}
    if not header_serves:
        arguments["header"] = "None"
        arguments |= {"usecols": repr(list(names)), "names": repr(list(names.values()))}
    return arguments


def _tidying_steps(column: Reading, cells: pd.Series) -> list[str]:
    steps = [f".str.strip({PADDING!r})" if cells.str.contains(_INVISIBLE).any() else ".str.strip()"]
    if column.missing:
        steps.append(f".mask(lambda cells: cells.isin({column.missing!r}))")
    if column.steps is None and column.values.dtype.kind in "if":
        steps.append(".pipe(pd.to_numeric)")
    return steps


def _as_ranges(rows: list[int]) -> str:
    """Keeps the list short where a thousand empty rows follow, or alternate with, the data."""
    parts: list[str] = []
    for step, pairs in groupby(zip(np.diff(rows, append=-1), rows, strict=True), lambda p: p[0]):
        run = [row for _, row in pairs]
        parts += [f"*range({run[0]}, {run[-1] + 1}, {step})"] if len(run) > 4 else map(str, run)
    return f"[{', '.join(parts)}]"
