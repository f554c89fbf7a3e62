import subprocess
import sys
from pathlib import Path

import pytest

from course_lib import paths
from course_lib.course.hand_ins.files import find_files
from course_lib.course.present import lay_deck
from course_lib.course.report.next_step import next_item
from course_lib.course.report.outline import read_outline
from course_lib.course.report.saved import Attempt, Reason, read_saved
from course_lib.course.report.work import Student
from course_lib.lessons.folders import find_lesson
from tests.course import toy


@pytest.fixture(scope="module")
def outline():
    return read_outline()


def attempts(path, outline):
    saved = read_saved(*find_files([path]), outline)
    return [(each.item.id, each.status, each.mistake, each.answer) for each in saved.attempts]


def test_the_reference_page_and_slides_are_not_taken_for_unrun_work(tmp_path, outline):
    (reference,) = find_files([paths.NOTEBOOKS / "reference.ipynb"])
    assert read_saved(reference, outline).reasons == {Reason.NOTHING_TO_DO}
    (deck,) = find_files([lay_deck("01", tmp_path)])
    assert read_saved(deck, outline).reasons == {Reason.INSTRUCTOR}


def test_a_notebook_saved_by_version_1_always_reads(outline):
    """JupyterLab saved this file. Never regenerate it: students' old work looks like this."""
    assert attempts(Path(__file__).parent / "saved/version_1.ipynb", outline) == [
        ("00.long_reviews", "wrong", "More: enthusiasts have more to say", "A"),
        ("00.mean_rating", "wrong", "median for mean", "3.1"),
    ]


def test_a_question_and_an_exercise_that_shared_an_id_both_count(tmp_path, outline):
    cells = toy.verdict("11.robust", "wrong", kind="question"), toy.verdict("11.robust", "correct")
    found = attempts(toy.write(tmp_path / "old.ipynb", *cells), outline)
    assert [each[:2] for each in found] == [("11.robust_errors", "wrong"), ("11.robust", "correct")]


def test_each_item_is_sent_to_a_heading_of_its_lesson(outline):
    assert (
        outline.find("exercise", "04.long_average").section == "The confidence interval for a mean"
    )
    for item in outline.items:
        if item.section != item.place:
            assert f"## {item.section}\n" in find_lesson(item.lesson).source.read_text("utf-8")


def test_progress_needs_no_server(tmp_path):
    code = "import sys, course_lib as cl; print(cl.progress(), 'jupyter_server' in sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert "Next: 00." in words
    assert words.endswith("False\n")


def test_next_passes_over_what_is_optional():
    outline, student, visited = read_outline(), Student("Anyone"), []
    while item := next_item(student, outline):
        student.add(Attempt(item, "correct", time=f"{len(visited):04}"))
        visited.append(item)
    extra = [item.place.startswith("Optional") or item.lesson[2] == "b" for item in visited]
    assert any(extra) and extra == sorted(extra)
