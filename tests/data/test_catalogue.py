import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.data.catalogue import NAMES
from course_lib.data.downloads import PUBLISHED, fetch
from course_lib.data.packaged import PACKAGED
from course_lib.paths import DATA

ROWS = {
    "reviews": 1000,
    "ten_reviews": 10,
    "penguins": 344,
    "engel": 235,
    "longley": 16,
    "anes96": 944,
    "co2": 2284,
    "grunfeld": 220,
    "randhie": 20190,
    "statecrime": 51,
    "stackloss": 21,
    "diabetes": 442,
    "published_reviews": 1000,
    "happiness": 112,
    "brain_volumes": 638,
}


@pytest.mark.parametrize("name", NAMES)
def test_every_set_is_whole_and_documented(name, request):
    if name in PUBLISHED:
        request.getfixturevalue("published")
    table = cl.load(name)
    assert len(table) == ROWS[name]
    whole = name.removeprefix("ten_")
    section = (DATA / "README.md").read_text(encoding="utf-8").split(f"# `{whole}`")[1]
    section = section.split("\n#")[0]
    assert [c for c in table if f"`{c}`" not in section and not c.endswith("_volume")] == []


@pytest.mark.parametrize("name", NAMES)
def test_read_table_reads_every_set_as_saved(name, tmp_path, request):
    if name in PUBLISHED:
        request.getfixturevalue("published")
    table = cl.load(name)
    saved = fetch(PUBLISHED[name]) if name in PUBLISHED else tmp_path / "table.csv"
    if name not in PUBLISHED:
        table.to_csv(saved, index=False)
    read = cl.read_table(saved)
    scales = {column: table[column].dtype for column in read.select_dtypes("category")}
    pd.testing.assert_frame_equal(read.astype(scales), table.reset_index(drop=True))


def test_each_load_is_fresh():
    del cl.load("engel")["income"]
    assert "income" in cl.load("engel")


def test_unknown_names_list_the_choices():
    with pytest.raises(cl.CourseError, match=r"'penguin'.*penguins, engel"):
        cl.load("penguin")
    with pytest.raises(cl.CourseError, match="happiness and brain_volumes"):
        cl.load_or_stand_in("engel")


def test_loading_imports_no_modelling_library():
    code = (
        f"import sys, course_lib as cl; [cl.load(name) for name in {list(PACKAGED)}];"
        "assert not {'statsmodels', 'sklearn', 'scipy', 'pooch'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_longley_gives_the_coefficients_certified_by_nist():
    table = cl.load("longley")
    features = table[["gnp_deflator", "gnp", "unemployed", "armed_forces", "population", "year"]]
    slopes = np.linalg.lstsq(features - features.mean(), table.employed)[0]
    certified = [15.0618723, -0.0358191793, -2.02022980, -1.03322687, -0.0511041057, 1829.15146]
    assert slopes == pytest.approx(certified)


def test_recoded_columns_agree_with_their_packages():
    from sklearn.datasets import load_diabetes
    from statsmodels.datasets import anes96, randhie

    features, target = load_diabetes(return_X_y=True, scaled=False)
    assert np.allclose(cl.load("diabetes"), np.column_stack([target, features]))
    ours, theirs = cl.load("randhie"), randhie.load_pandas().data
    assert np.allclose(np.log1p(ours.coinsurance), theirs.lncoins, atol=1e-5)
    assert (ours.health == "Fair").tolist() == (theirs.hlthf == 1).tolist()
    ours, theirs = cl.load("anes96"), anes96.load_pandas().data
    assert (ours.vote == "Dole").tolist() == (theirs.vote == 1).tolist()
    assert (ours.party == "Republican").tolist() == (theirs.PID > 3).tolist()
    assert (ours.education == "PhD").tolist() == (theirs.educ == 7).tolist()
