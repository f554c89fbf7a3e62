import csv
import json
import random
import shutil
from pathlib import Path

import pytest

from course_lib import CourseError
from course_lib.course.cli import main
from course_lib.course.report.summary import report
from course_lib.course.report.verdicts import Item, Note, Saved, Verdict, read_saved
from tests.course import toy
from tests.course.toy import verdict

LESSON = "01_least_squares.ipynb"
RIGHT = verdict("01.slope", "correct", answer="-0.04")
SWAPPED = verdict("01.slope", "wrong", "x and y swapped", "-3.1")


@pytest.fixture(autouse=True)
def shipped(tmp_path, monkeypatch):
    return toy.install(tmp_path, monkeypatch)


def save(folder, *cells, name=LESSON, **stamp):
    return toy.write(Path(folder, name), *cells, **stamp)


def rows(*folders):
    report([Path(folder) for folder in folders], Path("out"))
    with open("out.csv", encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def slopes(*folders):
    return {row["student"]: row["status"] for row in rows(*folders) if row["id"] == "01.slope"}


def test_one_student_is_told_what_to_do_next(capsys):
    guess = verdict("01.guess", "wrong", "It doubles", kind="question")
    save("my-course", guess, RIGHT, verdict("01.residuals", "wrong", "sign flipped"))
    assert main(["report"]) == 0
    text = capsys.readouterr().out
    assert "1 of 2 exercises correct, 1 of 1 questions answered" in text
    assert 'sign flipped. Revisit "Errors"' in text
    assert "Next: 01.residuals" in text
    assert "not an exam" in text
    assert "It doubles" not in text
    assert not list(Path().glob("class-report*"))


@pytest.mark.parametrize("inner", ["", "my-course", "lm-course/my-course"])
def test_a_class_reads_the_same_however_it_is_named(inner):
    save(f"class/a/{inner}", RIGHT)
    save(f"class/b/{inner}", SWAPPED)
    found = slopes("class")
    assert [(name[0], status) for name, status in found.items()] == [
        ("a", "correct"),
        ("b", "wrong"),
    ]
    assert slopes("class/a", "class/b") == found
    assert slopes(f"class/b/{inner}", f"class/a/{inner}") == found
    assert slopes("class", "class/a", "class/b/../b") == found


def test_namesakes_stay_apart():
    save("monday/sam", RIGHT)
    save("friday/sam", SWAPPED)
    assert slopes("monday/sam", "friday/sam") == {"friday/sam": "wrong", "monday/sam": "correct"}


def test_a_stray_lesson_does_not_turn_a_class_into_one_student():
    for folder in ("class", "class/a", "class/b"):
        save(folder, RIGHT)
    Path("class/absent").mkdir()
    assert slopes("class") == dict.fromkeys(["a", "b", "class"], "correct") | {
        "absent": "unattempted"
    }


def test_a_whole_checkout_is_one_student(shipped):
    save("class/a/my-course", RIGHT)
    shutil.copytree(shipped, "class/a/notebooks")
    Path("class/a/run.py").touch()
    save("class/b", SWAPPED)
    assert slopes("class") == {"a": "correct", "b": "wrong"}


def test_only_the_students_own_current_copy_counts(shipped):
    save("a", SWAPPED, name="homework (2).ipynb")
    shutil.copy(shipped / LESSON, "a")
    save("a", RIGHT, name="01_least_squares.backup-1.ipynb")
    save("a/.ipynb_checkpoints", RIGHT)
    save("a/instructor", RIGHT, edition="instructor")
    save("a/old", RIGHT)
    assert slopes("a") == {"a": "wrong"}
    page = Path("out.html").read_text("utf-8")
    for note in (Note.BACKUP, Note.INSTRUCTOR, Note.SUBFOLDER, Note.UNTOUCHED):
        assert note.value in page


def test_two_copies_are_not_added_up():
    save("a", RIGHT, name="one.ipynb")
    save("a", verdict("01.residuals", "correct"), name="two.ipynb")
    assert [row["status"] for row in rows("a")].count("correct") == 1
    assert Note.SECOND_COPY.value in report([Path("a")])


def test_the_same_id_twice_counts_once():
    guesses = [verdict("01.guess", status, kind="question") for status in ("wrong", "correct")]
    save("a", *guesses, SWAPPED, RIGHT, SWAPPED, verdict("01.slope"))
    attempted = {row["id"]: row["status"] for row in rows("a") if row["status"] != "unattempted"}
    assert attempted == {"01.guess": "wrong", "01.slope": "correct"}


@pytest.mark.parametrize(
    ("spoil", "note"),
    [
        (lambda path: path.write_text('{"cells": [{"cell_'), Note.DAMAGED),
        (lambda path: path.write_bytes(b"\xff\x00\x81"), Note.DAMAGED),
        (lambda path: path.write_text("[]"), Note.DAMAGED),
        (lambda path: toy.write(path, edition=None), Note.FOREIGN),
        (lambda path: toy.write(path, toy.heading("Lines")), Note.CLEARED),
        (lambda path: toy.write(path, verdict("01.slope", "correct", version=2)), Note.NEWER),
        (lambda path: toy.write(path, verdict("01.gone", "correct")), Note.UNKNOWN),
        (lambda path: toy.write(path, verdict("01.slope", "splendid")), Note.GARBLED),
        (lambda path: path.with_suffix(".zip").touch(), Note.ARCHIVE),
    ],
)
def test_a_bad_file_is_listed_and_stops_nothing(spoil, note):
    save("class/a", RIGHT)
    Path("class/b").mkdir()
    spoil(Path("class/b/odd.ipynb"))
    assert slopes("class") == {"a": "correct", "b": "unattempted"}
    page = Path("out.html").read_text("utf-8")
    assert "odd." in page
    assert note.value in page


def test_no_mangled_notebook_stops_the_report():
    def mangled(value):
        if rng.random() < 0.08:
            return rng.choice([None, 3, "text", [], {}, [[]], True, "\ud800"])
        if isinstance(value, dict):
            return {key: mangled(inner) for key, inner in value.items()}
        return [mangled(inner) for inner in value] if isinstance(value, list) else value

    rng = random.Random(1)
    notebook = json.loads(save("class/sound", SWAPPED).read_text())
    for number in range(200):
        save(f"class/s{number}").write_text(json.dumps(mangled(notebook)))
    found = slopes("class")
    assert len(found) == 201
    assert found["sound"] == "wrong"


def test_mistakes_are_ranked_with_their_section():
    for name in "abc":
        save(f"class/{name}", verdict("01.residuals", "wrong", "sign flipped"))
    save("class/d", SWAPPED, verdict("01.residuals", "correct"))
    rows("class")
    page = Path("out.html").read_text("utf-8")
    first = page[page.index("sign flipped") : page.index("x and y swapped")]
    assert "<b>3</b> of 4 who tried" in first
    assert "Errors" in first


def test_names_and_answers_stay_text():
    markup = "<img src=x onerror=alert(1)>"
    save("class/=1+1 & Zoë", verdict("01.slope", "wrong", markup, f"\t@SUM(A1);=2{markup}\x1b"))
    save("class/007", verdict("01.slope", "wrong", "1.96 for a small sample", "1/2"))
    table = [row for row in rows("class") if row["id"] == "01.slope"]
    assert [(row["student"], row["mistake"], row["answer"]) for row in table] == [
        ("'007", "1.96 for a small sample", "'1/2"),
        ("'=1+1 & Zoë", markup, f"'@SUM(A1);'=2{markup}"),
    ]
    page = Path("out.html").read_text("utf-8")
    assert "=1+1 &amp; Zoë" in page
    assert "&lt;img" in page
    assert not any(text in page for text in ("<img", "<script", "<link", "://"))


@pytest.mark.parametrize("name", ["out.csv", "out.html"])
def test_only_an_earlier_report_is_overwritten(name):
    save("a", RIGHT)
    Path(name).write_text("my marks")
    with pytest.raises(CourseError, match="not an earlier report"):
        rows("a")
    assert [path.read_text() for path in Path().glob("out.*")] == ["my marks"]


def test_a_wrong_folder_is_named():
    with pytest.raises(CourseError, match="typo is not a folder"):
        rows("typo")
    with pytest.raises(CourseError, match="no notebooks"):
        rows(".")


def test_a_notebook_saved_by_version_1_always_reads():
    """JupyterLab saved this file. Never regenerate it: students' old work looks like this."""
    kinds = {"00.long_reviews": "question", "00.mean_rating": "exercise"}
    items = {id: Item(id, kind, "00_start_here", "") for id, kind in kinds.items()}
    assert read_saved(Path(__file__).parent / "saved/version_1.ipynb", items) == Saved(
        {
            "00.long_reviews": Verdict("wrong", "More: enthusiasts have more to say", "A"),
            "00.mean_rating": Verdict("wrong", "median for mean", "3.1"),
        }
    )
