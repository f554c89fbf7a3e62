"""What a student meets in the notebook."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.course.homework.answers import ANSWERS_TYPE
from course_lib.course.homework.assignment import Assignment, digest
from course_lib.course.homework.ids import canonical
from course_lib.course.homework.paper import Paper
from tests.homework.classroom import key, notebook, right_answers


@pytest.fixture
def shown():
    return []


@pytest.fixture
def paper(shown):
    paper = Paper(key().assignment, shown.append)
    paper.sign("ab1")
    for number in (1, 2, 3):
        paper.problem(number)
    return paper


def saved(shown):
    return {entry["number"]: entry["value"] for entry in shown[-1][ANSWERS_TYPE]["answers"]}


@pytest.mark.parametrize(
    "forms", [("00123", 123, " 1 23", 123.0, "１２３", "'123"), ("AB12", "ab 12\u200b")]
)
def test_forms_of_one_id_are_the_same(forms):
    assert len(set(map(canonical, forms))) == 1 and canonical("a01") != canonical("a1")


@pytest.mark.parametrize("id", ["...", "", ..., None, " - "])
def test_nothing_is_shown_without_an_id(paper, id):
    with pytest.raises(cl.CourseError, match="Type your student ID"):
        paper.sign(id)
    with pytest.raises(cl.CourseError, match="First type your ID"):
        paper.problem(1)


def test_right_and_wrong_answers_get_the_same_words(paper, shown):
    said = set()
    for letter, number in (right_answers("ab1")[3], ("A", 1.5), ("B", 1.5)):
        paper.answer(3, letter, number)
        said.add(shown[-1]["text/html"].replace(f"{letter}, {number:.6g}", ""))
    assert len(said) == 1


@pytest.mark.parametrize("form", [np.float64, str, lambda x: pd.Series([x]), lambda x: [[x]]])
def test_every_digit_is_kept(paper, shown, form):
    paper.answer(1, form(1 / 3))
    assert json.loads(json.dumps(saved(shown)[1])) == 1 / 3


@pytest.mark.parametrize("answer", [[1, 2], "big", np.nan, len, pd.DataFrame({"x": [1, 2]}), ...])
def test_a_wrong_shape_leaves_the_earlier_answer(paper, shown, answer):
    paper.answer(1, 2.5)
    paper.answer(1, answer)
    assert "Not recorded" in shown[-1]["text/plain"] and "stands: 2.5" in shown[-1]["text/plain"]
    assert saved(shown)[1] == 2.5


def test_the_last_cell_names_the_blanks(paper, shown):
    paper.answer(2, 1.0)
    paper.write(4, "\n...\n")
    paper.check()
    assert shown[-1]["text/plain"].startswith("Still blank: 1, 3 and 4.")


def test_changing_the_id_after_answering_is_caught(paper, shown):
    paper.answer(1, 2.5)
    paper.sign("ab2")
    assert "recorded for 1 under another ID does not count" in shown[-1]["text/plain"]
    paper.answer(1, 2.5)
    assert "shows problem 1 first" in shown[-1]["text/plain"] and 1 not in saved(shown)
    paper.problem(1)
    paper.answer(1, 2.5)
    assert "look again" in shown[-1]["text/plain"]


def test_the_paper_holds_no_problem(paper, shown):
    paper.answer(1, 2.5)
    held = pickle.dumps({name: v for name, v in vars(paper).items() if name != "_assignment"})
    assert b"Problem" not in held and b"smf.ols" not in held and b"truth" not in held
    assert type(paper.problem(1)) is pd.DataFrame


def test_practice_with_the_same_seed_has_other_data():
    assignment = key().assignment
    practice = cl.practice(assignment.kinds[0], seed=int(digest(assignment.id, "ab1", 1), 16))
    assert not practice.data.equals(assignment.draw("ab1", 1).data)


def test_a_changed_code_or_course_is_explained(shown):
    with pytest.raises(cl.CourseError, match="has been changed"):
        Assignment.from_code(key().assignment.code[:-9])
    paper = Paper(Assignment("a", "hw", ["01.better_line"], 0, ["other"]), shown.append)
    paper.sign("ab1")
    with pytest.raises(cl.CourseError, match="another version"):
        paper.problem(1)


def test_the_report_lists_homework_and_does_not_count_it(room):
    room.run("start", "work", "--no-launch")
    Path("work/hw1.ipynb").write_text(notebook("ab1"))
    assert "hw1.ipynb: homework, which" in room.run("report", "work")
