"""What the explorations say must hold for the real table and its stand-in alike."""

import numpy as np
import pytest

import course_lib as cl
from course_lib.data.stand_ins import STAND_INS


@pytest.fixture(params=["real", "simulated"])
def load(request):
    if request.param == "real":
        request.getfixturevalue("published")
    return cl.load_or_stand_in


def fit(features, target):
    design = np.column_stack([np.ones(len(target)), features])
    weights = np.linalg.lstsq(design, target)[0]
    return weights, 1 - np.var(target - design @ weights) / np.var(target)


def test_happiness(load):
    table = load("happiness")
    features = ["log_gdp_per_capita", "social_support", "healthy_life_expectancy_at_birth"]
    weights, r2 = fit(table[features], table.happiness_score)
    assert (weights[1:] > 0).all() and 0.68 < r2 < 0.76
    assert weights @ [1, 10, 0.8, 70] == pytest.approx(5.85, abs=0.1)
    assert table[features].corr().min().min() > 0.65


def test_brain_volumes(load):
    table = load("brain_volumes")
    assert table.ID.value_counts().value_counts().to_dict() == {1: 538, 4: 25}
    assert (table.duplicated().sum(), table.iloc[:, 2:].duplicated().sum()) == (73, 75)
    people = table.drop_duplicates("ID")
    assert people.Age.corr(people.rh_superiorfrontal_volume) == pytest.approx(-0.55, abs=0.05)
    assert 0.54 < fit(people.iloc[:, 2:], people.Age)[1] < 0.64
    assert fit(people.iloc[:70, 2:], people.Age[:70])[1] > 0.9


@pytest.mark.parametrize("name", STAND_INS)
def test_a_stand_in_resembles_the_real_table_and_shares_no_row(name, published):
    real, invented = cl.load(name), STAND_INS[name]()
    assert invented.equals(STAND_INS[name]())
    assert invented.dtypes.equals(real.dtypes) and invented.shape == real.shape
    assert invented.isna().sum().equals(real.isna().sum())
    assert not set(invented.iloc[:, 0]) & set(real.iloc[:, 0])
    real, invented = (t.iloc[:, 1:].drop(columns="year", errors="ignore") for t in (real, invented))
    assert ((invented.mean() - real.mean()).abs() < real.std()).all()
    assert (invented.std() / real.std()).between(0.5, 1.5).all()
    assert (invented.corr() - real.corr()).abs().mean().mean() < 0.08
