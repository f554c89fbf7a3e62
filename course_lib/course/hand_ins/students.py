"""From the places that were named to one hand-in for each student."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

from course_lib.course.folder import STUDENT_FOLDER
from course_lib.course.hand_ins.files import File, Parts, shared_depth
from course_lib.course.hand_ins.folders import (
    SUBMISSION,
    Subjects,
    find_homes,
    mostly_shared,
    without_zip,
)
from course_lib.course.hand_ins.platforms import MOODLE, Label, read_label
from course_lib.errors import CourseError


@dataclass
class Submission:
    """`when` is the platform's mark for it: a time, a version, a file's number, or nothing."""

    when: str
    late: bool
    files: list[File]


@dataclass
class HandIn:
    """`name` is unique in the class. `submissions` are oldest first."""

    name: str
    submissions: list[Submission]
    platform: str = ""
    id: str = ""

    @property
    def late(self) -> bool:
        return any(submission.late for submission in self.submissions)


@dataclass(frozen=True)
class _Labelled:
    file: File
    label: Label
    download: Parts


def sort_by_student(files: list[File], subjects: Subjects) -> tuple[list[HandIn], list[File]]:
    """The students in order of name, and the files that belong to none of them.

    `subjects` gives, for each file that is a piece of work, the stem of the name that it was
    handed out under, or "" if that is not known. Stops if it cannot tell who is who.
    """
    labelled = _labelled(files, subjects)
    hand_ins = [_from_platform(own) for own in _by_person(labelled)]
    claimed = {each.file for each in labelled}
    rest = [file for file in files if file not in claimed]
    homes = find_homes(rest, subjects, among_others=bool(labelled))
    shared = shared_depth(path[:-1] for path in homes)
    for path, own in homes.items():
        name = "/".join(path[shared:]) or without_zip(files[0].parts[0])
        hand_ins.append(HandIn(plain(name), _submissions([(file, None) for file in own])))
        claimed.update(own)
    _tell_namesakes_apart(hand_ins)
    hand_ins.sort(key=lambda hand_in: hand_in.name.casefold())
    return hand_ins, [file for file in files if file not in claimed]


def plain(text: object) -> str:
    """One printable line: no terminal codes, and nothing that cannot be written as UTF-8."""
    line = unicodedata.normalize("NFC", str(text))
    if not line.isprintable():
        line = "".join(c if c.isprintable() else " " for c in line)
    return " ".join(line.split())


def _labelled(files: list[File], subjects: Subjects) -> list[_Labelled]:
    """A platform labels a whole download, so one such name among many others is chance."""
    found = [each for file in files if (each := _outermost_label(file))]
    labelled = Counter(each.download for each in found if each.file in subjects)
    marked = {each.file for each in found}
    loose = Counter(file.parts[:-1] for file in subjects if file not in marked)
    is_download = {place for place, count in labelled.items() if count >= loose[place]}
    return [each for each in found if each.download in is_download]


def _outermost_label(file: File) -> _Labelled | None:
    for depth, part in enumerate(file.parts):
        if label := read_label(part.rpartition("/")[2]):
            return _Labelled(file, label, file.parts[:depth])
        if part == STUDENT_FOLDER:
            break
    return None


def _by_person(labelled: list[_Labelled]) -> list[list[_Labelled]]:
    people = defaultdict(list)
    for each in labelled:
        people[each.label.platform, plain(each.label.name), each.label.id].append(each)
    renumbered = _renumbered([each for each in labelled if each.label.platform == MOODLE])
    joined: dict[tuple[str, ...], list[_Labelled]] = defaultdict(list)
    for (platform, name, id), own in people.items():
        joined[platform, name, "" if platform == MOODLE and name in renumbered else id] += own
    return list(joined.values())


def _renumbered(labelled: list[_Labelled]) -> set[str]:
    """The names that have different numbers in two downloads of one class."""
    downloads: dict[Parts, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for each in labelled:
        downloads[each.download][plain(each.label.name)].add(each.label.id)
    names = set()
    for first, second in combinations(downloads.values(), 2):
        if mostly_shared(set(first), set(second)):
            names |= {name for name in first.keys() & second if first[name] != second[name]}
    for name in sorted(names):
        if any(len(ids.get(name, ())) > 1 for ids in downloads.values()):
            raise CourseError(
                f"Cannot tell who is who: two students are called {name}, and Moodle numbers "
                "students afresh for each assignment. Name one download at a time."
            )
    return names


def _from_platform(own: list[_Labelled]) -> HandIn:
    label = own[-1].label
    submissions = _submissions([(each.file, each.label) for each in own])
    return HandIn(plain(label.name), submissions, label.platform, label.id)


def _submissions(files: list[tuple[File, Label | None]]) -> list[Submission]:
    found: dict[str, Submission] = {}
    for file, label in files:
        when = label.when if label else " ".join(filter(SUBMISSION.fullmatch, file.parts[:-1]))
        submission = found.setdefault(when, Submission(when, False, []))
        submission.files.append(file)
        submission.late |= bool(label and label.late)
    return [found[when] for when in sorted(found, key=_numbers_in_order)]


def _numbers_in_order(text: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text)


def _tell_namesakes_apart(hand_ins: list[HandIn]) -> None:
    bearers, seen = Counter(hand_in.name for hand_in in hand_ins), Counter[str]()
    for hand_in in hand_ins:
        if bearers[hand_in.name] > 1:
            seen[hand_in.name] += 1
            hand_in.name += f" ({hand_in.id or seen[hand_in.name]})"
