"""What a saved notebook keeps of a live output."""

import json
from pathlib import Path
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
VERDICT_TYPE = "application/vnd.lm-course.verdict+json"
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


def _questions(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    bundles = (output.get("data", {}) for output in _outputs(notebook))
    return [data for data in bundles if data.get(VERDICT_TYPE, {}).get("kind") == "question"]


def keep_first_guesses(notebook: dict[str, Any], last_saved: Path) -> None:
    """Running a question again blanks it, so take its guess from the file about to be replaced."""
    if (asked := _questions(notebook)) and last_saved.exists():
        guesses = {
            data[VERDICT_TYPE]["id"]: data
            for data in reversed(_questions(json.loads(last_saved.read_bytes())))
            if data[VERDICT_TYPE]["status"] != "unattempted"
        }
        for data in asked:
            data.update(guesses.get(data[VERDICT_TYPE]["id"], {}))


def live_bundle(
    widget_id: str, still: dict[str, Any], metadata: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """An output that shows a widget where one can run, and the still version everywhere else."""
    view = {"model_id": widget_id, "version_major": 2, "version_minor": 0}
    return {**still, WIDGET_VIEW: view}, {**metadata, HAS_STILL: True}
