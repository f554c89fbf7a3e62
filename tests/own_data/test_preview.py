import subprocess
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import course_lib as cl
from course_lib import paths
from course_lib.own_data import page, preview, thumbnails
from tests.own_data import hostile
from tools.figure_checks import text_faults

pytestmark = pytest.mark.filterwarnings("error")

AWKWARD = pd.DataFrame(
    {
        "W" * 80: ["W" * 80, "two\nlines", " ", "体重", "e"],
        "": [np.nan] * 5,
        2020: [7] * 5,
        "flag": [True, False, True, True, None],
        "nullable": pd.array([1, None, 2, 2, -999], dtype="Int64"),
        "vast": [-1.23456789e308, 0, 1, np.inf, 1.7e308],
        "endless": [np.inf] * 5,
        "close": 2**62 + np.arange(5),
        "tiny": np.arange(5) * -1.23456e-300,
        "dates": pd.to_datetime(["1700-01-01", None, *["2200-12-28"] * 3]),
        "zoned": pd.date_range("2020-08-28", periods=5, freq="h", tz="Asia/Tokyo"),
        "waits": pd.to_timedelta([-1234, 1, 2, None, 2_000_000], unit="h"),
    }
)
TABLES = {
    "penguins": cl.load("penguins"),
    "hostile": hostile.table(),
    "awkward": AWKWARD,
    "one row": AWKWARD[:1],
    "no rows": AWKWARD[:0],
    "text": AWKWARD.astype(str),
    "wide": pd.DataFrame(np.eye(300)),
}


@pytest.fixture
def drawn(monkeypatch):
    """The figure that the preview of a table shows."""
    figures, draw = [], thumbnails.draw
    monkeypatch.setattr(thumbnails, "draw", lambda c: figures.append(draw(c)) or figures[-1])

    def figure_of(data):
        preview(data)
        FigureCanvasAgg(figures[-1]).draw()
        return figures[-1]

    return figure_of


def test_the_notebook_s_first_picture_waits_for_no_slow_library():
    cells = nbformat.read(paths.NOTEBOOKS / "explore_your_data.ipynb", 4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    first = next(at for at, cell in enumerate(code) if "image/png" in str(cell.outputs))
    script = [*(cell.source for cell in code[: first + 1]), "import sys; print(*sys.modules)"]
    loaded = subprocess.check_output([sys.executable, "-c", "\n".join(script)], text=True).split()
    assert "matplotlib.figure" in loaded
    assert not {"statsmodels", "scipy", "patsy", "sklearn", "matplotlib.pyplot"} & set(loaded)


@pytest.mark.parametrize("data", TABLES.values(), ids=TABLES)
def test_any_table_gets_legible_charts_with_alt_text(drawn, monkeypatch, data):
    assert text_faults(drawn(data)) == []
    shown = []
    monkeypatch.setattr(page, "display", lambda _, metadata=None, raw=0: shown.append(metadata))
    preview(data)._ipython_display_()
    assert f"“{data.columns[0]}”" in shown[0]["image/png"]["alt"]


def test_names_stay_text_or_give_way_to_a_position(drawn):
    texts = drawn(hostile.table()).axes[0].texts
    assert {"$\\bad{$", "$a$ and $b$", "(column 4)"} <= {text.get_text() for text in texts}
    assert not any(text.get_parse_math() for text in texts)


def test_one_code_among_a_million_values_shows(drawn):
    ages = np.append(np.random.default_rng(0).uniform(18, 90, 1_000_000), -999)
    figure = drawn(pd.DataFrame({"age": ages}))
    assert "-999" in [text.get_text() for text in figure.axes[0].texts]
    above_floor = np.array(figure.canvas.buffer_rgba())[2 * (thumbnails.FLOOR - 2), :, 0] < 200
    assert above_floor[:40].any() and not above_floor[40:300].any()


def test_whole_numbers_fill_their_bins_evenly():
    assert thumbnails.bin_counts(pd.Series([1, 1, 2, 5])).tolist() == [2, 1, 0, 0, 1]
    assert thumbnails.bin_counts(pd.Series(range(30))).tolist() == [2] * 15


def test_it_says_what_it_left_out():
    assert "charts show the first 12, and the table the first 100." in repr(preview(TABLES["wide"]))
    assert "0 rows and 0 columns" in repr(preview(pd.DataFrame()))
