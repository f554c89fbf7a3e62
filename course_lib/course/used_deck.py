"""Making a deck ready for another class, with all that its instructor has put into it."""

import re
from copy import deepcopy
from itertools import takewhile

from nbformat import NotebookNode

from course_lib.course.deck import fingerprint, note_on, tags_of
from course_lib.lessons.source import CHECK, digest

_TYPED = "-typed-"  # In the id of a note that keeps what a class typed.
_BUILT_ID = re.compile(r"title|set-up|[0-9a-f]{10}(-headline|-solution)?")


def is_edited(deck: NotebookNode) -> bool:
    cells = (cell for cell in deck.cells if _TYPED not in cell.id)
    return fingerprint(cells) != deck.metadata.lm_course.get("revision")


def with_blanks(deck: NotebookNode, fresh: NotebookNode) -> NotebookNode:
    """The deck with each exercise blank again, and what was typed there in its notes."""
    deck = deepcopy(deck)
    for cell in list(deck.cells):
        blank = _blank(cell, fresh)
        if blank == cell.source or "keep" in tags_of(cell):
            continue
        ids = [other.id for other in deck.cells]
        id = f"{cell.id}{_TYPED}{digest(cell.source)}"
        if id not in ids:
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", cell.source))])
            words = f"**Typed in an earlier class**\n\n{fence}python\n{cell.source}\n{fence}"
            after = f"{cell.id}-solution" if f"{cell.id}-solution" in ids else cell.id
            deck.cells.insert(ids.index(after) + 1, note_on(cell, id, words))
        cell.update(source=blank, outputs=[], execution_count=None)
    return deck


def _blank(cell: NotebookNode, fresh: NotebookNode) -> str:
    """What an exercise's cell held at first. For any other cell, what it holds now."""
    if cell.cell_type != "code":
        return cell.source
    if "lm_course" in cell.metadata:
        return cell.metadata.lm_course.get("blank", cell.source)
    if _BUILT_ID.fullmatch(cell.id) and not _matches_its_id(cell):
        # A deck of format 1 does not hold its blanks, so the lesson must.
        exercises = [other for other in fresh.cells if "exercise" in tags_of(other)]
        checked = set(CHECK.findall(cell.source))
        for other in exercises:
            if other.id == cell.id or checked.intersection(CHECK.findall(other.source)):
                return other.source
    return cell.source


def carried_over(deck: NotebookNode, fresh: NotebookNode) -> NotebookNode:
    """The fresh deck, with the cells that were added to, changed in or cut from the older one."""
    as_built = deck.metadata.lm_course.get("cells", {})
    cut = as_built.keys() - {cell.id for cell in deck.cells}
    newer = {cell.id: cell for cell in deepcopy(fresh.cells) if cell.id not in cut}
    edited = is_edited(deck)
    added: dict[str | None, list[NotebookNode]] = {}  # By the cell above that is still there.
    above = None
    for cell in deck.cells:
        is_own = _TYPED in cell.id or (edited and _is_own(cell, as_built, newer.get(cell.id)))
        if cell.id in newer:
            above = cell.id
            if is_own and as_built:
                newer[cell.id] = cell
            elif is_own:
                newer[cell.id].source = cell.source
        elif is_own:
            added.setdefault(above, []).append(cell)
    cells: list[NotebookNode] = []
    waiting = added.get(None, [])
    for id, cell in newer.items():
        if _starts_slide(cell):
            cells, waiting = [*cells, *waiting], []
        # An added slide waits for the end of the lesson's, so as not to split it.
        own = added.get(id, [])
        joining = list(takewhile(lambda cell: not _starts_slide(cell), own))
        cells += [cell, *joining]
        waiting += own[len(joining) :]
    return NotebookNode(deepcopy(fresh), cells=[*cells, *waiting])


def _starts_slide(cell: NotebookNode) -> bool:
    return cell.metadata.get("slideshow", {}).get("slide_type") in ("slide", "subslide")


def _is_own(cell: NotebookNode, as_built: dict[str, str], newer: NotebookNode | None) -> bool:
    """Whether the instructor added or changed this cell."""
    if as_built:
        return as_built.get(cell.id) != fingerprint([cell])
    # A deck of format 1 does not say how its cells were built.
    if newer:
        return cell.source != newer.source
    return not _BUILT_ID.fullmatch(cell.id) or (
        cell.cell_type == "code" and not _matches_its_id(cell)
    )


def _matches_its_id(cell: NotebookNode) -> bool:
    """A lesson's cell is named for its text, and for how many cells above have the same."""
    return any(cell.id == digest(f"{repeat} {cell.source}") for repeat in range(1, 10))
