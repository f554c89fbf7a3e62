"""Running a lesson once: to get its outputs, test its claims and fill results into its prose."""

import json
import os
import re
import tempfile
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from course_lib.errors import CourseError
from course_lib.lessons.source import Cell

_FILL = re.compile(r"\{\{ (.+?)(?::([+,\d.]*[defg%]|,))? \}\}")
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")
_FILLED_FIELDS = ("text", "slide", "alt")

_PRELUDE = """
def _fill(value, style):
    if isinstance(value, float) and not style:
        raise ValueError("A number in the prose needs a format, as in {{ slope:.2f }}")
    text = format(value, style)
    return text if isinstance(value, str) else text.replace("-", "−")

_answers = {}

def _prove(answered):
    from course_lib.checker.snippets import run
    lesson = dict(globals())
    names = {**lesson, **_answers}
    verdict = run(answered, names)
    assert verdict.status == "correct", verdict
    _answers.update({name: v for name, v in names.items() if lesson.get(name) is not v})
"""


def execute(cells: list[Cell]) -> None:
    """Give each code cell its outputs, and replace each {{ expression:format }} by its value."""
    steps: list[tuple[Cell, str | None, Any]] = []
    script = [new_code_cell(_PRELUDE)]
    for cell in cells:
        if cell.kind == "code":
            script.append(new_code_cell(cell.text))
            steps.append((cell, None, script[-1]))
        if cell.role == "exercise" and not cell.is_written:
            script.append(new_code_cell(f"_prove({cell.answered()!r})"))
        for name in _FILLED_FIELDS[cell.kind == "code" :]:
            if fills := _FILL.findall(getattr(cell, name)):
                values = ", ".join(f"_fill(({code}), {style!r})" for code, style in fills)
                script.append(new_code_cell(f"print(__import__('json').dumps([{values}]))"))
                steps.append((cell, name, script[-1]))
    _run(script)
    for cell, filled_field, step in steps:
        if warning := [out.text for out in step.outputs if out.get("name") == "stderr"]:
            raise CourseError(f"This cell warns:\n{cell.text}\n\n{warning[0]}")
        if filled_field:
            setattr(cell, filled_field, _filled(getattr(cell, filled_field), step.outputs[0].text))
        else:
            cell.outputs = step.outputs


def _filled(text: str, printed: str) -> str:
    values = iter(json.loads(printed))
    return _FILL.sub(lambda _: next(values), text)


def _run(script: list[Any]) -> None:
    # Stored outputs never hold rows of the published data, even where the author has them.
    env = {name: value for name, value in os.environ.items() if name != "COURSE_DATA_DIR"}
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            new_notebook(cells=script),
            kernel_name="python3",
            timeout=600,
            coalesce_streams=True,
            store_widget_state=False,
            extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
        )
        try:
            client.execute(cwd=folder, env={**env, "COURSE_OFFLINE": "1", "IPYTHONDIR": folder})
        except CellExecutionError as failure:
            raise CourseError(_COLOUR_CODES.sub("", str(failure))) from None
