"""Running a lesson once: to get its outputs, test its claims and fill results into its prose."""

import asyncio
import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from course_lib.course import rehearsal
from course_lib.course.folder import unpack
from course_lib.course.handouts import Handout
from course_lib.course.inspection import line_of
from course_lib.course.launch import ThisPythonOnly
from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder
from course_lib.lessons.shelves import RECEIVED
from course_lib.lessons.source import Cell, fault_at, place

_FILL = re.compile(r"\{\{ (.+?)(?::([+,\d.]*[defg%]|,))? \}\}")
_FILLED_FIELDS = ("text", "slide", "alt")
_PRELUDE = f"import {rehearsal.__name__} as _build\n_build.report_faults()"
_DRAWS = (
    "Checking this exercise would draw a plot. The checker runs again the statements that the "
    "answer depends on: keep drawing out of those."
)


@dataclass
class _Step:
    """A cell of the script that is run, and the line of the author's on which it starts."""

    purpose: Literal["code", "proof", "check", "text", "slide", "alt"]
    cell: Cell
    node: Any
    file: Path
    line: int


def execute(lesson: LessonFolder, cells: list[Cell], handout: Handout | None) -> None:
    """Give each code cell its outputs, and replace each {{ expression:format }} by its value.

    An instructor's lesson runs from its hand-out, as it will in a student's folder.
    """
    steps = [step for cell in cells for step in _steps(lesson, cell)]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        if handout:
            unpack(handout.for_teaching(lesson), folder)
        _run(steps, folder)
    for step in steps:
        _take_outputs(step, lesson, folder / RECEIVED / lesson.key)


def _steps(lesson: LessonFolder, cell: Cell) -> Iterator[_Step]:
    if cell.kind == "code":
        yield _Step("code", cell, new_code_cell(cell.text), cell.file, cell.line)
    if cell.role == "exercise" and not cell.is_written:
        proof = new_code_cell(f"_build.solve({cell.solution!r})")
        yield _Step("proof", cell, proof, cell.file, cell.solution_line)
        check = new_code_cell(f"_build.prove({cell.text[cell.check.start() :]!r})")
        yield _Step("check", cell, check, cell.file, cell.line)
        file, id = lesson.path / "exercises.py", cell.check[1]
        if not lesson.is_stock and file.exists():  # The course's own have tests for this.
            proof = new_code_cell(f"_build.prove_feedback({id!r})")
            yield _Step("proof", cell, proof, file, line_of(id, file))
    for name in _FILLED_FIELDS[cell.kind == "code" :]:
        if _FILL.search(text := getattr(cell, name)):
            # Line for line, so that an error points at the right line of prose.
            lines = (
                "".join(f"_build.fill(({code}), {style!r})," for code, style in _FILL.findall(line))
                for line in text.split("\n")
            )
            node = new_code_cell("_build.say({})".format("\n".join(lines)))
            yield _Step(name, cell, node, cell.file, cell.line - (name != "text"))  # type: ignore[arg-type]


def _take_outputs(step: _Step, lesson: LessonFolder, copy: Path) -> None:
    outputs = step.node.outputs
    for output in outputs:
        if fault := output.get("data", {}).get(rehearsal.FAULT_TYPE):
            raise _explained(fault, step, lesson, copy)
    for output in outputs:
        if output.output_type == "error":
            raise fault_at(step.file, step.line, f"{output.ename}: {output.evalue}")
        if step.purpose == "check" and "image/png" in output.get("data", {}):
            raise fault_at(step.file, step.line, _DRAWS)
        if step.purpose != "proof" and output.get("name") == "stderr":
            raise fault_at(step.file, step.line, f"This cell warns:\n{output.text}")
    if step.purpose == "code":
        step.cell.outputs = outputs
    elif step.purpose in _FILLED_FIELDS:
        values = iter(json.loads(outputs[-1].text.splitlines()[-1]))
        filled = _FILL.sub(lambda _: next(values), getattr(step.cell, step.purpose))
        setattr(step.cell, step.purpose, filled)


def _explained(fault: Any, step: _Step, lesson: LessonFolder, copy: Path) -> CourseError:
    """The line of the cell and, if the error arose deeper, the author's line there."""
    cause, line = fault["cause"].replace(str(copy), str(lesson.shelf)), fault["line"]
    for name, deeper in reversed(fault["frames"]):
        file = Path(name.replace(str(copy), str(lesson.shelf)))
        if name == "<exercise>" and (step.file, step.line) == (
            step.cell.file,
            step.cell.solution_line,
        ):
            line = min(deeper, step.cell.solution.count("\n") + 1)
        elif file.is_relative_to(lesson.shelf / "src"):
            cause += f"\nIt arose in {place(file, deeper)}."
            break
    if cause.startswith("FileNotFoundError"):
        cause += f"\nPut the file in {lesson.path}, and give its whole name in one pair of quotes."
    return fault_at(step.file, step.line + line - 1, cause)


def _run(steps: list[_Step], folder: Path) -> None:
    """Up to the first error, which is left in that step's outputs."""
    # Stored outputs never hold rows of the published data, even where the author has them.
    dropped = ("COURSE_DATA_DIR", "JPY_SESSION_NAME", "MPLBACKEND")
    env = {name: value for name, value in os.environ.items() if name not in dropped}
    env |= {"COURSE_OFFLINE": "1", "IPYTHONDIR": str(folder / ".ipython")}
    started = [steps[0]] if steps else []
    notebook = new_notebook()
    notebook.cells = [new_code_cell(_PRELUDE), *(step.node for step in steps)]
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=600,
        coalesce_streams=True,
        store_widget_state=False,
        extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
        on_cell_start=lambda cell, **_: started.extend(s for s in steps if s.node is cell),
    )
    client.create_kernel_manager().kernel_spec_manager = ThisPythonOnly()
    try:
        with suppress(CellExecutionError):
            asyncio.run(client.async_execute(cwd=folder, env=env, cleanup_kc=True))
    except (CellTimeoutError, DeadKernelError):
        cause = "This cell stopped Python, or ran for over ten minutes."
        raise fault_at(started[-1].file, started[-1].line, cause) from None
    for output in notebook.cells[0].outputs:
        if output.output_type == "error":
            raise CourseError(f"The course does not load: {output.ename}: {output.evalue}")
