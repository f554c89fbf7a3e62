"""Wheels that the build makes itself: of the course, and of plain-Python libraries."""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from importlib.metadata import Distribution
from pathlib import Path, PurePosixPath

import course_lib
from course_lib import paths
from course_lib.course.handouts import Handout, code_only
from course_lib.lessons.folders import LessonFolder

_PACKAGE = Path(course_lib.__file__).parent
_BUNDLED = "course_lib/_bundled"
_COMPILED = (".so", ".pyd", ".dylib", ".dll", ".pyc")


def write_wheel(folder: Path, name: str, files: dict[str, bytes]) -> Path:
    """Named after its contents, so that a browser may keep it for ever."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as wheel:
        for path in sorted(files):
            wheel.writestr(zipfile.ZipInfo(path), files[path], zipfile.ZIP_DEFLATED)
    digest = hashlib.sha256(stream.getvalue()).hexdigest()[:10]
    target = folder / f"{name.replace('-', '_')}-0+{digest}-py3-none-any.whl"
    target.write_bytes(stream.getvalue())
    return target


def installed_files(library: Distribution) -> dict[str, bytes]:
    """Without compiled speed-ups, which a browser cannot load, or any record of this computer."""
    return {
        path.as_posix(): Path(path.locate()).read_bytes()
        for path in library.files or ()
        if path.parts[0] != ".."
        and path.suffix not in _COMPILED
        and path.name not in ("RECORD", "direct_url.json")
    }


def course_files(lessons: list[LessonFolder]) -> dict[str, bytes]:
    """The package as pip would install it, with every lesson but nothing for instructors."""
    files = {f"course_lib/{n}": c for n, c in _tree(_PACKAGE) if n.parts[0] != "_bundled"}
    files |= {f"{_BUNDLED}/data/{name}": content for name, content in _tree(paths.DATA)}
    shelf: dict[str, bytes] = {}
    for lesson in lessons:
        if lesson.is_stock:
            home = f"src/{lesson.name}"
            shelf |= {f"{home}/{name}": content for name, content in _tree(lesson.path)}
            shelf[f"{home}/lesson.py"] = code_only(lesson.source)
        else:  # Not the drafts that an instructor keeps beside it.
            shelf |= Handout.of(lesson).files
    shelf |= {f"src/shared/{n}": content for n, content in _tree(paths.NOTEBOOKS / "src/shared")}
    files |= {f"{_BUNDLED}/notebooks/{name}": content for name, content in shelf.items()}
    return files | description("lm_course")


def description(name: str) -> dict[str, bytes]:
    """The least that makes a zip a wheel."""
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n"
    return {f"{name}-0.dist-info/METADATA": about.encode()}


def _tree(folder: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    for path in folder.rglob("*"):
        name = PurePosixPath(path.relative_to(folder).as_posix())
        is_litter = any(part.startswith((".", "__pycache__", "test_")) for part in name.parts)
        if path.is_file() and not is_litter:
            yield name, path.read_bytes()
