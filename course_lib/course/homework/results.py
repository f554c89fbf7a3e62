"""Writing the results, over nothing but what an earlier grading left and nobody has changed."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from course_lib.course.output import write_whole
from course_lib.errors import CourseError


class Results:
    """A hidden list beside them has the checksum of each file that was written."""

    def __init__(self, stem: Path, homework: str) -> None:
        self._folder, self._homework = stem.parent, homework
        self._list = stem.with_name(f".{stem.name}.graded.json")
        self._sums: dict[str, str] = {}
        with suppress(OSError, ValueError, LookupError, TypeError):
            self._sums = dict(json.loads(self._list.read_bytes())[homework])

    def require_ours(self, path: Path, content: bytes | None = None) -> None:
        is_same = path.is_file() and path.read_bytes() == content
        if os.path.lexists(path) and not (is_same or self._is_ours(path)):
            raise CourseError(
                f"{path} exists, and is not as grading this homework left it, so nothing was "
                "written. Move it away, or choose another name with --out. Marks of your own "
                "belong in the file that ends in .marks.csv."
            )

    def write(self, contents: dict[Path, bytes], entered: dict[Path, bytes]) -> None:
        """`entered` is the instructor's to edit, and so is not listed."""
        for path, content in contents.items():
            self.require_ours(path, content)
        sums = {self._name(path): _checksum(content) for path, content in contents.items()}
        listing = json.dumps({self._homework: sums}).encode()
        stale = [self._folder / name for name in self._sums.keys() - sums.keys()]
        stale = [path for path in stale if path.suffix == ".html" and self._is_ours(path)]
        write_whole({**entered, **contents, self._list: listing})
        for path in stale:
            path.unlink()

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def _is_ours(self, path: Path) -> bool:
        return path.is_file() and self._sums.get(self._name(path)) == _checksum(path.read_bytes())


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
