"""What there is to do in the installed course, and where each thing is taught."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from course_lib.checker.catalogue import lesson_in
from course_lib.checker.writing import Writing
from course_lib.jupyter.verdicts import shown_in
from course_lib.lessons.folders import LessonFolder, lessons


@dataclass(frozen=True, eq=False)
class Item:
    """An exercise, a question or a written answer.

    `section` teaches it, and `place` is the section that it stands in. A retired item has left
    its notebook: an answer to it counts, and nobody is asked for one.
    """

    id: str
    kind: str
    lesson: str
    section: str = ""
    place: str = ""
    retired: bool = False
    formerly: str | None = None
    writing: Writing | None = None


@dataclass
class Outline:
    """`titles` has every lesson's, in the order of the course."""

    titles: dict[str, str]
    items: list[Item]

    @cached_property
    def lessons(self) -> dict[str, list[Item]]:
        """Those with something to do, which leaves out a page of reference."""
        found = defaultdict(list)
        for item in self.items:
            found[item.lesson].append(item)
        return dict(found)

    def find(self, kind: str, id: str) -> Item | None:
        """By kind too: a question may once have had what is now an exercise's id."""
        return self._by_id.get((kind, id))

    @cached_property
    def _by_id(self) -> dict[tuple[str, str | None], Item]:
        former = {(item.kind, item.formerly): item for item in self.items}
        return former | {(item.kind, item.id): item for item in self.items}


def read_outline() -> Outline:
    titles, items = {}, []
    for folder in lessons():
        if folder.notebook().exists():
            titles[folder.name], shown = _in_notebook(folder)
            items += _with_details(folder, shown)
    return Outline(titles, items)


def _in_notebook(folder: LessonFolder) -> tuple[str, dict[str, Item]]:
    title, section, items = "", "Opening", dict[str, Item]()
    for cell in json.loads(folder.notebook().read_bytes())["cells"]:
        if cell["cell_type"] == "markdown":
            for line in "".join(cell["source"]).splitlines():
                marks, _, words = line.partition(" ")
                title = title or (words if marks == "#" else "")
                section = words.strip() if marks == "##" else section
        for entry in shown_in(cell):
            item = Item(entry["id"], entry["kind"], folder.name, section, section)
            items.setdefault(item.id, item)
    return title or folder.name.replace("_", " "), items


def _with_details(folder: LessonFolder, shown: dict[str, Item]) -> list[Item]:
    """Add what only exercises.py knows."""
    lesson, items = lesson_in(folder), dict(shown)
    kinds: dict[str, Iterable[str]] = {
        "exercise": lesson.exercises,
        "question": lesson.questions,
        "written": lesson.writings,
    }
    for kind, ids in kinds.items():
        for id in ids:
            items.setdefault(id, Item(id, kind, folder.name, retired=True))
    for id, question in lesson.questions.items():
        items[id] = replace(items[id], formerly=question.formerly)
    for id, writing in lesson.writings.items():
        items[id] = replace(items[id], writing=writing)
    for id, section in lesson.sections.items():
        items[id] = replace(items[id], section=section)
    return list(items.values())
