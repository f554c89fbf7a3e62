"""Whose work is whose: from the folders that were named to a list of students."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from course_lib.course.folder import STUDENT_FOLDER
from course_lib.course.report.verdicts import Item, Note, Saved, Verdict, plain, read_saved
from course_lib.errors import CourseError

_NOT_A_LESSON = {Note.FOREIGN, Note.ARCHIVE, Note.INSTRUCTOR, Note.BACKUP}


@dataclass
class Student:
    name: str
    attempts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[tuple[str, Note]] = field(default_factory=list)

    def verdict(self, item: Item) -> Verdict:
        return self.attempts.get(item.id, Verdict())

    def tally(self, items: Iterable[Item], kind: str) -> Counter[str]:
        return Counter(self.verdict(item).status for item in items if item.kind == kind)


@dataclass
class _Folder:
    path: Path
    files: dict[Path, Saved] = field(default_factory=dict)
    children: list["_Folder"] = field(default_factory=list)

    def everything(self) -> Iterator[tuple[Path, Saved]]:
        yield from self.files.items()
        for child in self.children:
            yield from child.everything()


def read_students(
    folders: list[Path], items: dict[str, Item]
) -> tuple[list[Student], list[tuple[str, Note]]]:
    """The students, and notes on the files that belong to none of them."""
    for folder in folders:
        if not folder.is_dir():
            raise CourseError(
                f"{folder} is not a folder. Name a student's folder, or a folder of such folders."
            )
    seen: set[Path] = set()
    named = sorted({Path(os.path.abspath(folder)) for folder in folders})
    trees = [_read(path, items, seen) for path in named if path.resolve() not in seen]
    unclaimed = dict(pair for tree in trees for pair in tree.everything())
    if not unclaimed:
        raise CourseError(
            f"There are no notebooks in {', '.join(map(str, folders))}. "
            "Name the folder in which the lessons were saved."
        )
    homes = [home for tree in trees for home in _homes(tree, is_only=len(trees) == 1)]
    names = _names([home.path for home in homes])
    # Innermost first, so that a folder does not claim the files of a student inside it.
    students = [_student(names[home.path], home, unclaimed, items) for home in homes[::-1]]
    strays = [
        (plain(f"{path.parent.name}/{path.name}"), note)
        for path, saved in unclaimed.items()
        for note in saved.notes
    ]
    return sorted(students, key=lambda student: student.name.casefold()), strays


def _read(path: Path, items: dict[str, Item], seen: set[Path]) -> _Folder:
    seen.add(path.resolve())
    if os.path.isfile(path / "run.py") and os.path.isdir(path / STUDENT_FOLDER):
        return _read(path / STUDENT_FOLDER, items, seen)  # A whole checkout was handed in.
    folder = _Folder(path)
    try:
        for entry in sorted(path.iterdir()):
            if entry.name.startswith((".", "__")):  # Checkpoints, and what macOS adds to a zip.
                continue
            if entry.is_dir() and entry.resolve() not in seen:
                folder.children.append(_read(entry, items, seen))
            elif (
                entry.suffix.lower() in (".ipynb", ".zip")
                and entry.is_file()
                and (saved := read_saved(entry, items))
            ):
                folder.files[entry] = saved
    except OSError:
        folder.files[path] = Saved(notes={Note.DAMAGED})
    return folder


def _has_lesson(files: Iterable[tuple[Path, Saved]]) -> bool:
    return any(not saved.notes & _NOT_A_LESSON for _, saved in files)


def _homes(folder: _Folder, is_only: bool = False) -> list[_Folder]:
    """A student is a folder with lessons directly in it. Two folders are never merged."""
    working = [child for child in folder.children if _has_lesson(child.everything())]
    idle = [child for child in folder.children if not _has_lesson(child.everything())]
    own = [folder] if _has_lesson(folder.files.items()) else []
    if not working or (own and len(working) == 1):
        return [folder]
    if len(working) == 1:
        may_be_class = is_only and working[0].path.name != STUDENT_FOLDER
        idle = [child for child in idle if may_be_class and any(child.everything())]
    return [*own, *idle, *(home for child in working for home in _homes(child))]


def _names(homes: list[Path]) -> dict[Path, str]:
    """Each path without the part that all share, and without "my-course" where it can go."""
    columns = zip(*(home.parts for home in homes), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    names: dict[Path, str] = {}
    for home in homes:
        parts = home.parts[shared:] or (home.name,)
        name = plain("/".join(parts).removesuffix(f"/{STUDENT_FOLDER}"))
        names[home] = plain(home) if name in names.values() else name
    return names


def _student(
    name: str, home: _Folder, unclaimed: dict[Path, Saved], items: dict[str, Item]
) -> Student:
    files = {path: unclaimed.pop(path) for path, _ in home.everything() if path in unclaimed}
    student = Student(name, notes=[] if files else [("", Note.EMPTY)])
    counted: dict[str, Path] = {}
    # One copy of a lesson counts: merging copies could add up the work of several people.
    for path in sorted(files, key=lambda path: _reach(files[path]), reverse=True):
        notes = set(files[path].notes)
        for key, verdict in files[path].attempts.items():
            if path not in home.files:
                notes.add(Note.SUBFOLDER)
            elif counted.setdefault(items[key].lesson, path) == path:
                student.attempts[key] = verdict
            else:
                notes.add(Note.SECOND_COPY)
        student.notes += [(plain(path.relative_to(home.path).as_posix()), n) for n in notes]
    student.notes.sort(key=lambda pair: (pair[0], pair[1].name))
    return student


def _reach(saved: Saved) -> tuple[int, int]:
    return len(saved.attempts), sum(v.status == "correct" for v in saved.attempts.values())
