"""What a saved notebook holds of a student's work. docs/report.md gives the format."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

VERDICT_TYPE = "application/vnd.lm-course.verdict+json"
VERDICT_VERSION = 1
VERDICT_FIELDS = ("version", "id", "kind", "status", "mistake", "answer")

Entry = dict[str, Any]


def read_notebook(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or is no notebook."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def stamp(notebook: Path) -> dict[str, Any]:
    """The lesson, edition and revision that the build recorded; empty if there are none."""
    try:
        return dict(read_notebook(notebook)["metadata"]["lm_course"])
    except (ValueError, LookupError, TypeError):
        return {}


def shown_in(cell: dict[str, Any]) -> Iterator[Any]:
    for output in cell.get("outputs", ()):
        if VERDICT_TYPE in output.get("data", ()):
            yield output["data"][VERDICT_TYPE]


def saved_in(notebook: dict[str, Any]) -> list[Any]:
    """Its copy of the record, then the verdicts in its outputs. They may be of any shape."""
    copied = notebook.get("metadata", {}).get("lm_course", {}).get("record", [])
    return [*copied, *(entry for cell in notebook.get("cells", ()) for entry in shown_in(cell))]


def attempts(entries: Iterable[Any]) -> list[Entry]:
    """Those that are answers, in a format that this version reads."""
    return [
        entry
        for entry in entries
        if isinstance(entry, dict)
        and entry.keys() >= set(VERDICT_FIELDS)
        and entry["version"] == VERDICT_VERSION
        and entry["status"] != "unattempted"
    ]


def identity(entry: Entry) -> str:
    """The same for one verdict wherever it is kept."""
    return json.dumps([entry.get(name) for name in (*VERDICT_FIELDS, "seed")])
