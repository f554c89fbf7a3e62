"""The record of work, written by real kernels with no server."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from course_lib import paths
from course_lib.checker.exercise import Exercise
from course_lib.course.cli import main
from course_lib.jupyter.record import Record
from course_lib.jupyter.saving import keep_history
from course_lib.jupyter.verdicts import VERDICT_TYPE, attempts, read_notebook, saved_in

CHECK = 'cl.exercise("00.mean_rating").check'
RIGHT = 'cl.load("reviews")["rating"].mean()'
LESSON = "00_start_here.ipynb"


def entry(answer, id="00.mean_rating", kind="exercise"):
    return {"version": 1, "id": id, "kind": kind, "status": "wrong"} | {
        "mistake": None,
        "answer": str(answer),
    }


def verdicts(outputs):
    return [out["data"][VERDICT_TYPE] for out in outputs if VERDICT_TYPE in out.get("data", ())]


def answers(folder):
    return [each["answer"] for each in Record(folder).read()]


def with_guess(path, letter):
    """As version 1.1.0 saved it: in the outputs alone."""
    notebook = read_notebook(path)
    (guess,) = (each for each in saved_in(notebook) if each["kind"] == "question")
    guess.update(status="wrong", answer=letter)
    path.write_text(json.dumps(notebook))


def test_a_check_is_shown_once_and_recorded_whatever_the_last_line_is(course, start):
    kernel = start(course)
    cells = [f"{CHECK}(1)", f"print({CHECK}(2))", f"{CHECK}(3)\n0", f"{CHECK}(4)\n1 / 0"]
    for number, cell in enumerate(cells, start=1):
        assert [each["answer"] for each in verdicts(kernel.run(cell))] == [str(number)]
    for cell in (f"{CHECK}(...)", f"{CHECK}({RIGHT});", f"{CHECK}({RIGHT});"):
        assert len(verdicts(kernel.run(cell))) == 1
    kernel.kill()
    kept = Record(course).read()
    assert [each["status"] for each in kept] == [*["wrong"] * 4, "correct"]
    assert [each["code"] for each in kept[:4]] == cells


def test_the_first_guess_holds_across_kernels(course, start):
    one, two = start(course), start(course)
    for kernel in (one, two):
        kernel.run('question = cl.quiz("00.long_reviews")')
    one.run('question.choose("A")')
    two.run('question.choose("B")')
    for kernel, cell in ((one, 'cl.quiz("00.long_reviews")'), (two, "question")):
        assert [each["answer"] for each in verdicts(kernel.run(cell))] == ["A"]
    assert answers(course) == ["A"]


def test_a_guess_saved_before_there_was_a_record_is_the_first(course, start):
    with_guess(course / LESSON, "C")
    assert verdicts(start(course).run('cl.quiz("00.long_reviews")'))[0]["answer"] == "C"


def test_reset_keeps_what_only_the_notebook_held(course):
    with_guess(course / LESSON, "C")
    assert main(["reset", "00", str(course)]) == main(["reset", "00", str(course)]) == 0
    assert answers(course) == ["C"]


def test_a_record_that_cannot_be_written_stops_nothing(course, start):
    Record(course).path.mkdir()  # Root may write anywhere, but not to a folder.
    kernel = start(course)
    first, second = kernel.run(f"{CHECK}({RIGHT})"), kernel.run(f"{CHECK}(1)")
    assert "cannot be written" in first[0]["text"]
    assert [each["status"] for each in verdicts(first + second)] == ["correct", "wrong"]
    assert len(second) == 1


@pytest.mark.parametrize("among_the_students", [False, True])
def test_an_instructors_edition_leaves_the_record_alone(course, start, among_the_students):
    (place := course if among_the_students else course / "instructor").mkdir(exist_ok=True)
    copy = shutil.copy(paths.NOTEBOOKS / "instructor" / LESSON, place / "answers.ipynb")
    kernel = start(place, JPY_SESSION_NAME=str(copy) if among_the_students else "")
    assert verdicts(kernel.run(f"{CHECK}({RIGHT})"))[0]["status"] == "correct"
    assert not list(course.rglob("*.jsonl"))


def test_a_write_cut_short_anywhere_loses_only_itself(tmp_path):
    record = Record(tmp_path)
    record.add([entry(1)])
    before = record.path.stat().st_size
    record.add([entry("é")])
    whole = record.path.read_bytes()
    for cut in np.random.default_rng(0).integers(before, len(whole) - 1, 20):
        record.path.write_bytes(whole[:cut])
        record.add([entry(3)])
        assert answers(tmp_path) == ["1", "3"]


def test_writers_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as writers:
        list(writers.map(lambda number: Record(tmp_path).add([entry(number)]), range(100)))
    assert sorted(map(int, answers(tmp_path))) == list(range(100))


def test_a_saved_notebook_carries_its_own_history_though_its_outputs_are_cleared(course):
    with_guess(course / LESSON, "C")
    Record(course).add([entry(7) | {"code": "private"}, entry(8, id="01.slope")])
    notebook = read_notebook(course / LESSON)
    for cell in notebook["cells"]:
        cell["outputs"] = []
    keep_history(notebook, course / LESSON)
    keep_history(notebook, Path(course, "another machine", LESSON))
    assert [each["answer"] for each in attempts(saved_in(notebook))] == ["7", "C"]
    assert "private" not in json.dumps(notebook)


def test_a_solution_that_fails_is_not_the_students_fault():
    verdict = Exercise("99.broken", "answer = 1 / 0", ["a"], "Good.").check(3)
    assert "no fault of yours" in repr(verdict)
    assert attempts([verdict.record]) == []
