"""The student's own folder: copies of the lessons that nothing ever overwrites."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from course_lib import paths
from course_lib.course.handouts import Files, Handout, handout_path
from course_lib.course.output import write_whole
from course_lib.errors import CourseError
from course_lib.jupyter.record import Record
from course_lib.jupyter.verdicts import stamp
from course_lib.lessons.folders import (
    Edition,
    LessonFolder,
    check_name,
    find_lesson,
    lessons,
    lessons_on,
)
from course_lib.lessons.shelves import shelves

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
    added = []
    for lesson in (lesson for lesson in lessons() if lesson.notebook(edition).exists()):
        try:
            supply(lesson, folder, edition)
        except CourseError as problem:  # An instructor's lesson must not hold up the others.
            print(f"{lesson.name} is left out. {problem}")
            continue
        original = lesson.notebook(edition)
        if not os.path.lexists(folder / original.name):
            added.append(_copy(original, folder / original.name))
    return added


def supply(
    lesson: LessonFolder, folder: Path, edition: Edition = "student", afresh: bool = False
) -> None:
    """Give a folder the checker, figures and data of an instructor's lesson, as last built."""
    if lesson.is_stock:
        return
    if lesson.is_received:
        handout = Handout.received(lesson.name, lesson.shelf.parents[1])
    elif handout_path(lesson).exists():
        handout = Handout.read(handout_path(lesson))
    else:
        raise CourseError(f"Its hand-out is missing. Run {command()} build {lesson.key}.")
    if handout is None:
        raise CourseError(f"Its files are damaged. Run {command()} add {lesson.name}.lesson.")
    unpack(handout if edition == "student" else handout.for_teaching(lesson), folder, afresh)


def add(file: Path, folder: Path) -> str:
    """Take in a hand-out, or a newer version of one. Returns the lesson's name."""
    handout = Handout.read(file)
    received = [each for each in lessons() if each.is_received and each.name != handout.name]
    check_name(handout.name, [*lessons_on(paths.NOTEBOOKS), *received])
    held = Handout.received(handout.name, folder)
    if held and held != handout and held.made > handout.made:
        raise CourseError(f"You have a newer {handout.name} than this already. Nothing is changed.")
    new_data = {
        name: data for name, data in handout.data.items() if not held or name not in held.data
    }
    for other in filter(None, (Handout.received(each.name, folder) for each in received)):
        if clash := [name for name, data in new_data.items() if other.data.get(name, data) != data]:
            raise CourseError(
                f"{other.name} has another file called {clash[0]}, so nothing is changed. "
                f"Ask your instructor for the newest {other.name}.lesson, and add that first."
            )
    _prepare(folder, "student")
    unpack(handout, folder)
    return handout.name


def unpack(handout: Handout, folder: Path, afresh: bool = False) -> None:
    """Only a file that is just as the last hand-out left it is ever replaced without a backup."""
    held = Handout.received(handout.name, folder)
    before: Files = held.data if held else {}
    for name, content in handout.data.items():
        target = folder / name
        present = target.read_bytes() if target.exists() else None
        is_edited = present not in (None, before.get(name))
        if present == content or (is_edited and before.get(name) == content and not afresh):
            continue
        if is_edited:
            print(f"The lesson needs its own {name}, so yours is kept as {_back_up(target).name}")
        write_whole({target: content})
    copy = folder / handout.notebook
    if held and copy.exists() and copy.read_bytes() == held.files.get(handout.notebook):
        write_whole({copy: handout.files[handout.notebook]})
    if held != handout:
        handout.shelve(folder)


def outdated(folder: Path, edition: Edition = "student") -> list[Path]:
    """The copies that were made from another revision than the one now installed."""
    return [
        folder / path.name
        for path in originals(edition)
        if stamp(folder / path.name).get("revision") not in (None, stamp(path).get("revision"))
    ]


def reset(name: str, folder: Path, edition: Edition = "student") -> Path | None:
    """Lay a fresh copy of one lesson. Returns where the old copy is kept, if there was one."""
    lesson = find_lesson(name)
    original = lesson.built(edition)
    if not folder.is_dir():
        raise CourseError(
            f"There is no folder {folder}. Name the one that holds your lessons: "
            f"{command()} reset {name} FOLDER"
        )
    _prepare(folder, edition)
    copy = folder / original.name
    backup = _back_up(copy) if copy.exists() else None
    supply(lesson, folder, edition, afresh=True)
    _copy(original, copy)
    return backup


def _back_up(file: Path) -> Path:
    """Beside the file, so that a lesson's links and any data files of the student's still work."""
    names = (file.with_stem(f"{file.stem}{BACKUP_MARK}{number}") for number in count(1))
    return _copy(file, next(path for path in names if not os.path.lexists(path)))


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
    write_whole({target: source.read_bytes()})
    return target
