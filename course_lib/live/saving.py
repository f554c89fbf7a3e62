"""What a saved notebook keeps of a live output."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
HAS_STILL = "lm_course_still"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the widget from each of the course's outputs, which leaves its still version.

    A widget dies with its kernel, so a saved one would reopen as "model not found".
    """
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(HAS_STILL):
                output["data"].pop(WIDGET_VIEW, None)


def live_bundle(
    widget_id: str, still: dict[str, Any], metadata: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """An output that shows a widget where one can run, and the still version everywhere else."""
    view = {"model_id": widget_id, "version_major": 2, "version_minor": 0}
    return {**still, WIDGET_VIEW: view}, {**metadata, HAS_STILL: True}
