import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PIL import Image

import course_lib as cl
from course_lib.own_data import analyse, write_up
from course_lib.own_data.report.figure import Chart
from course_lib.own_data.sentences import Voice
from tests.own_data import hostile

NAMES = {"body_mass_g": "body mass", "flipper_length_mm": "flipper length"}


@pytest.fixture
def birds():
    units = {"body_mass_g": "g", "flipper_length_mm": "mm"}
    return analyse(
        cl.load("penguins"), "body_mass_g", ["flipper_length_mm", "species", "sex"], units
    )


def cells_in(folder):
    body = ElementTree.fromstring(
        zipfile.ZipFile(folder / "results.docx").read("word/document.xml")
    )
    return [["".join(cell.itertext()) for cell in row[1:]] for row in body.iterfind(".//{*}tr")]


def test_the_write_up_is_true_of_the_fit_and_ready_for_print(birds, tmp_path):
    numbers = write_up(birds, NAMES, tmp_path).numbers
    model = smf.ols("body_mass_g ~ flipper_length_mm + species + sex", cl.load("penguins")).fit()
    low, high = 10 * model.conf_int().loc["flipper_length_mm"]
    size, interval = f"{(low + high) / 2:.0f}", f"{low:.0f} to {high:.0f}"
    words, folder = numbers["paragraph"], numbers["folder"]
    assert f"10 mm higher, body mass was on average {size} g higher (95% CI {interval}," in words
    assert "Of 344 observations, we excluded 11 for missing values, leaving n = 333" in words
    assert f"R² was {model.rsquared:.2f}" in words and "assume independent" in words
    assert not re.search("increas|decreas|effect|cause|raise|leads|impact|explain|_", words)
    assert cells_in(folder)[1] == ["flipper length, per 10 mm", size, interval, "< 0.001"]
    with Image.open(folder / "figure.png") as picture:
        assert round(picture.info["dpi"][0]) == 600 and picture.width > 3000
    assert b"Type3" not in (folder / "figure.pdf").read_bytes()
    assert b"<image" not in (folder / "figure.svg").read_bytes()


def test_nothing_is_replaced_and_a_rerun_adds_nothing(birds, tmp_path):
    first, again = (write_up(birds, folder=tmp_path).numbers["folder"] for _ in range(2))
    assert first == again
    (first / "results.docx").write_text("my edits")
    assert write_up(birds, folder=tmp_path).numbers["folder"] != first
    assert (first / "results.docx").read_text() == "my edits"
    with pytest.raises(cl.CourseError, match="could not be saved"):
        write_up(birds, folder=first / "results.docx")


def test_headers_stay_text(tmp_path):
    pair = [hostile.NUMBERS[2], hostile.LABEL]
    analysis = analyse(hostile.table(), hostile.TARGET, hostile.FEATURES, interaction=pair)
    page = write_up(analysis, {"Q": "=1+1\x0b"}, tmp_path)
    assert page.numbers["folder"].parent == tmp_path and "<img" not in page.html
    shown = " ".join(np.concatenate(cells_in(page.numbers["folder"])))
    names = {hostile.TARGET, *hostile.FEATURES, *hostile.LEVELS, "=1+1"} - {"Q"}
    assert all(name in shown for name in names)


def test_the_paragraph_says_what_the_intervals_allow_for(tmp_path):
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"who": np.arange(60) // 4, "x": rng.normal(size=60), "y": rng.random(60)})
    data = pd.concat([data, data[:9]])
    analysis = analyse(data, "y", "x", groups="who", duplicates="drop")
    words = write_up(analysis, folder=tmp_path).numbers["paragraph"]
    assert "9 as duplicates, leaving n = 60" in words and "within who (15 groups)" in words


def test_the_figure_draws_the_curve_of_a_square_in_the_targets_units():
    rng = np.random.default_rng(1)
    x, other = rng.uniform(-2, 2, (2, 200))
    y = np.exp(x**2 + other + rng.normal(0, 0.01, 200))
    data = pd.DataFrame({"square": x**2, "x": x, "other": other, "y": y})
    chart = Chart(Voice(analyse(data, "y", ["square", "x", "other"], log_target=True)))
    assert len(chart.ax.lines) == 2
    for along, height in (line.get_data() for line in chart.ax.lines):
        np.testing.assert_allclose(height, np.exp(along**2 + other.mean()), rtol=0.05)
