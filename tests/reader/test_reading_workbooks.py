import datetime
import sys

import openpyxl
import pandas as pd
import pytest

import course_lib as cl
from course_lib.own_data.reader import grid

ROWS = [["water", "soil", "height"], [1, "None", 1.234], [2, "clay", 2.345], [3, "clay", 4.0]]
EXPECTED = pd.DataFrame(ROWS[1:], columns=ROWS[0])


@pytest.fixture(autouse=True, params=["calamine", "openpyxl"])
def engine(request, monkeypatch):
    """Every test runs as on a desktop, and as in a browser."""
    if request.param == "openpyxl":
        monkeypatch.setitem(sys.modules, "python_calamine", None)


def edited(path, edit):
    book = openpyxl.load_workbook(path)
    edit(book)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "content",
    [
        ROWS,
        {"Empty": [], "Data": ROWS},
        [["Results"], [], *([None, *row] for row in ROWS), [], [None, "Source: us"]],
        [*ROWS, ["Total", None, 7.579]],
        [*ROWS[:2], ["2", " clay ", "2.345"], ROWS[3]],
    ],
)
def test_same_table_however_it_was_laid_out(read, content):
    pd.testing.assert_frame_equal(read(content), EXPECTED)


def test_stored_numbers_are_never_reread_with_a_decimal_comma(read):
    table = read([["x", "y"], [1.234, "2,5"], [2.345, "3,5"]], decimal=",")
    assert table.to_dict("list") == {"x": [1.234, 2.345], "y": [2.5, 3.5]}
    with pytest.raises(cl.CourseError, match="'1,200' in row 3"):
        read([["x"], [1.5], ["1,200"], [2.5]])


def test_several_sheets(read):
    book = {"Notes": [["Read me"]], "2024": ROWS}
    with pytest.raises(cl.CourseError, match=r"'Notes', '2024'.*sheet="):
        read(book)
    with pytest.raises(cl.CourseError, match="no sheet called 'Nots'"):
        read(book, sheet="Nots")
    pd.testing.assert_frame_equal(read(book, sheet="2024"), EXPECTED)


def test_hidden_sheets_are_passed_over(read, save):
    path = save({"Data": ROWS, "Lists": [["a"]]})
    edited(path, lambda book: setattr(book["Lists"], "sheet_state", "hidden"))
    pd.testing.assert_frame_equal(read(path), EXPECTED)


def test_dates_truths_and_error_cells(read):
    days = [datetime.datetime(2024, 2, 1), datetime.datetime(2024, 2, 3, 9, 30)]
    table = read(
        [["day", "ok", "x", 2020], [days[0], True, "#DIV/0!", 1], [days[1], False, 2.5, 2]]
    )
    assert (table.day.tolist(), table.ok.tolist()) == (days, [True, False])
    assert table.x.isna().tolist() == [True, False]
    assert table["2020"].tolist() == [1, 2]
    assert table.attrs["notes"] == ["Read empty or error cells as missing: 1 in 'x'."]


def test_durations_of_any_length(read):
    times = [datetime.timedelta(minutes=20, seconds=7), datetime.timedelta(hours=26)]
    assert read([["x"], *([time] for time in times)]).x.tolist() == times


def test_hidden_rows_count_only_on_the_sheet_that_is_read(read, save):
    path = save({"All": ROWS, "Some": ROWS})
    edited(path, lambda book: setattr(book["Some"].row_dimensions[3], "hidden", True))
    assert len(read(path, sheet="All")) == len(read(path, sheet="Some", hidden_rows="keep")) == 3
    assert read(path, sheet="Some", hidden_rows="drop").water.tolist() == [1, 3]


def test_a_number_among_labels_is_a_label(read):
    assert read([["plot"], ["a"], [2], ["b"]])["plot"].tolist() == ["a", "2", "b"]


def test_a_merged_label_covers_all_its_rows(read, save):
    path = edited(save(ROWS), lambda book: book.active.merge_cells("B3:B4"))
    pd.testing.assert_frame_equal(read(path), EXPECTED)
    assert read(path, skip_rows=[3]).soil.tolist() == ["None", "clay"]


def test_a_case_merged_over_two_rows_counts_once(read, save):
    def merge(book):
        for letter in "ABC":
            book.active.merge_cells(f"{letter}2:{letter}3")

    path = edited(save([*ROWS[:2], [], *ROWS[2:]]), merge)
    pd.testing.assert_frame_equal(read(path), EXPECTED)


def test_merged_whole_numbers_and_truths_keep_their_type(read, save):
    path = save([["plot", "wet", "x"], [7, True, 1.5], [None, None, 2.5], [8, False, 3.5]])
    edited(path, lambda book: [book.active.merge_cells(cells) for cells in ("A2:A3", "B2:B3")])
    expected = {"plot": [7, 7, 8], "wet": [True, True, False], "x": [1.5, 2.5, 3.5]}
    pd.testing.assert_frame_equal(read(path), pd.DataFrame(expected))


def test_the_contents_count_and_not_the_suffix(read, save):
    path = save(ROWS)
    pd.testing.assert_frame_equal(read(path.rename(path.with_suffix(".csv"))), EXPECTED)


def test_size_is_counted_unpacked(read, save, monkeypatch):
    path = save(ROWS * 200)
    monkeypatch.setattr(grid, "MOST_BYTES", path.stat().st_size + 1)
    with pytest.raises(cl.CourseError, match="Unpacked"):
        read(path)


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded(read, save):
    path = edited(save(ROWS), lambda book: book.active.cell(1_000_000, 16_000, "oops"))
    with pytest.raises(cl.CourseError, match="stray cell"):
        read(path)
