import numpy as np
import pytest

import course_lib as cl

CASES = "water,height\n1,2.7\n2,4.5\n4,5.5\n7,9.1\n9,12.4\n3,5.0\n"


@pytest.mark.parametrize(
    "closing", ["26,39.2\n", "\n4.3,6.5\n", "4.333333,6.533333\n", "26,39.2\n4.3,6.5\n"]
)
def test_bare_sums_and_means_are_not_taken_for_cases(read, closing):
    with pytest.raises(cl.CourseError, match="totals='drop'"):
        read(CASES + closing)
    assert read(CASES + closing, totals="drop").equals(read(CASES))


def test_a_sum_under_a_long_table_is_noticed(read):
    values = np.random.default_rng(0).uniform(1, 9, (5000, 2)).round(2)
    rows = (f"{a:.2f},{b:.2f}" for a, b in [*values, values.sum(axis=0)])
    with pytest.raises(cl.CourseError, match="Row 5002 may be a total"):
        read("\n".join(["a,b", *rows]))


def test_ordinary_last_rows_are_kept(read):
    assert len(read(CASES + "4,7\n")) == 7
    rng = np.random.default_rng(1)
    for _ in range(30):
        values = rng.integers(0, 6, (rng.integers(6, 30), 2))
        assert len(read("\n".join(["a,b", *(f"{a},{b}" for a, b in values)]))) == len(values)
