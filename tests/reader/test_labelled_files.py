"""SPSS and Stata files, as R's haven wrote them in labelled/make.R."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import course_lib as cl

FOLDER = Path(__file__).parent / "labelled"
CODES = {"children": [999]}


@pytest.fixture(params=["sav", "dta"])
def path(request):
    return FOLDER / f"survey.{request.param}"


def cells(column):
    return [None if pd.isna(value) else value for value in column]


def test_labels_and_declared_missing_values(read, path):
    table = read(path, missing=CODES)
    assert {name: cells(table[name]) for name in table} == {
        "id": [96, 97, 98, 99, 100, 101],
        "weight": [99, 71.5, 85, None, 64, 80],
        "town": ["Umeå", None, "Graz", "Graz", "Cork", "Cork"],
        "seen": list(pd.date_range("2024-01-31", periods=6)),
        "children": [0, 1, 2, None, 1, 3],
        "region": ["East", "South", "North", "South", "East", "North"],
        "mood": [1, 2, 3, 4, 5, 3],
        "age": [41, None, 38, None, 25, 51],
        "likes": ["Agree", "Neutral", "Disagree", None, "Agree", "Disagree"],
    }
    assert table.region.cat.categories.tolist() == ["South", "North", "East"]
    assert (table.likes.min(), table.likes.max()) == ("Disagree", "Agree")
    assert table.attrs["labels"] == {"age": "Age in years"}


def test_codes_can_be_kept_and_labels_blanked(read, path):
    assert read(path, missing=CODES, numeric="region").region.tolist() == [3, 1, 2, 1, 3, 2]
    assert read(path, missing=CODES | {"region": "East"}).region.count() == 4


def test_an_undeclared_code_is_asked_about(path):
    with pytest.raises(cl.CourseError, match=r"'children' holds 999 \(row 4\)"):
        cl.read_table(path)


@pytest.mark.parametrize("version", [114, 118])
def test_small_integers_do_not_overflow(read, tmp_path, version):
    pd.DataFrame({"age": np.int8([20, 60])}).to_stata(tmp_path / "a.dta", version=version)
    assert (read(tmp_path / "a.dta").age ** 2).tolist() == [400, 3600]


def test_two_codes_with_one_label(read, tmp_path):
    meanings = {"x": {1: "in", 2: "out", 3: "out"}}
    pd.DataFrame({"x": [1, 2, 3]}).to_stata(tmp_path / "a.dta", value_labels=meanings)
    assert read(tmp_path / "a.dta").x.tolist() == ["in", "out", "out"]


def test_stata_needs_no_library_that_a_browser_lacks(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    assert len(read(FOLDER / "survey.dta", missing=CODES)) == 6


@pytest.mark.parametrize("share", [0.02, 0.1, 0.3, 0.6])
def test_a_file_cut_short_is_refused(read, path, share):
    content = path.read_bytes()
    with pytest.raises(cl.CourseError, match="damaged"):
        read(content[: int(len(content) * share)])
