"""The notebook that this kernel runs, and the student's record beside it."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from course_lib.jupyter.record import Record
from course_lib.jupyter.verdicts import Entry, identity, stamp
from course_lib.lessons.shelves import shelves

_STARTED_IN = Path.cwd()
DECK_EXTENSION = "course_lib.slides.variables"


def shell() -> Any:
    """The running IPython, if there is one. Importing it only to ask would be slow."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def notebook() -> Path | None:
    """Known where the editor says, as Jupyter Server and VS Code do."""
    from_vs_code = getattr(shell(), "user_ns", {}).get("__vsc_ipynb_file__")
    path = Path(from_vs_code or os.environ.get("JPY_SESSION_NAME", ""))
    return path if path.is_absolute() and path.is_file() else None


def folder() -> Path:
    return running.parent if (running := notebook()) else _STARTED_IN


def is_in_course() -> bool:
    """Whether this is one of the course's notebooks, in any edition, or is kept with them."""
    place = folder()
    is_below = any(os.path.exists(Record(above).path) for above in place.parents)
    return is_below or any(stamp(path).get("edition") for path in place.glob("*.ipynb"))


@cache
def record() -> Record | None:
    """None outside a student's folder, and in an instructor's edition or a deck."""
    if shell() and DECK_EXTENSION in shell().extension_manager.loaded:
        return None  # Not every editor says which notebook is running.
    running, place = notebook(), folder()
    if running and stamp(running).get("edition") not in (None, "student"):
        return None
    if place.resolve() in (shelf.resolve() for shelf in shelves()):
        return None
    notebooks = filter(None, [running, *place.glob("*.ipynb")])
    if not any(stamp(path).get("edition") == "student" for path in notebooks):
        return None
    found = Record(place)
    with suppress(OSError):
        if sys.platform != "emscripten":  # In a browser, reading every lesson downloads them all.
            found.adopt_lessons()
        if running:
            found.adopt(running)
    return found


def earlier(kind: str, *ids: str | None) -> list[Entry]:
    entries = own.read() if (own := record()) else []
    return [entry for entry in entries if entry["kind"] == kind and entry["id"] in ids]


def keep(entry: Entry) -> None:
    """Record an attempt now, with the code that made it, unless it only repeats the last."""
    if not (own := record()):
        return
    if entry["kind"] == "exercise" and shell():
        entry = entry | {"code": shell().history_manager.input_hist_raw[-1]}
    last = earlier(entry["kind"], entry["id"])[-1:]
    if [(identity(e), e.get("code")) for e in last] != [(identity(entry), entry.get("code"))]:
        try:
            own.add([entry])
        except OSError as problem:
            _say_once(f"{own.path.name} cannot be written ({problem.strerror}).")


@cache
def _say_once(cause: str) -> None:
    print(f"{cause} Carry on, but save a copy of this notebook: only it holds your answers.")
