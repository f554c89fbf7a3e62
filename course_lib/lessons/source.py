"""Reading a lesson's source: a percent script whose cells carry a few marks."""

import hashlib
import json
import re
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError

ROLES = {"exercise", "solution", "checker", "claim", "fresh", "notes", "slide-only"}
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

    @property
    def is_for_students(self) -> bool:
        return self.role in (None, "exercise", "fresh")

    @property
    def check(self) -> re.Match[str]:
        """The call that ends an exercise cell. Its first group is the exercise's id."""
        if found := CHECK.search(self.text):
            return found
        calls = 'cl.exercise("id").check(…) or cl.writing("id").save(…)'
        raise CourseError(f"An exercise cell must end in {calls}:\n{self.text}")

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


def read_source(path: Path) -> list[Cell]:
    """The cells, with each solution folded into the exercise before it."""
    cells: list[Cell] = []
    seen: Counter[str] = Counter()
    parts = _HEADER.split(path.read_text("utf-8-sig"))[1:]
    for is_prose, header, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        text = re.sub(r"(?m)^# ?", "", body.strip()) if is_prose else body.strip()
        marks = _marks(header or "")
        role = next(iter(marks.get("tags", ())), None)
        if role == "solution":
            if not cells or cells[-1].role != "exercise":
                raise CourseError(f"A solution must come straight after its exercise:\n{text}")
            if cells[-1].is_written:
                raise CourseError(f"A model answer goes in exercises.py, not in a cell:\n{text}")
            cells[-1].solution = text
            continue
        seen[text] += role != "checker"
        # From the text, so that adding a cell leaves the other ids alone.
        id = digest(f"{seen[text]} {text}")
        kind = "markdown" if is_prose else "code"
        cells.append(Cell(id, kind, text, role, marks.get("slide", ""), marks.get("alt", "")))
    for cell in cells:
        if cell.role == "exercise" and not cell.solution and not cell.is_written:
            raise CourseError(f'A cell with tags=["solution"] must follow this one:\n{cell.text}')
    return cells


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
