import subprocess
import sys

import numpy as np
import pytest
import statsmodels.formula.api as smf

import course_lib as cl
from course_lib.data import population as truth
from course_lib.paths import DATA

SEVEN = "rating ~ " + " + ".join(truth.EFFECTS)


@pytest.fixture(scope="module")
def everyone():
    return truth.draw_reviews(600_000, seed=1)


def test_the_committed_file_is_the_seeded_sample():
    sample = truth.draw_reviews(truth.SAMPLE_SIZE, truth.SAMPLE_SEED)
    expected = sample.to_csv(index=False, lineterminator="\n").encode()
    assert (DATA / "reviews.csv").read_bytes() == expected


def test_the_true_line_is_the_best_line_of_the_population(everyone):
    slope, intercept = np.polyfit(everyone.word_count, everyone.rating, 1)
    spread = (everyone.rating - intercept - slope * everyone.word_count).std()
    # About three standard errors each.
    assert slope == pytest.approx(truth.TRUE_SLOPE, abs=0.0005)
    assert intercept == pytest.approx(truth.TRUE_INTERCEPT, abs=0.005)
    assert spread == pytest.approx(truth.TRUE_NOISE, abs=0.002)


def test_clipping_does_not_bend_the_truth(everyone):
    errors = everyone.rating - truth.expected_rating(everyone)
    assert everyone.rating.between(1, 5).all() and everyone.rating.isin([1, 5]).mean() < 0.002
    assert errors.std() == pytest.approx(truth.ERROR_SD, abs=0.003)
    assert everyone[list(truth.EFFECTS)].corrwith(errors).abs().max() < 0.006


def test_word_counts_alone_follow_the_population(everyone):
    counts = truth.draw_word_counts(np.random.default_rng(2), 200_000)
    assert (counts.min(), counts.max()) == (1, 35)
    assert np.median(counts) < counts.mean() == pytest.approx(10, abs=0.2)
    assert counts.std() == pytest.approx(everyone.word_count.std(), rel=0.01)


def test_what_is_planted_shows_in_the_sample():
    reviews = cl.load("reviews")

    def fit(formula):
        return smf.ols(formula, reviews).fit()

    simple, adjusted = fit("rating ~ word_count"), fit(f"rating ~ word_count + {truth.CONFOUNDER}")
    assert simple.params.word_count < adjusted.conf_int().loc["word_count", 0] - 0.005
    assert (simple.rsquared, fit(SEVEN).rsquared) == pytest.approx((0.12, 0.3), abs=0.02)
    assert fit("rating ~ word_count * children_in_home").tvalues.iloc[-1] > 4
    assert fit("rating ~ age + I(age**2)").tvalues.iloc[-1] > 4
    assert reviews.groupby("season").rating.mean().idxmax() == "Summer"
    first = simple.ess
    last = fit("rating ~ season").ssr - fit("rating ~ season + word_count").ssr
    assert first > 1.15 * last


def test_figures_can_use_it_without_pandas():
    code = "import sys, course_lib.data.population; assert 'pandas' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
