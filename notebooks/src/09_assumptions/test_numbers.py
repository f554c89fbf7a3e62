import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import integrate, stats

import course_lib as cl
from course_lib.data.population import TRUE_INTERCEPT, TRUE_NOISE, TRUE_SLOPE
from tools.figure_checks import drawn, sweep

from . import cases, worlds
from .figures_lab import FIRST_SAMPLE
from .worlds import REGIONS, SAMPLES, Experiment, World

# Three Monte Carlo standard errors of a 95% rate.
WOBBLE = 3 * np.sqrt(0.95 * 0.05 / SAMPLES)
LENGTHS = stats.beta(2, 4.5, loc=1, scale=34)


def run(world, remedy="None", n=200, level=0.95, dose=1.0):
    return Experiment(World(world, dose), n, remedy, level)


def is_unbiased(lab):
    return abs(lab.slopes.mean() - TRUE_SLOPE) < 3 * lab.slopes.std() / np.sqrt(SAMPLES)


def slope_interval_holds(lab):
    return abs(lab.caught.mean() - 0.95) < WOBBLE


def prediction_interval_holds(lab):
    """On each side, in each region."""
    shares = [side[part].mean() for side in (lab.below, lab.above) for part in REGIONS.values()]
    return np.allclose(shares, (1 - lab.level) / 2, rtol=0.25)


def covered(lab, region=slice(None)):
    return 1 - (lab.below + lab.above)[region].mean()


def reference_fit(lab, which):
    """One of the lab's samples through statsmodels, with its design and weights at new reviews."""

    def columns(rows):
        extra = {
            "Add a square": [(rows.words - LENGTHS.mean()) ** 2],
            "Add popularity": [rows.popularity],
        }
        return sm.add_constant(np.column_stack([rows.words, *extra.get(lab.remedy, [])]))

    def weights(rows):
        return lab.world.spread(rows.words) ** (-2 if lab.remedy == "Weights" else 0)

    model = sm.WLS(lab.sample.ratings[:, which], columns(lab.sample), weights(lab.sample))
    return model, columns(lab.new), weights(lab.new)


@pytest.mark.parametrize("remedy", worlds.REMEDIES)
@pytest.mark.parametrize("world", worlds.WORLDS)
def test_each_refit_matches_statsmodels(world, remedy):
    lab, which = run(world, remedy, n=50, level=0.99, dose=0.6), 17
    model, new, new_weights = reference_fit(lab, which)
    errors = {
        "Robust standard errors": {"cov_type": "HC3"},
        "Clustered standard errors": {
            "cov_type": "cluster",
            "cov_kwds": {"groups": np.arange(50) // 5},
        },
    }
    interval = model.fit(use_t=True, **errors.get(remedy, {})).conf_int(0.01)[1]
    assert [lab.slope_low[which], lab.slope_high[which]] == pytest.approx(interval)
    if remedy != "Conformal":
        ends = model.fit().get_prediction(new, weights=new_weights).conf_int(obs=True, alpha=0.01)
        assert np.column_stack([lab.low[:, which], lab.high[:, which]]) == pytest.approx(ends)


@pytest.mark.parametrize("n", [25, 100, 400])
@pytest.mark.parametrize("world", worlds.WORLDS)
def test_every_promise_is_kept_at_dose_zero(world, n):
    lab = run(world, n=n, dose=0.0)
    assert is_unbiased(lab) and slope_interval_holds(lab) and prediction_interval_holds(lab)


@pytest.mark.parametrize(
    ("world", "remedy", "promises"),
    [
        ("Selected sample", "None", (False, False, False)),
        ("Omitted confounder", "None", (False, False, True)),
        ("Omitted confounder", "Robust standard errors", (False, False, True)),
        ("Omitted confounder", "Add popularity", (True, True, True)),
        ("Missed curve", "None", (False, False, False)),
        ("Missed curve", "Robust standard errors", (False, False, False)),
        ("Missed curve", "Add a square", (True, True, True)),
        ("Uneven spread", "None", (True, False, False)),
        ("Uneven spread", "Robust standard errors", (True, True, False)),
        ("Uneven spread", "Conformal", (True, False, False)),
        ("Uneven spread", "Weights", (True, True, True)),
        ("Skewed errors", "None", (True, True, False)),
        ("Heavy tails", "None", (True, True, True)),
        ("Skewed feature", "None", (True, True, True)),
    ],
)
def test_what_breaks_what(world, remedy, promises):
    lab = run(world, remedy)
    assert (is_unbiased(lab), slope_interval_holds(lab), prediction_interval_holds(lab)) == promises


def test_clusters_cost_what_the_design_effect_says():
    lab = run("Clusters", n=400)
    assert is_unbiased(lab)
    expected = 2 * stats.norm.cdf(1.96 / np.sqrt(1 + 4 * 0.9)) - 1
    assert lab.caught.mean() == pytest.approx(expected, abs=0.045)
    assert run("Clusters", "Robust standard errors").caught.mean() < 0.7
    assert slope_interval_holds(run("Clusters", "Clustered standard errors"))
    assert run("Clusters", "Clustered standard errors", n=25).caught.mean() < 0.88
    assert covered(run("Clusters", n=25)) < 0.85 < 0.925 < covered(run("Clusters"))


@pytest.mark.parametrize("dose", [0.3, 1.0])
def test_each_bias_matches_its_closed_form(dose):
    def bias(world):
        return run(world, n=400, dose=dose).slopes.mean() - TRUE_SLOPE

    def mean_shown(words):
        rating = stats.norm(TRUE_INTERCEPT + TRUE_SLOPE * words, TRUE_NOISE)
        total_low = rating.mean() * rating.cdf(3) - TRUE_NOISE**2 * rating.pdf(3)
        return (rating.mean() - dose * total_low) / (1 - dose * rating.cdf(3))

    words = LENGTHS.ppf(np.linspace(0.0005, 0.9995, 1000))
    expected = {
        "Omitted confounder": dose * 0.25 * -0.16,
        "Missed curve": dose * worlds.BEND * LENGTHS.stats("s") * LENGTHS.std(),
        "Selected sample": np.polyfit(words, mean_shown(words), 1)[0] - TRUE_SLOPE,
    }
    assert {world: bias(world) for world in expected} == pytest.approx(expected, abs=0.0007)


def test_the_true_slope_of_the_curve_is_its_average_slope():
    mean = World("Missed curve", 1.0).mean
    average, _ = integrate.quad(lambda x: (mean(x + 0.5) - mean(x - 0.5)) * LENGTHS.pdf(x), 1, 35)
    assert average == pytest.approx(TRUE_SLOPE)


def test_a_missed_curve_predicts_too_low_at_the_ends_and_too_high_between():
    lab = run("Missed curve")
    too_low = [lab.above[part].mean() > lab.below[part].mean() for part in REGIONS.values()]
    assert too_low == [True, False, True]


def test_more_data_make_a_biased_interval_worse():
    rates = [run("Omitted confounder", n=n, dose=0.4).caught.mean() for n in (25, 100, 400)]
    assert rates[0] > rates[1] + 0.1 > rates[2] + 0.2


@pytest.mark.parametrize("remedy", worlds.REMEDIES)
def test_no_remedy_mends_a_selected_sample(remedy):
    lab = run("Selected sample", remedy)
    assert lab.sample.ratings.min() >= 3
    assert lab.caught.mean() < 0.02 and covered(lab) < 0.7


@pytest.mark.parametrize("level", [0.5, 0.95, 0.99])
def test_odd_errors_miss_as_their_distributions_say_until_conformal(level):
    z = stats.norm.ppf((1 + level) / 2)
    skewed, heavy = (run(world, n=400, level=level) for world in ("Skewed errors", "Heavy tails"))
    assert skewed.below.mean() == pytest.approx(stats.expon.sf(1 + z), rel=0.08)
    assert skewed.above.mean() == pytest.approx(stats.expon.cdf(1 - z), rel=0.08)
    # A sample's spread tends to fall a little short of a heavy-tailed population's.
    assert covered(heavy) == pytest.approx(2 * stats.t(3).cdf(z * np.sqrt(3)) - 1, abs=0.025)
    for world in ("Skewed errors", "Heavy tails"):
        lab = run(world, "Conformal", level=level)
        assert [lab.below.mean(), lab.above.mean()] == pytest.approx(
            [(1 - level) / 2] * 2, rel=0.15
        )


def test_the_lab_shows_the_experiment_that_its_controls_name():
    live = cl.figures.assumptions_lab()
    for _ in sweep(live):
        v = live.values
        lab = run(v["broken"], v["remedy"], v["n"], int(v["level"][:2]) / 100, v["dose"])
        inside = (lab.low <= lab.new.ratings) & (lab.new.ratings <= lab.high)
        assert live.readout["mean_slope"] == pytest.approx(lab.slopes.mean())
        assert live.readout["slope_coverage"] == lab.caught.mean()
        assert live.readout["case_coverage"] == pytest.approx(inside.mean())
        assert live.readout["long"] == pytest.approx(inside[-10:].mean())
        words, line = drawn(live, "fit")
        slope = np.polyfit(words - LENGTHS.mean(), line, 2)[1]
        assert slope == pytest.approx(
            reference_fit(lab, FIRST_SAMPLE + v["another"])[0].fit().params[1]
        )


def test_the_lab_opens_at_a_preset_and_returns_to_it():
    live = cl.figures.assumptions_lab("Clusters", "Weights", dose=0)
    live.set(broken="Heavy tails", remedy="None", dose=0.5)
    live.reset()
    assert live.values["dose"] == 0
    assert (live.values["broken"], live.values["remedy"]) == ("Clusters", "Weights")
    with pytest.raises(cl.CourseError, match="Choose from: Uneven spread, Clusters"):
        cl.figures.assumptions_lab("clumps")
    with pytest.raises(cl.CourseError, match="from 0 to 1"):
        cl.figures.assumptions_lab(dose=50)


def test_choosing_a_world_gives_it_a_dose_only_if_it_has_none():
    live = cl.figures.assumptions_lab(dose=0)
    live.controls["broken"].value = "Clusters"
    assert live.values["dose"] == 1 and live.readout["slope_coverage"] < 0.7
    live.set(dose=0.4)
    live.controls["broken"].value = "Heavy tails"
    assert live.values["dose"] == 0.4
    live.set(dose=0)
    live.reset()
    assert (live.values["broken"], live.values["dose"]) == ("Uneven spread", 0)


def test_the_real_plot_in_the_line_up_holds_the_real_residuals():
    live, places = cl.figures.residual_lineup(), set()
    for _ in sweep(live):
        real = live.readout["real"]
        fit = sm.OLS(live.readout["y"], sm.add_constant(live.readout["x"])).fit()
        shown = [panel.moving[0].get_ydata() for panel in live.drawing.panels]
        matches = [np.corrcoef(up, fit.resid)[0, 1] > 0.999999 for up in shown]
        assert np.flatnonzero(matches).tolist() == [real - 1]
        assert np.std(shown, axis=1) == pytest.approx(np.std(shown[0]))
        assert live.caption.startswith("Yes") == (live.values["pick"] == str(real))
        places.add(real)
    assert len(places) > 3


def test_a_new_deal_hides_the_answer_again():
    live = cl.figures.residual_lineup()
    live.controls["pick"].value = "3"
    live.controls["deal"].click()
    assert live.values["pick"] == "not yet"


def points_of(live, place):
    return np.array([grip.places[0] for grip in live.drawing.panels[place].grips])


def test_the_four_sets_share_one_table_of_results():
    live = cl.figures.four_look_alikes()
    for place in range(4):
        x, y = points_of(live, place).T
        fit = sm.OLS(y, sm.add_constant(x)).fit()
        results = [*fit.params, fit.ssr, fit.bse[1], fit.rsquared]
        assert results == pytest.approx([4.2, -0.08, 1.4, 0.0188, 0.668], rel=0.01)


def test_influence_matches_statsmodels():
    live = cl.figures.four_look_alikes()
    for _ in sweep(live):
        place = ["Scatter", "Curve", "Outlier", "Lever"].index(live.values["chosen"])
        (x, y), held = points_of(live, place).T, live.values["point"] - 1
        influence = sm.OLS(y, sm.add_constant(x)).fit().get_influence()
        assert live.readout["leverage"] == pytest.approx(influence.hat_matrix_diag[held])
        assert live.readout["cooks"] == pytest.approx(influence.cooks_distance[0][held])
        assert live.readout["slope_without"] == pytest.approx(influence.params_not_obsi[held, 1])


def test_every_point_can_be_dragged_and_stays_where_it_is_left():
    live = cl.figures.four_look_alikes()
    for index, grip in enumerate(list(live.grips)):
        before = np.vstack([points_of(live, place) for place in range(4)])
        before[index] = 3 + index % 11, 2.5
        at = grip.ax.transData.transform(before[index])
        live._on_message(None, {"event": "drag", "grip": index, "first": True, "at": at}, [])
        assert np.vstack([points_of(live, place) for place in range(4)]) == pytest.approx(before)


def test_the_keyboard_picks_points_up_in_place_and_may_stack_them_all():
    live = cl.figures.four_look_alikes()
    opening = points_of(live, 3)
    for point in range(1, 12):
        live.controls["point"].value = point
        assert (live.values["words"], live.values["stars"]) == tuple(opening[point - 1])
        live.controls["words"].value = 12
    assert "no slope" in live.caption
    live.reset()
    assert np.array_equal(points_of(live, 3), opening)


def test_the_healthy_lab_opens_on_a_sample_that_does_not_taper():
    residuals = run("Uneven spread", dose=0).fits.residuals[:, FIRST_SAMPLE]
    assert np.ptp(residuals[-20:]) == pytest.approx(np.ptp(residuals[:50]), rel=0.1)


def test_the_lab_opens_with_a_remedy_as_saved_notebooks_name_it():
    live = cl.figures.assumptions_lab("Omitted confounder", "Robust errors")
    assert live.values["remedy"] == "Robust standard errors"


@pytest.mark.parametrize("recipe", [cases.van_trips, cases.trout_growth])
def test_each_table_follows_its_recipe(recipe):
    pd.testing.assert_frame_equal(cl.load(recipe.__name__), recipe())


def test_the_vans_bend_only_with_temperature_and_fan_only_with_load():
    trips, line = cl.load("van_trips"), "energy ~ speed + load + temperature"
    trips["size"] = smf.ols(line, trips).fit().resid.abs()
    for name in ["speed", "load", "temperature"]:
        bend = smf.ols(f"{line} + I({name}**2)", trips).fit().tvalues.iloc[-1]
        assert bend > 10 if name == "temperature" else abs(bend) < 2
    fans = smf.ols("size ~ speed + load", trips).fit().tvalues
    assert fans["load"] > 2 > abs(fans["speed"])


def test_the_trout_mislead_only_when_counted_as_independent():
    trout = cl.load("trout_growth")
    growth = smf.ols("gain ~ supplement", trout)
    by_tank = growth.fit(cov_type="cluster", cov_kwds={"groups": trout["tank"]}, use_t=True)
    means = smf.ols("gain ~ supplement", trout.groupby("tank").mean()).fit()
    assert max(growth.fit(cov_type=c).pvalues.iloc[1] for c in ("nonrobust", "HC3")) < 0.001
    assert [round(fit.pvalues.iloc[1], 1) for fit in (by_tank, means)] == [0.2, 0.2]
    many = cases.trout_growth(20_000)
    assert abs(np.polyfit(many["supplement"], many["gain"], 1)[0]) < 0.1


def test_saved_notebooks_can_set_a_remedy_by_its_short_name():
    lab = cl.figures.assumptions_lab()
    lab.set(remedy="Robust errors")
    assert lab.values["remedy"] == "Robust standard errors"
