import pytest
import statsmodels.formula.api as smf

import course_lib as cl
from tools.figure_checks import sweep


def test_the_average_is_the_intercept_only_fit_to_the_strip():
    live, reviews = cl.figures.average_by_length(), cl.load("reviews")
    for _ in sweep(live):
        length = live.values["length"]
        fit = smf.ols("rating ~ 1", reviews[reviews["word_count"].between(length - 1, length + 1)])
        assert live.readout["average"] == pytest.approx(fit.fit().params.iloc[0])
        assert live.readout["count"] == fit.nobs
