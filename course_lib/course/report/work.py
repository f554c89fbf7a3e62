"""Each student's attempts, gathered from all of their files."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from course_lib.course.folder import BACKUP_MARK
from course_lib.course.hand_ins.files import File, find_files
from course_lib.course.hand_ins.students import HandIn, Submission, plain, sort_by_student
from course_lib.course.report.outline import Item, Outline
from course_lib.course.report.saved import RECORD, Attempt, Reason, Saved, read_saved
from course_lib.errors import CourseError
from course_lib.jupyter.record import RECORD_NAME
from course_lib.jupyter.verdicts import Entry

LeftOut = list[tuple[str, str]]


@dataclass
class Student:
    """`history` has each item's attempts in order, up to the one that settles it."""

    name: str
    id: str = ""
    late: bool = False
    history: dict[Item, list[Attempt]] = field(default_factory=dict)
    left_out: LeftOut = field(default_factory=list)
    practice: list[Entry] = field(default_factory=list)

    def add(self, attempt: Attempt) -> None:
        """A question keeps its first guess, and an exercise stays right once it has been."""
        earlier = self.history.setdefault(attempt.item, [])
        if not earlier or (attempt.item.kind != "question" and earlier[-1].status != "correct"):
            earlier.append(attempt)

    def standing(self, item: Item) -> Attempt:
        return self.history[item][-1] if item in self.history else Attempt(item)

    def mistakes(self, item: Item) -> dict[str, Attempt]:
        """The last attempt with each mistake, mended or not. One with no name is under ""."""
        return {each.mistake: each for each in self.history.get(item, ()) if each.status == "wrong"}

    def has_done(self, item: Item) -> bool:
        if item.kind == "exercise":
            return self.standing(item).status == "correct"
        return item in self.history

    def has_begun(self, items: Iterable[Item]) -> bool:
        return any(item in self.history for item in items)

    def score(self, items: Iterable[Item], kind: str) -> tuple[int, int]:
        """How many are done, and of how many. A retired item counts only for those who did it."""
        done = Counter(
            self.has_done(item)
            for item in items
            if item.kind == kind and (not item.retired or self.has_done(item))
        )
        return done[True], done.total()

    def still_wrong(self, items: Iterable[Item]) -> list[Item]:
        tried = (item for item in items if item in self.history and not item.retired)
        return [item for item in tried if not self.has_done(item)]

    def mended(self, items: Iterable[Item]) -> list[Item]:
        exercises = (item for item in items if item.kind == "exercise")
        return [item for item in exercises if self.has_done(item) and self.mistakes(item)]


def read_students(places: list[Path], outline: Outline) -> tuple[list[Student], LeftOut]:
    """The students, and the files that belong to none of them."""
    files = find_files(places)
    saved = {file: read_saved(file, outline) for file in files}
    if all(each.subject is None for each in saved.values()):
        causes = [f"\n  {file}: {why}" for file, why in _left_out(files, saved)]
        raise CourseError(
            f"There are no notebooks or records of this course in {', '.join(map(str, places))}. "
            f"Name the folder in which the lessons were saved.{''.join(causes[:10])}"
        )
    subjects = {file: each.subject for file, each in saved.items() if each.subject is not None}
    hand_ins, strays = sort_by_student(files, subjects)
    for file in strays:
        if saved[file].attempts:
            saved[file].reasons = {Reason.NOBODYS}
    return [_student(hand_in, saved) for hand_in in hand_ins], _left_out(strays, saved)


def read_own(folder: Path, outline: Outline) -> Student:
    """One student's notebooks and records, in a folder that may hold much else."""
    patterns = (f"{below}{name}" for below in ("", "[!.]*/") for name in ("*.ipynb", RECORD_NAME))
    paths = [path for pattern in patterns for path in folder.glob(pattern) if os.path.isfile(path)]
    saved = {file: read_saved(file, outline) for file in (find_files(paths) if paths else ())}
    return _student(HandIn(folder.name, [Submission("", False, list(saved))]), saved)


def _student(hand_in: HandIn, saved: dict[File, Saved]) -> Student:
    student = Student(hand_in.name, hand_in.id, hand_in.late)
    counted = [
        saved[file]
        for each in hand_in.submissions
        for file in _counted(each.files, saved, is_vouched=bool(hand_in.platform))
    ]
    recorded = [attempt for each in counted if each.subject == RECORD for attempt in each.attempts]
    # A notebook may have been saved before the last attempt, so it only adds to a record.
    known = set(recorded)
    unrecorded = [attempt for each in counted for attempt in each.attempts if attempt not in known]
    for attempt in [*sorted(recorded, key=lambda attempt: attempt.time), *unrecorded]:
        student.add(attempt)
    files = [file for each in hand_in.submissions for file in each.files]
    student.practice = [e for f in files if saved[f].subject == RECORD for e in saved[f].practice]
    student.left_out = _left_out(files, saved)
    return student


def _counted(files: list[File], saved: dict[File, Saved], is_vouched: bool) -> list[File]:
    """Backups, one copy of each lesson, and each folder's record: another may be a classmate's.

    All records count where a platform vouches that one student handed them in.
    """

    def slot(file: File) -> object:
        if saved[file].subject == RECORD:
            return file if is_vouched else file.parts[:-1]
        return file if BACKUP_MARK in file.name else saved[file].subject

    def reach(file: File) -> tuple[int, int, int]:
        attempts = saved[file].attempts
        right = {each.item for each in attempts if each.status == "correct"}
        return len({each.item for each in attempts}), -len(file.parts), len(right)

    copies = sorted((file for file in files if saved[file].attempts), key=reach, reverse=True)
    furthest: dict[object, File] = {}
    for file in copies:
        furthest.setdefault(slot(file), file)
    counted = sorted(furthest.values(), key=lambda file: (BACKUP_MARK not in file.name, file.parts))
    known = {attempt for file in counted for attempt in saved[file].attempts}
    for file in copies:
        if not known.issuperset(saved[file].attempts):
            saved[file].reasons.add(Reason.SECOND_COPY)
    return counted


def _left_out(files: list[File], saved: dict[File, Saved]) -> LeftOut:
    return sorted({(plain(file.path), why) for file in files for why in saved[file].reasons})
