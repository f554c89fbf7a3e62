"""A few lines for one student; a page and a table for a class."""

import codecs
import csv
import io
import re
from pathlib import Path

from course_lib.course.report.page import CAVEAT, OPENING, by_lesson, count, page, title
from course_lib.course.report.students import Student, read_students
from course_lib.course.report.verdicts import Item, Note, course_items
from course_lib.errors import CourseError

DEFAULT_NAME = "class-report"
CSV_HEADER = "student,lesson,section,id,kind,status,mistake,answer\r\n"
# After a semicolon too, which is where spreadsheets in much of the world split a line.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')
_NUMBER_OR_DATE = re.compile(r"^(?=\d[\d.,:/%eE+\- ]*$)")


def report(folders: list[Path], out: Path | None = None) -> str:
    """Write the class's files if there is a class, or `out` is given. Returns what to print."""
    items = course_items()
    students, strays = read_students(folders, items)
    lessons = by_lesson(items.values())
    lines = _progress(students[0], lessons) if len(students) == 1 else []
    notes = [(f"{s.name}/{file}", note) for s in students for file, note in s.notes] + strays
    quiet = {Note.UNTOUCHED, Note.BACKUP}
    if listed := [f"  {file}: {note.value}" for file, note in notes if note not in quiet]:
        lines += ["Not counted:", *listed, ""]
    if len(students) > 1 or out:
        stem = out or Path(DEFAULT_NAME)
        stem = stem / DEFAULT_NAME if stem.is_dir() and out else stem
        stem = stem.with_suffix("") if stem.suffix.lower() in (".html", ".csv") else stem
        html, table = Path(f"{stem}.html"), Path(f"{stem}.csv")
        _require_ours(html, OPENING)
        _require_ours(table, CSV_HEADER)
        stem.parent.mkdir(parents=True, exist_ok=True)
        # The byte order mark is how Excel knows that a CSV is UTF-8.
        table.write_bytes(_table(students, items).encode("utf-8-sig"))
        html.write_bytes(page(students, lessons, strays).encode())
        lines.append(f"Wrote {html} and {table} for {count(students, 'student')}.")
    return "\n".join([*lines, CAVEAT])


def _progress(student: Student, lessons: dict[str, list[Item]]) -> list[str]:
    width = max((len(title(lesson)) for lesson in lessons), default=0)
    lines = [f"Progress in {student.name}, as last saved", ""]
    for lesson, items in lessons.items():
        exercises, questions = student.tally(items, "exercise"), student.tally(items, "question")
        state = (
            f"{exercises['correct']} of {exercises.total()} exercises correct, "
            f"{questions['correct'] + questions['wrong']} of {questions.total()} questions answered"
        )
        started = any(item.id in student.attempts for item in items)
        lines.append(f"  {title(lesson):<{width}}  {state if started else 'not started'}")
    course = [item for items in lessons.values() for item in items]
    exercises_left = [
        item
        for item in course
        if item.kind == "exercise" and student.verdict(item).status != "correct"
    ]
    if wrong := [item for item in exercises_left if item.id in student.attempts]:
        lines += ["", "Worth another try:"]
        for item in wrong:
            mistake = student.verdict(item).mistake or "not right yet"
            lines.append(f'  {item.id}: {mistake}. Revisit "{item.section}" in {item.lesson}.')
    # Routes through the course skip lessons, so carry on from the furthest one begun.
    furthest = max((item.lesson for item in course if item.id in student.attempts), default="")
    ahead = [item for item in exercises_left if item.lesson >= furthest] or exercises_left
    if not ahead:
        return [*lines, "", "Every exercise is correct.", ""]
    return [
        *lines,
        "",
        f'Next: {ahead[0].id}, under "{ahead[0].section}" in {ahead[0].lesson}.',
        "",
    ]


def _table(students: list[Student], items: dict[str, Item]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for student in students:
        for item in items.values():
            verdict = student.verdict(item)
            row = (student.name, item.lesson, item.section, item.id, item.kind, verdict.status)
            writer.writerow(map(_as_text, (*row, verdict.mistake, verdict.answer)))
    return CSV_HEADER + text.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running "=…", or from turning "007" into 7."""
    return _NUMBER_OR_DATE.sub("'", _FORMULA_START.sub(r"\1'", cell))


def _require_ours(path: Path, opening: str) -> None:
    if not path.exists():
        return
    content = path.read_bytes() if path.is_file() else b""
    if not content.removeprefix(codecs.BOM_UTF8).startswith(opening.encode()):
        raise CourseError(
            f"{path} exists and is not an earlier report, so nothing was written. "
            "Choose another name with --out NAME."
        )
