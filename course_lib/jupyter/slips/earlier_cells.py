"""Finding the cell of the running notebook that makes a variable."""

import symtable
from contextlib import suppress
from typing import Any, NamedTuple

from course_lib.jupyter import session
from course_lib.jupyter.verdicts import read_notebook


class Maker(NamedTuple):
    first_line: str
    heading: str
    is_above: bool


def cell_that_makes(name: str, cell_id: str | None, cell_text: str) -> Maker | None:
    """The nearest above the running cell, or else the first below, as last saved."""
    running = session.notebook()
    for path in [running] if running else sorted(session.folder().glob("*.ipynb")):
        cells = read_notebook(path).get("cells", [])
        places = [n for n, cell in enumerate(cells) if cell_id and cell.get("id") == cell_id]
        places += [n for n, cell in enumerate(cells) if _text(cell) == cell_text.strip()]
        if places or running:
            return _nearest(name, cells, places[0] if places else None)
    return None


def _nearest(name: str, cells: list[dict[str, Any]], here: int | None) -> Maker | None:
    makers, heading = [], ""
    for place, cell in enumerate(cells):
        lines = _text(cell).splitlines()
        if cell["cell_type"] == "markdown":
            heading = next((x.lstrip("# ") for x in reversed(lines) if x[:1] == "#"), heading)
        elif place != here and _assigns(_text(cell), name):
            makers.append(Maker(lines[0], heading, here is None or place < here))
    above = [maker for maker in makers if maker.is_above and here is not None]
    return above[-1] if above else next(iter(makers), None)


def _text(cell: dict[str, Any]) -> str:
    return "".join(cell["source"]).strip()


def _assigns(source: str, name: str) -> bool:
    with suppress(SyntaxError, KeyError, ValueError):
        symbol = symtable.symtable(source, "cell", "exec").lookup(name)
        return symbol.is_assigned() or symbol.is_imported()
    return False
