"""`assign`, `solve` and the key."""

import json
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

from course_lib.checker.practice.kinds import kinds_in, lessons_with_problems
from course_lib.course.homework.answers import entries_in, parts
from course_lib.course.homework.assignment import Assignment, fingerprint
from course_lib.course.homework.key import read_key
from tests.homework.classroom import STORED, right_answers

KINDS = [kind.id for lesson in lessons_with_problems() for kind in kinds_in(lesson)]


def test_a_paper_that_is_solved_gets_full_marks(room):
    room.run("assign", "week2", "--lessons", "1", "--kinds", "01.better_line", "--points", "1.5")
    nbformat.validate(nbformat.read("week2.ipynb", 4))
    for id in ("ab1", "007"):
        room.run("solve", "week2.key.json", id, "--out", f"in/{id}.ipynb")
    room.run("grade", "week2.key.json", "in", "--out", "out")
    size = len(read_key(Path("week2.key.json")).points)
    table = pd.read_csv("out.csv", keep_default_na=False)
    assert size >= 5 and table.student_id.tolist() == ["'007", "ab1"]
    assert {*table.score, *table.out_of} == {1.5 * size} and set(table["flags"]) == {""}


def test_solve_agrees_with_the_other_route(room):
    room.run("solve", "hw1.key.json", "ab1", "--out", "ab1.ipynb")
    saved = {e["number"]: e["value"] for e in entries_in(nbformat.read("ab1.ipynb", 4))}
    right = right_answers("ab1")
    assert [saved[1], saved[2], *saved[3]] == pytest.approx([right[1], right[2], *right[3]])


@pytest.mark.parametrize("kind", KINDS)
def test_every_kinds_answer_survives_saving_and_its_form_gives_no_choice_away(kind):
    assignment, forms = Assignment("test", "hw", [kind], 0, []), set()
    for student in "abcdef":
        problem = assignment.draw(student, 1)
        saved = json.loads(json.dumps(problem.right_answer()))
        assert problem.judge(saved, {}).status == "correct" and any(parts(saved))
        if problem.choices:
            forms.add(len(parts(saved)[1]))
    assert len(forms) <= 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("hw1 --lessons 01", "hw1.key.json exists"),
        ("a/b --lessons 01", "cannot name a homework"),
        ("hw2", "01.better_line: Judge lines"),
        ("hw2 --lessons 00", "has no problems"),
        ("hw2 --kinds 01.nothing", "no kind of problem"),
        ("hw2 --kinds 01.better_line --points 1 2", "gives 2 numbers"),
        ("hw2 --kinds 01.better_line --points nan", "above zero"),
    ],
)
def test_assign_refuses_and_changes_nothing(room, words, cause):
    assert cause in room.refused("assign", *words.split())


def test_solve_replaces_no_file(room):
    assert "exists" in room.refused("solve", "hw1.key.json", "a1", "--out", "hw1.key.json")


def test_a_key_and_hand_in_of_format_1_keep_their_marks(room):
    """One answer is right, one has a slip, and one has the right choice with a wrong number."""
    shutil.copytree(STORED, "in")
    (row,) = room.grade().values()
    assert [row[f"q{n}"] for n in (1, 2, 3)] == ["2", "0", "1"] and row["flags"] == ""
    (page,) = Path("out.feedback").iterdir()
    assert all(name in page.read_text("utf-8") for name in ("intercept left out", "mean for sum"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda key: key.update(format=2), "newer version"),
        (lambda key: key.pop("points"), "damaged"),
        (lambda key: key["probes"][0][5].__setitem__(0, "other data"), "01.predicted_gap, has"),
        (lambda key: key["probes"][1][5].__setitem__(3, 1.0), "01.which_way_round, has"),
        (lambda key: key["probes"][2][0].__setitem__(1, 0.1), "01.better_line, has"),
        (lambda key: key["assignment"]["kinds"].__setitem__(0, "01.gone"), "cannot be used"),
    ],
)
def test_a_key_that_would_grade_otherwise_refuses(room, change, cause):
    change(key := json.loads(Path("hw1.key.json").read_bytes()))
    Path("hw1.key.json").write_text(json.dumps(key))
    shutil.copytree(STORED, "in")
    assert cause in room.refuses_to_grade()


def test_a_fingerprint_sees_values_and_not_how_they_are_stored():
    table = pd.DataFrame({"n": [1, 2], "x": [0.0, np.nan], "g": ["a", "b"]})
    other = table.astype({"n": "int32", "g": "category"}).assign(x=[-0.0, -np.nan])
    assert fingerprint(table) == fingerprint(other)
    changed = [table.assign(x=[1e-5, np.nan]), table[::-1], table.rename(columns={"n": "m"})]
    assert fingerprint(table) not in map(fingerprint, changed)
