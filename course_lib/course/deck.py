"""The notebook that is presented: a lesson's slides, its speaker notes and the code they need.

A cell's slide type places it in the main run of slides. Apart from that, `lm_course.exercise` in
its metadata places it on the slide of one exercise, which the presenter brings up on request.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_lib.errors import CourseError
from course_lib.lessons.source import CHECK, SLIDE_ONLY_LABEL, digest

_WIDGET_ONLY = re.compile(r"cl\.(figures\.\w+|quiz)\([^()]*(\([^()]*\)[^()]*)*\)")
# A fenced block is matched only so that a comment in it is not taken for a heading.
_HEADING = re.compile(r"^```[\s\S]*?^```|^#+ (.*)", re.MULTILINE)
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
        *_deck_cells(instructor.cells, blanks),
    ]
    deck = new_notebook(cells=cells, metadata=from_dict(instructor.metadata))
    as_built = {cell.id: fingerprint([cell]) for cell in cells}
    deck.metadata.lm_course.update(edition="slides", revision=fingerprint(cells), cells=as_built)
    return deck


def fingerprint(cells: Iterable[Any]) -> str:
    """Changes when someone edits the cells, but not when they only run them."""
    parts = [
        (cell.cell_type, cell.source, *map(cell.metadata.get, ["slideshow", "tags"]))
        for cell in cells
    ]
    return digest(repr(parts))


def tags_of(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def note_on(exercise: NotebookNode, id: str, source: str) -> NotebookNode:
    """A speaker's note that shows wherever the exercise does."""
    is_aside = exercise.metadata.get("slideshow", {}).get("slide_type") == "skip"
    return _part_of(exercise.id, _text(id, source, "skip" if is_aside else "notes"), "notes")


def _deck_cells(cells: list[NotebookNode], blanks: dict[str, str]) -> Iterator[NotebookNode]:
    prompts = dict(_prompts(cells))
    just_set = None  # The exercise that a note here would be about.
    for cell in (cell for cell in cells if "claim" not in tags_of(cell)):
        kind = cell.metadata.slideshow.slide_type
        if kind == "notes" and just_set:
            yield note_on(just_set, cell.id, cell.source)
            continue
        just_set = None
        exercise, words = prompts.get(cell.id, ("", ""))
        if words:
            yield _part_of(exercise, _text(f"{cell.id}-prompt", words, "skip"))
        if kind == "slide":
            yield _text(f"{cell.id}-headline", f"## {cell.metadata.headline}", "slide")
            kind = "-"
        if cell.cell_type == "markdown":
            if kind != "skip":
                yield _text(cell.id, cell.source.removeprefix(SLIDE_ONLY_LABEL), kind)
        elif "exercise" in tags_of(cell):
            just_set = _part_of(cell.id, _code(cell.id, blanks[cell.id], kind), "exercise")
            just_set.metadata.lm_course.blank = just_set.source
            yield just_set
            yield note_on(just_set, f"{cell.id}-solution", _solution(cell))
        else:
            code = _code(cell.id, cell.source, kind)
            code.metadata.update({"alt": cell.metadata.alt} if "alt" in cell.metadata else {})
            yield _part_of(exercise, code) if exercise and kind == "skip" else code


def _solution(cell: NotebookNode) -> str:
    if (call := CHECK.search(cell.source)) and call[2] == "save":
        words = cell.source[call.end() :].removeprefix('"""').removesuffix('""")')
        return f"**Model answer**\n\n{words.strip()}"
    return f"**Solution**\n\n```python\n{cell.source}\n```"


def _prompts(cells: list[NotebookNode]) -> Iterator[tuple[str, tuple[str, str]]]:
    """For each cell of a prompt: its id, then its exercise's id and the words that it gives."""
    since: list[NotebookNode] = []
    for cell in cells:
        if "exercise" in tags_of(cell):
            yield from ((id, (cell.id, words)) for id, words in _prompt(cell, since).items())
            since = []
        elif not tags_of(cell):
            since.append(cell)


def _prompt(exercise: NotebookNode, above: list[NotebookNode]) -> dict[str, str]:
    """From the Exercise heading down. Where there is none, from the last cell of prose."""
    prose = [index for index, cell in enumerate(above) if cell.cell_type == "markdown"]
    if not prose:
        return {exercise.id: "## Exercise"}
    headings = [
        (i, found) for i in prose for found in _HEADING.finditer(above[i].source) if found[1]
    ]
    named = [(index, found) for index, found in headings if found[1].startswith("Exercise")]
    nearest = [(index, found) for index, found in headings if index == prose[-1]]
    if chosen := named or nearest:
        start, found = chosen[-1]
        opening = f"## {found[1]}{found.string[found.end() :]}"
    else:
        start = prose[-1]
        opening = f"## Exercise\n\n{above[start].source}"
    rest = {c.id: c.source if c.cell_type == "markdown" else "" for c in above[start + 1 :]}
    return {above[start].id: opening, **rest}


def _part_of(exercise: str, cell: NotebookNode, *tags: str) -> NotebookNode:
    cell.metadata.lm_course = {"exercise": exercise}
    if tags:  # JupyterLab drops an empty list, which would look like an edit.
        cell.metadata.tags = [*tags_of(cell), *tags]
    return cell


def _text(id: str, source: str, kind: str) -> NotebookNode:
    return new_markdown_cell(source, id=id, metadata={"slideshow": {"slide_type": kind}})


def _code(id: str, source: str, kind: str) -> NotebookNode:
    # With this tag, a mistake typed into one cell does not stop the cells after it.
    tags = ["raises-exception"]
    if _WIDGET_ONLY.fullmatch(source.strip()) or source.endswith("plt.show()"):
        tags.append("hide-input")
    return new_code_cell(source, id=id, metadata={"slideshow": {"slide_type": kind}, "tags": tags})
