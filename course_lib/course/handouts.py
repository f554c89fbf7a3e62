"""An instructor's lesson as one file for students: a zip of a shelf, less the teacher's part."""

import io
import json
import re
import shutil
import tempfile
import zipfile
import zlib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Self

from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder, lesson_key
from course_lib.lessons.shelves import RECEIVED
from course_lib.lessons.source import RETIRED, read_source

Files = dict[str, bytes]

_FORMAT = 1
_LABEL = "handout.json"
_SOURCES = ("lesson.py", RETIRED)
_UNSAFE = re.compile(r"(^|/)(\.\.?)?(/|$)|[\\:]")


@dataclass
class Handout:
    name: str
    files: Files
    made: str = field(default_factory=lambda: datetime.now(UTC).isoformat(), compare=False)

    @classmethod
    def of(cls, lesson: LessonFolder) -> Self:
        """What the checker and the figures need. The build adds the notebook."""
        cells = (cell for cell in read_source(lesson.source) if cell.is_for_students)
        home = f"src/{lesson.name}"
        files = {f"{home}/{p.name}": code_only(p) for p in _existing(lesson, *_SOURCES)}
        for path in _existing(lesson, "exercises.py", "problems.py", "figures*.py"):
            files[f"{home}/{path.name}"] = path.read_bytes()
        words = "\n".join(cell.text for cell in cells).encode() + b"\n".join(files.values())
        return cls(lesson.name, files | named_files(lesson, words))

    @classmethod
    def read(cls, path: Path) -> Self:
        if not path.is_file():
            raise CourseError(f"There is no file {path}. Give its folder too, if it is elsewhere.")
        try:
            with zipfile.ZipFile(path) as archive:
                files = {name: archive.read(name) for name in archive.namelist()}
            label = json.loads(files.pop(_LABEL))
            is_newer, handout = (
                label["format"] > _FORMAT,
                cls(label["lesson"], files, label["made"]),
            )
            is_whole = {handout.notebook, f"src/{handout.name}/lesson.py"} <= files.keys()
        except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError):
            is_newer = is_whole = False
        if is_newer:
            raise CourseError(f"{path} needs a newer version of the course. Update, and try again.")
        if not is_whole or any(map(_UNSAFE.search, files)):
            raise CourseError(
                f"{path} is damaged, or is not a hand-out, whose name ends in .lesson. "
                "Download it again."
            )
        return handout

    @classmethod
    def received(cls, name: str, folder: Path) -> Self | None:
        """The hand-out in this folder that has the key of the named lesson."""
        shelf = _shelf(name, folder)
        try:
            label = json.loads((shelf / _LABEL).read_bytes())
            files = {file: (shelf / file).read_bytes() for file in label["files"]}
            return cls(label["lesson"], files, label["made"])
        except (OSError, ValueError, LookupError):
            return None

    @property
    def notebook(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def data(self) -> Files:
        """The files that lie beside the notebook, by their names there."""
        home = f"src/{self.name}/"
        return {
            name.removeprefix(home): content
            for name, content in self.files.items()
            if name.startswith(home) and not name.endswith(".py")
        }

    def for_teaching(self, lesson: LessonFolder) -> Self:
        """With the files that only slides, notes and claims name. Never for students."""
        extra = named_files(lesson, lesson.source.read_bytes())
        return type(self)(self.name, extra | self.files, self.made)

    def zipped(self) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in self._labelled().items():
                archive.writestr(name, data)
        return content.getvalue()

    def shelve(self, folder: Path) -> None:
        """Put it where this folder's kernels look. The last version stays until this is whole."""
        shelf = _shelf(self.name, folder)
        shelf.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=shelf.parent) as temporary:
            new = Path(temporary, "new")
            for name, content in self._labelled().items():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_bytes(content)
            if shelf.exists():
                shutil.move(shelf, Path(temporary, "old"))
            new.rename(shelf)

    def _labelled(self) -> Files:
        label = {"format": _FORMAT, "lesson": self.name, "made": self.made, "files": [*self.files]}
        return {_LABEL: json.dumps(label, indent=1).encode(), **self.files}


def handout_path(lesson: LessonFolder) -> Path:
    return lesson.shelf / "handouts" / f"{lesson.name}.lesson"


def named_files(lesson: LessonFolder, words: bytes) -> Files:
    """The files that these words name, and those that they name in turn. Drafts stay behind."""
    source = lesson.path.parent
    waiting = [
        (path, path.relative_to(top).as_posix())
        for top in (lesson.path, source / "shared")
        for path in sorted(top.rglob("*"))
        if path.is_file() and path.name not in _SOURCES
    ]
    found: Files = {}
    while named := [each for each in waiting if _is_named(each[1], words)]:
        for path, name in named:
            waiting.remove((path, name))
            if path.suffix == ".py":
                found[path.relative_to(lesson.shelf).as_posix()] = path.read_bytes()
                words += b"\n" + path.read_bytes()
            else:  # Shared data too, so that each lesson reads it by the same bare name.
                found.setdefault(f"src/{lesson.name}/{name}", path.read_bytes())
    return found


def _is_named(name: str, words: bytes) -> bool:
    file = PurePosixPath(name)
    if file.suffix == ".py":
        pattern = rf"(?m)^\s*from \.[\w. ,]*\b{re.escape(file.stem)}\b"
    else:
        forms = [re.escape(name), *[re.escape(file.stem)] * (name == f"{file.stem}.csv")]
        pattern = rf"""["'](\./)?({"|".join(forms)})["']|\]\((\./)?{forms[0]}[ )]"""
    return bool(re.search(pattern.encode(), words))


def _existing(lesson: LessonFolder, *patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in sorted(lesson.path.glob(pattern))]


def code_only(source: Path) -> bytes:
    """Without prose, headlines, notes, claims or anything that is only on a slide."""
    parts = []
    for cell in read_source(source):
        if cell.kind == "code" and (cell.is_for_students or cell.role == "checker"):
            parts += [f'# %% tags=["{cell.role}"]' if cell.role else "# %%", cell.text]
            parts += ['# %% tags=["solution"]', cell.solution] if cell.solution else []
    return "\n".join([*parts, ""]).encode()


def _shelf(name: str, folder: Path) -> Path:
    return folder / RECEIVED / lesson_key(name)
