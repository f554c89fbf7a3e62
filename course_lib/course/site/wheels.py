"""Wheels that the build makes itself: of the course, and of plain-Python libraries."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterator
from importlib.metadata import Distribution
from pathlib import Path, PurePosixPath

import course_lib
from course_lib import paths
from course_lib.course.handouts import Handout, code_only
from course_lib.jupyter.verdicts import VERDICT_TYPE, read_notebook, shown_in
from course_lib.lessons.folders import LessonFolder
from course_lib.lessons.shelves import RECEIVED
from course_lib.lessons.source import RETIRED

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
    shared = _tree(paths.NOTEBOOKS / "src/shared")
    files |= {f"{_BUNDLED}/notebooks/src/shared/{name}": content for name, content in shared}
    for lesson in lessons:
        shelf = "notebooks" if lesson.is_stock else f"{RECEIVED}/{lesson.key}"
        held = _stock_files(lesson) if lesson.is_stock else Handout.of(lesson).files
        held[lesson.notebook().name] = _outline(lesson.notebook())
        files |= {f"{_BUNDLED}/{shelf}/{name}": content for name, content in held.items()}
    return files | description("lm_course")


def description(name: str) -> dict[str, bytes]:
    """The least that makes a zip a wheel."""
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n"
    return {f"{name}-0.dist-info/METADATA": about.encode()}


def _stock_files(lesson: LessonFolder) -> dict[str, bytes]:
    return {
        f"src/{lesson.name}/{name}": (
            code_only(lesson.path / name) if name.name in ("lesson.py", RETIRED) else content
        )
        for name, content in _tree(lesson.path)
    }


def _outline(path: Path) -> bytes:
    """A notebook with no output but its verdicts, from which `cl.progress` learns its parts."""
    notebook = read_notebook(path)
    for cell in notebook["cells"]:
        if "outputs" in cell:
            shown = {"output_type": "display_data", "metadata": {}}
            cell["outputs"] = [shown | {"data": {VERDICT_TYPE: each}} for each in shown_in(cell)]
    return json.dumps(notebook).encode()


def _tree(folder: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    for path in folder.rglob("*"):
        name = PurePosixPath(path.relative_to(folder).as_posix())
        is_litter = any(part.startswith((".", "__pycache__", "test_")) for part in name.parts)
        if path.is_file() and not is_litter:
            yield name, path.read_bytes()
