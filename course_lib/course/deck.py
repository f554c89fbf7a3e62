"""The notebook that is presented: a lesson's slides, its speaker notes and the code they need."""

import re
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_lib.errors import CourseError
from course_lib.lessons.source import SLIDE_ONLY_LABEL, digest

_WIDGET_ONLY = re.compile(r"cl\.(figures\.\w+|quiz)\([^()]*(\([^()]*\)[^()]*)*\)")
_SET_UP = """\
# A cell that is run again sees each variable as the cells above it left it.
%load_ext course_lib.slides.variables"""


def make_deck(instructor: NotebookNode, student: NotebookNode) -> NotebookNode:
    """The instructor edition's slides, with the student edition's blanks in the exercises."""
    if not any("headline" in cell.metadata for cell in instructor.cells):
        raise CourseError(f"{instructor.metadata.lm_course.lesson} has no slides. Choose a lesson.")
    blanks = {cell.id: cell.source for cell in student.cells}
    prose = "\n".join(cell.source for cell in instructor.cells if cell.cell_type == "markdown")
    title = next(line for line in prose.splitlines() if line.startswith("# "))
    cells = [
        _text("title", f"{title}\n\nLinear models", "slide"),
        _code("set-up", _SET_UP, "skip"),
        *(made for cell in instructor.cells for made in _deck_cells(cell, blanks)),
    ]
    deck = new_notebook(cells=cells, metadata=from_dict(instructor.metadata))
    deck.metadata.lm_course.update(edition="slides", revision=fingerprint(deck))
    return deck


def fingerprint(deck: Any) -> str:
    """Changes when someone edits the deck, but not when they only run it."""
    parts = [
        (
            cell["cell_type"],
            "".join(cell["source"]),
            *map(cell["metadata"].get, ["slideshow", "tags"]),
        )
        for cell in deck["cells"]
    ]
    return digest(repr(parts))


def _deck_cells(cell: NotebookNode, blanks: dict[str, str]) -> Iterator[NotebookNode]:
    kind, tags = cell.metadata.slideshow.slide_type, cell.metadata.get("tags", [])
    if kind == "slide":
        yield _text(f"{cell.id}-headline", f"## {cell.metadata.headline}", "slide")
        kind = "-"
    if cell.cell_type == "markdown":
        if kind != "skip":
            yield _text(cell.id, cell.source.removeprefix(SLIDE_ONLY_LABEL), kind)
    elif "exercise" in tags:
        yield _code(cell.id, blanks[cell.id], kind)
        if kind != "skip":
            answer = f"**Solution**\n\n```python\n{cell.source}\n```"
            yield _text(f"{cell.id}-solution", answer, "notes")
    elif "claim" not in tags:
        yield _code(cell.id, cell.source, kind)


def _text(id: str, source: str, kind: str) -> NotebookNode:
    return new_markdown_cell(source, id=id, metadata={"slideshow": {"slide_type": kind}})


def _code(id: str, source: str, kind: str) -> NotebookNode:
    # With this tag, a mistake typed into one cell does not stop the cells after it.
    tags = ["raises-exception"]
    if _WIDGET_ONLY.fullmatch(source.strip()) or source.endswith("plt.show()"):
        tags.append("hide-input")
    return new_code_cell(source, id=id, metadata={"slideshow": {"slide_type": kind}, "tags": tags})
