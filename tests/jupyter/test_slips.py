"""Beginners' errors are explained in a few lines, and other errors are left alone."""

import re
import shutil
import sys

import pandas as pd
import pytest
import statsmodels.formula
from IPython.core.interactiveshell import InteractiveShell

from course_lib import paths
from course_lib.jupyter.slips import explaining

SET_UP = """
import numpy as np, pandas as pd, statsmodels.api as sm, statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
import course_lib as cl
reviews = cl.load("reviews")
spaced = reviews.rename(columns={"age": "age in years"})
x, y = reviews["word_count"], reviews["rating"]
model = smf.ols("rating ~ word_count", reviews).fit()
wide = smf.ols("rating ~ word_count + age + genre", reviews).fit()
unfitted = smf.ols("rating ~ word_count", reviews)
blank = ...
def later(table):
    return table["ratings"]
"""

# What a beginner types, the error that it raises, and words that the advice must hold.
PLAIN_SLIPS = [
    ('reviews["ratings"].mean()', "KeyError", 'Did you mean "rating"?'),
    ('reviews["Word Count"]', "KeyError", 'Did you mean "word_count"?'),
    ('reviews["length"]', "KeyError", 'Did you mean "length_minutes"?'),
    ('reviews["stars"]', "KeyError", "Use one of these"),
    ('reviews[["rating", "ages"]]', "KeyError", 'Did you mean "age"?'),
    ('reviews["rating", "age"]', "KeyError", 'reviews[["rating", "age"]]'),
    ('reviews.loc[x > 3, "ratin"]', "KeyError", 'Did you mean "rating"?'),
    ('[reviews[name] for name in ["age", "ratin"]]', "KeyError", 'Did you mean "rating"?'),
    ("later(reviews)", "KeyError", "of an earlier cell"),
    ("reviews[0]", "KeyError", "reviews.iloc[0]"),
    ('reviews.loc["rating"]', "KeyError", 'Write reviews["rating"]'),
    ("y[x > 20][0]", "KeyError", ".iloc[0]"),
    ('reviews.iloc["rating"]', "TypeError", "numbers and not names"),
    ('reviews.iloc[:, "rating"]', "ValueError", "numbers and not names"),
    ("reviews.iloc[1000]", "IndexError", "from 0 to 999"),
    ('reviews[reviews["genre"] == "drama"].iloc[0]', "IndexError", "is empty"),
    ('reviews.groupby("genres")', "KeyError", 'Did you mean "genre"?'),
    ('reviews.groupby("genre")["ratings"]', "KeyError", 'Did you mean "rating"?'),
    ('reviews.sort_values(by="Age")', "KeyError", 'Did you mean "age"?'),
    ('reviews.drop("age")', "KeyError", 'reviews.drop(columns="age")'),
    ("reviews.ratings", "AttributeError", 'Did you mean ["rating"]?'),
    ("y.average()", "AttributeError", "Did you mean .mean?"),
    ("y.sqrt()", "AttributeError", "np.sqrt(y)"),
    ("reviews[rating]", "NameError", "needs quotes"),
    ("review.head()", "NameError", "Did you mean reviews?"),
    ("sqrt(2)", "NameError", "np.sqrt"),
    ("stats.t.sf(2, 10)", "NameError", "from scipy import stats"),
    ('reviews[reviews["genre"] == Drama]', "NameError", 'in quotes: "Drama"'),
    ('reviews("rating")', "TypeError", 'reviews["rating"]'),
    ("reviews.shape()", "TypeError", "Remove the ()"),
    ("2(x + 1)", "TypeError", "write the *"),
    ("sum = 3\nsum(y)", "TypeError", "del sum"),
    ("y - y.mean", "TypeError", "Write .mean()"),
    ("y.abs.mean()", "AttributeError", "Write .abs()"),
    ("(y - 3).abs().mean / 2", "TypeError", "Write .mean()"),
    ("round(y.mean, 2)", "TypeError", "Write .mean()"),
    ("m = y.mean\nm * 2", "TypeError", "m holds a function"),
    ("((y - 3)^2).sum()", "TypeError", "Write **"),
    ("1.5^0.8 - 1", "TypeError", "Write **"),
    ("np.sqrt(...)", "TypeError", "still holds ..."),
    ("y - blank", "TypeError", "blank is still ..."),
    ("blank.mean()", "AttributeError", "blank is still ..."),
    ("4 - 0.05 * [95, 150]", "TypeError", "np.array([95, 150])"),
    ("reviews[x > 3 and x < 9]", "ValueError", "own round brackets"),
    ("reviews[x > 3 & x < 9]", "ValueError", "own round brackets"),
    ("reviews[3 < x < 9]", "ValueError", "own round brackets"),
    ('reviews[reviews["genre"] == "Drama" & x < 9]', "TypeError", "own round brackets"),
    ("if y > 3:\n    pass", "ValueError", "np.where"),
    ('reviews[x > "20"]', "TypeError", "Write 20 alone"),
    ("reviews.mean()", "TypeError", '"genre"'),
    ("reviews.corr()", "ValueError", "Pick the columns"),
    ('reviews.groupby("genre").mean()', "TypeError", "Pick the columns"),
    ('reviews["genre"].mean()', "TypeError", "value_counts"),
    ('pd.DataFrame({"word_count": 3})', "ValueError", '{"x": [3]}'),
    ('pd.DataFrame({"a": [1], "b": [1, 2]})', "ValueError", "same number of values"),
    ("y - np.ones(10)", "ValueError", "same rows"),
    ('f"{y:.2f}"', "TypeError", "whole column"),
    ("pd.Dataframe({})", "AttributeError", "pd.DataFrame?"),
    ('smf.OLS("rating ~ age", reviews)', "AttributeError", "smf.ols?"),
    ('sm.OLS("rating ~ age", reviews)', "ValueError", "write smf.ols"),
    ('smf.ols("rating ~ age")', "TypeError", "data=table"),
    ("smf.ols(rating ~ age, reviews)", "SyntaxError", "needs quotes"),
    ("reviews[“rating”]", "SyntaxError", "curly quote"),
    ('reviews[reviews["genre"] = "Drama"]', "SyntaxError", "Write =="),
    ('cl.writing("00.longer_review").save(It falls.)', "SyntaxError", "between those two"),
    ("unfitted.params", "AttributeError", "Add .fit()"),
    ('smf.ols("rating ~ age", reviews).summary()', "AttributeError", "Add .fit()"),
    (
        'smf.ols("rating ~ I(age**2)", reviews).fit().predict({"age": [6]})',
        "PatsyError",
        "pd.DataF",
    ),
    ("unfitted.predict(reviews)", "ValueError", "Add .fit()"),
    ("unfitted.fit.params", "AttributeError", "Write .fit()"),
    ('model.params["wordcount"]', "KeyError", 'Did you mean "word_count"?'),
    ('model.params["intercept"]', "KeyError", 'Did you mean "Intercept"?'),
    ('wide.params["Drama"]', "KeyError", 'Did you mean "genre[T.Drama]"?'),
    ('model.conf_int()["word_count"]', "KeyError", 'model.conf_int().loc["word_count"]'),
    ('model["word_count"]', "TypeError", "model.params[...]"),
    ("model.predict(reviews).summary_frame()", "AttributeError", "use .get_prediction"),
    ('model.get_prediction(reviews)["mean"]', "TypeError", ".summary_frame()"),
    ('reviews[x > 3, "rating"]', "InvalidIndexError", "reviews.loc[rows, columns]"),
    ("model.conf_int()[0, 1]", "KeyError", ".iloc[rows, columns]"),
    ("sm.stats.anova_lm(unfitted)", "AttributeError", "Add .fit()"),
    (
        'smf.glm("age ~ rating", reviews, family=sm.families.Poisson).fit()',
        "TypeError",
        "Poisson()",
    ),
    ('1.5^model.params["word_count"]', "TypeError", "Write **"),
    ("np.sqrt((y**2).mean)", "TypeError", "Write .mean()"),
    ("model.coef_", "AttributeError", "Did you mean .params?"),
    ("model.residuals", "AttributeError", "Did you mean .resid?"),
    ("model.r_squared", "AttributeError", "Did you mean .rsquared?"),
    ("LinearRegression().fit(x, y)", "ValueError", "two pairs of brackets"),
    ("LinearRegression().predict([[1]])", "NotFittedError", ".fit(X, y)"),
    ('LinearRegression().fit(reviews[["genre"]], y)', "ValueError", "get_dummies"),
    ('LinearRegression().fit(reviews[["age"]], y[:9])', "ValueError", "numbers of rows"),
]
# The engines raise errors of different types.
FORMULA_SLIPS = [
    ('smf.ols("rating ~ wordcount", reviews)', "Did you mean word_count?"),
    ('smf.ols("Rating ~ np.log(age)", data=reviews).fit()', "Did you mean rating?"),
    ('smf.ols("rating ~ word count", reviews)', "Did you mean word_count?"),
    ('smf.ols("rating ~ age genre", reviews)', "Put a +"),
    ('smf.ols("rating ~ age in years", spaced)', "Q('age in years')"),
    ('smf.ols("rating = age", reviews)', "needs a ~"),
    ('smf.ols("rating ~ age, genre", reviews)', "not commas"),
    ('smf.ols("rating ~ age +", reviews)', "ends with +"),
    ('smf.ols("rating ~ np.log(age", reviews)', "pair up"),
    ('smf.ols("age ~ I(rating^2)", reviews)', "I(x**2)"),
    ('smf.ols("rating ~ ln(age)", reviews)', "np.log"),
    ('smf.ols("rating ~ c(genre)", reviews)', "Write C(...)"),
    ('smf.ols("rating ~ ...", reviews)', "still holds ..."),
    ("smf.ols(\"rating ~ C(genre, Treatment('horror'))\", reviews)", 'Did you mean "Horror"?'),
    ('smf.ols("rating ~ age", data="reviews")', "Remove the quotes"),
    ('smf.ols("rating ~ age", reviews[x < 0]).fit()', "no rows"),
    ('smf.ols("genre ~ rating", reviews)', "must be numbers"),
    ('smf.logit("rating ~ age", reviews)', "0 and 1"),
    ('smf.mixedlm("rating ~ ages", reviews, groups="genre")', "Did you mean age?"),
    ("model.predict([95, 150])", 'pd.DataFrame({"word_count": [95, 150]})'),
    ("model.predict(95)", 'pd.DataFrame({"word_count": [95]})'),
    ("model.get_prediction(np.array([95]))", 'pd.DataFrame({"word_count": [...]})'),
    ('model.predict(pd.DataFrame({"wordcount": [3]}))', 'Change "wordcount" to "word_count"'),
    ('wide.get_prediction({"word_count": [3]})', 'lacks "age" and "genre"'),
]
LOOK_ALIKES = [
    '{"rating": 1}["ratings"]',
    "[1, 2][5]",
    "1 / 0",
    'raise KeyError("ratings")',
    'raise NameError("name cl is not defined")',
    "np.ones((2, 2))[..., 5]",
    "{1} ^ [2]",
    '[1] + "a"[0].upper().nothing',
    '["a"] + 1',
    'float("tall")',
    "np.float",
    "np.ones((2, 3)) @ np.ones((2, 3))",
    'y.quantile("high")',
    'y.apply(lambda value: {}["rating"])',
    'smf.ols("rating ~ age", reviews).fit(cov_type="robust")',
    'smf.ols("rating ~ np.nothing(age, base=2) + C(genre, Sum)", reviews)',
    "LinearRegression().fit([[np.nan]], [1])",
    "for for",
]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a cell, and gives the error that it raised and what was shown of it."""
    shell = InteractiveShell(ipython_dir=str(tmp_path_factory.mktemp("ipython")))
    explaining.attach(shell)
    shown = []
    shell._showtraceback = lambda _, __, lines: shown.append("\n".join(lines))
    shell.InteractiveTB.set_mode("Plain")  # The others take a second to colour a long traceback.

    def run(cell):
        shown.clear()
        result = shell.run_cell(cell, store_history=True)
        shell.user_ns.pop("sum", None)
        error = result.error_before_exec or result.error_in_exec
        return type(error).__name__, re.sub(r"\x1b\[[\d;]*m", "", "".join(shown))

    assert run(SET_UP)[0] == "NoneType"
    return run


def assert_explains(shown, cell, words):
    assert words in " ".join(shown.split()), shown
    assert len(shown.splitlines()) <= 15
    assert "%tb" in shown
    assert shown.splitlines()[2].strip() in cell + SET_UP


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("cell", "error", "words"), PLAIN_SLIPS)
def test_a_slip_is_explained_and_still_raised(run, cell, error, words):
    raised, shown = run(cell)
    assert_explains(shown, cell, words)
    assert raised == error


@pytest.mark.skipif(pd.__version__ < "3", reason="pandas 2 takes it as a position")
def test_a_position_for_a_coefficients_name(run):
    assert_explains(run("model.params[1]")[1], "model.params[1]", 'params.loc["word_count"]')


@pytest.fixture(params=["patsy", "formulaic"])
def engine(request, run, monkeypatch):
    if hasattr(statsmodels.formula, "options"):
        monkeypatch.setattr(statsmodels.formula.options, "formula_engine", request.param)
    elif request.param != "patsy":
        pytest.skip("this statsmodels has only patsy")
    run(SET_UP)
    return request.param


def test_slips_in_formulas_are_explained_with_either_engine(run, engine):
    for cell, words in FORMULA_SLIPS:
        raised, shown = run(cell)
        assert raised != "NoneType", cell
        assert_explains(shown, cell, words)
    if engine == "patsy":  # formulaic only warns.
        cell = 'wide.predict({"word_count": [3], "age": [30], "genre": ["drama"]})'
        assert_explains(run(cell)[1], cell, 'Did you mean "Drama"?')


@pytest.mark.parametrize("cell", LOOK_ALIKES)
def test_other_errors_are_left_alone(run, cell):
    raised, shown = run(cell)
    assert raised != "NoneType"
    assert raised in shown
    assert "Fix:" not in shown


def test_the_full_traceback_is_one_step_away(run):
    run('reviews["ratings"]')
    shown = run("%tb")[1]
    assert "Traceback" in shown
    assert "get_loc" in shown


def test_a_caret_that_raises_nothing_is_pointed_out(run, capsys):
    for cell, is_noted in [
        ("a = x^2", True),
        ('a = smf.ols("rating ~ I(age^2)", reviews)', True),
        ("a = (x > 3) ^ (y > 3)", False),
        ('a = "$R^2$"', False),
    ]:
        assert run(cell)[0] == "NoneType"
        assert ("does not mean a power" in capsys.readouterr().out) == is_noted


def shown_by(kernel, cell):
    (error,) = kernel.run(cell)
    return " ".join(" ".join(error["traceback"]).split())


@pytest.mark.parametrize("shelf", [".", "instructor"])
def test_a_cell_run_too_early_names_the_one_to_run(tmp_path, start, shelf):
    notebook = shutil.copy(paths.NOTEBOOKS / shelf / "00_start_here.ipynb", tmp_path)
    shown = shown_by(start(tmp_path, JPY_SESSION_NAME=str(notebook)), "reviews.head()")
    assert 'under "Run a cell" that begins: import course_lib as cl' in shown
    assert "Run All Above" in shown


def test_it_works_in_a_students_own_notebook_and_nowhere_else(course, tmp_path, start):
    assert "Fix:" in shown_by(start(course), "2.5^2")
    assert "Fix:" not in shown_by(start(tmp_path), "2.5^2")


def test_a_launched_kernel_explains_before_anything_is_imported(course, monkeypatch):
    from jupyter_client import KernelManager

    from course_lib.course.launch import ThisPythonOnly

    monkeypatch.setenv("IPYTHONDIR", str(course.parent))
    manager = KernelManager(kernel_spec_manager=ThisPythonOnly())
    assert manager.format_kernel_cmd()[0] == sys.executable
    manager.start_kernel(cwd=course)
    client = manager.blocking_client()
    client.start_channels()
    try:
        client.wait_for_ready(200)
        reply = client.execute('cl.quiz("00.long_reviews")', reply=True, timeout=200)["content"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert (reply["status"], reply["ename"]) == ("error", "NameError")
    assert "Run All Above" in "".join(reply["traceback"])
