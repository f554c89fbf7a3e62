"""Tables with nothing wrong are read as they are, with no question."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.datasets
from sklearn import datasets

import course_lib as cl

STATSMODELS = (
    "anes96 cancer ccard committee copper cpunish elnino engel fair grunfeld heart longley "
    "interest_inflation macrodata modechoice nile scotland spector stackloss star98 statecrime "
    "strikes sunspots"
)
SKLEARN = "iris wine breast_cancer diabetes linnerud digits"


def sound_table(seed):
    rng = np.random.default_rng(seed)
    n = rng.choice([12, 30, 100, 300])
    return pd.DataFrame(
        {
            "id": np.arange(1, n + 1),
            "date": pd.Timestamp("2019-03-14") + pd.to_timedelta(rng.integers(0, 1500, n), "D"),
            "site": rng.choice(["North", "South", "Plot 3"], n),
            "age": rng.integers(18, 91, n),
            "mass": rng.normal(76, 12, n).round(),
            "low": rng.normal(3, 6, n).round(),
            "income": rng.lognormal(7.5, 0.8, n).round(),
            "dose": rng.integers(1, 5, n),
            "visits": rng.negative_binomial(2, 0.5, n),
            "mark": rng.normal(70, 15, n).clip(0, 100).round(),
            "ratio": rng.lognormal(1, 0.5, n).round(3),
        }
    )


def asks(table, path):
    table.to_csv(path, index=False)
    try:
        read = cl.read_table(path)
    except cl.CourseError:
        return True
    pd.testing.assert_frame_equal(read, table, check_dtype=False)
    return False


def test_few_seeded_tables_are_asked_anything(tmp_path):
    assert sum(asks(sound_table(seed), tmp_path / "t.csv") for seed in range(40)) <= 1


@pytest.mark.parametrize("name", STATSMODELS.split())
def test_statsmodels_tables(tmp_path, name):
    table = getattr(statsmodels.datasets, name).load_pandas().data
    assert not asks(table.reset_index(drop=True), tmp_path / "t.csv")


@pytest.mark.parametrize("name", SKLEARN.split())
def test_scikit_learn_tables(tmp_path, name):
    assert not asks(getattr(datasets, f"load_{name}")(as_frame=True).frame, tmp_path / "t.csv")
