"""Plain pandas code that reads the same file to the same table. User text enters by repr only."""

from collections.abc import Sequence
from pathlib import Path

from course_lib.data.reader.column import Column
from course_lib.data.reader.grid import Grid

_LINE_LENGTH = 88


def pandas_code(
    path: Path,
    grid: Grid,
    columns: dict[str, Column],
    positions: list[int] | None,
    skipped: Sequence[int],
    fills: list[tuple[str, int, int]],
) -> str:
    """`positions` is None if the header row serves as it is. Rows count from 0, as in pandas."""
    arguments = {keyword: repr(value) for keyword, value in grid.pandas_options.items()}
    if len(skipped):
        arguments["skiprows"] = _as_ranges(skipped)
    if positions is not None:
        arguments |= {"header": "None", "usecols": repr(positions), "names": repr(list(columns))}
    if as_text := [name for name, column in columns.items() if column.steps is not None]:
        arguments["dtype"] = "{" + ", ".join(f"{name!r}: str" for name in as_text) + "}"
    arguments["keep_default_na"] = "False"

    filled = {name for name, _, _ in fills}
    marks = {
        name: [*column.missing, *[""] * (name in filled)]
        for name, column in columns.items()
        if (column.missing or name in filled) and not column.strip
    }
    if marks:
        arguments["na_values"] = repr(marks)

    parts = [repr(str(path)), *(f"{keyword}={value}" for keyword, value in arguments.items())]
    call = f"data = pd.{grid.pandas_reader}({', '.join(parts)})"
    if len(call) > _LINE_LENGTH:
        call = f"data = pd.{grid.pandas_reader}(\n" + "".join(f"    {p},\n" for p in parts) + ")"
    lines = ["import pandas as pd", "", call]
    lines += [
        f"data.loc[{top}:{bottom}, {name!r}] = data.loc[{top}, {name!r}]"
        for name, top, bottom in fills
    ]
    for name, column in columns.items():
        masking = f".mask(lambda cells: cells.isin({column.missing!r}))"
        steps = [
            column.strip,
            masking * bool(column.strip and column.missing),
            *(column.steps or []),
        ]
        if any(steps):
            lines.append(f"data[{name!r}] = data[{name!r}]{''.join(steps)}")
    return "\n".join(lines) + "\n"


def _as_ranges(rows: Sequence[int]) -> str:
    """Keeps the list short where a thousand empty rows follow, or alternate with, the data."""
    parts, start = [], 0
    while start < len(rows):
        end = start + 1
        step = rows[end] - rows[start] if end < len(rows) else 1
        while end < len(rows) and rows[end] - rows[end - 1] == step:
            end += 1
        if end - start > 4:
            parts.append(f"*range({rows[start]}, {rows[end - 1] + 1}, {step})")
            start = end
        else:
            parts.append(str(rows[start]))
            start += 1
    return f"[{', '.join(parts)}]"
