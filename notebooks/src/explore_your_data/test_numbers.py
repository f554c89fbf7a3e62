import pytest
import statsmodels.formula.api as smf

import course_lib as cl
from course_lib.own_data import analyse, cross_validate

from .exercises import lesson

PENGUINS = cl.load("penguins")
FEATURES = ["flipper_length_mm", "species", "sex"]


def test_the_model_report():
    model = smf.ols(f"body_mass_g ~ {' + '.join(FEATURES)}", PENGUINS).fit()
    low, high = 10 * model.conf_int().loc["flipper_length_mm"]
    scores = cross_validate(analyse(PENGUINS, "body_mass_g", FEATURES)).numbers["scores"]
    error, baseline = scores["rmse"].round(-1)
    for words in (
        f"used {model.nobs:.0f} adult birds",
        f"dropping {len(PENGUINS) - model.nobs:.0f}",
        f"{(low + high) / 2:.0f} g heavier (95% interval: {low:.0f} to {high:.0f} g)",
        f"about {error:.0f} g, against about {baseline:.0f} g",
    ):
        assert words in lesson.writings["your_data.report"].model_answer
    assert PENGUINS["island"].nunique() == PENGUINS["species"].nunique() == 3


@pytest.mark.parametrize(
    ("species", "female", "gap", "share"), [("Gentoo", 4700, 805, 17), ("Adelie", 3400, 675, 20)]
)
def test_the_question_on_per_cent(species, female, gap, share):
    females, males = PENGUINS.groupby(["species", "sex"])["body_mass_g"].mean()[species]
    assert (round(females, -2), round(males - females)) == (female, gap)
    assert round(100 * (males / females - 1)) == share
