"""Numbers, dates, labels and missing values, as people type them."""

import pandas as pd
import pytest

import course_lib as cl


def column(cells, separator=";"):
    """A file whose column x holds these cells, given as one string with | between them."""
    rows = [f'{i}{separator}"{cell}"' for i, cell in enumerate(cells.split("|"))]
    return "\n".join([f"id{separator}x", *rows])


def values(table):
    return [None if pd.isna(value) else value for value in table.x]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1,234.5|12|1,000", [1234.5, 12, 1000]),
        ("1.234,5|12|1.000", [1234.5, 12, 1000]),
        ("1\u202f234,5|2\xa0000|3 000", [1234.5, 2000, 3000]),
        ("1'234.5|7", [1234.5, 7]),
        ("1,200,000|1,200", [1200000, 1200]),
        ("1,23,456|5", [123456, 5]),
        ("0.125|1.200", [0.125, 1.2]),
        ("1,5e3|2E-2", [1500, 0.02]),
        ("−1.5|–2|+3|.5", [-1.5, -2, 3, 0.5]),
        ("$1,200.50|-$3|($4.00)|5", [1200.5, -3, -4, 5]),
        ("12,5\xa0€|3 €", [12.5, 3]),
        ("12.5%|3 %", [12.5, 3]),
        ("1|NA| n/a |-|.|None|#DIV/0!|NaN||2", [1, *[None] * 8, 2]),
        ("007|012|100", ["007", "012", "100"]),
        ("9007199254740993|9007199254740992", ["9007199254740993", "9007199254740992"]),
        ("5|07|120", [5, 7, 120]),
        ("-99|-120|40", [-99, -120, 40]),
        ("None|Low|-|Na|", ["None", "Low", "-", "Na", None]),
        ("male|NA|female|?", ["male", None, "female", None]),
        ("M|NA|F", ["M", None, "F"]),
        ("EU|NA|APAC", ["EU", "NA", "APAC"]),
        ("TRUE|false| True", [True, False, True]),
        ("TRUE||false", ["True", None, "False"]),
        ("1a|2b|3c", ["1a", "2b", "3c"]),
        ("|NA", [None, None]),
        ("1.5|2,5|3.5", [1.5, 2.5, 3.5]),
        ("1.095,13 €|1,200.5 €|615,4 €|7.25 €", [1095.13, 1200.5, 615.4, 7.25]),
        ("50,0 m²|31,9 m²|70", [50, 31.9, 70]),
        ("1 095,50 zł|12 zł", [1095.5, 12]),
        ("CHF 1'200.50|CHF 12|-CHF 3", [1200.5, 12, -3]),
        ("kr. 1.200,50|kr. 12", [1200.5, 12]),
        ("EUR12|EUR7.5", [12, 7.5]),
        ("12kg|7.5 kg|NA", [12, 7.5, None]),
        ("-9 °C|4 °C|-2 °C", [-9, 4, -2]),
        ("1 day|2 days|14 days", [1, 2, 14]),
        ("12 kg|13 Kg|14 kg", [12, 13, 14]),
        ("170 cm|181 cm|165|172|190", [170, 181, 165, 172, 190]),
        ("700 sq ft|950 sq ft", [700, 950]),
        ("873,- €|12,50 €", [873, 12.5]),
        ("1 - Not at all|2|3|5 - Very much|4|2", [1, 2, 3, 5, 4, 2]),
        ("2022-W01|2021W52", [pd.Timestamp("2022-01-03"), pd.Timestamp("2021-12-27")]),
        ("1h 5m|2 hours 30 min|1h 0m 30s", list(pd.to_timedelta([65, 150, 60.5], "min"))),
        ("12:05 AM|12:30 pm|1:10:30 PM|9:00am", list(pd.to_timedelta([5, 750, 790.5, 540], "min"))),
        ("30 km/h|50 km/h", [30, 50]),
        *((cells, cells.split("|")) for cells in [
            "Plot 1|Plot 2|Plot 3", "P1|P2|P3", "5A|6A|7A", "4th|5th|6th", "1 Yes|0 No|1 Yes",
            "2009-10|2010-11|2011-12", "2018-19|2019-20", "18-24|25-34", "12-34-56|40-47-84",
            "1:10|1:20|1:10|1:20", "9 am|10 am", "1 hour|2 hours|more|1 hour|2 hours|2 hours",
        ]),
    ],
)  # fmt: skip
def test_cells(read, cells, expected):
    assert values(read(column(cells))) == expected


@pytest.mark.parametrize(
    "cells",
    [
        "2024-01-31|2024-02-01",
        "31/01/2024|01/02/2024",
        "1/31/2024|2/1/2024",
        "1/31/24|2/1/24",
        "31.01.2024|01.02.2024",
        "2024/01/31|2024/02/01",
        "31 Jan 2024|1 Feb 2024",
        "January 31, 2024|February 1, 2024",
        "31/01/2024 00:00|01/02/2024 00:00",
        "20240131|20240201",
        "31-01-24|01-02-24",
        "31JAN2024|01FEB2024",
        "1/31/2024, 12:00:00\u202fAM|2/1/2024, 12:00:00\u202fAM",
        "2024/01/31 12:00:00 AM EST|2024/02/01 12:00:00 AM EST",
    ],
)
def test_dates(read, cells):
    expected = [pd.Timestamp(2024, 1, 31), pd.Timestamp(2024, 2, 1), None]
    assert values(read(column(cells + "|NA"))) == expected


@pytest.mark.parametrize(
    "cells",
    ["2022-01|2022-11", "Jan-22|Nov-22", "01/2022|11/2022", "January 2022|November 2022",
     "2022M01|2022M11", "2022 Jan|2022 Nov"],
)  # fmt: skip
def test_months(read, cells):
    assert values(read(column(cells))) == [pd.Timestamp(2022, 1, 1), pd.Timestamp(2022, 11, 1)]


@pytest.mark.parametrize(
    ("cells", "years"),
    [
        ("28/08/56|16/09/69|16/12/93|14/01/50", [1956, 1969, 1993, 1950]),
        ("28/08/60|16/09/65", [1960, 1965]),
        ("28/08/58|16/09/80|16/12/04", [1958, 1980, 2004]),
        ("98/12/31|99/01/15", [1998, 1999]),
    ],
)
def test_two_digit_years_lie_in_the_past(read, cells, years):
    assert read(column(cells)).x.dt.year.tolist() == years


@pytest.mark.parametrize(("zone", "hour"), [("GMT+1", 12), ("GMT-10", 23), ("GMT+5:30", 7)])
def test_times_from_a_form(read, zone, hour):
    assert read(column(f"2024/03/01 1:05:09 PM {zone}")).x.dt.hour.tolist() == [hour]


@pytest.mark.parametrize("cells", ["2022Q1|2022Q3", "Q1 2022|Q3 2022", "Jan 2022|Jul 2022"])
def test_quarters(read, cells):
    assert values(read(column(cells))) == [pd.Timestamp(2022, 1, 1), pd.Timestamp(2022, 7, 1)]


@pytest.mark.parametrize("cells", ["31012024|01022024", "1312024|2012024", "310124|010224"])
def test_digits_run_together_are_dates_under_such_a_heading(read, cells):
    table = read(column(cells).replace("id;x", "id;VisitDate"))
    assert table.VisitDate.tolist() == [pd.Timestamp(2024, 1, 31), pd.Timestamp(2024, 2, 1)]
    assert read(column(cells)).x.dtype.kind != "M"


def test_durations(read):
    table = read(column("0:59:30|26:00:01.5|"))
    assert table.x.dt.total_seconds().dropna().tolist() == [3570, 93601.5]


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly Agree",
        "disagree strongly|disagree a little|agree a little|agree strongly",
        "Very dissatisfied|Somewhat dissatisfied|Neutral|Somewhat satisfied|Very satisfied",
        "Not at all important|Slightly important|Very important|Extremely important",
        "Never|Rarely|Sometimes|Often|Always",
        "Disagree|Agree",
        "3 - Disagree|2 - Neutral|1 - Agree",
    ],
)
def test_rating_scales_are_in_order(read, scale):
    cells = sorted(scale.split("|"))
    table = read(column("|".join([*cells, ""])))
    assert table.x.cat.ordered and table.x.cat.categories.tolist() == scale.split("|")
    assert values(table) == [*cells, None]


def test_dont_know_has_no_place_on_a_scale(read):
    content = column("Agree|Don't know|Disagree")
    assert not read(content).x.cat.ordered
    assert read(content, missing={"x": "Don't know"}).x.cat.ordered


def test_times_in_two_zones(read):
    table = read(column("2024-01-01T12:00:00+01:00|2024-07-01T12:00:00+02:00"))
    assert table.x.dt.hour.tolist() == [11, 10]


@pytest.mark.parametrize(
    ("cells", "message", "keywords", "expected"),
    [
        ("1|2|3o|4", "'3o' in row 4", {"missing": "3o"}, [1, 2, None, 4]),
        ("1|2|3+", r"text=\['x'\]", {"text": ["x"]}, ["1", "2", "3+"]),
        ("1,200|950", r"1\.2 or 1200", {"decimal": "."}, [1200, 950]),
        ("$1|€2|$3", "'€2' in row 3", {"skip_rows": [3]}, [1, 3]),
        ("10%|0.2|30%", "'0.2' in row 3", {"skip_rows": [3]}, [10, 30]),
        ("5|-999.0|7", r"missing={'x': \[-999\]}", {"missing": [-999]}, [5, None, 7]),
        ("5|-999|7", "numeric=", {"numeric": "x"}, [5, -999, 7]),
        ("a|A|a|a.", "'a' and 'A'", {"merge_labels": True}, ["a"] * 4),
        ("Aa|AA|aa|Aa", "text=", {"text": "x"}, ["Aa", "AA", "aa", "Aa"]),
        ("01/02/2024", "1 February or 2 January", {"day_first": True}, [pd.Timestamp(2024, 2, 1)]),
        ("01/02/2024", "day_first", {"day_first": False}, [pd.Timestamp(2024, 1, 2)]),
        ("01.02.24", "day_first", {"day_first": False}, [pd.Timestamp(2024, 1, 2)]),
        ("2024-01-05|2024-02-30", "30' in row 3", {"skip_rows": 3}, [pd.Timestamp(2024, 1, 5)]),
    ],
)  # fmt: skip
def test_doubtful_cells_are_named_and_a_keyword_settles_them(
    read, cells, message, keywords, expected
):
    with pytest.raises(cl.CourseError, match=message):
        read(column(cells))
    assert values(read(column(cells), **keywords)) == expected


def test_the_rest_of_the_file_settles_a_decimal_mark(read):
    assert values(read("x;y\n1.200;2,5\n3.400;1\n")) == [1200, 3400]
    assert values(read("x;y\n1.200;2.5\n3.400;1\n")) == [1.2, 3.4]
    assert values(read("x,y\n1.200,2\n3.400,1\n")) == [1.2, 3.4]
    assert values(read('x,y\n"1,200",2.5\n"3,400",1\n')) == [1200, 3400]
    with pytest.raises(cl.CourseError, match="decimal="):
        read("x;y;z\n1.200;2,5;2.5\n")


def test_na_as_both_a_code_and_a_gap(read):
    content = "x,y\nEU,1\nNA,NA\nAS,3\n"
    with pytest.raises(cl.CourseError, match="may be a code"):
        read(content)
    assert values(read(content, text="x")) == ["EU", "NA", "AS"]
    assert values(read(content, missing="NA")) == ["EU", None, "AS"]


def test_leading_zeros_become_numbers_on_request(read):
    assert values(read(column("01|02|12"), numeric="x")) == [1, 2, 12]


def test_a_column_of_many_mixed_codes_is_text_with_a_note(read):
    table = read(column("|".join([*map(str, range(20)), *(f"PC {i}" for i in range(8))])))
    assert values(table)[:2] == ["0", "1"]
    assert "'PC 0'" in table.attrs["notes"][0]


def test_one_assumption_is_one_line_however_many_columns(read, capsys):
    read(";".join(f"c{i}" for i in range(30)) + "\n" + ";".join(["1,5"] * 30))
    printed = capsys.readouterr().out
    assert printed.count("\n") == 1 and "24 more" in printed


@pytest.mark.parametrize("cells", ["0|1|2|3 or more", "1 - Low|2|3|4|2|5 - High|6 - Don't know"])
def test_words_that_change_a_number_s_meaning_are_not_dropped(read, cells):
    with pytest.raises(cl.CourseError, match="holds numbers, apart from"):
        read(column(cells))
