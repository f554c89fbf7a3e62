import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.dummy import DummyRegressor
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.model_selection import GroupKFold, KFold, LeaveOneGroupOut, cross_val_score
from sklearn.pipeline import make_pipeline

import course_lib as cl
from course_lib.data import clinic
from tools.figure_checks import sweep, text_faults

from . import cases, figures_tradeoff
from .figures import ALPHAS

KINDS = [clinic.FIVE_USEFUL, clinic.ALL_USEFUL, clinic.PURE_NOISE]


def design(study, features=None):
    return np.column_stack([np.ones(len(study)), study.iloc[:, 1:].to_numpy()[:, :features]])


def ols(study, features=None):
    return sm.OLS(study["pressure"].to_numpy(), design(study, features)).fit()


def rmse(study, predicted):
    return np.sqrt(np.mean((study["pressure"].to_numpy() - predicted) ** 2))


@pytest.mark.parametrize(
    ("name", "recruit"), [("salt", clinic.salt_study), ("cuff", clinic.cuff_study)]
)
def test_both_report_cards_match_statsmodels_at_every_size(name, recruit):
    live, new = cl.figures.explain_and_predict(name), recruit(2000, 0)
    left, right = live.figure.axes[0].get_xlim()
    for _, people in live.controls["people"].options:
        live.set(people=people)
        study = recruit(people, 5)
        fit = ols(study)
        assert live.readout["p_value"] == pytest.approx(fit.pvalues[1:].min(), rel=1e-6, abs=0)
        assert live.readout["new_rmse"] == pytest.approx(rmse(new, fit.predict(design(new))))
        assert live.readout["baseline_rmse"] == pytest.approx(rmse(new, study["pressure"].mean()))
        assert left < fit.conf_int()[1:].min() and fit.conf_int()[1:].max() < right
    assert not text_faults(live.figure)


def test_the_cuff_study_is_no_lucky_sample():
    new = clinic.cuff_study(2000, 0)
    fits = [ols(clinic.cuff_study(40, seed)) for seed in range(1, 101)]
    assert np.mean([fit.pvalues[1:].min() > 0.05 for fit in fits]) > 0.6
    assert max(rmse(new, fit.predict(design(new))) for fit in fits) < 0.65 * new["pressure"].std()


@pytest.mark.parametrize("kind", KINDS)
def test_the_markers_have_their_stated_weights(kind):
    study = clinic.marker_study(20_000, 1, kind)
    fit = ols(study)
    assert np.abs((fit.params[1:] - clinic.true_weights(kind)) / fit.bse[1:]).max() < 4
    assert study["pressure"].std() == pytest.approx(15, rel=0.02)


def test_the_greedy_fit_matches_statsmodels():
    live = cl.figures.greedy_fit()

    def settings():
        yield from sweep(live)
        for used in (1, 5, 20, 38):
            yield live.set(markers=used)

    for _ in settings():
        used, kind = live.values["markers"], live.values["kind"]
        study = clinic.marker_study(40, 5 + live.values["sample"], kind)
        new, fit = clinic.marker_study(2000, 0, kind), ols(study, used)
        assert live.readout["training_rmse"] == pytest.approx(np.sqrt(fit.ssr / 40), abs=1e-8)
        assert live.readout["new_rmse"] == pytest.approx(rmse(new, fit.predict(design(new, used))))


def test_errors_follow_the_formulas_in_the_optional_section():
    n, p, samples = 40, 20, 1000
    draws = np.random.default_rng(0).normal(size=(samples, n, p + 1))
    y, x = draws[..., :1], np.concatenate([np.ones((samples, n, 1)), draws[..., 1:]], axis=2)
    b = np.linalg.pinv(x) @ y
    training, new = ((y - x @ b) ** 2).mean(axis=(1, 2)), 1 + (b**2).sum(axis=(1, 2))
    expected = [(n - p - 1) / n, (n + 1) / n * (n - 2) / (n - p - 2)]
    for errors, value in zip([training, new], expected, strict=True):
        assert errors.mean() == pytest.approx(value, abs=3 * errors.std() / np.sqrt(samples))


def test_each_round_matches_a_refit_without_its_fold():
    live, study = cl.figures.folds_in_turn(), clinic.marker_study(40, 5)
    for _ in sweep(live):
        folds = KFold(5, shuffle=True, random_state=live.values["shuffle"]).split(study)
        scores = [
            rmse(study.iloc[held], ols(study.iloc[kept], 20).predict(design(study, 20)[held]))
            for kept, held in folds
        ][: live.values["reached"]]
        assert live.readout["fold_rmse"] == pytest.approx(scores[-1])
        assert live.readout["mean_rmse"] == pytest.approx(np.mean(scores))


@pytest.mark.parametrize("seed", range(4))
def test_choosing_first_flatters_any_random_numbers(seed):
    genes = np.random.default_rng(seed).normal(size=(40, 2000))
    y, choose = clinic.marker_study(40, 5)["pressure"], SelectKBest(f_regression, k=10)

    def score(model, x):
        return -cross_val_score(model, x, y, scoring="neg_root_mean_squared_error").mean()

    baseline = score(DummyRegressor(), genes)
    assert score(LinearRegression(), choose.fit_transform(genes, y)) < 0.8 * baseline
    assert score(make_pipeline(choose, LinearRegression()), genes) > 0.9 * baseline


@pytest.mark.parametrize(
    ("kind", "penalty", "best"),
    [
        (KINDS[0], "Ridge", 50),
        (KINDS[0], "Lasso", 2),
        (KINDS[1], "Ridge", 20),
        (KINDS[1], "Lasso", 1),
    ],
)
def test_the_penalised_fits_minimise_the_stated_losses(kind, penalty, best):
    live = cl.figures.shrinking_coefficients()
    live.set(kind=kind, penalty=penalty)
    study, new = clinic.marker_study(40, 5, kind), clinic.marker_study(2000, 0, kind)
    x, y = design(study)[:, 1:], study["pressure"].to_numpy()
    z, new_z = ((design(rows)[:, 1:] - x.mean(axis=0)) / x.std(axis=0) for rows in (study, new))
    training, errors = [], {}
    for alpha in ALPHAS:
        live.set(alpha=alpha)
        if penalty == "Ridge":
            b = np.linalg.solve(z.T @ z + alpha * np.eye(39), z.T @ y)
        else:
            b = Lasso(alpha, tol=1e-12, max_iter=1_000_000).fit(z, y).coef_
        assert live.readout["coefficients"] == pytest.approx(b, abs=1e-5)
        assert live.readout["kept"] == np.count_nonzero(b)
        assert live.readout["new_rmse"] == pytest.approx(rmse(new, y.mean() + new_z @ b), abs=1e-4)
        assert live.readout["training_rmse"] == pytest.approx(
            rmse(study, y.mean() + z @ b), abs=1e-4
        )
        training.append(live.readout["training_rmse"])
        errors[alpha] = live.readout["new_rmse"]
    assert training == sorted(training)
    assert errors[best] == pytest.approx(min(errors.values()), abs=0.05)


@pytest.mark.parametrize(("people", "degree"), [(25, 0), (25, 3), (25, 12), (400, 1), (100, 7)])
def test_bias_and_variance_match_thousands_of_refits(people, degree):
    live, rng = cl.figures.bias_and_variance(), np.random.default_rng(0)
    live.set(people=people, degree=degree)
    hours, grid = np.linspace(0, 24, people), figures_tradeoff.HOURS
    truth = figures_tradeoff.true_pressure(grid)[:, None]
    studies = figures_tradeoff.true_pressure(hours)[:, None] + rng.normal(0, 12, (people, 4000))
    fits = np.vander(grid / 12 - 1, degree + 1) @ np.polyfit(hours / 12 - 1, studies, degree)
    squared_bias = np.mean((fits.mean(axis=1, keepdims=True) - truth) ** 2)
    new = truth + rng.normal(0, 12, fits.shape)
    assert live.readout["squared_bias"] == pytest.approx(squared_bias, rel=0.02, abs=0.1)
    assert live.readout["variance"] == pytest.approx(fits.var(axis=1).mean(), rel=0.05)
    assert live.readout["mse"] == pytest.approx(np.mean((new - fits) ** 2), rel=0.01)


def test_the_recordings_follow_their_recipe_in_which_voice_says_nothing():
    pd.testing.assert_frame_equal(cl.load("voice_recordings"), cases.voice_recordings())
    many = cases.voice_recordings(5000).query("week == 1")
    assert many.filter(like="voice").corrwith(many["tremor"]).abs().max() < 0.05


def test_the_apps_true_error_for_strangers_is_about_15():
    table, strangers = cases.voice_recordings(), cases.voice_recordings(5000, seed=0)
    app = LinearRegression().fit(table.filter(like="voice"), table["tremor"])
    errors = strangers["tremor"] - app.predict(strangers.filter(like="voice"))
    assert 14.5 < (errors**2).mean() ** 0.5 < 16


def test_any_way_of_holding_out_whole_patients_passes_and_random_folds_do_not():
    table = cl.load("voice_recordings")
    x, y = table.filter(like="voice"), table["tremor"]

    def score(model, cv, **groups):
        scoring = "neg_root_mean_squared_error"
        return -cross_val_score(model, x, y, cv=cv, scoring=scoring, **groups).mean()

    shuffled = [GroupKFold(5, shuffle=True, random_state=seed) for seed in range(5)]
    for cv in [GroupKFold(10), LeaveOneGroupOut(), *shuffled]:
        error = score(LinearRegression(), cv, groups=table["patient"])
        assert cl.exercise("08.app").check("no", error).status == "correct"
    by_row = KFold(5, shuffle=True, random_state=0)
    assert score(LinearRegression(), by_row) < 0.85 * score(DummyRegressor(), by_row)
    assert cl.exercise("08.app").check("no", score(LinearRegression(), by_row)).status == "wrong"


@pytest.mark.parametrize("guess", [[130, 132], [131, 132], [130.4, 132.6], [116, 147], [129, 134]])
def test_a_guess_near_a_slip_for_one_person_is_not_blamed_on_it(guess):
    verdict = cl.exercise("08.one_person").check(guess)
    assert verdict.status == "wrong"
    assert verdict.mistake not in {slip.name for slip in cl.exercise("08.one_person").mistakes}
