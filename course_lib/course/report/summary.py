"""A few lines for one student; a page and a table for a class."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from course_lib.course.output import as_csv, as_text, write_whole
from course_lib.course.report.outline import Outline, read_outline
from course_lib.course.report.page import CAVEAT, OPENING, count, page
from course_lib.course.report.progress import Progress
from course_lib.course.report.saved import ROUTINE, Reason
from course_lib.course.report.work import LeftOut, Student, read_students
from course_lib.errors import CourseError

DEFAULT_NAME = "class-report"
# Every version's table starts so.
_CSV_OPENING = "student,lesson,section,id,kind,status,mistake,answer"
_COLUMNS = [*_CSV_OPENING.split(","), "earlier_mistakes", "platform_id", "late"]
_OTHERS_NAMED = 8


def report(places: list[Path], out: Path | None = None) -> str:
    """Write the class's files if there is a class, or `out` is given. Returns what to print."""
    outline = read_outline()
    students, strays = read_students(places, outline)
    lines = [repr(Progress(students[0], outline)), ""] if len(students) == 1 else []
    lines += _not_counted([*(pair for student in students for pair in student.left_out), *strays])
    if len(students) > 1 or out:
        stem = out or Path(DEFAULT_NAME)
        stem = stem / DEFAULT_NAME if stem.is_dir() and out else stem
        stem = stem.with_suffix("") if stem.suffix.lower() in (".html", ".csv") else stem
        html, table = Path(f"{stem}.html"), Path(f"{stem}.csv")
        _require_ours(html, OPENING)
        _require_ours(table, _CSV_OPENING)
        stem.parent.mkdir(parents=True, exist_ok=True)
        rows = [_COLUMNS, *(row for student in students for row in _rows(student, outline))]
        write_whole({table: as_csv(rows), html: page(students, outline, strays).encode()})
        lines.append(f"Wrote {html} and {table} for {count(students, 'student')}.")
    return "\n".join([*lines, CAVEAT])


def _not_counted(left_out: LeftOut) -> list[str]:
    lines = [f"  {file}: {why}" for file, why in left_out if why not in {*ROUTINE, Reason.OTHER}]
    if others := [file for file, why in left_out if why == Reason.OTHER]:
        more = f" and {len(others) - _OTHERS_NAMED} more" * (len(others) > _OTHERS_NAMED)
        lines.append(f"  {', '.join(others[:_OTHERS_NAMED])}{more}: {Reason.OTHER}")
    return ["Not counted:", *lines, ""] if lines else []


def _rows(student: Student, outline: Outline) -> Iterator[list[str]]:
    name, id, late = as_text(student.name), as_text(student.id), "late" * student.late
    for item in outline.items:
        if item.retired and item not in student.history:
            continue
        now = student.standing(item)
        earlier = [
            mistake for mistake in student.mistakes(item) if mistake not in ("", now.mistake)
        ]
        texts = (text and as_text(text) for text in (now.mistake, now.answer, " | ".join(earlier)))
        section = "Retired" if item.retired else as_text(item.section)
        yield [name, item.lesson, section, item.id, item.kind, now.status, *texts, id, late]


def _require_ours(path: Path, opening: str) -> None:
    """An empty file holds nothing to lose."""
    if not path.exists():
        return
    content = path.read_bytes().removeprefix(codecs.BOM_UTF8) if path.is_file() else None
    if content is None or (content and not content.startswith(opening.encode())):
        raise CourseError(
            f"{path} exists and is not an earlier report, so nothing was written. "
            "Choose another name with --out NAME."
        )
