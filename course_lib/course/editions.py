"""The two notebooks that an executed source becomes."""

import base64
import io
from itertools import count
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from course_lib.jupyter.saving import HAS_STILL, keep_stills
from course_lib.lessons.source import SAME_SLIDE, SLIDE_ONLY_LABEL, Cell, digest, fault_at
from course_lib.live.pictures import small_png

# Where there is no kernel of this name, as in the web edition, the language finds one.
KERNEL = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
_LABELS = {"notes": "**Speaker notes.** ", "slide-only": SLIDE_ONLY_LABEL}
_NEW_CELL = {"code": new_code_cell, "markdown": new_markdown_cell}


def student_edition(lesson: str, cells: list[Cell]) -> NotebookNode:
    """Blanks and outputs, with nothing that is meant for instructors."""
    built, counter = [], count(1)
    for cell in (cell for cell in cells if cell.is_for_students):
        node = _node(cell, cell.text)
        if cell.kind == "code":
            node.execution_count = next(counter)
            outputs = () if cell.role == "fresh" else cell.outputs
            node.outputs = [_stored(output, cell, node.execution_count) for output in outputs]
        built.append(node)
    notebook = _notebook(lesson, "student", built)
    keep_stills(notebook)
    return notebook


def instructor_edition(lesson: str, cells: list[Cell]) -> NotebookNode:
    """Answers, claims, slide marks and speaker notes, with no outputs."""
    built = []
    for cell in cells:
        text = cell.answered() if cell.role == "exercise" else cell.text
        label = _LABELS.get(cell.role or "", "") if cell.kind == "markdown" else ""
        node = _node(cell, label + text)
        node.metadata["slideshow"] = {"slide_type": _slide_type(cell)}
        if cell.slide and cell.slide != SAME_SLIDE:
            node.metadata["headline"] = cell.slide
        built.append(node)
    return _notebook(lesson, "instructor", built)


def open_picture(encoded: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(encoded)))


def _slide_type(cell: Cell) -> str:
    if cell.role == "notes":
        return "notes"
    return {"": "skip", SAME_SLIDE: "-"}.get(cell.slide, "slide")


def _node(cell: Cell, text: str) -> NotebookNode:
    # What differs on each run is neither stored nor compared.
    tag = "nbval-ignore-output" if cell.role == "fresh" else cell.role
    metadata = {"tags": [tag] if tag else None, "alt": cell.alt}
    metadata = {name: value for name, value in metadata.items() if value}
    return _NEW_CELL[cell.kind](text, id=cell.id, metadata=metadata)


def _stored(output: Any, cell: Cell, execution_count: int) -> Any:
    if "execution_count" in output:
        output.execution_count = execution_count
    if "image/png" in output.get("data", {}) and not output.metadata.get(HAS_STILL):
        if not cell.alt:
            raise fault_at(cell.file, cell.line, 'This cell draws a picture, so it needs alt="…".')
        output.data["image/png"] = small_png(open_picture(output.data["image/png"]))
        output.metadata.setdefault("image/png", {})["alt"] = cell.alt
    return output


def _notebook(lesson: str, edition: str, cells: list[NotebookNode]) -> NotebookNode:
    revision = digest("\n".join(cell.source for cell in cells))
    metadata = {
        **KERNEL,
        "lm_course": {"lesson": lesson, "edition": edition, "revision": revision},
    }
    return new_notebook(cells=cells, metadata=from_dict(metadata))
