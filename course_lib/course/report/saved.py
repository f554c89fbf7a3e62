"""The attempts in one file: a notebook or a record, whatever it is called. Nothing is executed."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath
from typing import Any

from course_lib.course.hand_ins.files import File
from course_lib.course.hand_ins.students import plain
from course_lib.course.report.outline import Item, Outline
from course_lib.errors import CourseError
from course_lib.jupyter.record import RECORD_NAME, parse
from course_lib.jupyter.verdicts import VERDICT_VERSION, Entry, attempts, saved_in

RECORD = PurePath(RECORD_NAME).stem

_STATUSES = {"written": ("answered",)}
_JUDGED = ("correct", "wrong")
# Browsers and mail programs add these.
_SUFFIXES = ("", ".json", ".jsonl", ".ndjson", ".txt")


class Reason(StrEnum):
    """Why a file, or a part of it, does not count."""

    DAMAGED = "damaged or unreadable"
    OTHER = "neither a notebook nor a record"
    FOREIGN = "not a notebook of this course"
    INSTRUCTOR = "the instructor edition, which holds the answers"
    HOMEWORK = "homework, which `lm-course grade` marks"
    CLEARED = "not run, or saved with its outputs cleared"
    UNTOUCHED = "not started: no answer is saved"
    NOTHING_TO_DO = "a page with nothing to answer"
    SECOND_COPY = "another copy got further (if they are two students', give each a folder)"
    NOBODYS = "outside every student's folder: move it into one"
    NEWER = "has verdicts from a newer version of the course: update to read them"
    UNKNOWN = "has answers to exercises that this version of the course lacks"
    GARBLED = "has a damaged verdict"


ROUTINE = {Reason.UNTOUCHED, Reason.NOTHING_TO_DO}


@dataclass(frozen=True)
class Attempt:
    item: Item
    status: str = "unattempted"
    mistake: str = ""
    answer: str = ""
    time: str = field(default="", compare=False)


@dataclass
class Saved:
    """`subject` is the lesson that the file is a copy of, RECORD, or None if it is not work."""

    subject: str | None = None
    attempts: list[Attempt] = field(default_factory=list)
    reasons: set[str] = field(default_factory=set)
    practice: list[Entry] = field(default_factory=list)


def read_saved(file: File, outline: Outline) -> Saved:
    name = file.name.lower()
    is_named_so = ".ipynb" in name or RECORD in name
    if not (is_named_so or file.problem or PurePath(name).suffix in _SUFFIXES):
        return Saved(reasons={Reason.OTHER})
    try:
        content = file.read()
    except CourseError as problem:
        return Saved(reasons={str(problem)})
    try:
        if "cells" in (notebook := json.loads(content)):
            return _from_notebook(notebook, outline)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass  # A record of more than one line is not JSON as a whole.
    lines = list(parse(content)) if ".ipynb" not in name else []
    if any(isinstance(line, dict) and line.keys() >= {"version", "id"} for line in lines):
        saved = _from_entries(RECORD, lines, outline)
        if len(lines) < sum(bool(line.strip()) for line in content.splitlines()):
            saved.reasons.add(Reason.GARBLED)
        return saved
    return Saved(reasons={Reason.DAMAGED if is_named_so else Reason.OTHER})


def _from_notebook(notebook: dict[str, Any], outline: Outline) -> Saved:
    stamp = notebook.get("metadata", {}).get("lm_course", {})
    lesson, edition = str(stamp.get("lesson", "")), stamp.get("edition")
    if edition in ("instructor", "slides"):
        return Saved(reasons={Reason.INSTRUCTOR})
    if edition == "homework":
        return Saved(reasons={Reason.HOMEWORK})
    if entries := saved_in(notebook):
        saved = _from_entries(lesson, entries, outline)
        if lesson not in outline.titles and saved.attempts:
            saved.subject = saved.attempts[0].item.lesson
        return saved
    if lesson in outline.titles and lesson not in outline.lessons:
        return Saved(reasons={Reason.NOTHING_TO_DO})
    return Saved(lesson, reasons={Reason.CLEARED}) if edition else Saved(reasons={Reason.FOREIGN})


def _from_entries(subject: str, entries: Iterable[Any], outline: Outline) -> Saved:
    saved = Saved(subject)
    for entry in entries:
        if isinstance(entry, dict) and entry.get("kind") == "practice":
            saved.practice += attempts([entry])
            continue
        found = _attempt(entry, outline)
        if isinstance(found, Reason):
            saved.reasons.add(found)
        elif found:
            saved.attempts.append(found)
    if not (saved.attempts or saved.practice or saved.reasons):
        saved.reasons.add(Reason.UNTOUCHED)
    return saved


def _attempt(entry: Any, outline: Outline) -> Attempt | Reason | None:
    version = entry.get("version") if isinstance(entry, dict) else None
    if version != VERDICT_VERSION:
        is_newer = isinstance(version, int) and version > VERDICT_VERSION
        return Reason.NEWER if is_newer else Reason.GARBLED
    kind, status = str(entry.get("kind")), entry.get("status")
    if status == "unattempted":
        return None
    if status not in _STATUSES.get(kind, _JUDGED):
        return Reason.GARBLED
    if not (item := outline.find(kind, str(entry.get("id")))):
        return Reason.UNKNOWN
    mistake, answer, time = (str(entry.get(key) or "") for key in ("mistake", "answer", "time"))
    answer = "\n".join(map(plain, answer.splitlines()))
    return Attempt(item, status, plain(mistake), answer, time)
