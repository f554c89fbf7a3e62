"""Where lessons are looked for. A shelf holds lesson folders in `src`, and their notebooks.

The course has one, an instructor has `my-lessons`, and each hand-out that a student has is one.
"""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path

from course_lib import paths

OWN = "my-lessons"
RECEIVED = ".lessons"


@dataclass(frozen=True)
class _Places:
    notebooks: Path
    own_shelf: Path | None


_settled: list[_Places] = []


def shelves() -> list[Path]:
    """The course's shelf comes first, and nothing on a later one can replace a part of it."""
    places = _places()
    received = sorted(places.notebooks.glob(f"{RECEIVED}/[!.]*"))
    return [paths.NOTEBOOKS, *filter(None, [places.own_shelf]), *received]


def own_shelf() -> Path:
    """Under the current directory, unless that is inside it already. It may not exist yet."""
    return _own_shelf_holding(Path.cwd()) or Path.cwd() / OWN


def settle_kernel_in(folder: Path) -> None:
    """A notebook gets the hand-outs beside it, wherever its code later changes directory to."""
    _settled.append(_Places(folder, _own_shelf_holding(folder)))


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """A command gets the instructor's lessons, and the hand-outs in the folder that it acts on."""
    with _settle(_Places(folder.absolute(), own_shelf())):
        yield


@contextmanager
def visiting(folder: Path) -> Iterator[None]:
    """Change directory, and go on finding the same lessons."""
    with _settle(_places()), chdir(folder):
        yield


def _places() -> _Places:
    return _settled[-1] if _settled else _Places(Path.cwd(), own_shelf())


@contextmanager
def _settle(places: _Places) -> Iterator[None]:
    _settled.append(places)
    try:
        yield
    finally:
        _settled.pop()


def _own_shelf_holding(folder: Path) -> Path | None:
    for within in (OWN, f"{OWN}/src", f"{OWN}/src/*"):
        if folder.match(within):
            return (folder, *folder.parents)[within.count("/")]
    return None
