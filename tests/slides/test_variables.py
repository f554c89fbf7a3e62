"""What a deck's cell sees, whatever has run before it."""

import json
import os
import subprocess
import sys

import pytest

from tests.slides.room import added

SCRIPT = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell("%load_ext course_lib.slides.variables", cell_id="set-up")
shell.run_cell("import course_lib as cl", cell_id="import")
for cell, code in json.load(sys.stdin):
    shell.run_cell(code, cell_id=cell, silent=not cell)
"""
OWN = added(1, "").id
CHECK = "\n'''\ncl.exercise('a.b').check(x)\n''';"


@pytest.fixture
def printed(tmp_path):
    def run(*cells):
        env = {**os.environ, "IPYTHONDIR": str(tmp_path)}
        command = [sys.executable, "-c", SCRIPT]
        text = subprocess.check_output(command, input=json.dumps(cells), env=env, text=True)
        return [line[2:] for line in text.splitlines() if line.startswith("= ")]

    return run


def show(cell, what="x"):
    return cell, f"print('=', {what})"


def test_a_cell_run_again_sees_what_the_cells_above_it_left(printed):
    add_ten = ("c", "x = x + 10")
    assert printed(
        *[("a", "x = 1"), show("b"), add_ten, show("d"), show("b"), show("d")],
        *[("a", "x = 2"), show("b"), add_ten, add_ten, show("d"), ("c", "x = 1 / 0"), show("d")],
    ) == ["1", "11", "1", "11", "2", "12", "12"]


def test_an_added_moved_or_deleted_cell_counts_where_it_now_is(printed):
    def order(*ids):
        return None, f"_deck_order = {list(ids)}"

    assert printed(
        *[("a", "x = 1"), ("b", "x = y = 2")],
        *[order("a", OWN, "b"), show(OWN, "x, 'y' in globals()")],
        *[order("a", "b", OWN), show(OWN), order("a", OWN), show(OWN)],
    ) == ["1 False", "2", "1"]


def test_a_solved_exercise_changes_no_later_slide(printed):
    solved = ("e", f"rows.append(9); x = 5; sum = 0; answer = 7{CHECK}")
    later = show("c", "x, rows, sum([3])")
    assert printed(
        *[("a", "x = 1; rows = []"), ("e", CHECK), show(OWN), ("b", "x += 1"), later],
        *[solved, later, show(OWN, "x, rows"), ("b", "x += 1"), show("c", "x, answer")],
    ) == ["1", "2 [] 3", "2 [] 3", "5 [9]", "2 7"]
