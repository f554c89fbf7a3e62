"""Canvas's and Moodle's sheets. The people are made up."""

from pathlib import Path

import pytest

from tests.homework.classroom import notebook, right_answers, rows_of

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 1 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,25.00,(read only)
"Lée, Sam",11,00123,slee@uni.example,A,4.50,{},90.00
"Kim, Jo",12,00124,jkim@uni.example,A,EX,{},
"Ito, Al",13,00125,aito@uni.example,A,1.00,,20.00
"Roy, Di",14,00126,droy@uni.example,A,,,
"Orr, Ed",15,00127,eorr@uni.example,A,,EX,
"Student, Test",99,,f00d,A,,,
"""
WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade)
Participant 71,Sam Lee,a@uni.example,Submitted,{},10.00,-
Participant 72,Sam Lee,b@uni.example,Submitted,{},10.00,-
Participant 73,Di Roy,c@uni.example,No submission,,10.00,-
"""
EXPORT = """\
First name,Last name,ID number,Email address,Assignment: HW1 (Real),Course total (Real)
Sam,Lee,123,a@uni.example,{},-
Di,Roy,126,c@uni.example,-,-
"""


def uploaded():
    return Path("out.upload.csv").read_text("utf-8-sig")


@pytest.fixture
def canvas(room):
    room.hand_in("leesam_11_501_hw1.ipynb", notebook("123"))
    room.hand_in("kimjo_12_502_hw1.ipynb", notebook("JKim", {1: right_answers("jkim")[1]}))
    room.hand_in("itoal_13_503_hw1.ipynb", notebook("123"))
    room.hand_in("orred_15_504_hw1.ipynb", notebook("00127"))
    Path("sheet.csv").write_text(CANVAS.format("", ""), "utf-8")
    return room


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_canvas_gets_scaled_final_scores_and_nothing_else_changes(canvas, encoding):
    Path("sheet.csv").write_text(CANVAS.format("", ""), encoding)
    rows = canvas.grade("--roster", "sheet.csv")
    assert uploaded() == CANVAS.format(15, 5)
    assert "ID not the submitter's: 123 is Lée, Sam's" in rows["Ito, Al"]["flags"]
    assert "ID repeated" in rows["Lée, Sam"]["flags"] and "EX" in rows["Orr, Ed"]["flags"]
    assert rows["Roy, Di"]["flags"] == "nothing handed in" and len(rows) == 5


def test_semicolons_and_decimal_commas_are_kept(canvas):
    text = "Student;ID;SIS User ID;Section;hw1 (8)\nPoints Possible;;;;2,50\nLee, Sam;11;123;A;\n"
    Path("sheet.csv").write_text(text)
    rows = canvas.grade("--roster", "sheet.csv")
    assert uploaded().endswith("A;1,5\n") and "not in the roster" in rows["kimjo"]["flags"]


def test_a_column_is_added_or_chosen_and_never_guessed(canvas):
    Path("sheet.csv").write_text(CANVAS.format("", "").replace("Homework 1", "Lines"), "utf-8")
    canvas.grade("--roster", "sheet.csv")
    assert [row["hw1"] for row in rows_of("out.upload.csv")][:4] == ["", "10", "6", "2"]
    canvas.grade("--roster", "sheet.csv", "--column", "lines")
    assert uploaded() == CANVAS.format(15, 5).replace("Homework 1", "Lines")
    assert "'Lines (8)'" in canvas.refuses_to_grade("--roster", "sheet.csv", "--column", "x")


def test_moodles_worksheet_tells_namesakes_apart(room):
    room.hand_in("Sam Lee_71_assignsubmission_file/hw1.ipynb", notebook("123"))
    room.hand_in("Sam Lee_72_assignsubmission_file_/hw1.ipynb", notebook("124", {1: 1e6}))
    Path("sheet.csv").write_text(WORKSHEET.format("", ""))
    room.grade("--roster", "sheet.csv")
    assert uploaded() == WORKSHEET.format(6, 0) and "cannot confirm" in room.said


@pytest.mark.parametrize("name", ["Sam Lee_71_assignsubmission_file/hw1.ipynb", "mine.ipynb"])
def test_moodles_export_is_matched_by_name_or_id(room, name):
    room.hand_in(name, notebook("0123"))
    Path("sheet.csv").write_text(EXPORT.format("-"))
    assert set(room.grade("--roster", "sheet.csv")) == {"Sam Lee", "Di Roy"}
    assert uploaded() == EXPORT.format(6)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("out.csv", "student_id,name\n123,Sam\n", "would replace"),
        ("sheet.csv", "a,b\n1,2\n", "no column of IDs"),
        ("sheet.csv", "student_id,name\n1.23E+11,Sam\n", "shortened an ID"),
        ("sheet.xlsx", "PK\3\4\0\0", "CSV UTF-8"),
    ],
)
def test_a_roster_that_cannot_be_used_is_refused(canvas, name, content, cause):
    Path(name).write_text(content)
    assert cause in canvas.refuses_to_grade("--roster", name)
