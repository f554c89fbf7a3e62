"""However a table is saved, it reads as the clean one or the message says what to do."""

import csv
import io
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.own_data.reader import files, grid, report

AWKWARD = Path(__file__).parent / "awkward"
CLEAN = "water,soil,height\n1,clay,2.5\n2,argilé,4.25\n3,clay,5.5\n4,sand,7.0\n5,sand,9.75\n"
HEADER, BODY = CLEAN.split("\n", 1)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
EXPECTED = pd.DataFrame(
    {
        "water": [1, 2, 3, 4, 5],
        "soil": ["clay", "argilé", "clay", "sand", "sand"],
        "height": [2.5, 4.25, 5.5, 7.0, 9.75],
    }
)


@pytest.mark.parametrize("name", ["semicolons_title", "trailing_commas"])
def test_awkward_files_give_the_line_that_r_finds(read, name):
    table = read(AWKWARD / f"{name}.csv")
    assert list(table) == ["water", "soil", "height"]
    assert np.polyfit(table.water, table.height, 1) == pytest.approx([1.216348, 0.737319], abs=1e-6)


def test_question_mark_is_missing_and_reported(read, capsys):
    table = read(AWKWARD / "question_mark.csv").dropna()
    assert len(table) == 23
    assert np.polyfit(table.water, table.height, 1)[0] == pytest.approx(1.210474, abs=1e-6)
    assert capsys.readouterr().out == "Read '?' as missing: 1 in 'water'.\n"


def test_none_is_a_level_and_formulas_accept_the_columns(read):
    import statsmodels.formula.api as smf

    model = smf.ols("height ~ feed", read(AWKWARD / "plants.csv")).fit()
    assert (model.nobs, len(model.params)) == (24, 3)


def test_odd_headers_stay_as_typed(read):
    table = read(AWKWARD / "odd_headers.csv")
    assert list(table) == ["water", "class", "Height (cm)", "water-1"]
    assert np.polyfit(table["water-1"], table["Height (cm)"], 1)[0] == pytest.approx(-0.528509)


def test_ambiguous_numbers_need_the_keyword(read):
    path = AWKWARD / "ambiguous_numbers.csv"
    with pytest.raises(cl.CourseError, match=r"'seeds'.*1\.2 or 1200.*decimal="):
        read(path)
    assert read(path, decimal=",").seeds.tolist() == [1200, 2450, 3075, 12500]
    assert read(path, decimal=".").seeds.tolist() == [1.2, 2.45, 3.075, 12.5]


def test_a_clean_file_is_read_in_silence_and_can_be_edited(read, capsys):
    table = read(CLEAN)
    assert (capsys.readouterr().out, table.attrs["notes"]) == ("", [])
    table.loc[0, "height"] = 1.0
    assert table.height[0] == 1.0


R_TABLE = '"water" "soil" "height"\n' + "".join(
    f'"{water}" {water} "{soil}" {height}\n' for water, soil, height in EXPECTED.to_numpy()
)
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.encode("cp1252"),
    "utf-16 tabs": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr and empty rows": ("\n" + CLEAN + ",,\n").replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "pipes": CLEAN.replace(",", "|"),
    "european": EUROPEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "bom and sep line": "\ufeffsep=;\n" + EUROPEAN,
    "title": "Greenhouse\n\n" + CLEAN,
    "title with commas": "Serre 2, été\nJuin, juillet\n\n" + EUROPEAN,
    "quoted title of two lines": '"Greenhouse\nnumber 2",,\n' + CLEAN,
    "export details": "Exported,2024-01-05\nBy,lab\n\n" + CLEAN,
    "comments": "# made by the logger\n# version 2\n" + CLEAN,
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "empty middle column": CLEAN.replace(",", ",,"),
    "empty rows": CLEAN.replace("3,", ",,\n  \n\n3,") + ",,\n" * 500,
    "spaces": CLEAN.replace(",", " , "),
    "no-break spaces": CLEAN.replace(",", "\xa0,\u200b"),
    "spaces before quotes": CLEAN.replace(",clay", ', "clay"'),
    "footnotes": CLEAN + "\nSource: our greenhouse\nAll in cm\n",
    "padded footnote": CLEAN + "Measured in the morning,,\n",
    "total": CLEAN + "Total,,29\n",
    "total and mean": EUROPEAN + "15;Total;29\n3;Mean;5,8\n\nSource: us\n",
    "mean, spread and count": CLEAN + "3,Mean,5.8\n1.58,Std dev,2.76\n5,N,5\n",
    "mean in French": EUROPEAN + "3;Moyenne;5,8\n",
    "two files joined": CLEAN.replace("3,", HEADER + "\n3,"),
    "dashes under the names": f"{HEADER}\n-----,-,---\n{BODY}",
    "R's write.table": R_TABLE,
    "R's write.table with tabs": R_TABLE.replace(" ", "\t"),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("name", SAVED)
def test_same_table_however_it_was_saved(read, name):
    pd.testing.assert_frame_equal(read(SAVED[name]), EXPECTED)


@pytest.mark.parametrize(
    ("content", "message", "keywords"),
    [
        (f"{HEADER}\nml,,cm\n{BODY}", r"skip_rows=\[2\]", {"skip_rows": [2]}),
        (f"Given,Given,Result\n{CLEAN}", "header=2", {"header": 2}),
        (CLEAN + "6,dark, wet,3\n", "Row 7 has more cells", {"skip_rows": 7}),
        (CLEAN + "6,3.5\n", "Row 7 has fewer cells", {"skip_rows": 7}),
        (CLEAN + ",Total,99\n", "Row 7 may be a total", {"totals": "drop"}),
        (CLEAN + "5,Max,9.75\n", "Row 7 may be a total", {"totals": "drop"}),
        (CLEAN + "3.4,Average,6.6\n", "Row 7 may be a total", {"totals": "drop"}),
        (CLEAN + "3,Mean,5.8\n1.41,SD,2.47\n", "So may: 8", {"totals": "drop"}),
        (CLEAN + "15,Yhteensä,29\n", "Row 7 may be.*'Yhteensä'", {"totals": "drop"}),
        (CLEAN + "15,,29\n", "Row 7 may be a total", {"totals": "drop"}),
        (CLEAN.replace("4,", ",Clay total,8\n4,"), "Row 5 may be a total", {"totals": "drop"}),
        (CLEAN.replace(",", "  "), "separator=' '", {"separator": " "}),
        (CLEAN.encode("utf-16-le"), "encoding=", {"encoding": "utf-16-le"}),
    ],
)
def test_the_message_names_a_keyword_that_works(read, content, message, keywords):
    with pytest.raises(cl.CourseError, match=message):
        read(content)
    pd.testing.assert_frame_equal(read(content, **keywords), EXPECTED)


def test_no_header_row(read):
    with pytest.raises(cl.CourseError, match="header=None"):
        read(BODY)
    expected = EXPECTED.set_axis(["column_1", "column_2", "column_3"], axis=1)
    pd.testing.assert_frame_equal(read(BODY, header=None), expected)


def test_short_rows_are_padded_on_request(read):
    table = read(CLEAN + "6,clay\n", pad_rows=True)
    assert table.height.isna().tolist() == [False] * 5 + [True]
    assert read("x,y,z\n1,2\n3,4\n", pad_rows=True).z.isna().tolist() == [True, True]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("x,x,x_2\n1,2,3\n", ["x", "x_3", "x_2"]),
        (",x\n0,1.5\n1,2.5\n", ["column_1", "x"]),
        ('"Height\n(cm)", a b \n1,2\n', ["Height (cm)", "a b"]),
        ("country,2019,2020\nA,1.5,2\nB,2.5,3\n", ["country", "2019", "2020"]),
        ("x\n1\n2\n", ["x"]),
        ("Heights\n\nx\n1\n2\n", ["x"]),
        ("Heights, 2024\nBy us\n\nx\n1\n2\n", ["x"]),
        ('"x" "y"\n"Mazda RX4" 1 2\n"Fiat" 3 NA\n', ["column_1", "x", "y"]),
        (
            "Source,Bank,\n\nUpdated,2024-06-28,\n\nCountry,Code,Series,2019,2020,2021,\n"
            "Aruba,ABW,Gini,,,,\nChad,TCD,Gini,,37.4,,\nFiji,FJI,Gini,,,,\n",
            ["Country", "Code", "Series", "2019", "2020", "2021"],
        ),
        ("id,tags\n1,a;b\n2,c;d\n3,e;f\n", ["id", "tags"]),
        ("# of plants,x\n1,2\n", ["# of plants", "x"]),
        ("<b>$x$</b>,a'] = 1/0 #\\\n1,2%\n", ["<b>$x$</b>", "a'] = 1/0 #\\"]),
    ],
)
def test_column_names(read, content, names):
    assert list(read(content)) == names


def test_rows_that_only_resemble_summaries_stay(read):
    assert len(read("grade,x\nAverage,1\nGood,3\nPoor,2\nAverage,2\n")) == 4
    assert len(read("name,x\nAna,1\nBo,5\nCy,3\nMax,4\n")) == 4
    assert len(read("name,x\nAna,1\nBo,5\nCy,\n")) == 3
    assert len(read("state,x\nAL,1\nNY,5\nRI,3\nSD,5\nSD,1\n")) == 5
    assert read("name,x\nAna,1\nBo,5\nMax,4\nTotal,10\n").name.tolist() == ["Ana", "Bo", "Max"]
    assert len(read("brand,x\nShell,1\nTotal,5\nEsso,3\n", totals="keep")) == 3


def test_quoted_line_breaks_and_separators(read):
    table = read('x,note\n1,"one\n\ntwo, three"\n\n2,"say ""hi"""\n')
    assert table.note.tolist() == ["one\n\ntwo, three", 'say "hi"']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("sign", ["±", "½", "×", "€", "ÄÖÜ"])
def test_one_sign_in_a_short_file_is_decoded(read, sign, encoding):
    assert list(read(f"x,{sign}\n1,2\n".encode(encoding))) == ["x", sign]


def test_commas_in_the_title_names_and_numbers_do_not_split_the_columns(read):
    table = read("Trial 2, June\nplot;height, cm\n" + "a;2,5\n" * 20 + "Source: us, 2024\n")
    assert table.to_dict("list") == {"plot": ["a"] * 20, "height, cm": [2.5] * 20}


def test_a_regional_encoding(read):
    assert read("город,x\nОмск,1\n".encode("cp1251"), encoding="cp1251")["город"][0] == "Омск"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("\n\n,,\n", "empty"),
        (HEADER, "no rows of data"),
        ('x,note\n1,"open\n2,b\n3,c\n', "Row 2 opens a quotation mark"),
        ("x,note\n" + "1,a\n" * 300 + '1,"open\n2,b\n', "Row 302 opens a quotation mark"),
        ('x,soil\n1,clay\n2,"\n3,"\n', "Row 3 opens a quotation mark"),
        ("%PDF-1.7\n1 0 obj", "not a table"),
        ('[{"a": 1, "b": 2}]', "not a table"),
        ("<html><table><tr><td>1", "not a table"),
        ("x,都市\n1,東京、大阪\n".encode("shift_jis"), "encoding="),
        (("name,x\n" + "Łódź Á,1\nÍñigo,2\n" * 20).encode() + b"caf\xe9,3\n", "encoding="),
        (bytes(range(256)) * 4, "not a table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "not a workbook"),
        (b"PK\x03\x04 cut short", "not a workbook"),
    ],
)
def test_files_that_are_not_tables(read, content, message):
    with pytest.raises(cl.CourseError, match=message):
        read(content)


@pytest.mark.parametrize(
    "keywords",
    [
        {"header": 0},
        {"header": 99},
        {"decimal": ";"},
        {"separator": "tab"},
        {"encoding": "klingon"},
        {"skip_rows": [0]},
        {"text": ["sol"]},
    ],
)
def test_bad_keywords(read, keywords):
    with pytest.raises(cl.CourseError, match=f"{next(iter(keywords))}|no column 'sol'"):
        read(CLEAN, **keywords)


def test_a_wrong_path_lists_the_tables_nearby(save):
    with pytest.raises(cl.CourseError, match=r"no file.*'table\.csv'"):
        cl.read_table(save(CLEAN).with_name("tabel.csv"))


def test_size_limit(read, monkeypatch):
    monkeypatch.setattr(grid, "MOST_BYTES", 20)
    with pytest.raises(cl.CourseError, match="limit"):
        read(CLEAN)


def test_long_reads_show_progress(read, monkeypatch, capsys):
    monkeypatch.setattr(files, "ANNOUNCED_BYTES", 1)
    monkeypatch.setattr(report, "QUIET_SECONDS", 0)
    read(CLEAN)
    printed = capsys.readouterr().out
    assert "Reading 'table.csv'" in printed and "column 3 of 3" in printed


def test_faults_that_first_appear_late(read):
    long = HEADER + "\n" + "1,clay,2\n" * 120_000
    table = read((long + "?,argilé,2.5\n").encode("cp1252"))
    assert table.water.count() == 120_000
    assert table.iloc[-1, 1:].tolist() == ["argilé", 2.5]
    with pytest.raises(cl.CourseError, match="'2o' in row 120002"):
        read(long + "1,clay,2o\n")
    with pytest.raises(cl.CourseError, match="Row 120002 has more cells"):
        read(long + "1,clay,2,5\n")


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_saved_in_random_ways(read, seed):
    choose = random.Random(seed)
    n = choose.randint(4, 30)
    labels = ["None", "a, b", "c; d", 'the "e"', "it's", "Zoë", "two\nlines"]
    truth = pd.DataFrame(
        {
            "count": [choose.randint(-50, 900) for _ in range(n)],
            "the group": choose.choices(labels, k=n),
            "size (m²)": [np.nan] + [round(choose.uniform(-9e3, 9e3), 2) for _ in range(n - 1)],
        }
    )[choose.sample(["count", "the group", "size (m²)"], 3)]
    marks = str.maketrans(choose.choice([{",": ""}, {}, {",": ".", ".": ","}, {",": "\xa0"}]))
    gap = choose.choice(["", "NA", "?", "-", "#N/A"])
    shown = truth.assign(
        **{
            "size (m²)": [
                f"{v:,.2f}".translate(marks) if v == v else gap for v in truth["size (m²)"]
            ]
        }
    )
    rows = [list(shown), *shown.to_numpy().tolist()]
    if choose.random() < 0.5:
        rows.insert(choose.randint(2, n), [])
        rows = [["My results"], [], *rows, [], ["Source: me"]]
    if choose.random() < 0.5:
        rows = [row + [""] * (4 - len(row)) for row in rows]
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=choose.choice(",;\t"),
        lineterminator=choose.choice(["\n", "\r\n"]),
        quoting=choose.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    content = text.getvalue().encode(choose.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    pd.testing.assert_frame_equal(read(content), truth)
