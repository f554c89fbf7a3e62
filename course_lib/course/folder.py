"""The student's own folder: copies of the lessons that nothing ever overwrites."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from course_lib.errors import CourseError
from course_lib.jupyter.record import Record
from course_lib.jupyter.verdicts import stamp
from course_lib.lessons.folders import Edition, find_lesson, lessons, shelves

STUDENT_FOLDER = "my-course"
BACKUP_MARK = ".backup-"


def own_folder() -> Path:
    """Where the lessons go when no folder is named. run.py keeps them beside itself."""
    return Path(os.environ.get("COURSE_FOLDER", STUDENT_FOLDER))


def command() -> str:
    """What the user types: those who come through run.py have no `lm-course` on their PATH."""
    return os.environ.get("COURSE_COMMAND", "lm-course")


def editions_in(folder: Path) -> set[str]:
    return {str(stamp(path).get("edition")) for path in folder.glob("*.ipynb")} - {"None"}


def originals(edition: Edition = "student") -> list[Path]:
    """The built notebooks, in the order of the course."""
    return [path for lesson in lessons() if (path := lesson.notebook(edition)).exists()]


def lay_missing(folder: Path, edition: Edition = "student") -> list[Path]:
    """Copy in the lessons that the folder lacks, and return them."""
    _prepare(folder, edition)
    missing = [path for path in originals(edition) if not os.path.lexists(folder / path.name)]
    return [_copy(path, folder / path.name) for path in missing]


def outdated(folder: Path, edition: Edition = "student") -> list[Path]:
    """The copies that were made from another revision than the one now installed."""
    return [
        folder / path.name
        for path in originals(edition)
        if stamp(folder / path.name).get("revision") not in (None, stamp(path).get("revision"))
    ]


def reset(name: str, folder: Path, edition: Edition = "student") -> Path | None:
    """Lay a fresh copy of one lesson. Returns where the old copy is kept, if there was one."""
    original = find_lesson(name).notebook(edition)
    if not folder.is_dir():
        raise CourseError(
            f"There is no folder {folder}. Name the one that holds your lessons: "
            f"{command()} reset {name} FOLDER"
        )
    _prepare(folder, edition)
    copy, backup = folder / original.name, None
    if copy.exists():
        # Beside the lesson, so that its links and any data files of the student's still work.
        names = (folder / f"{copy.stem}{BACKUP_MARK}{number}.ipynb" for number in count(1))
        backup = _copy(copy, next(path for path in names if not os.path.lexists(path)))
    _copy(original, copy)
    return backup


def _prepare(folder: Path, edition: Edition) -> None:
    if any(folder.resolve().is_relative_to(shelf.resolve()) for shelf in shelves()):
        raise CourseError(
            f"{folder} holds the course's originals, which an update replaces. "
            f"Choose a folder of your own, such as {STUDENT_FOLDER}."
        )
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder to keep the lessons in.")
    if (found := editions_in(folder)) and edition not in found:
        raise CourseError(
            f"{folder} holds the {found.pop()} edition. "
            f"Name another folder for the {edition} edition."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        Record(folder).adopt_lessons()


def _copy(source: Path, target: Path) -> Path:
    """All or nothing: half a notebook would be taken for the student's work and kept for ever."""
    partial = target.with_name(f".{uuid4().hex}.partial")
    try:
        shutil.copyfile(source, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return target
