"""Bringing a zip of work into a folder. Of two versions of a file, both are kept."""

import json
import os
import re
import time
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from course_lib.course.folder import BACKUP_MARK
from course_lib.course.output import write_whole
from course_lib.errors import CourseError
from course_lib.jupyter.record import RECORD_NAME, Record, parse
from course_lib.jupyter.verdicts import attempts, identity, saved_in
from course_lib.lessons.source import digest

_MOST_BYTES = 10**9
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError)


@dataclass
class Version:
    content: bytes
    saved: float

    @classmethod
    def at(cls, path: Path) -> "Version":
        return cls(path.read_bytes(), path.stat().st_mtime)

    @cached_property
    def lesson(self) -> tuple[Any, list[str], set[str]] | None:
        """Its revision, cells and answers, if it is one of the course's notebooks."""
        with suppress(*_MALFORMED):
            notebook = json.loads(self.content)
            cells = ["".join(cell["source"]) for cell in notebook["cells"]]
            answers = set(map(identity, attempts(saved_in(notebook))))
            return notebook["metadata"]["lm_course"]["revision"], cells, answers
        return None

    @property
    def is_untouched(self) -> bool:
        revision, cells, answers = self.lesson or (None, [], set())
        return revision == digest("\n".join(cells)) and not answers

    def is_same_work(self, other: "Version") -> bool:
        return (self.lesson or self.content) == (other.lesson or other.content)

    def is_ahead_of(self, other: "Version") -> bool:
        """Answers tell before the clock does, since merely running a lesson saves it again."""
        if self.lesson and other.lesson:
            ours, theirs = self.lesson[2], other.lesson[2]
            if ours > theirs or theirs > ours:
                return ours > theirs
        return self.saved > other.saved

    def write(self, path: Path) -> None:
        write_whole({path: self.content})
        os.utime(path, (self.saved, self.saved))


def restore(archive: Path, folder: Path) -> list[str]:
    """Returns a sentence for each thing that changed."""
    files = _work_in(archive)
    record = Record(folder)
    gained = _merge(files.pop(PurePosixPath(RECORD_NAME), Version(b"", 0)).content, record)
    record.adopt_lessons()
    told = [_place(version, folder, name) for name, version in sorted(files.items())]
    record.adopt_lessons()
    told.append(f"Your record has {gained} more answer{'s' * (gained > 1)}." if gained else "")
    return list(filter(None, told)) or ["Everything in that zip is here already."]


def _work_in(archive: Path) -> dict[PurePosixPath, Version]:
    """All read before any is written, by their paths from the folder that has the lessons."""
    if not archive.is_file():
        raise CourseError(f"There is no file {archive}. Name the zip that holds your work.")
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [member for member in opened.infolist() if _is_work(member)]
            if sum(member.file_size for member in members) > _MOST_BYTES:
                raise CourseError(f"{archive.name} holds more than 1 GB. Zip only your lessons.")
            files = {
                _path(m): Version(opened.read(m), time.mktime((*m.date_time, 0, 0, -1)))
                for m in members
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CourseError(
            f"{archive.name} is damaged, locked or not a zip, so nothing was changed. "
            "Download your work again."
        ) from error
    homes = {name.parent for name, file in files.items() if name.name == RECORD_NAME or file.lesson}
    tops = [home for home in homes if homes.isdisjoint(home.parents)]
    if len(tops) != 1:
        found = "several people's folders" if tops else "no lessons and no record of work"
        raise CourseError(f"{archive.name} holds {found}, so nothing was changed.")
    return {n.relative_to(tops[0]): file for n, file in files.items() if n.is_relative_to(tops[0])}


def _path(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/").replace(":", "_").lstrip("/"))


def _is_work(member: zipfile.ZipInfo) -> bool:
    """Not a folder, a checkpoint, what macOS adds, or a path that leads out with `..`."""
    is_hidden = re.search(r"(^|/)(\.|__MACOSX/|__pycache__/)", str(_path(member)))
    return not (is_hidden or member.filename.endswith(("/", "\\")))


def _merge(incoming: bytes, record: Record) -> int:
    """In order of time, so that a first guess stays first. Returns how many lines are new."""
    present = record.path.read_bytes().splitlines() if record.path.exists() else []
    known = set(present)
    new = [line for line in incoming.splitlines() if line not in known and attempts(parse(line))]
    if new:
        lines = sorted([*filter(None, present), *new], key=_time)
        write_whole({record.path: b"\n".join([*lines, b""])})
    return len(new)


def _time(line: bytes) -> str:
    return next((str(entry.get("time")) for entry in attempts(parse(line))), "")


def _place(theirs: Version, folder: Path, name: PurePosixPath) -> str:
    path = folder / name
    if theirs.is_untouched:
        return ""
    if not path.exists() or (ours := Version.at(path)).is_untouched:
        theirs.write(path)
        return f"{name} is restored."
    if ours.is_same_work(theirs):
        return ""
    for number in count(1):
        backup = path.with_stem(f"{path.stem}{BACKUP_MARK}{number}")
        if not backup.exists():
            break
        if Version.at(backup).is_same_work(theirs):
            return ""
    if theirs.is_ahead_of(ours):
        ours.write(backup)
        theirs.write(path)
        return f"{name} is restored. The older one that was here is now {backup.name}."
    theirs.write(backup)
    return f"{name} is newer here, and stays. The one from the zip is {backup.name}."
