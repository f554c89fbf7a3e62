"""`lm-course build`: both editions of each lesson, from its one source."""

import json
from pathlib import Path
from typing import Any

import nbformat
import numpy as np

from course_lib.checker.catalogue import writing
from course_lib.course import editions
from course_lib.course.execution import execute
from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder, find_lesson, lessons
from course_lib.lessons.source import read_source

# Processors differ in the last bit of a sum, which can shade a few pixels differently.
_SHADE, _PIXELS = 48, 20


def build(names: list[str], check: bool) -> None:
    """Rewrite the notebooks that are out of date or, with `check`, fail if there are any."""
    stale = []
    for lesson in [find_lesson(name) for name in names] or lessons():
        changed = {path: text for path, text in render(lesson).items() if not is_fresh(path, text)}
        print(f"{lesson.name}: {('stale' if check else 'rebuilt') if changed else 'up to date'}")
        if changed and check:
            stale.append(lesson.name)
            continue
        for path, text in changed.items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
    if stale:
        raise CourseError(f"Out of date: {', '.join(stale)}. Run lm-course build.")


def render(lesson: LessonFolder) -> dict[Path, str]:
    """The text of each edition, by the path at which it belongs."""
    try:
        cells = [cell for cell in read_source(lesson.source) if cell.role != "checker"]
        for cell in cells:
            if cell.is_written:
                cell.solution = writing(cell.check[1]).model_answer
        execute(cells)
        notebooks = {
            lesson.notebook("student"): editions.student_edition(lesson.name, cells),
            lesson.notebook("instructor"): editions.instructor_edition(lesson.name, cells),
        }
    except CourseError as problem:
        raise CourseError(f"{lesson.name} does not build. {problem}") from None
    return {path: nbformat.writes(notebook) + "\n" for path, notebook in notebooks.items()}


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
