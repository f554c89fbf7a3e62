"""Where a student should carry on."""

import re
from pathlib import Path

from course_lib.course.report.outline import Item, Outline, read_outline
from course_lib.course.report.work import Student, read_own
from course_lib.jupyter.record import Record


def next_item(student: Student, outline: Outline) -> Item | None:
    """The first thing left in the lesson last worked in, or else in a later one.

    Routes through the course skip lessons, so an earlier gap comes later, and what is optional
    last. A guess at a question is only a look ahead, unless its lesson has nothing but questions.
    """
    tasks = [_tasks(items) for items in outline.lessons.values()]
    worked = [
        (attempt.time, place)
        for place, items in enumerate(tasks)
        for item in items
        for attempt in student.history.get(item, ())
    ]
    _, current = max(worked, default=("", 0))
    order = [
        (_is_optional(item, place == current), place < current, not student.has_begun(items), item)
        for place, items in enumerate(outline.lessons.values())
        for item in tasks[place]
    ]
    ahead = (item for *_, item in sorted(order, key=lambda ranked: ranked[:-1]))
    return next((item for item in ahead if not item.retired and not student.has_done(item)), None)


def lesson_in_progress(folder: Path) -> str | None:
    """The name of the notebook to open, once the folder has a record of work."""
    if not Record(folder).path.exists():
        return None
    outline = read_outline()
    student = read_own(folder, outline)
    item = next_item(student, outline) if student.history else None
    return f"{item.lesson}.ipynb" if item else None


def _is_optional(item: Item, is_in_current_lesson: bool) -> bool:
    """So is a side lesson, whose number has a letter, until the student turns to it."""
    is_side_lesson = bool(re.match(r"\d+[a-z]_", item.lesson))
    return item.place.startswith("Optional") or (is_side_lesson and not is_in_current_lesson)


def _tasks(items: list[Item]) -> list[Item]:
    return [item for item in items if item.kind != "question"] or items
