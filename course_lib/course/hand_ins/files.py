"""Every file under the folders and zips that were named. Nothing is unpacked on to the disk."""

import io
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from course_lib.course.folder import STUDENT_FOLDER
from course_lib.errors import CourseError

try:
    from lzma import LZMAError
except ImportError:  # As in a browser, where zipfile then refuses such a file itself.
    LZMAError = RuntimeError  # type: ignore[assignment,misc]

LARGEST_FILE = 100 * 10**6
LARGEST_INNER_ZIP = 500 * 10**6
MOST_UNPACKED = 20 * 10**9
MOST_ZIPPED_FILES = 500_000
DEEPEST_ZIP = 3

Parts = tuple[str, ...]

# A password raises RuntimeError, and so does a kind of compression that Python lacks.
_READ_ERRORS = (OSError, BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError)
_UNREADABLE = "damaged, locked or unreadable"
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".gz", ".xz", ".bz2")
_CHECKOUT_FOLDERS = {"course_lib", "data", "docs", "tests", "tools"}


@dataclass(frozen=True, eq=False)
class File:
    """`parts` is its path from the place that was named, through any zips."""

    parts: Parts
    size: int = 0
    load: Callable[[], bytes] = bytes
    problem: str = ""

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return "/".join(self.parts[1:]) or self.name

    def read(self, limit: int = LARGEST_FILE) -> bytes:
        """Raises a CourseError whose words can follow the file's name."""
        if self.problem or self.size > limit:
            raise CourseError(self.problem or f"larger than the limit of {limit // 10**6} MB")
        try:
            return self.load()
        except _READ_ERRORS as error:
            raise CourseError(_UNREADABLE) from error


def find_files(places: list[Path]) -> list[File]:
    """An empty folder, or a zip that cannot be opened, is given as a file with a problem."""
    for place in places:
        if not place.exists():
            raise CourseError(f"{place} is not a folder or a file. Check its name.")
    named = {Path(os.path.abspath(place)) for place in places}
    roots = sorted(path for path in named if named.isdisjoint(path.parents))
    holders = [path if path.is_dir() or _is_zip(path.name) else path.parent for path in roots]
    shared = shared_depth(path.parts for path in holders)
    top = holders[0].parts[shared - 1] if shared else ""
    search, found = _Search(), list[File]()
    for root, holder in zip(roots, holders, strict=True):
        below = filter(None, ["/".join(holder.parts[shared:]), root.name * (root != holder)])
        found += search.on_disk(root, (top, *below))
    return _without_checkouts(found)


def shared_depth(paths: Iterable[Parts]) -> int:
    columns = zip(*paths, strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


class _Search:
    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._zipped_files = self._unpacked = 0
        # Only the zips being read stay open: a class's would not all fit in memory.
        self._open = lru_cache(maxsize=DEEPEST_ZIP + 1)(lambda opener: opener())

    def on_disk(self, path: Path, parts: Parts) -> Iterator[File]:
        try:
            if not path.is_dir():
                file = File(
                    parts, path.stat().st_size, path.read_bytes if path.is_file() else bytes
                )
                yield from self._unpack(file, partial(ZipFile, path), depth=1)
            elif (real := os.path.realpath(path)) not in self._seen:
                self._seen.add(real)
                entries = [entry for entry in sorted(path.iterdir()) if not _is_hidden(entry.name)]
                for entry in entries:
                    yield from self.on_disk(entry, (*parts, entry.name))
                if not entries:
                    yield File((*parts, ""), problem="an empty folder")
        except OSError:
            yield File((*parts, "") if os.path.isdir(path) else parts, problem=_UNREADABLE)

    def _unpack(self, file: File, opener: Callable[[], ZipFile], depth: int) -> Iterator[File]:
        if file.name.lower().endswith(_OTHER_ARCHIVES):
            yield File(file.parts, problem="an archive that is not a zip: unpack it first")
        elif not _is_zip(file.name):
            yield file
        elif depth > DEEPEST_ZIP:
            yield File((*file.parts, ""), problem=f"zips are opened only {DEEPEST_ZIP} deep")
        else:
            try:
                members = self._open(opener).infolist()
            except (CourseError, *_READ_ERRORS) as error:
                problem = str(error) if isinstance(error, CourseError) else _UNREADABLE
                yield File((*file.parts, ""), problem=problem)
            else:
                self._keep_within_limits(file, members)
                found = list(self._members(file.parts, opener, members, depth))
                yield from found or [File((*file.parts, ""), problem="an empty zip")]

    def _members(
        self, above: Parts, opener: Callable[[], ZipFile], members: list[ZipInfo], depth: int
    ) -> Iterator[File]:
        # Some Windows programs write backslashes.
        paths = [re.split(r"[/\\]", member.filename) for member in members]
        tidy = [tuple(name for name in path if name not in ("", ".", "..")) for path in paths]
        filled = {names[:end] for names in tidy for end in range(len(names))}
        for member, path, names in zip(members, paths, tidy, strict=True):
            if not names or any(map(_is_hidden, names)):
                continue
            if path[-1]:
                file = File((*above, *names), member.file_size, partial(self._read, opener, member))
                yield from self._unpack(file, partial(_in_memory, file), depth + 1)
            elif names not in filled:
                yield File((*above, *names, ""), problem="an empty folder")

    def _read(self, opener: Callable[[], ZipFile], member: ZipInfo) -> bytes:
        with self._open(opener).open(member) as stream:
            return stream.read(member.file_size)  # No more than it declares, whatever it holds.

    def _keep_within_limits(self, archive: File, members: list[ZipInfo]) -> None:
        self._zipped_files += len(members)
        self._unpacked += sum(m.file_size for m in members if m.file_size <= LARGEST_INNER_ZIP)
        if self._zipped_files > MOST_ZIPPED_FILES or self._unpacked > MOST_UNPACKED:
            raise CourseError(
                f"With {archive.path!r}, the zips hold more than {MOST_ZIPPED_FILES:,} files or "
                f"{MOST_UNPACKED // 10**9} GB. Take it out, or name fewer at a time."
            )


def _in_memory(file: File) -> ZipFile:
    return ZipFile(io.BytesIO(file.read(LARGEST_INNER_ZIP)))


def _without_checkouts(files: list[File]) -> list[File]:
    """Where a whole checkout was handed in, one entry stands for the course's own folders."""
    folders = {file.parts[:end] for file in files for end in range(len(file.parts))}
    ours: set[Parts] = set()
    for root in (file.parts[:-1] for file in files if file.name == "run.py"):
        has_copies = (*root, STUDENT_FOLDER) in folders
        if has_copies or (*root, "course_lib") in folders:
            ours |= {(*root, name) for name in _CHECKOUT_FOLDERS}
            ours.add((*root, "notebooks") if has_copies else (*root, "notebooks", "src"))
    kept = [f for f in files if ours.isdisjoint(f.parts[:end] for end in range(len(f.parts)))]
    return kept + [File(path, problem="the course's own files") for path in sorted(ours & folders)]
