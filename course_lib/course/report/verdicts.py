"""Reading the verdicts that a notebook was saved with. Nothing in it is executed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from course_lib.course.folder import BACKUP_MARK, originals
from course_lib.jupyter.verdicts import VERDICT_TYPE, VERDICT_VERSION

STATUSES = ("unattempted", "wrong", "correct")


class Note(Enum):
    """Why a file, or a part of it, does not count."""

    DAMAGED = "damaged or unreadable"
    FOREIGN = "not a notebook of this course"
    ARCHIVE = "an archive: unpack it first"
    INSTRUCTOR = "the instructor edition, which holds the answers"
    BACKUP = "a backup made by reset"
    CLEARED = "not run, or saved with its outputs cleared"
    UNTOUCHED = "not started: no answer is saved"
    SECOND_COPY = "another copy of this lesson got further (each student needs a folder)"
    SUBFOLDER = "in a subfolder: move it beside the other lessons"
    NEWER = "has verdicts from a newer version of the course: update to read them"
    UNKNOWN = "has answers to exercises that this version of the course lacks"
    GARBLED = "has a damaged verdict"
    EMPTY = "no notebooks in this folder"


@dataclass(frozen=True)
class Item:
    """An exercise or a question, and where it is taught."""

    id: str
    kind: str
    lesson: str
    section: str


@dataclass(frozen=True)
class Verdict:
    status: str = "unattempted"
    mistake: str = ""
    answer: str = ""


@dataclass
class Saved:
    """What one file holds: its attempts by id, and notes on whatever was left out."""

    attempts: dict[str, Verdict] = field(default_factory=dict)
    notes: set[Note] = field(default_factory=set)


def plain(text: Any) -> str:
    """One printable line: no terminal codes, and nothing that cannot be written as UTF-8."""
    return " ".join("".join(c if c.isprintable() else " " for c in str(text)).split())


def course_items() -> dict[str, Item]:
    """Every exercise and question in the order of the course, from the student edition."""
    items: dict[str, Item] = {}
    for path in originals():
        section = "Opening"
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] == "markdown":
                lines = "".join(cell["source"]).splitlines()
                section = next((x[3:].strip() for x in lines[::-1] if x[:3] == "## "), section)
            for record in _records(cell):
                item = Item(record["id"], record["kind"], path.stem, section)
                items.setdefault(item.id, item)
    return items


def read_saved(path: Path, items: dict[str, Item]) -> Saved | None:
    """None for the reference page, which every student has and which holds nothing to do."""
    if path.suffix.lower() == ".zip":
        return Saved(notes={Note.ARCHIVE})
    if BACKUP_MARK in path.name:
        return Saved(notes={Note.BACKUP})
    try:
        notebook = json.loads(path.read_bytes())
        stamp = notebook.get("metadata", {}).get("lm_course", {})
        edition = stamp.get("edition")
        records = [record for cell in notebook["cells"] for record in _records(cell)]
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Saved(notes={Note.DAMAGED})
    if stamp.get("lesson") == "reference":
        return None
    if edition in ("instructor", "slides"):
        return Saved(notes={Note.INSTRUCTOR})
    if not records:
        return Saved(notes={Note.CLEARED if edition else Note.FOREIGN})
    saved = Saved()
    for record in records:
        _add(record, saved, items)
    return saved if saved.attempts or saved.notes else Saved(notes={Note.UNTOUCHED})


def _records(cell: dict[str, Any]) -> Iterator[Any]:
    for output in cell.get("outputs", ()):
        if VERDICT_TYPE in output.get("data", ()):
            yield output["data"][VERDICT_TYPE]


def _add(record: Any, saved: Saved, items: dict[str, Item]) -> None:
    version = record.get("version") if isinstance(record, dict) else None
    if isinstance(version, int) and version > VERDICT_VERSION:
        saved.notes.add(Note.NEWER)
    elif version != VERDICT_VERSION or record.get("status") not in STATUSES:
        saved.notes.add(Note.GARBLED)
    elif record["status"] == "unattempted":
        return
    elif (item := items.get(str(record.get("id")))) is None:
        saved.notes.add(Note.UNKNOWN)
    else:
        earlier = saved.attempts.get(item.id)
        # A question keeps its first guess; an exercise, its last try unless one was right.
        if earlier is None or (item.kind == "exercise" and earlier.status != "correct"):
            mistake, answer = (plain(record.get(key) or "") for key in ("mistake", "answer"))
            saved.attempts[item.id] = Verdict(record["status"], mistake, answer)
