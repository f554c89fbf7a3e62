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
