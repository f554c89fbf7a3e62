"""Every refusal has a way out: the lines that it gives are pasted back in, and give the table."""

import ast
import contextlib
import io
import sys
import traceback
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import course_lib as cl
from course_lib.own_data import reader

HERE = Path(__file__).parent
SOURCES = sorted(Path(reader.__file__).parent.glob("*.py"))
CLEAN = "x,y\n1,2.5\n2,4.5\n4,5.25\n"
X = {"x": [1, 2, 4]}


def column(cells, name="x"):
    return "\n".join([f"id;{name}", *(f"{i};{cell}" for i, cell in enumerate(cells.split("|")))])


def awkward(name):
    return (HERE / "awkward" / name).read_bytes()


def days(*texts):
    return {"x": [pd.Timestamp(text) for text in texts]}


def seconds(*counts):
    return {"x": [pd.Timedelta(seconds=count) for count in counts]}


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in cells.items():
            sheet[place] = value
    book.save(file)
    return file.getvalue()


def filtered_ods():
    rows = "".join(
        f'<table:table-row table:visibility="{"filter" if x == 3 else "visible"}">'
        f'<table:table-cell office:value-type="string"><text:p>{x}</text:p></table:table-cell>'
        "</table:table-row>"
        for x in ["x", 1, 2, 3, 4]
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def stata(table):
    table.to_stata(file := io.BytesIO())
    return file.getvalue()


SHEET = {"A1": "x", "A2": 1, "A3": 2, "A4": 4}
TICKS = "id,age,Pets,,,,\n,,Cat,Dog,Fish,Bird,Other\n1,20,Cat,,Fish,,\n2,31,,Dog,,Bird,Other\n"
TOWNS = [f"town {i}" for i in range(120)]
NEXT_YEAR = pd.Timestamp.today().year + 1
YEARS = f"14/02/{NEXT_YEAR % 100}|15/02/{NEXT_YEAR % 100}"

# A file, then what each line of advice must give in turn: its columns, or its number of rows.
QUESTIONS = {
    "sheets": (workbook(a={"A1": "y", "A2": 7}, b=SHEET), X, {"y": [7]}),
    "filtered": (awkward("filtered_rows.xlsx"), 25, 30),
    "filtered ods": (filtered_ods(), X, 4),
    "spaces": (CLEAN.replace(",", " "), X, 3),
    "bare row names": ("x y\na 1 5\nb 2 6\nc 4 7\n", X, 3),
    "row names": ("x\ty\na\t1\t5\nb\t2\t6\nc\t4\t7\n", X),
    "no names": ("1,2\n3,4\n", {"column_1": [1, 3]}, {"1": [3]}),
    "title, no names": ("Trial\n1,2,3\n3,4,5\n6,7,9\n", {"column_1": [1, 3, 6]}, 2),
    "units": ("x,y\nml,cm\n1,2\n2,3\n4,5\n", X, {"ml": [1, 2, 4]}, {"x: ml": [1, 2, 4]}, 4),
    "qualtrics": (awkward("qualtrics.csv"), 40, 40, 40),
    "surveymonkey": (awkward("surveymonkey_choices.csv"), 40, 40, 41),
    "ticks": (TICKS, {"age": [20, 31], "Pets: Dog": [None, "Dog"]}, 2, 2, 3),
    "blocks": (",Old,,New,\nid,w,h,w,h\n1,2,3,4,5\n2,3,4,5,7\n", {"New: h": [5, 7]}, 2, 2, 3),
    "years in blocks": ("id,Sales,\n,2019,2020\na,2,3\nb,3,4\n", {"Sales: 2020": [3, 4]}, 2, 2, 3),
    "title over labels": ("Soils\n\nx\nclay\nsand\n", {"x": ["clay", "sand"]}, 3),
    "long rows": (CLEAN + "5,6,7\n8,9,10\n", X),
    "short rows": (CLEAN + "5\n8\n", {"x": [1, 2, 4, 5, 8]}, X),
    "total": ("g,x\na,1\nb,2\nc,4\nTotal,9\n", X, 4),
    "strays": (column("1|a|b|c|d|2|3|4|5"), {"x": [1, *[None] * 4, 2, 3, 4, 5]}, 5, 9),
    "strays in two columns": ("x,y\n1,2\nno,3\n2,no\n4,5\n", {"y": [2, 3, None, 5]}, 2, 4),
    "another unit": (column("1 kg|300 g|2 kg|4 kg"), {"x": [1, None, 2, 4]}, X, 4),
    "another unit, unsaid": (column("180 cm|1.75|165 cm|170 cm"), 4, {"x": [180, 165, 170]}),
    "one column of commas": ("Heights\n\nx\n1,5\n2,25\n3,5\n", {"x": [1.5, 2.25, 3.5]}, 3, 2),
    "two currencies": (column("$1|€2|$2|$4"), 4, X),
    "thousands": (awkward("thousands_points.csv"), 4, {"people": [12500, 8300, 950, 101200]}),
    "round thousands": ("x,y\n1.200,1\n3.400,2\n9.100,4\n", 3, {"x": [1200, 3400, 9100]}),
    "one point": (
        column("114,925|78.325|90,125"),
        {"x": [114.925, 78.325, 90.125]},
        {"x": [114.925, 78325, 90.125]},
        {"x": [114925, 78.325, 90125]},
        {"x": [114925, 78325, 90125]},
    ),
    "one point, comma proven": (
        column("1,5|2,5|3,5|4,5|5,5|2.125"), {"x": [1.5, 2.5, 3.5, 4.5, 5.5, 2.125]},
        {"x": [1.5, 2.5, 3.5, 4.5, 5.5, 2125]}, 6, 6,
    ),
    "typed into a sheet": (
        workbook(a={"A1": "x", "A2": 1.125, "A3": "1,200"}),
        {"x": [1.125, 1.2]}, {"x": [1.125, 1200]}, 2, 2,
    ),
    "millions both ways": (column("1,5|2,5|1,200,000.5"), {"x": [1.5, 2.5, None]}, 2, 3),
    "codes": (awkward("codes_98_99.csv"), 40, 40),
    "codes in two columns": (
        "x,y\n1,20\n2,999\n99,30\n4,25\n", {"x": [1, 2, None, 4], "y": [20, None, 30, 25]}, 4,
    ),
    "NA": ("x,y\nEU,1\nNA,NA\nAS,3\n", {"x": ["EU", "NA", "AS"]}, {"x": ["EU", None, "AS"]}),
    "spellings": (column("|".join([*TOWNS, "Male", "Male", "Male", "male"])), 124, 124),
    "day or month": (column("01/02/2024"), days("2024-02-01"), days("2024-01-02")),
    "year first": (
        column("24/01/05|24/02/17"), days("2005-01-24", "2017-02-24"),
        days("2024-01-05", "2024-02-17"),
    ),
    "century": (
        column(YEARS), *(days(f"{y}-02-14", f"{y}-02-15") for y in (NEXT_YEAR - 100, NEXT_YEAR)),
    ),
    "no such day": (column("2024-01-05|2024-02-30"), 2, days("2024-01-05"), 2),
    "serial numbers": (
        column("45322|45323.5", "date"),
        {"date": days("2024-01-31", "2024-02-01 12:00")["x"]}, {"date": [45322, 45323.5]},
    ),
    "seconds": (column("1706659200|", "when"), {"when": [pd.Timestamp("2024-01-31"), None]}, 2),
    "one bad number": (column("20240131|20240201|20240202|20240203|99999999", "date"), 5, 4, 5),
    "minutes": (column("5:30|61:05"), seconds(19800, 219900), seconds(330, 3665), 2),
    "did not finish": (column("1:00:00|DNF|0:00:05"), 3, seconds(3600, 5), 3),
    "one after another": (
        "x;d;z\nml;;\n1.200;01/02/2024;1\nno;01/03/2024;2\n2.450;01/04/2024;-999\n3;;4\n",
        {"x": [1.2, None, 2.45, 3], "z": [1, 2, None, 4]}, 4, 5,
    ),
}  # fmt: skip
# These start from a call that has keywords already.
WRONG_ANSWERS = {
    "sheet": (workbook(a=SHEET), {"sheet": "b"}, X),
    "header": (CLEAN, {"header": 99}, X),
    "numeric": (column("1|a|b"), {"numeric": "x"}, {"x": [1, None, None]}, 1, 3),
    "marks kept": (column("1|no|2|4|-99"), {"missing": ["no"]}, {"x": [1, None, 2, 4, None]}, 5),
}
# No keyword can mend these files: the advice is to save the table again, as CLEAN is.
BAD_FILES = {
    "empty": ("", "saved"),
    "names only": ("x,y\n", "Check the export"),
    "pdf": ("%PDF-1.7", "save it as"),
    "Japanese": ("x,都市\n1,東京、大阪\n".encode("shift_jis"), "CSV UTF-8"),
    "open quote": ('x,y\n1,"a\n2,b\n', "Close or remove"),
    "zip": (b"PK\x03\x04", "Save the table"),
    "empty sheets": (workbook(), "saved"),
    "far cell": (workbook(a=SHEET | {"XFD1000000": 1}), "Delete any stray cell"),
    "sav": (b"$FL2 cut short", "Save it again"),
    "dta": (b"<stata_dta>", "Save it again"),
    "no cases": (stata(pd.DataFrame({"x": np.zeros(0)})), "Check the export"),
}
# A mistake in the call, the words that name it, and the call put right.
BAD_CALLS = {
    "choice": ({"totals": "no"}, "'drop'", {"totals": "drop"}),
    "by column": ({"durations": "m:ss"}, "{'x': 'h:mm'}", {"durations": {"x": "h:mm"}}),
    "header": ({"header": 0}, "counting from 1", {"header": 1}),
    "skip": ({"skip_rows": [0]}, r"skip_rows=\[2, 30\]", {"skip_rows": [30]}),
    "column": ({"missing": {"X": [9]}}, "'x' and 'y'", {"missing": {"x": [9]}}),
    "encoding": ({"encoding": "klingon"}, "Try another", {"encoding": "utf-8"}),
    "dates": ({"dates": ["x"]}, "out of dates=", {}),
    "no path": ({"path": 3}, "path to a file", {}),
    "no file": ({"path": "nowhere.csv"}, "Give the path", {}),
}
met = set()  # The lines that have raised a refusal.


@contextlib.contextmanager
def refusal(words=None):
    with pytest.raises(cl.CourseError, match=words) as caught:
        yield caught
    met.update((Path(frame.filename), frame.lineno) for frame in traceback.extract_tb(caught.tb))


def lines_of(error):
    return [line.strip() for line in str(error).splitlines()[1:]]


def paste(line, read, patience=4):
    """Runs a line of advice, and then the first of each further question's."""
    names = {"cl": type("cl", (), {"read_table": lambda path, **k: read(Path(path), **k)})}
    try:
        exec(line, names)
    except cl.CourseError as error:
        assert patience and lines_of(error), error
        return paste(lines_of(error)[0], read, patience - 1)
    return names["data"]


def follow(read, content, keywords, expected):
    with refusal() as caught:
        read(content, **keywords)
    for line, wanted in zip(lines_of(caught.value), expected, strict=True):
        table = paste(line, read)
        if isinstance(wanted, int):
            assert len(table) == wanted, line
        else:
            got = {name: [None if pd.isna(v) else v for v in table[name]] for name in wanted}
            assert got == wanted, line


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_line_of_advice_gives_its_table(read, name):
    content, *expected = QUESTIONS[name]
    follow(read, content, {}, expected)


@pytest.mark.parametrize("name", WRONG_ANSWERS)
def test_advice_mends_or_keeps_the_keywords_given(read, name):
    content, keywords, *expected = WRONG_ANSWERS[name]
    follow(read, content, keywords, expected)


@pytest.mark.parametrize("name", BAD_FILES)
def test_files_to_save_again(read, name):
    content, words = BAD_FILES[name]
    with refusal(words):
        read(content)
    assert read(CLEAN).x.tolist() == X["x"]


@pytest.mark.parametrize("name", BAD_CALLS)
def test_calls_to_put_right(save, name):
    wrong, words, right = BAD_CALLS[name]
    with refusal(words):
        cl.read_table(**{"path": save(CLEAN)} | wrong)
    assert cl.read_table(save(CLEAN), **right).x.tolist() == X["x"]


def test_troubles_that_pass(read, save, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    path, survey = save(CLEAN), HERE / "labelled" / "survey.sav"
    with monkeypatch.context() as patch, refusal("close it there"):
        patch.setattr(Path, "open", locked)
        read(path)
    with monkeypatch.context() as patch, refusal("Save only the rows"):
        patch.setattr(reader.grid, "MOST_BYTES", 5)
        read(path)
    with monkeypatch.context() as patch, refusal(r"browser.*Stata \(.dta\)"):
        patch.setitem(sys.modules, "pyreadstat", None)
        read(survey)
    assert len(read(path)) == 3
    follow(read, survey.with_suffix(".dta"), {}, [6, 6])


def test_every_refusal_has_a_case_above(read, save, monkeypatch):
    """Runs them again, so that it does not matter which tests ran before, or where."""
    for content, *_ in (*QUESTIONS.values(), *BAD_FILES.values()):
        with refusal():
            cl.read_table(save(content))
    for content, keywords, *_ in WRONG_ANSWERS.values():
        with refusal():
            cl.read_table(save(content), **keywords)
    for name in BAD_CALLS:
        test_calls_to_put_right(save, name)
    test_troubles_that_pass(read, save, monkeypatch)
    raises = {
        (source, node.lineno)
        for source in SOURCES
        for node in ast.walk(ast.parse(source.read_text("utf-8")))
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call)
    }
    assert len(raises) > 40
    assert sorted(f"{source.name}:{line}" for source, line in raises - met) == []


def test_three_ages_of_999_no_longer_erase_the_slope(read):
    with refusal(r"missing={'age': \[999\]}") as caught:
        read(awkward("spss_999.csv"))
    table = paste(lines_of(caught.value)[0], read).dropna(subset="age")
    assert np.polyfit(table.age, table.income, 1)[0] == pytest.approx(0.552635, abs=1e-6)


def test_a_code_for_one_column_leaves_the_others_alone(read):
    with refusal() as caught:
        read(awkward("missing_99_all_columns.csv"))
    table = paste(lines_of(caught.value)[0], read)
    assert table.count().to_dict() == {"id": 10, "likert": 8, "weight_kg": 10}
