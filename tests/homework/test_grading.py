"""Marks, flags and the files that `grade` writes."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from course_lib.checker import judging
from course_lib.course.homework.notebook import as_bytes, handout
from tests.homework.classroom import key, notebook, right_answers, rows_of


def reasons(row):
    return {flag.partition(":")[0] for flag in row["flags"].split(" | ")} - {""}


def test_scores(room):
    right = right_answers("b2")
    letter, score = right[3]
    room.hand_in("ann/hw1.ipynb", notebook("a1"))
    room.hand_in("ben/hw1.ipynb", notebook("b2", {1: float(f"{right[1]:.3g}"), 3: (letter, 1.5)}))
    other = "B" if right_answers("c3")[3][0] == "A" else "A"
    room.hand_in("cy/x.ipynb.json", notebook("c3", {3: (other, right_answers("c3")[3][1])}))
    rows = room.grade()
    assert {name: row["score"] for name, row in rows.items()} == {"ann": "6", "ben": "3", "cy": "0"}
    assert score != 1.5 and not any(row["flags"] for row in rows.values())


def test_no_saved_verdict_is_trusted_and_no_code_is_run(room):
    made = json.loads(notebook("a1", {1: 1e6}).replace('"number"', '"status": "correct", "number"'))
    made["cells"][1]["source"] += "\nopen('ran', 'w')"
    room.hand_in("ann.ipynb", json.dumps(made))
    assert room.grade()["ann"]["score"] == "0" and not Path("ran").exists()


def test_a_mark_does_not_depend_on_the_clock(monkeypatch):
    """An answer from a slope rounded to two figures is found only by the timed search."""
    monkeypatch.setattr(judging, "_SEARCH_SECONDS", -1)
    changed = 0
    for student in map(str, range(12)):
        problem, timed = (key().assignment.draw(student, 2) for _ in range(2))
        timed.for_marks = False
        exec(problem.worked, names := dict(problem.variables))
        intercept, slope = names["model"].params
        answer = intercept + float(f"{slope:.2g}") * (names["answer"] - intercept) / slope
        assert problem.judge(answer, {}).status == "correct"
        changed += timed.judge(answer, {}).status != "correct"
    assert changed


def test_each_doubt_is_flagged_and_held(room):
    hand_ins = {
        "sound": notebook("s1"),
        "blank": as_bytes(handout(key())).decode(),
        "twin a": notebook("T 07"),
        "twin b": notebook("t07"),
        "dash a": notebook("12-34"),
        "dash b": notebook("1234"),
        "copier": notebook("c1", right_answers("s1")),
        "torn": notebook("d1")[:3000],
        "retyped": notebook("r1").replace('sign(\\"r1', 'sign(\\"r2'),
        "relabelled": notebook("q1").replace("q1", "q2"),
        "garbled": notebook("g1").replace('"number": 2', '"number": null'),
        "stray": json.dumps({"cells": []}),
    }
    for name, content in hand_ins.items():
        room.hand_in(f"{name}/hw1.ipynb", content)
    Path("in/absent").mkdir()
    rows = room.grade()
    assert {name: reasons(row) for name, row in rows.items()} == {
        "sound": set(),
        "blank": {"ID missing"},
        **dict.fromkeys(["twin a", "twin b"], frozenset({"ID repeated"})),
        **dict.fromkeys(["dash a", "dash b"], frozenset({"ID ambiguous"})),
        "copier": {"fits a classmate's data"},
        "torn": {"damaged file"},
        "retyped": {"ID changed"},
        "relabelled": {"data differ from the key's"},
        "garbled": {"damaged file"},
        "stray": {"not this homework"},
        "absent": {"nothing handed in"},
    }
    assert [name for name, row in rows.items() if row["score"]] == ["sound"]
    assert "sound" not in Path("out.feedback/copier-c1.html").read_text("utf-8")


def test_honest_wrong_answers_are_not_taken_for_copies(room):
    rng = np.random.default_rng(0)
    for n in range(40):
        right = right_answers(f"s{n}")
        wrong = {k: float(f"{right[k] * rng.uniform(0.5, 0.8):.{3 + n % 4}g}") for k in (1, 2)}
        room.hand_in(f"{n}/hw1.ipynb", notebook(f"s{n}", wrong))
    rounded = {k: float(f"{v:.5g}") for k, v in right_answers("s0").items() if k < 3}
    room.hand_in("copier/hw1.ipynb", notebook("c1", rounded))
    assert [name for name, row in room.grade().items() if row["flags"]] == ["copier"]


@pytest.mark.parametrize("value", ["NaN", "1e999", "9" * 400, "{}", "null", '"text"', "[[], 1]"])
def test_an_edited_answer_cannot_stop_the_grading(room, value):
    room.hand_in(
        "ann.ipynb", notebook("a1", {1: 2.625}).replace('"value": 2.625', f'"value": {value}')
    )
    room.hand_in("ben.ipynb", notebook("b2"))
    rows = room.grade()
    assert "damaged file" in reasons(rows["ann"]) and rows["ben"]["score"] == "6"


def test_the_latest_submission_counts(room):
    room.hand_in("leesam_11_500_hw1.ipynb", notebook("a1", {1: 1e6}))
    room.hand_in("leesam_LATE_11_1000_hw1-1.ipynb", notebook("a1"))
    room.hand_in("kimjo_12_600_hw1.ipynb", notebook("b2"))
    room.hand_in("kimjo_12_700_hw1-1.ipynb", notebook("b2", {1: 1e6}))
    rows = room.grade(place=shutil.make_archive("submissions", "zip", "in"))
    assert (rows["leesam"]["score"], reasons(rows["leesam"])) == ("6", {"resubmission", "late"})
    assert rows["kimjo"]["status"] == "held" and "answers that it lacks" in rows["kimjo"]["flags"]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252")])
def test_entered_marks_and_decisions_survive_grading_again(room, separator, encoding):
    room.hand_in("zoé/hw1.ipynb", notebook("a1", words="It cancels."))
    room.hand_in("ben/hw1.ipynb", notebook("b2"))
    room.hand_in("cy/hw1.ipynb", notebook("b2"))
    room.hand_in("di/hw1.ipynb", notebook("d4", words="First thoughts."))
    assert {row["score"] for row in room.grade().values()} == {""}
    marks = {
        ("4", "zoé"): {"mark": "2,5", "comment": "Très <b>bien"},
        ("4", "di"): {"mark": "1"},
        ("flagged", "ben"): {"mark": "Accept"},
        ("flagged", "cy"): {"mark": "0"},
    }
    room.enter(marks, separator, encoding)
    room.hand_in("di/hw1.ipynb", notebook("d4", words="Second thoughts."))
    for _ in range(2):
        scores = {name: row["score"] for name, row in room.grade().items()}
        assert scores == {"zoé": "8.5", "ben": "6", "cy": "0", "di": ""}
    kept = [row["mark"] for row in rows_of("out.marks.csv", delimiter=separator)]
    assert sorted(kept) == ["", "0", "1", "2,5", "Accept"] and "is not used" in room.said
    assert "Très &lt;b&gt;bien" in Path("out.feedback/zoé-a1.html").read_text("utf-8")


@pytest.mark.parametrize("mark", ["5", "-1", "accept", "good"])
def test_an_impossible_mark_is_refused(room, mark):
    room.hand_in("ann.ipynb", notebook("a1", words="Because."))
    room.grade()
    room.enter({("4", "ann"): {"mark": mark}})
    assert "Row 2 of out.marks.csv" in room.refuses_to_grade()


@pytest.mark.parametrize(
    "name", ["out.csv", "out.html", "out.marks.csv", "out.feedback/ann-a1.html"]
)
def test_a_file_that_is_not_as_we_left_it_is_never_replaced(room, name):
    room.hand_in("ann.ipynb", notebook("a1"))
    room.grade()
    Path(name).write_text("mine")
    assert name in room.refuses_to_grade().replace("\\", "/")


def test_names_and_answers_stay_text(room):
    room.hand_in("=1+1 <i>/hw1.ipynb", notebook("=a1<i>", words="=SUM(A1) <script>\ud800"))
    room.hand_in("ben/hw1.ipynb", notebook("b2"))
    assert room.grade()["'=1+1 <i>"]["student_id"] == "'=a1<i>"
    assert rows_of("out.marks.csv")[0]["answer"].startswith("'=SUM")
    for page in Path().rglob("*.html"):
        assert "<script" not in (text := page.read_text("utf-8")) and "<i>" not in text


def test_the_wrong_key_is_named_as_the_cause(room):
    room.hand_in("ann.ipynb", notebook("a1"))
    room.run("assign", "hw2", "--kinds", "01.better_line")
    assert "Check that this is the key" in room.refused("grade", "hw2.key.json", "in")


def test_without_a_roster_only_a_file_named_after_an_id_is_held_to_it(room):
    for name, id in {"s1": "s1", "s2": "s2", "s3": "s3", "s4": "s9", "final": "s5"}.items():
        room.hand_in(f"{name}.ipynb", notebook(id))
    flagged = {name: reasons(row) for name, row in room.grade().items() if row["flags"]}
    assert flagged == {"s4": {"ID not the submitter's"}}
