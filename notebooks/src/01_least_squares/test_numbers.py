import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import course_lib as cl
from tools.figure_checks import drawn, sweep

from .cases import taxi_rides

REVIEWS = cl.load("reviews")
FEW = cl.load("ten_reviews")
FIT = smf.ols("rating ~ word_count", FEW).fit()


@pytest.mark.parametrize("name", ["drag_line", "error_surface"])
def test_the_score_is_the_least_sse_plus_the_distance_from_the_fit(name):
    live = cl.figures.ALL[name]()
    for _ in sweep(live):
        line = np.array([live.values["intercept"], live.values["slope"]])
        extra = np.sum((FIT.model.exog @ (line - FIT.params.to_numpy())) ** 2)
        assert live.readout["sse"] == pytest.approx(FIT.ssr + extra)
        assert np.polyfit(*drawn(live, "your line"), 1)[::-1] == pytest.approx(line, abs=1e-9)


def test_the_best_score_is_kept_until_reset():
    live = cl.figures.drag_line()
    opening = live.readout["sse"]
    live.set(intercept=FIT.params.iloc[0], slope=FIT.params.iloc[1], reveal=True)
    live.set(slope=0.05)
    assert live.readout["best_so_far"] == pytest.approx(FIT.ssr)
    assert live.readout["least_sse"] == pytest.approx(FIT.ssr)
    live.reset()
    assert live.readout["best_so_far"] == opening


def test_the_two_buttons_walk_down_to_the_fit():
    live = cl.figures.error_surface()
    for _ in range(25):
        live.controls["fit_intercept"].click()
        live.controls["fit_slope"].click()
    assert live.readout["sse"] == pytest.approx(FIT.ssr, rel=1e-4)


def test_both_lines_through_the_odd_review_match_statsmodels():
    live = cl.figures.odd_review()
    for _ in sweep(live):
        odd = pd.DataFrame(
            {"word_count": [live.values["words"]], "rating": [live.values["rating"]]}
        )
        table = pd.concat([FEW, odd], ignore_index=True)
        squared = smf.ols("rating ~ word_count", table).fit()
        absolute = smf.quantreg("rating ~ word_count", table).fit()
        assert live.readout["squared_slope"] == pytest.approx(squared.params.iloc[1])
        assert live.readout["squared_share"] == pytest.approx(
            squared.resid.iloc[-1] ** 2 / squared.ssr
        )
        # The loss, since two lines can tie.
        assert live.readout["absolute_loss"] == pytest.approx(absolute.resid.abs().sum(), abs=1e-3)


def test_the_graph_predicts_as_statsmodels_does():
    live, model = cl.figures.model_graph(), smf.ols("rating ~ word_count", REVIEWS).fit()
    for _ in sweep(live):
        expected = model.predict(pd.DataFrame({"word_count": [live.values["words"]]})).iloc[0]
        assert live.readout["prediction"] == pytest.approx(expected)


def test_one_mistyped_fare_hides_the_true_price_of_a_kilometre():
    rides = cl.load("taxi_rides")
    pd.testing.assert_frame_equal(rides, taxi_rides())
    sound = rides[rides["fare_eur"] < 100]
    typed, mended = (np.polyfit(*table.to_numpy().T, 1)[0] for table in (rides, sound))
    assert len(sound) == len(rides) - 1 and rides["fare_eur"].head().max() < 100
    assert mended == pytest.approx(1.6, abs=0.02) and round(typed / mended, 1) == 2


def test_the_best_measure_of_a_chinstrap_has_the_smallest_slope():
    birds = cl.load("penguins").query("species == 'Chinstrap'")
    fits = {
        name: smf.ols(f"body_mass_g ~ {name}", birds).fit() for name in birds.filter(like="_mm")
    }
    slopes = pd.Series({name: fit.params[name] for name, fit in fits.items()})
    assert slopes.idxmin() == min(fits, key=lambda name: fits[name].ssr) == "flipper_length_mm"
    assert slopes.idxmax() == "bill_depth_mm"
