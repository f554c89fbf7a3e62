import numpy as np
import pytest
from scipy import stats

import course_lib as cl
from tools.figure_checks import sweep


def test_the_band_holds_the_normal_share_and_counts_the_birds():
    live, penguins = cl.figures.normal_band(), cl.load("penguins")
    for _ in sweep(live):
        is_one = live.values["birds"] == "Adelie only"
        birds = penguins.query("species == 'Adelie'") if is_one else penguins
        z = stats.zscore(birds["flipper_length_mm"].dropna(), ddof=1)
        width = live.values["width"]
        assert live.readout["expected"] == pytest.approx(1 - 2 * stats.norm.sf(width))
        assert live.readout["observed"] == pytest.approx(np.mean(np.abs(z) <= width))


def test_one_species_follows_the_curve_and_three_do_not():
    live = cl.figures.normal_band()
    for width in (1, 2, 3):
        live.set(width=width)
        assert live.readout["observed"] == pytest.approx(live.readout["expected"], abs=0.05)
    live.set(birds="All three species", width=1)
    assert live.readout["observed"] < live.readout["expected"] - 0.05


def test_the_means_spread_as_the_design_effect_says():
    live = cl.figures.one_colony()
    for _ in sweep(live):
        n, shared = live.values["birds"], (live.values["between"] / 450) ** 2
        alone = 450 / np.sqrt(n)
        assert live.readout["independent"] == pytest.approx(alone, rel=0.04)
        together = alone * np.sqrt(1 + (n - 1) * shared)
        assert live.readout["together"] == pytest.approx(together, rel=0.04)
