"""What a saved notebook keeps of a live output, and of the record of work."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from course_lib.jupyter.record import Record
from course_lib.jupyter.verdicts import attempts, identity

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
HAS_STILL = "lm_course_still"


def _outputs(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    return [output for cell in notebook.get("cells", []) for output in cell.get("outputs", [])]


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the widget from each of the course's outputs, which leaves its still version.

    A widget dies with its kernel, so a saved one would reopen as "model not found".
    """
    for output in _outputs(notebook):
        if output.get("metadata", {}).get(HAS_STILL):
            output["data"].pop(WIDGET_VIEW, None)


def keep_history(notebook: dict[str, Any], path: Path) -> None:
    """Copy this notebook's part of the record into it, so that it can be handed in alone."""
    stamp = notebook.get("metadata", {}).get("lm_course", {})
    if stamp.get("edition") != "student":
        return
    record = Record(path.parent)
    with suppress(OSError):
        record.adopt(path)  # The file about to be replaced may hold verdicts that are nowhere else.
    code = "".join("".join(cell["source"]) for cell in notebook["cells"])
    ids = set(re.findall(r"""cl\.(?:quiz|exercise|writing)\(["']([\w.]+)""", code))
    history: dict[str, Any] = {}
    for entry in [*attempts(stamp.get("record", ())), *record.read()]:
        if entry["id"] in ids:
            if (
                entry["kind"] == "written"
            ):  # Its last version counts, even if it repeats an old one.
                history.pop(identity(entry), None)
            history.setdefault(identity(entry), {k: v for k, v in entry.items() if k != "code"})
    if history:
        stamp["record"] = list(history.values())


def live_bundle(
    widget_id: str, still: dict[str, Any], metadata: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """An output that shows a widget where one can run, and the still version everywhere else."""
    view = {"model_id": widget_id, "version_major": 2, "version_minor": 0}
    return {**still, WIDGET_VIEW: view}, {**metadata, HAS_STILL: True}
