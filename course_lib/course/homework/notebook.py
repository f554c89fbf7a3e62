"""The notebook that the class is given, and one student's copy of it worked in full."""

import json
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_lib.checker.practice.problem import IMPORTS
from course_lib.course.editions import KERNEL
from course_lib.course.homework.ids import canonical
from course_lib.course.homework.key import Key
from course_lib.course.homework.paper import Bundle, Paper

_INTRODUCTION = """\
# {name}

{size} questions, {points}. Everyone gets their own data, so a classmate's numbers will not be yours.

1. Run the next cell: click in it and press **Shift+Enter**.
2. Type your student ID in the cell after that, and run it.
3. For each problem, run the cell that shows it. In the cell below, put your code and answer in place of the `...`, and run that too. You may add cells, and answer again as often as you like.
4. Run the last cell, save, and hand in this file.

The notebook says that an answer is **recorded**, and never whether it is right. Do not round on the way, and keep at least three significant figures in any number that you type. Where a problem asks for a choice and a number, the right choice alone earns half of the points.

When you come back another day, choose **Run > Run All Cells**. What you recorded is kept."""  # noqa: E501
_ENDING = """\
## Before you hand in

Run this to see what is recorded and what is still blank. Then choose **File > Save Notebook**, and hand in this `.ipynb` file. In the web edition, **File > Download** puts it on your computer."""  # noqa: E501


def points_in_words(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def handout(key: Key) -> Any:
    assignment, cells = key.assignment, []

    def add(id: str, text: str, is_code: bool = False, is_theirs: bool = False) -> None:
        metadata = {"deletable": False, "editable": is_theirs}
        make = new_code_cell if is_code else new_markdown_cell
        cells.append(make(text, id=id, metadata=metadata))

    size, total = len(key.points), points_in_words(key.out_of)
    add("introduction", _INTRODUCTION.format(name=assignment.name, size=size, points=total))
    opening = f'import course_lib as cl\n\npaper = cl.homework("{assignment.code}")'
    add("open", f"import matplotlib.pyplot as plt\n{IMPORTS}\n\n{opening}", True)
    add("sign", '# Type your student ID in place of the dots.\npaper.sign("...")', True, True)
    for n in assignment.problems:
        add(f"title-{n}", f"## Problem {n} ({points_in_words(key.worth(n))})")
        add(f"problem-{n}", f"data_{n} = paper.problem({n})", True)
        add(f"answer-{n}", f"answer = ...\n\npaper.answer({n}, answer)", True, True)
    for n in assignment.questions:
        add(f"title-{n}", f"## Question {n} ({points_in_words(key.worth(n))})\n\n{key.question(n)}")
        add(f"answer-{n}", f'paper.write({n}, """\n...\n""")', True, True)
    add("ending", _ENDING)
    add("check", "paper.check()", True)
    stamp = {"edition": "homework", "homework": assignment.id}
    return new_notebook(cells=cells, metadata={**KERNEL, "lm_course": stamp})


def worked(key: Key, id: str) -> Any:
    """With the outputs that running it gives. The written questions stay blank."""
    notebook, shown = handout(key), list[Bundle]()
    cells = {cell.id: cell for cell in notebook.cells}
    paper = Paper(key.assignment, shown.append)

    def keep_output(cell: str) -> None:
        cells[cell].outputs = [new_output("display_data", shown.pop())]

    paper.sign(id)
    keep_output("sign")
    cells["sign"].source = f"paper.sign({json.dumps(id, ensure_ascii=False)})"
    for n in key.assignment.problems:
        paper.problem(n)
        keep_output(f"problem-{n}")
        problem = key.assignment.draw(canonical(id), n)
        paper.answer(n, problem.right_answer())
        keep_output(f"answer-{n}")
        cell = cells[f"answer-{n}"]
        cell.source = cell.source.replace("answer = ...", f"data = data_{n}\n{problem.worked}")
    paper.check()
    keep_output("check")
    for count, cell in enumerate((c for c in notebook.cells if c.cell_type == "code"), start=1):
        cell.execution_count = count
    return notebook


def as_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()
