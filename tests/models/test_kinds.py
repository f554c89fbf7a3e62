"""Every kind of fit that the tables accept agrees with R, and every other kind is refused."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from pytest import approx
from statsmodels.genmod.families import links

import course_lib as cl
from course_lib import CourseError
from course_lib.models import accepted

pytestmark = pytest.mark.filterwarnings("ignore")  # statsmodels warns of many of these fits.

REFERENCE = Path(__file__).parents[1] / "reference"
DATA = pd.read_csv(REFERENCE / "kinds_data.csv")
COMPLETE = DATA.dropna()
KINDS = json.loads((REFERENCE / "kinds.json").read_text())
MIXED = pd.read_csv(REFERENCE / "kinds_mixed.csv")
FAMILIES = {
    "gaussian": sm.families.Gaussian,
    "binomial": sm.families.Binomial,
    "poisson": sm.families.Poisson,
    "Gamma": sm.families.Gamma,
    "inverse.gaussian": sm.families.InverseGaussian,
    "negative.binomial": sm.families.NegativeBinomial,
}
LINKS = {
    "identity": links.Identity,
    "log": links.Log,
    "inverse": links.InversePower,
    "1/mu^2": links.InverseSquared,
    "sqrt": links.Sqrt,
    "logit": links.Logit,
    "probit": links.Probit,
    "cloglog": links.CLogLog,
    "cauchit": links.Cauchy,
}
SITES = {"groups": COMPLETE.site.to_numpy()}
ERRORS = {
    "classical": ("nonrobust", {}),
    "cluster": ("cluster", SITES),
    "uncorrected": ("cluster", SITES | {"use_correction": False}),
    "twoway": ("cluster", {"groups": COMPLETE[["site", "wave"]].to_numpy()}),
    "jk": ("cluster-jk", SITES),
    "crv3": ("cluster-crv3", SITES),
    "HAC": ("HAC", {"maxlags": 3}),
    "HACcorrected": ("HAC", {"maxlags": 3, "use_correction": True}),
}


def routes(kind):
    """Each call that can make this fit."""
    family, link, target, extra, errors, _ = kind.split("|")
    found = [] if errors.startswith(("jk", "crv3")) else ["glm"]
    if (family, link) == ("gaussian", "identity"):
        found += {"": ["cl", "ols"], "var": ["wls"]}.get(extra, [])
    elif extra in ("", "offset") and target in ("event", "share") and link in ("logit", "probit"):
        found += [link]
    elif extra in ("", "offset") and (family, link) == ("poisson", "log"):
        found += ["poisson"]
    return found


def fit(route, kind, features, data):
    family, link, target, extra, errors, _ = kind.split("|")
    errors, distribution = errors.split()
    cov_type, cov_kwds = ERRORS.get(errors, (errors, {}))
    if errors in ("jk", "crv3") and sm.__version__ < "0.15":
        pytest.skip("statsmodels has had jackknife errors since 0.15")
    formula, given, options = f"{target} ~ {features}", {}, {}
    if errors != "classical" or distribution == "t":
        options = {"cov_type": cov_type, "cov_kwds": dict(cov_kwds), "use_t": distribution == "t"}
    if route == "cl":
        model = cl.fit(formula, data)
        use_t = distribution == "t"
        return model.get_robustcov_results(cov_type, use_t, **cov_kwds) if options else model
    if "var" in extra:
        weights = data.trials if target == "share" else data.w
        given["weights" if route == "wls" else "var_weights"] = weights
    if "freq" in extra:
        given["freq_weights"] = data.f
    if "offset" in extra:
        given |= {"exposure": data.time} if family == "poisson" else {"offset": np.log(data.time)}
    if route == "glm":
        shape = {"alpha": 1 / 4} if family == "negative.binomial" else {}
        given["family"] = FAMILIES[family](LINKS[link](), **shape)
        options |= {"scale": "X2" if "X2" in extra else None, "tol": 1e-13, "maxiter": 300}
    return getattr(smf, route)(formula, data, **given).fit(**options)


@pytest.mark.parametrize(("kind", "route"), [(k, route) for k in KINDS for route in routes(k)])
def test_every_accepted_kind_agrees_with_r(kind, route):
    features = kind.split("|")[-1]
    model = fit(route, kind, features, DATA if "z" in features else COMPLETE)

    def coefficients():
        table = cl.coefficients(model).drop(columns="statistic")
        # patsy puts categories first; R keeps the written order, with interactions last.
        first = "g" if features.startswith("0 + g") else "x"
        return table.loc[
            sorted(table.index, key=lambda n: (":" in n, n != "Intercept", n[0] != first))
        ]

    tables = {
        "coefficients": coefficients,
        "anova1": lambda: cl.anova(model, kind=1).drop(columns="sum_sq", errors="ignore"),
        "anova2": lambda: cl.anova(model).drop(columns="sum_sq", errors="ignore"),
        "compare": lambda: [cl.compare(fit(route, kind, "x", COMPLETE), model)],
        "predict": lambda: cl.predict(model, COMPLETE[:2]),
        "grid": lambda: cl.marginal_means(model, "g", over="grid"),
        "observed": lambda: cl.marginal_means(model, "g"),
    }
    for name, expected in KINDS[kind].items():
        ours = np.asarray(tables[name]())[:, : len(expected[0])]
        assert_allclose(ours, expected, rtol=2e-5, err_msg=name)


def test_the_gate_lists_only_what_is_proved():
    kinds = [kind.split("|") for kind in KINDS]
    pairs = {(family, link) for family, known in accepted.LINKS.items() for link in known}
    assert pairs == {(FAMILIES[kind[0]], LINKS[kind[1]]) for kind in kinds}
    errors = {kind[4].split()[0] for kind in kinds}
    proved = {ERRORS.get(name, [name])[0].lower() for name in errors}
    assert {*accepted.ERRORS, *accepted.JACKKNIVES} == proved
    calls = {route for kind in KINDS for route in routes(kind)} - {"cl"} | {"mixedlm"}
    assert {model.__name__.lower() for model in accepted.MODELS} == calls


def test_counts_of_successes_are_weighted_once():
    data = pd.read_csv(Path(__file__).with_name("binomial_counts.csv"))
    family = sm.families.Binomial()
    small, large = (smf.glm(f"dead + alive ~ {x}", data, family=family).fit() for x in (1, "dose"))
    for test in (cl.anova(large).loc["dose"], cl.compare(small, large)):
        assert list(test) == approx([1, 0.76534, 0.3817], abs=5e-5)


def test_a_later_fit_of_the_same_model_changes_nothing():
    model = smf.glm("count ~ x", DATA, family=sm.families.Poisson())
    plain = model.fit()
    before = cl.coefficients(plain)
    model.fit(scale="X2")
    assert_allclose(cl.coefficients(plain), before)


@pytest.mark.parametrize("method", ["IRLS", "newton", "bfgs", "lbfgs"])
def test_the_default_tolerance_of_any_optimiser_is_enough(method):
    family = sm.families.Gamma(links.Log())
    model = smf.glm("amount ~ x * g + z", DATA, family=family).fit(method=method)
    expected = KINDS["Gamma|log|amount||classical z|x * g + z"]["anova2"]
    assert_allclose(cl.anova(model), expected, rtol=1e-3)


@pytest.mark.parametrize("call", [smf.ols, smf.glm])
def test_an_exact_fit_is_accepted(call):
    assert_allclose(cl.coefficients(call("I(1 + 2 * x) ~ x", DATA).fit()).estimate, [1, 2])


def test_an_interval_does_not_fold_back_past_an_inverse_links_pole():
    model = smf.glm("amount ~ x", DATA, family=sm.families.Gamma()).fit()
    row = cl.predict(model, {"x": -0.95 * model.params.Intercept / model.params.x}).iloc[0]
    assert 0 < row.mean_low < row.fit < row.mean_high == np.inf


@pytest.mark.parametrize(("case", "expected"), list(MIXED.groupby(["random", "reml"])))
def test_mixed_models_agree_with_lmertest(case, expected):
    random, reml = case
    with pytest.raises(CourseError, match="R's mixed-model syntax") as refusal:
        cl.fit(f"score ~ g + x + z + {random}", DATA)
    call = str(refusal.value).partition("use ")[2].removesuffix(".fit()")
    model = eval(call, {"smf": smf, "data": DATA}).fit(reml=reml)
    table = cl.coefficients(model)
    assert_allclose(table.estimate, expected.estimate, rtol=2e-3)
    assert_allclose(table.std_error, expected.std_error, rtol=2e-3)
    assert_allclose(table.conf_high, expected.conf_high, atol=2e-3)
    assert_allclose(np.log(table.p_value), np.log(expected.p_value), rtol=5e-3)
    assert table.estimate.iloc[5] == approx(model.cov_re.iloc[0, 0])
    with pytest.raises(CourseError, match=r"does not take mixed"):
        cl.compare(model, model)


def test_a_balanced_mixed_model_is_the_t_test_of_group_means():
    rng = np.random.default_rng(1)
    site = np.repeat(np.arange(6), 8)
    data = pd.DataFrame({"site": site, "arm": site % 2, "y": rng.normal(size=48) + site % 3})
    table = cl.coefficients(smf.mixedlm("y ~ arm", data, groups="site").fit())
    means = smf.ols("y ~ arm", data.groupby("site").mean()).fit()
    assert_allclose(table.p_value[:2], means.pvalues, rtol=1e-3)


class MyOLS(sm.OLS):
    pass


def glm(formula="count ~ x + g", family=None, **given):
    return smf.glm(formula, COMPLETE, family=family or sm.families.Poisson(), **given)


def ols(**given):
    return smf.ols("amount ~ x + g", COMPLETE, **given)


def logit(**given):
    return smf.logit("event ~ x + g", COMPLETE, **given)


def mixed():
    return smf.mixedlm("score ~ x", COMPLETE, groups="site", re_formula="~ z")


REFUSED = [
    ("GEE", lambda: smf.gee("amount ~ x", "site", COMPLETE).fit()),
    ("RLM", lambda: smf.rlm("amount ~ x", COMPLETE).fit()),
    ("QuantReg", lambda: smf.quantreg("amount ~ x", COMPLETE).fit()),
    ("GLS", lambda: smf.gls("amount ~ x", COMPLETE).fit()),
    ("GLSAR", lambda: smf.glsar("amount ~ x", COMPLETE).fit()),
    ("MNLogit", lambda: smf.mnlogit("room ~ x", COMPLETE).fit()),
    ("NegativeBinomial", lambda: smf.negativebinomial("count ~ x", COMPLETE).fit()),
    ("MyOLS", lambda: MyOLS.from_formula("amount ~ x", COMPLETE).fit()),
    ("regularised", lambda: ols().fit_regularized(alpha=0.1)),
    ("regularised", lambda: ols().fit_regularized(alpha=0.1, L1_wt=0)),
    ("regularised", lambda: ols().fit_regularized(alpha=0.1, refit=True)),
    ("regularised", lambda: glm().fit_regularized(alpha=0.1)),
    ("regularised", lambda: logit().fit_regularized(alpha=1)),
    ("constrained", lambda: glm().fit_constrained("x = 0.3")),
    ("constrained", lambda: logit().fit_constrained("x = 1")),
    ("Tweedie", lambda: glm(family=sm.families.Tweedie(var_power=1.5)).fit()),
    ("LogLog", lambda: glm("event ~ x", sm.families.Binomial(links.LogLog())).fit()),
    ("X2", lambda: glm().fit(scale="dev")),
    ("X2", lambda: glm().fit(scale=2.0)),
    ("fixed scale", lambda: ols().fit(cov_type="fixed scale")),
    ("kernel", lambda: ols().fit(cov_type="HAC", cov_kwds={"maxlags": 2, "kernel": "uniform"})),
    ("panel", lambda: ols().fit(cov_type="hac-panel", cov_kwds=SITES | {"maxlags": 1})),
    ("scaling", lambda: glm().fit(cov_type="HC0", cov_kwds={"scaling_factor": 2})),
    ("ignores weights", lambda: ols(weights=COMPLETE.w).fit()),
    ("ignores offset", lambda: ols(offset=COMPLETE.w).fit()),
    ("ignores freq_weights", lambda: logit(freq_weights=COMPLETE.f).fit()),
    ("weight of zero", lambda: smf.wls("amount ~ x", COMPLETE, weights=COMPLETE.f - 1).fit()),
    ("best fit", lambda: glm().fit(maxiter=1)),
    ("best fit", lambda: logit().fit(method="nm", maxiter=5)),
    ("no finite estimate", lambda: glm("I(count * (g != 'c')) ~ g").fit()),
    (
        "no finite estimate",
        lambda: glm("I(dead * (g != 'c')) + I(alive + 1) ~ g", sm.families.Binomial()).fit(),
    ),
]


@pytest.mark.parametrize(("message", "make"), REFUSED, ids=[message for message, _ in REFUSED])
def test_every_table_refuses_what_is_not_proved(message, make):
    model = make()
    for table in (
        cl.coefficients,
        cl.anova,
        lambda model: cl.compare(model, model),
        lambda model: cl.predict(model, COMPLETE),
        lambda model: cl.marginal_means(model, "g"),
    ):
        with pytest.raises(CourseError, match=message):
            table(model)


def test_the_advice_for_a_fit_that_stopped_short_reaches_the_best_fit():
    rng = np.random.default_rng(2)
    cell = np.repeat(np.arange(120), 12)
    rows = pd.DataFrame({"person": cell // 3, "condition": cell % 3})
    own = np.repeat(rng.normal(500, 50, 40), 3) + rng.normal(0, 18, 120)
    rows["time"] = rng.normal(own[cell], 45)
    model = smf.mixedlm("time ~ C(condition)", rows, groups="person", re_formula="~C(condition)")
    with pytest.raises(CourseError, match=r'\.fit\(method="powell", ftol=1e-8\)'):
        cl.coefficients(model.fit(method="nm", maxiter=2))
    # With equal rows, the best fit gives the paired t test's standard error.
    means = rows.pivot_table("time", "person", "condition")
    errors = cl.coefficients(model.fit(method="powell", ftol=1e-8))["std_error"]
    assert errors.iloc[1] == approx((means[1] - means[0]).sem(), rel=2e-3)


def test_refusals_of_one_table():
    with pytest.raises(CourseError, match="stopped short"):
        cl.coefficients(mixed().fit(method="nm", maxiter=2))
    with pytest.raises(CourseError, match="leverage is 1"):
        cl.coefficients(smf.ols("amount ~ I(x == x.max())", DATA[:9]).fit(cov_type="HC3"))
    with pytest.raises(CourseError, match="offset"):
        cl.predict(glm(exposure=COMPLETE.time).fit(), COMPLETE)
    with pytest.raises(CourseError, match="X2"):
        cl.compare(glm("count ~ x").fit(scale="X2"), glm().fit())
    shapes = [sm.families.NegativeBinomial(alpha=alpha) for alpha in (0.2, 0.3)]
    with pytest.raises(CourseError, match="differ in family"):
        cl.compare(glm("count ~ x", shapes[0]).fit(), glm(family=shapes[1]).fit())
