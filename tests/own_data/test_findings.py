import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from matplotlib.backends.backend_agg import FigureCanvasAgg

import course_lib as cl
from course_lib.lessons.folders import lesson_teaching
from course_lib.own_data import analyse, diagnose, plots
from course_lib.own_data.findings import find
from course_lib.own_data.residuals import Residuals
from tests.own_data import hostile
from tools.figure_checks import text_faults

pytestmark = pytest.mark.filterwarnings("error")


def sound(n, seed=0):
    """`y` and `event` follow their models exactly. One feature is skewed, which is no fault."""
    rng = np.random.default_rng(seed)
    data = pd.DataFrame({"x": rng.uniform(-2, 2, n), "z": rng.gamma(3, size=n) / 2})
    data["group"] = np.resize(list("abc"), n)
    data["mean"] = data["x"] + data["z"] / 2 - (data["group"] == "b")
    data["noise"], data["chance"] = rng.normal(size=n), rng.logistic(size=n)
    return data.assign(y=data["mean"] + data["noise"], event=data["mean"] + data["chance"] > 0)


def findings(data, target="y", features=("x", "z", "group")):
    analysis = analyse(data, target, features)
    found = find(analysis, Residuals(analysis))
    assert all(lesson_teaching(finding.topic) for finding in found)
    return {finding.heading: finding.words for finding in found}


@pytest.mark.parametrize(("target", "n"), [("y", 40), ("y", 400), ("event", 300)])
def test_sound_tables_seldom_raise_an_alarm(target, n):
    assert sum(bool(findings(sound(n, seed), target)) for seed in range(60)) <= 4


def test_trifling_faults_in_a_huge_table_raise_none():
    data = sound(150_000)
    bend = 0.04 * data["x"] ** 2
    noise = (data["noise"] + 0.03 * data["noise"] ** 2) * (1 + 0.05 * data["x"])
    data = data.assign(y=data["mean"] + bend + noise, event=data["mean"] + bend > data["chance"])
    assert findings(data) == findings(data, "event") == {}


@pytest.mark.parametrize(
    ("spoil", "heading", "words"),
    [
        (lambda d: d.assign(y=d.y + d.x**2 / 2), "A curve", "along “x”,"),
        (lambda d: d.assign(y=d["mean"] + d.noise * np.exp(d.x / 2)), "Uneven spread", "“x”"),
        (lambda d: d.assign(y=d.y + d.noise * 2 * (d.group == "c")), "Uneven spread", "“group”"),
        (lambda d: d.assign(y=d["mean"] + np.exp(d.noise)), "Residuals that are not normal", "lop"),
        (lambda d: d.assign(y=d.y + 12 * (d.index == 9)), "Outliers", "row labelled 9 "),
        (lambda d: d.assign(x=d.x + 60 * (d.index == 9))[5:], "Influence", "row labelled 9 "),
        (lambda d: d.assign(z=d.x + d.z / 10), "Features that overlap", "“x” and “z”"),
        (lambda d: d.assign(y=d["mean"]), "A perfect fit", "exactly"),
        (lambda d: d[:15], "Few rows", "Rows: 15."),
        (lambda d: d.assign(group=d.group.mask(d.index == 0, "odd")), "Rare levels", "“odd”"),
        (lambda d: d.assign(z=d.z.mask(d.index < 100)), "Many rows dropped", "25%"),
    ],
)
def test_each_planted_fault_is_named(spoil, heading, words):
    data = spoil(sound(400))
    assert words in findings(data)[heading]


def test_a_logistic_curve_and_scarce_events_are_named():
    data = sound(800)
    assert "“x”" in findings(data.assign(e=data.x**2 - 1 > data.chance), "e")["A curve"]
    assert "rarer outcome: 20." in findings(data.assign(e=data.index < 20), "e")["Few rows"]


def test_the_course_s_real_cases_are_recognised():
    assert "Uneven spread" in findings(cl.load("engel"), "food_spending", ["income"])
    states = cl.load("statecrime").set_index("state")
    found = findings(states, "murder_rate", ["poverty_pct", "single_parent_pct"])
    assert "District of Columbia" in found["Influence"]


@pytest.mark.parametrize("target", ["y", "event"])
def test_leverage_and_cooks_distance_match_statsmodels(target):
    analysis = analyse(sound(150), target, ["x", "z", "group"])
    family = sm.families.Binomial() if target == "event" else sm.families.Gaussian()
    influence = sm.GLM(analysis.observed, analysis.design, family).fit(tol=1e-12).get_influence()
    residuals = Residuals(analysis)
    np.testing.assert_allclose(residuals.leverage, influence.hat_matrix_diag, rtol=1e-5)
    np.testing.assert_allclose(residuals.cooks, influence.cooks_distance[0], rtol=1e-5)


@pytest.mark.parametrize("target", ["y", "event", "mean", "$\\bad{$", "体重", "long " * 30])
def test_plots_are_legible_and_hold_few_points(target):
    data = sound(5000)
    analysis = analyse(
        data.assign(**{target: data.get(target, data.y)}), target, ["x", "z", "group"]
    )
    figure = plots.draw(analysis, Residuals(analysis))
    FigureCanvasAgg(figure).draw()
    assert text_faults(figure) == []
    assert max(len(line.get_xdata()) for ax in figure.axes for line in ax.lines) <= 2050


def test_a_finding_links_to_its_lesson():
    page = diagnose(analyse(hostile.table(), hostile.TARGET, hostile.FEATURES))
    assert '<a href="07_curves_and_interactions.ipynb">' in page.html
