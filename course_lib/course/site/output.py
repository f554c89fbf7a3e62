"""Putting a finished site in its folder, and touching nothing there that a build did not make."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from course_lib.errors import CourseError

RECEIPT = ".lm-course-site"  # The names that the last build put at the top of the folder.
_SCRATCH = ".lm-course-building-"


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """An empty folder to build in. Its contents replace the earlier site if nothing fails."""
    earlier = _made_earlier(out)
    is_new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=out) as scratch:
            new, old = Path(scratch, "new").resolve(), Path(scratch, "old")
            new.mkdir()
            old.mkdir()
            yield new
            made = {path.name for path in new.iterdir()}
            if taken := sorted(name for name in made - earlier if os.path.lexists(out / name)):
                raise CourseError(
                    f"{out / taken[0]} was not made by this command, and the site needs that name. "
                    "Move it, or name another folder."
                )
            (new / RECEIPT).write_text("\n".join(sorted(made)), "utf-8")
            leaving = [(out / name, old / name) for name in earlier]
            _move_all([*leaving, *((path, out / path.name) for path in new.iterdir())])
    finally:
        if is_new:
            with suppress(OSError):
                out.rmdir()  # Succeeds only if the build left nothing.


def _made_earlier(out: Path) -> set[str]:
    if out.exists() and not out.is_dir():
        raise CourseError(f"{out} is a file. Name a folder to build the site in.")
    present = set(os.listdir(out)) if out.exists() else set()
    if RECEIPT in present:
        return present & {RECEIPT, *(out / RECEIPT).read_text("utf-8").splitlines()}
    if any(not name.startswith(".") for name in present):
        raise CourseError(
            f"{out} has files in it, and is not a site that this command built. "
            "Name a new or empty folder."
        )
    return present & {".nojekyll"}


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """All or none: Windows refuses to move a folder in which a file is open."""
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise
