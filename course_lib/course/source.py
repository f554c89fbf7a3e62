"""Reading a lesson's source: a jupytext percent script whose cells carry a few marks."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError

ROLES = {"exercise", "claim", "notes", "slide-only"}
SAME_SLIDE = "+"
SLIDE_ONLY_LABEL = "**On the slide only.**\n\n"

_CHECK = re.compile(r'^cl\.exercise\("([\w.]+)"\)\.check\(', re.MULTILINE)


@dataclass
class Cell:
    id: str
    kind: str
    text: str
    role: str | None
    slide: str
    alt: str
    outputs: list[Any] = field(default_factory=list)

    @property
    def is_for_students(self) -> bool:
        return self.role in (None, "exercise")

    @property
    def check(self) -> re.Match[str]:
        """The call that ends an exercise cell. Its first group is the exercise's id."""
        if found := _CHECK.search(self.text):
            return found
        raise CourseError(f'An exercise cell must end in cl.exercise("id").check(…):\n{self.text}')

    def answered(self) -> str:
        """An exercise cell with the worked solution in place of its blanks."""
        from course_lib.exercises import exercise

        return f"{exercise(self.check[1]).worked}\n\n{self.text[self.check.start() :]}"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def read_source(path: Path) -> list[Cell]:
    import jupytext

    cells = []
    seen: Counter[str] = Counter()
    for cell in jupytext.reads(path.read_text("utf-8"), fmt="py:percent").cells:
        tags = cell.metadata.get("tags", [])
        if len(tags) > 1 or not ROLES.issuperset(tags):
            raise CourseError(f"{path.name}: {tags} should be one of {sorted(ROLES)}.")
        seen[cell.source] += 1
        cells.append(
            Cell(
                # From the text, so that adding a cell leaves the other ids alone.
                id=digest(f"{seen[cell.source]} {cell.source}"),
                kind=cell.cell_type,
                text=cell.source,
                role=tags[0] if tags else None,
                slide=cell.metadata.get("slide", ""),
                alt=cell.metadata.get("alt", ""),
            )
        )
    return cells
