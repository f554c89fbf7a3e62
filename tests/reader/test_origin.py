import pandas as pd

from course_lib.own_data.reader.origin import spreadsheet_rows


def test_rows_keep_their_numbers_through_filtering_and_sorting(read):
    table = read("Trial\n\nx,y\n1,5\n2,4\n\n3,2\n4,1\n")
    assert spreadsheet_rows(table).tolist() == [4, 5, 7, 8]
    assert spreadsheet_rows(table[table.x > 1].sort_values("y")).tolist() == [8, 7, 5]
    assert spreadsheet_rows(table[table.x > 1].reset_index(drop=True)) is None
    assert spreadsheet_rows(pd.DataFrame({"x": [1]})) is None
