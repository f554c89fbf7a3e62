"""Faults in a lesson that the build can find without running it."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from course_lib import paths
from course_lib.checker.authoring import Lesson
from course_lib.checker.catalogue import lesson_in
from course_lib.course.handouts import Handout
from course_lib.data.catalogue import NAMES
from course_lib.errors import CourseError
from course_lib.figures import figures_in
from course_lib.lessons.folders import LessonFolder, check_name, lessons_on
from course_lib.lessons.source import RETIRED, Cell, fault_at, place, read_source

_SHOWN = re.compile(r"""\bcl\.(?:quiz|exercise|writing)\(\s*["']([\w.]+)["']""")
Use = tuple[str, Path, int]


def inspect(lesson: LessonFolder) -> None:
    beside = dict.fromkeys([*lessons_on(paths.NOTEBOOKS), *lessons_on(lesson.shelf)])
    others = [other for other in beside if other != lesson]
    check_name(lesson.name, others)
    cells = [cell for path in _sources(lesson) for cell in read_source(path)]
    for cell in cells:
        _check_syntax(cell)
    list(figures_in(lesson))
    _check_items(lesson_in(lesson), cells)
    for what, uses in (("id", _ids), ("figure name", _figure_names)):
        taken: dict[str, str] = {}
        for other in others:
            with suppress(CourseError, SyntaxError):  # That is for its own build to report.
                taken |= {name: place(file, line) for name, file, line in uses(other)}
        for name, file, line in uses(lesson):
            if name in taken:
                raise fault_at(file, line, f'The {what} "{name}" is also used at {taken[name]}.')
            taken[name] = place(file, line)
    if not lesson.is_stock:
        _check_data(lesson, [other for other in others if not other.is_stock])


def _sources(lesson: LessonFolder) -> list[Path]:
    return [path for path in (lesson.source, lesson.path / RETIRED) if path.exists()]


def _check_syntax(cell: Cell) -> None:
    for code, first in ((cell.text, cell.line), (cell.solution, cell.solution_line)):
        try:
            ast.parse(code if cell.kind == "code" else "")
        except SyntaxError as problem:
            raise fault_at(cell.file, first + (problem.lineno or 1) - 1, problem) from None


def _check_items(items: Lesson, cells: list[Cell]) -> None:
    shown = {id for cell in cells if cell.kind == "code" for id in _SHOWN.findall(cell.text)}
    for id, file, line in _ids(items.folder):
        question = items.questions.get(id)
        if id not in shown:
            raise fault_at(file, line, f'No cell shows "{id}". Add one to lesson.py, or drop it.')
        if question and sum(option.right for option in question.options) != 1:
            raise fault_at(file, line, "Exactly one option needs right=True.")
    checked: set[str] = set()
    for cell in (cell for cell in cells if cell.role == "exercise"):
        if cell.check[1] in checked:
            raise fault_at(cell.file, cell.line, f'An earlier cell has the id "{cell.check[1]}".')
        checked.add(cell.check[1])


def _ids(lesson: LessonFolder) -> Iterator[Use]:
    items, file = lesson_in(lesson), lesson.path / "exercises.py"
    for id in (*items.exercises, *items.questions, *items.writings):
        yield id, file, line_of(id, file)


def line_of(id: str, file: Path) -> int:
    """Where exercises.py first names an item, in full or by its short name."""
    names = (id, id.partition(".")[2])
    for call in ast.walk(ast.parse(file.read_bytes())):
        match call:
            case ast.Call(ast.Attribute(), [ast.Constant(name), *_]) if name in names:
                return call.lineno
    return 1


def _figure_names(lesson: LessonFolder) -> Iterator[Use]:
    for file in sorted(lesson.path.glob("figures*.py")):
        for node in ast.parse(file.read_bytes()).body:
            marks = map(ast.unparse, getattr(node, "decorator_list", ()))
            if isinstance(node, ast.FunctionDef) and "live_figure" in marks:
                yield node.name, file, node.lineno


def _check_data(lesson: LessonFolder, others: list[LessonFolder]) -> None:
    """All lessons' files lie side by side in a student's folder, and share `cl.load`."""
    taken: dict[str, tuple[LessonFolder, bytes]] = {}
    for other in others:
        with suppress(CourseError):
            taken |= {name: (other, data) for name, data in Handout.of(other).data.items()}
    for name, data in Handout.of(lesson).data.items():
        if name.removesuffix(".csv") in NAMES:
            raise CourseError(f"{name} has the name of one of the course's data sets. Rename it.")
        if name in taken and taken[name][1] != data:
            raise CourseError(f"{taken[name][0].name} has another file called {name}. Rename one.")
