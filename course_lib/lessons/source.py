"""Reading a lesson's source: a percent script whose cells carry a few marks."""

import hashlib
import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError

ROLES = {"exercise", "solution", "checker", "claim", "fresh", "notes", "slide-only"}
RETIRED = "retired.py"
SAME_SLIDE = "+"
SLIDE_ONLY_LABEL = "**On the slide only.**\n\n"

CHECK = re.compile(
    r"""^cl\.(?:exercise|writing)\(["']([\w.]+)["']\)\.(check|save)\(""", re.MULTILINE
)
_HEADER = re.compile(r"^# %%( \[markdown\])?( .*)?$", re.MULTILINE)
_MARK = re.compile(r""" +(tags|slide|alt)=("(?:[^"\\]|\\.)*"|\[.*?\])""")


@dataclass
class Cell:
    id: str
    kind: str
    text: str
    role: str | None
    slide: str
    alt: str
    solution: str = ""  # Code or, once the build has filled it in, a model answer in words.
    outputs: list[Any] = field(default_factory=list)
    file: Path = Path()
    line: int = 1
    solution_line: int = 1

    @property
    def is_for_students(self) -> bool:
        return self.role in (None, "exercise", "fresh")

    @property
    def check(self) -> re.Match[str]:
        """The call that ends an exercise cell. Its first group is the exercise's id."""
        if found := CHECK.search(self.text):
            return found
        calls = 'cl.exercise("id").check(…) or cl.writing("id").save(…)'
        raise fault_at(self.file, self.line, f"An exercise cell must end in {calls}.")

    @property
    def is_written(self) -> bool:
        """Whether it is an exercise that is answered in words."""
        return self.role == "exercise" and self.check[2] == "save"

    def answered(self) -> str:
        """An exercise cell with the worked solution in place of its blanks."""
        if self.is_written:
            paragraphs = (
                textwrap.fill(line, 88, break_on_hyphens=False)
                for line in self.solution.splitlines()
            )
            words = "\n".join(paragraphs)
            return f'{self.text[: self.check.end()]}"""\n{words}\n""")'
        return f"{self.solution}\n\n{self.text[self.check.start() :]}"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def place(file: Path, line: int | None) -> str:
    shown = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
    return f"{shown}, line {line}"


def fault_at(file: Path, line: int | None, cause: str | Exception) -> CourseError:
    """An error in what an author wrote."""
    if isinstance(cause, Exception) and not isinstance(cause, CourseError):
        cause = f"{type(cause).__name__}: {getattr(cause, 'msg', None) or cause}"
    return CourseError(f"{place(file, line)}: {cause}")


def read_source(path: Path) -> list[Cell]:
    """The cells, with each solution folded into the exercise before it."""
    cells: list[Cell] = []
    seen: Counter[str] = Counter()
    for kind, text, marks, line in _parts(path):
        role = next(iter(marks.get("tags", ())), None)
        if role == "solution":
            if not cells or cells[-1].role != "exercise" or cells[-1].solution:
                raise fault_at(path, line, "A solution must come straight after its exercise.")
            if cells[-1].is_written:
                raise fault_at(path, line, "A model answer goes in exercises.py, not in a cell.")
            cells[-1].solution, cells[-1].solution_line = text, line
            continue
        seen[text] += role != "checker"
        # From the text, so that adding a cell leaves the other ids alone.
        id = digest(f"{seen[text]} {text}")
        slide, alt = marks.get("slide", ""), marks.get("alt", "")
        cells.append(Cell(id, kind, text, role, slide, alt, file=path, line=line))
    for cell in cells:
        if cell.role == "exercise" and not cell.is_written and not cell.solution:
            raise fault_at(path, cell.line, 'A cell with tags=["solution"] must follow this one.')
    return cells


def _parts(path: Path) -> Iterator[tuple[str, str, dict[str, Any], int]]:
    """Each cell's kind, text and marks, and the line on which its text starts."""
    try:
        above, *parts = _HEADER.split(path.read_text("utf-8-sig"))
    except UnicodeDecodeError as problem:
        line = problem.object.count(b"\n", 0, problem.start) + 1
        raise fault_at(path, line, "This is not UTF-8. Save the file as UTF-8.") from None
    line = above.count("\n") + 1
    for is_prose, header, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        try:
            marks = _marks(header or "")
        except CourseError as problem:
            raise fault_at(path, line, problem) from None
        text = re.sub(r"(?m)^# ?", "", body.strip()) if is_prose else body.strip()
        first = line + body.count("\n") - body.lstrip().count("\n")
        yield "markdown" if is_prose else "code", text, marks, first
        line += body.count("\n")


def _marks(header: str) -> dict[str, Any]:
    try:
        marks = {name: json.loads(value) for name, value in _MARK.findall(header)}
    except ValueError:
        marks = None
    if marks is None or _MARK.sub("", header).strip():
        raise CourseError(f'A cell takes only tags=["…"], slide="…" and alt="…", not:{header}')
    tags = marks.get("tags", [])
    if len(tags) > 1 or not ROLES.issuperset(tags):
        raise CourseError(f"{tags} should be one of {sorted(ROLES)}.")
    return marks
