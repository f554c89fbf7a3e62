"""Which folders are people, where no platform has labelled them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from course_lib.course.folder import STUDENT_FOLDER
from course_lib.course.hand_ins.files import File, Parts
from course_lib.errors import CourseError

# For each file that is a piece of work, the stem of the name that it was handed out under.
Subjects = Mapping[File, str]
Homes = dict[Parts, list[File]]

SUBMISSION = re.compile(r"(?i)(?:version|attempt|v)[ _-]?\d\d?|\d{4}-\d\d-\d\d[\d\W_tz]*(?:[ap]m)?")
_STAGE = re.compile(
    r"(?i)(?:week|wk|lesson|lecture|session|unit|chapter|part|lab|assignment|homework|hw|ps|pset"
    r"|problem[ _-]?set)s?(?:[ _-]?\d\d?)?"
    r"|done|finished|old|older|new|final|drafts?|backups?|archive|copy|to[ _-]?do|in[ _-]progress"
    r"|notebooks|instructor|submitted|autograded|feedback|release|source"
    r"|student work|(?:submitted|working) files"
)
_ADVICE = "Give each student one folder, named after them, and name the folder that holds those."


@dataclass
class _Folder:
    path: Parts
    files: list[File] = field(default_factory=list)
    children: dict[str, "_Folder"] = field(default_factory=dict)

    def everything(self) -> Iterator[File]:
        yield from self.files
        for child in self.children.values():
            yield from child.everything()


def without_zip(name: str) -> str:
    return re.sub(r"(?i)\.zip$", "", name)


def mostly_shared(first: set[str], second: set[str]) -> bool:
    """Whether two lists of names are of one class."""
    return 2 * len(first & second) > min(len(first), len(second))


def find_homes(files: list[File], subjects: Subjects, among_others: bool) -> Homes:
    """Each student's folder and its files. `among_others`: some students are known already."""
    top = _Folder(())
    assignments = _assignments(files)
    for file in files:
        folder = top
        for name in _possible_people(file.parts[:-1], assignments, subjects.get(file)):
            folder = folder.children.setdefault(name, _Folder((*folder.path, name)))
        folder.files.append(file)
    reader = _Reader(subjects)
    if not among_others:
        homes = reader.at_top(top)
    else:
        homes = reader.members(top) if reader.working(top) else {}
    crowded = [pair for home in homes.values() if (pair := _rival_copies(home, subjects))]
    if 2 * len(crowded) > len(homes):
        first, second, *_ = crowded[0]
        raise CourseError(
            f"Cannot tell who is who: {first.path!r} and {second.path!r} are copies of the same "
            f"work in one folder, and may be by one student or by two. {_ADVICE}"
        )
    return homes


def _assignments(files: list[File]) -> set[str]:
    """Names that hold Teams' versions, or nbgrader's timestamp, for more than one person."""
    owners = defaultdict(set)
    for parts in (file.parts for file in files):
        for owner, name, below in zip(parts, parts[1:], parts[2:], strict=False):
            is_handed_in = below == "timestamp.txt" or SUBMISSION.fullmatch(below)
            if is_handed_in and not _STAGE.fullmatch(owner):
                owners[name].add(owner)
    return {name for name, found in owners.items() if len(found) > 1}


def _possible_people(path: Parts, assignments: set[str], subject: str | None) -> Iterator[str]:
    """Its folders without those that name a week, a version or a state, such as done/."""
    for depth, part in enumerate(path):
        names = [without_zip(name) for name in part.split("/")]
        kept = [
            name
            for name in names
            if name not in (STUDENT_FOLDER, subject, *assignments)
            and not (_STAGE.fullmatch(name) or SUBMISSION.fullmatch(name))
        ]
        if depth and kept:
            yield "/".join(kept)
        if names[-1] == STUDENT_FOLDER:
            return


def _has_own_name(file: File, subjects: Subjects) -> bool:
    return file in subjects and file.name.startswith(f"{subjects[file]}.")


def _is_course_folder(files: list[File], subjects: Subjects) -> bool:
    """Whether these lie in a folder that someone has been working through the course in."""
    handed_out = {subjects[file] for file in files if _has_own_name(file, subjects)}
    return len(handed_out) >= 3 or any(STUDENT_FOLDER in file.parts for file in files)


def _rival_copies(files: list[File], subjects: Subjects) -> list[File]:
    renamed = defaultdict(list)
    for file in files:
        if file in subjects and not _has_own_name(file, subjects):
            renamed[file.parts[:-1], subjects[file]].append(file)
    rivals = max(renamed.values(), key=len, default=[])
    return rivals if len(rivals) > 1 and not _is_course_folder(files, subjects) else []


@dataclass
class _Reader:
    subjects: Subjects

    def at_top(self, folder: _Folder) -> Homes:
        """Nothing is known yet: this may be one student, a class, or a wrapper around either."""
        working = self.working(folder)
        if not working or self._is_one_persons(folder):
            return {folder.path: list(folder.everything())}
        if len(working) > 1:
            return self.members(folder)
        inner = self.at_top(working[0])
        if len(inner) > 1:
            return inner
        others = [child for child in folder.children.values() if child is not working[0]]
        tried = [c for c in others if any(f.problem or ".ipynb" in f.name for f in c.everything())]
        if tried:
            return {child.path: list(child.everything()) for child in (*working, *tried)}
        return {working[0].path: list(folder.everything())}

    def members(self, group: _Folder) -> Homes:
        """The folders in it are students, or else sections or assignments that hold students."""
        inner = [self._as_group(child) for child in group.children.values()]
        groups = [each for each in inner if each]
        homes: Homes = {}
        for child, subgroup in zip(group.children.values(), inner, strict=True):
            homes |= self.members(subgroup) if subgroup else {child.path: list(child.everything())}
        lists = [set(each.children) for each in groups]
        if len(groups) < 2 or not all(mostly_shared(lists[0], names) for names in lists):
            return homes
        if self._overlap(groups):
            first, second = ("/".join(each.path) for each in groups[:2])
            raise CourseError(
                f"Cannot tell who is who: {first!r} and {second!r} hold folders of the same names, "
                f"with the same lessons in them. Either level may be the students. {_ADVICE}"
            )
        joined: Homes = defaultdict(list)  # One class, sorted by assignment.
        for path, files in homes.items():
            above = next((each.path for each in groups if each.path == path[: len(each.path)]), ())
            joined[(*group.path, *path[len(above) :]) if above else path] += files
        return dict(joined)

    def working(self, folder: _Folder) -> list[_Folder]:
        return [child for child in folder.children.values() if self._held(child)]

    def _as_group(self, folder: _Folder) -> _Folder | None:
        """One student's folders hold different lessons; a group's hold the same ones."""
        working = self.working(folder)
        if self._is_one_persons(folder):
            return None
        if len(working) == 1:
            return self._as_group(working[0])
        return folder if self._overlap(working) else None

    def _is_one_persons(self, folder: _Folder) -> bool:
        own = [file for file in folder.files if file in self.subjects]
        working = self.working(folder)
        if _is_course_folder(own, self.subjects):
            return len(working) < 3 or not self._overlap(working)
        return bool(own) and len(working) < 2 and not any(map(self._as_group, working))

    def _held(self, folder: _Folder) -> set[str]:
        return {self.subjects[file] for file in folder.everything() if file in self.subjects}

    def _overlap(self, folders: list[_Folder]) -> bool:
        copies = Counter(subject for folder in folders for subject in self._held(folder) if subject)
        return max(copies.values(), default=0) > 1
