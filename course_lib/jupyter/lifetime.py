"""Closing what a cell made the last time it ran, so that rerunning it costs no memory."""

from collections.abc import Callable

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

_made_by_cell: dict[str, tuple[str, list[Callable[[], None]]]] = {}


def close_on_rerun(close: Callable[[], None]) -> None:
    """Call `close` when a later run of the current cell registers something in its place."""
    request = getattr(get_ipython(), "parent_header", None)
    if not request or "code" not in request["content"]:
        return
    cell = request["metadata"].get("cellId") or request["content"]["code"]
    run = request["header"]["msg_id"]
    last_run, closers = _made_by_cell.get(cell, (run, []))
    if last_run != run:
        while closers:
            closers.pop()()
    _made_by_cell[cell] = (run, [*closers, close])


def close_widget(widget: widgets.Widget) -> None:
    """ipywidgets would leave a closed widget's children, layout and style open."""
    parts = (getattr(widget, name, None) for name in ("layout", "style"))
    owned = [*getattr(widget, "children", ()), *filter(None, parts)]
    widget.unobserve_all()
    widget.close()
    for part in owned:
        close_widget(part)
