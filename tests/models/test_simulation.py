import subprocess
import sys

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from course_lib import CourseError
from course_lib.models.simulation import Refits, with_intercept


@pytest.mark.parametrize("errors", ["classical", "HC3", "cluster"])
def test_each_refit_equals_statsmodels(errors):
    rng = np.random.default_rng(1)
    design, new = with_intercept(rng.normal(size=(40, 2))), with_intercept([0, 3], [1, -2])
    targets, groups = rng.normal(size=(40, 4)), rng.integers(7, size=40)
    batch = Refits(design, targets, errors, groups)
    options = {"HC3": {"cov_type": "HC3"}}
    options["cluster"] = {"cov_type": "cluster", "cov_kwds": {"groups": groups}}
    for index, target in enumerate(targets.T):
        model = sm.OLS(target, design).fit(use_t=True, **options.get(errors, {}))
        at_new = model.get_prediction(new)
        at_new.df = getattr(model, "df_resid_inference", model.df_resid)
        at_new.dist_args = (at_new.df,)
        for get, expected in [
            (lambda fits: fits.coefficients, model.params),
            (lambda fits: fits.residuals, model.resid),
            (lambda fits: fits.residual_spread, np.sqrt(model.scale)),
            (lambda fits: fits.std_errors, model.bse),
            (lambda fits: fits.p_values, model.pvalues),
            (lambda fits: fits.intervals(0.9), model.conf_int(0.1).T),
            (lambda fits: fits.mean_intervals(new), at_new.conf_int().T),
            (lambda fits: fits.case_intervals(new), at_new.conf_int(obs=True).T),
        ]:
            assert_allclose(np.array(get(batch))[..., index], expected, rtol=1e-9)
            single = np.array(get(Refits(design, target, errors, groups)))
            assert_allclose(single, expected, rtol=1e-9, strict=True)
    assert_allclose(batch.leverage, model.get_influence().hat_matrix_diag)


def test_intervals_cover_the_truth_95_times_in_100():
    rng = np.random.default_rng(2)
    x = rng.uniform(0, 10, 12)
    fits = Refits(with_intercept(x), (1 + 2 * x)[:, None] + rng.normal(size=(12, 20_000)))
    for (low, high), truth in [
        (np.array(fits.intervals())[:, 1], 2),
        (fits.mean_intervals([1, 9]), 19),
        (fits.case_intervals([1, 9]), 19 + rng.normal(size=20_000)),
    ]:
        assert np.mean((low < truth) & (truth < high)) == pytest.approx(0.95, abs=0.005)


@pytest.mark.parametrize(
    "arguments",
    [
        (with_intercept([2, 2, 2]), [1, 2, 3]),
        (with_intercept([1, 2, 3]), [1, 2]),
        (with_intercept([1, 2, 3]), [1, 2, 4], "HC9"),
        (with_intercept([1, 2, 3]), [1, 2, 4], "cluster"),
    ],
)
def test_refusals(arguments):
    with pytest.raises(CourseError):
        Refits(*arguments)


def test_figures_can_import_it_without_pandas_or_statsmodels():
    code = "import sys, course_lib.models.simulation; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "statsmodels", "scipy.stats"} & set(loaded)
