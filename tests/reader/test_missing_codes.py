"""Codes for a missing value are spotted, and true values that resemble them are not."""

import numpy as np
import pandas as pd
import pytest

from course_lib.own_data.reader.missing_codes import suspected_codes

COLUMNS = {
    "agreement": lambda rng, n: rng.integers(1, 6, n),
    "yes or no": lambda rng, n: rng.integers(0, 2, n),
    "out of ten": lambda rng, n: rng.integers(0, 11, n),
    "age": lambda rng, n: rng.integers(18, 66, n),
    "height": lambda rng, n: rng.normal(170, 9, n).round(1),
    "weight": lambda rng, n: rng.normal(74, 11, n).round(),
    "salary": lambda rng, n: rng.lognormal(10.5, 0.5, n).round(),
    "income": lambda rng, n: rng.lognormal(7.3, 0.8, n).round(),
    "winter": lambda rng, n: rng.normal(2, 5, n).round(),
    "children": lambda rng, n: rng.poisson(2, n),
    "change": lambda rng, n: rng.integers(-3, 4, n),
    "mark": lambda rng, n: rng.normal(70, 15, n).clip(0, 100).round(),
    "dose": lambda rng, n: rng.choice([1, 2, 4, 8], n),
    "price": lambda rng, n: rng.choice([199, 299, 499, 799, 999], n),
    "contrast": lambda rng, n: rng.choice([-1, 1], n),
    "id": lambda rng, n: np.arange(100 - n, 100) % 100,
}


def verdicts(kind, extra):
    rng = np.random.default_rng(0)
    columns = (np.r_[COLUMNS[kind](rng, n), extra] for n in [30, 60, 99, 400] * 10)
    return [suspected_codes(pd.Series(values)) for values in columns]


@pytest.mark.parametrize(
    ("kind", "codes"),
    [
        *(("agreement", [code]) for code in (-9, -8, -77, 88, 99, 9, -1)),
        ("agreement", [-99, -98]),
        ("agreement", [-9, 8, 9]),
        ("yes or no", [9]),
        ("out of ten", [77, 88, 99]),
        ("out of ten", [-9]),
        ("age", [999]),
        ("age", [-1]),
        ("age", [99, 99, 99]),
        ("height", [999.9]),
        ("salary", [-999]),
        ("salary", [-9]),
        ("salary", [99999] * 4),
        ("winter", [-99.9]),
    ],
)
def test_codes_are_spotted(kind, codes):
    assert verdicts(kind, codes).count(sorted(set(codes))) >= 36


@pytest.mark.parametrize(
    ("kind", "extra"),
    [
        *((kind, []) for kind in COLUMNS),
        ("weight", [99]),
        ("weight", [99, 99]),
        ("winter", [-9]),
        ("income", [9999]),
        ("mark", [99, 98]),
        ("age", [77]),
    ],
)
def test_true_values_are_left_alone(kind, extra):
    assert verdicts(kind, extra).count([]) >= 39


@pytest.mark.parametrize("values", [[], [np.nan], [99, 99], [99, np.inf], [-9, 99]])
def test_columns_with_nothing_to_compare(values):
    assert suspected_codes(pd.Series(values, dtype=float)) == []


@pytest.mark.parametrize(
    ("name", "values", "codes"),
    [
        ("age", [*range(18, 81), 99], [99]),
        ("Alter (Jahre)", [*range(18, 81), 98, 99], [98, 99]),
        ("age", [*range(65, 96), 99], []),
        ("weight", [*range(50, 81), 99], []),
        ("children", [0, 1, 2, 3, 0, 1, -1], [-1]),
        ("change in children", [0, 1, 2, 3, 0, 1, -1], []),
        ("income", [-350, -1, 0, 800, 1200], []),
    ],
)
def test_a_heading_rules_out_what_the_values_would_allow(name, values, codes):
    assert suspected_codes(pd.Series(values, name=name)) == codes
