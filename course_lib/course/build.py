"""`lm-course build`: both editions of each lesson, from its one source."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import numpy as np

from course_lib import paths
from course_lib.checker.catalogue import lesson_in
from course_lib.course import editions
from course_lib.course.execution import execute
from course_lib.course.handouts import Handout, handout_path
from course_lib.course.inspection import inspect
from course_lib.course.output import write_whole
from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder, find_lesson, lessons_on
from course_lib.lessons.shelves import OWN, own_shelf
from course_lib.lessons.source import Cell, fault_at, read_source

_AT_ONCE = 2
# Processors differ in the last bit of a sum, which can shade a few pixels differently.
_SHADE, _PIXELS = 48, 20


def build(names: list[str], check: bool) -> None:
    """Rewrite the notebooks that are out of date or, with `check`, fail if there are any."""
    chosen = _chosen(names)
    faults, stale = [], []
    # Reading imports a lesson's code, which may change directory, so only the running is shared.
    readings = {}
    for lesson in chosen:
        try:
            readings[lesson] = _read(lesson)
        except CourseError as problem:
            faults.append(f"{lesson.name} does not build. {problem}")
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        runs = {lesson: pool.submit(_changes, lesson, *read) for lesson, read in readings.items()}
        for lesson, run in runs.items():
            try:
                changes = run.result()
            except CourseError as problem:
                faults.append(f"{lesson.name} does not build. {problem}")
                continue
            if changes and check:
                stale.append(lesson.name)
            elif changes:
                write_whole(changes)
            state = ("stale" if check else "rebuilt") if changes else "up to date"
            print(f"{lesson.name}: {state}")
            if not lesson.is_stock and not check:
                print(f"  To give to students: {os.path.relpath(handout_path(lesson))}")
    finally:
        pool.shutdown(cancel_futures=True)
    if stale:
        faults.append(f"Out of date: {', '.join(stale)}. Run lm-course build.")
    if faults:
        raise CourseError("\n\n".join(faults))


def _chosen(names: list[str]) -> list[LessonFolder]:
    """An instructor's lessons where there are any. The course's are built only in a checkout."""
    own, stock = lessons_on(own_shelf()), lessons_on(paths.NOTEBOOKS)
    chosen = [find_lesson(name, [*own, *stock]) for name in names] or own or stock
    if paths.IS_INSTALLED and any(lesson.is_stock for lesson in chosen):
        raise CourseError(
            f"The course's own lessons come built. Yours are built from the directory that holds "
            f"{OWN}. To begin one: lm-course new 20_sleep"
        )
    return list(dict.fromkeys(chosen))


def _read(lesson: LessonFolder) -> tuple[list[Cell], Handout | None]:
    inspect(lesson)
    cells = [cell for cell in read_source(lesson.source) if cell.role != "checker"]
    if not cells:
        raise fault_at(lesson.source, 1, "There are no cells. Each starts with a line `# %%`.")
    written = lesson_in(lesson).writings
    for cell in (cell for cell in cells if cell.is_written):
        if cell.check[1] not in written:
            raise fault_at(cell.file, cell.line, f'exercises.py has no writing "{cell.check[1]}".')
        cell.solution = written[cell.check[1]].model_answer
    return cells, None if lesson.is_stock else Handout.of(lesson)


def _changes(lesson: LessonFolder, cells: list[Cell], handout: Handout | None) -> dict[Path, bytes]:
    """The built files that differ from those stored, by the path at which each belongs."""
    execute(lesson, cells, handout)
    notebooks = {
        lesson.notebook("student"): editions.student_edition(lesson.name, cells),
        lesson.notebook("instructor"): editions.instructor_edition(lesson.name, cells),
    }
    texts = {path: nbformat.writes(notebook) + "\n" for path, notebook in notebooks.items()}
    changes = {path: text.encode() for path, text in texts.items() if not is_fresh(path, text)}
    if handout:
        student = lesson.notebook()
        handout.files[handout.notebook] = changes.get(student) or student.read_bytes()
        with suppress(CourseError):
            if Handout.read(handout_path(lesson)) == handout:
                return changes
        changes[handout_path(lesson)] = handout.zipped()
    return changes


def is_fresh(path: Path, text: str) -> bool:
    try:
        stored, stored_pictures = _without_pictures(path.read_text("utf-8"))
    except (OSError, ValueError):
        return False
    built, pictures = _without_pictures(text)
    return stored == built and all(map(_look_alike, stored_pictures, pictures))


def _without_pictures(text: str) -> tuple[Any, list[str]]:
    pictures = []

    def take_picture(mapping: dict[str, Any]) -> dict[str, Any]:
        if isinstance(mapping.get("image/png"), str):
            pictures.append(mapping["image/png"])
            mapping["image/png"] = None
        return mapping

    return json.loads(text, object_hook=take_picture), pictures


def _look_alike(first: str, second: str) -> bool:
    if first == second:
        return True
    a, b = (np.asarray(editions.open_picture(p).convert("RGB"), dtype=int) for p in (first, second))
    return a.shape == b.shape and (np.abs(a - b).max(axis=2) > _SHADE).sum() <= _PIXELS
