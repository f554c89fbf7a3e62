from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import course_lib as cl
from course_lib.lessons.source import read_source

from . import figures, recipes

HERE = Path(__file__).parent
MAR, MCAR, MNAR = figures.REASONS
DROP, FILL, IMPUTE = figures.METHODS


def run_cells(*markers):
    """The variables left by the lesson's cells that hold these pieces of code."""
    names = {"np": np, "pd": pd, "smf": smf}
    for cell in read_source(HERE / "lesson.py"):
        if cell.kind == "code" and any(marker in cell.text for marker in markers):
            exec(cell.text, names)
    return SimpleNamespace(**names)


@pytest.fixture(scope="module")
def taught():
    return run_cells("trial = ", "def impute(", "def pool")


def test_the_figures_power_is_that_of_pwr():
    live = cl.figures.power_and_winners()
    for *setting, power in pd.read_csv(HERE / "r_power.csv").itertuples(index=False):
        live.set(**dict(zip(["per_group", "effect", "noise"], setting, strict=True)))
        assert live.readout["power"] == pytest.approx(power, abs=0.012)


def test_the_figures_winners_are_those_of_real_t_tests():
    control, app = np.random.default_rng(0).normal([[[0]], [[4]]], 10, (2, 20_000, 25))
    won = stats.ttest_ind(app, control, axis=1).pvalue < 0.05
    expected = (app - control)[won].mean()
    assert cl.figures.power_and_winners().readout["winners"] == pytest.approx(expected, abs=0.1)


def test_forking_paths_raise_false_positives_from_a_twentieth_to_a_half():
    control, app = figures.null_studies()[0, 0, :, :30]
    assert figures.analyses()[0, 0, 0, 0][0] == pytest.approx(stats.ttest_ind(control, app).pvalue)
    kept = (each[np.abs(stats.zscore(each, ddof=1)) < 2] for each in (control, app))
    assert figures.analyses()[0, 1, 0, 0][0] == pytest.approx(stats.ttest_ind(*kept).pvalue)
    live = cl.figures.forking_paths()
    assert live.readout["false_positives"] == pytest.approx(0.05, abs=0.01)
    live.set(outcome=True, trim=True, subgroups=True, more=True)
    assert live.readout["false_positives"] == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize(
    ("reason", "method", "unbiased", "covers"),  # each for the mean, then the slope
    [
        (MCAR, DROP, [True, True], [True, True]),
        (MCAR, FILL, [True, False], [False, False]),
        (MCAR, IMPUTE, [True, True], [True, True]),
        (MAR, DROP, [False, True], [False, True]),
        (MAR, FILL, [False, False], [False, False]),
        (MAR, IMPUTE, [True, True], [True, True]),
        *((MNAR, method, [False, False], [False, False]) for method in figures.METHODS),
    ],
)
def test_bias_and_coverage_with_blanks(reason, method, unbiased, covers):
    runs = [figures.analyse(*figures.students(reason, 40, seed), method) for seed in range(120)]
    z = np.array([(estimates - [60, 0.7]) / errors for estimates, errors, _ in runs])
    assert list(np.abs(z.mean(axis=0)) < 0.4) == unbiased
    assert list((np.abs(z) < 2).mean(axis=0) > 0.89) == covers
    shown, errors, _ = figures.analyse(*figures.students(reason, 40, figures.SHOWN_SEED), method)
    assert list(np.abs(shown - [60, 0.7]) < 2 * errors) == unbiased


def test_pooling_is_that_of_mice(taught):
    each = pd.read_csv(HERE / "r_fits.csv", index_col="term")
    fits = [
        SimpleNamespace(params=fit["estimate"], bse=fit["std_error"], df_resid=23)
        for _, fit in each.groupby(np.arange(len(each)) // 2)
    ]
    np.testing.assert_allclose(taught.pool(fits), pd.read_csv(HERE / "r_pooled.csv", index_col=0))


def test_the_model_answer_quotes_the_fits(taught):
    estimate, error = taught.pool(taught.fits).loc["app", ["estimate", "std_error"]]
    answer = cl.writing("14.results").model_answer
    interval = f"{estimate - 2 * error:.1f} to {estimate + 2 * error:.1f}"
    assert f"{estimate:.1f} marks (95% CI {interval})" in answer
    assert f"missing for {taught.trial['final'].isna().sum()} students" in answer
    assert f"gave {taught.complete.params['app']:.1f} marks" in answer


def test_the_town_is_its_recipe_and_only_imputing_finds_its_mean():
    pd.testing.assert_frame_equal(cl.load("town_homes"), recipes.town_homes(), check_dtype=False)
    town = recipes.town_homes(100_000)
    imputed = smf.ols("kwh ~ floor_m2", town).fit().predict(town).mean()
    assert imputed == pytest.approx(3500, abs=15)
    assert town["kwh"].mean() < 3200


def test_chained_equations_find_the_slope_that_complete_cases_miss():
    cells = run_cells("trial = ", "def impute(")
    source = next(c.text for c in read_source(HERE / "lesson.py") if "def impute_all" in c.text)
    exec(source.partition("\n\n\n")[0], names := vars(cells))
    rng = np.random.default_rng(0)
    z, chance_x, chance_y = rng.normal(size=(3, 20_000))
    table = pd.DataFrame({"z": z, "x": z + chance_x, "y": 2 * z + chance_x + chance_y})
    for column in "xz":
        table.loc[(table["y"] > 0) & (rng.random(len(z)) < 0.5), column] = np.nan
    with pytest.raises(AssertionError, match="no blanks"):
        cells.impute(table, "z", "x + y", rng)
    filled = smf.ols("y ~ x + z", names["impute_all"](table, rng)).fit()
    assert filled.nobs == len(table)
    np.testing.assert_allclose(filled.params, [0, 1, 1], atol=0.04)
    assert smf.ols("y ~ x + z", table).fit().params["Intercept"] < -0.1
