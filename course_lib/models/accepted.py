"""The one gate before every table: a kind of fit passes only if its numbers are proved against R.

To accept another kind, first add it to tests/reference/make_kinds.R.
"""

from typing import Any

import numpy as np
from statsmodels.discrete.discrete_model import Logit, Poisson, Probit
from statsmodels.genmod import families
from statsmodels.genmod.families import links
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.regression.linear_model import OLS, WLS
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.stats.sandwich_covariance import weights_bartlett

from course_lib.errors import CourseError
from course_lib.words import listed

# Exact classes, as a subclass may estimate anything. Each has the keywords that its fit obeys.
MODELS = {
    OLS: (),
    WLS: ("weights",),
    GLM: ("weights", "freq_weights", "var_weights", "offset", "exposure"),
    Logit: ("offset",),
    Probit: ("offset",),
    Poisson: ("offset", "exposure"),
    MixedLM: (),
}
LINKS = {
    families.Gaussian: (links.Identity, links.Log, links.InversePower),
    families.Binomial: (links.Logit, links.Probit, links.CLogLog, links.Cauchy, links.Log),
    families.Poisson: (links.Log, links.Identity, links.Sqrt),
    families.Gamma: (links.InversePower, links.Log, links.Identity),
    families.InverseGaussian: (links.InverseSquared, links.Log),
    families.NegativeBinomial: (links.Log,),
}
ERRORS = ("nonrobust", "hc0", "hc1", "hc2", "hc3", "cluster", "hac")
JACKKNIVES = ("cluster-jk", "cluster-crv3")  # For least squares only.
OWN_ERRORS = "cr2"  # From `analyse`, with degrees of freedom for each coefficient.
_NO_EFFECT = {"weights": 1, "freq_weights": 1, "var_weights": 1, "offset": 0, "exposure": 0}
_OWN_METHODS = "Use the result's own .summary(), .params or .predict()"


def require_accepted(result: Any) -> None:
    """Refuse any class of model, or way of fitting it, that is not listed here."""
    if not (hasattr(result, "params") and hasattr(result, "model")):
        raise CourseError(
            f"This needs a fitted model, not a {type(result).__name__}. Give the result of "
            "cl.fit(...) or smf.ols(...).fit()."
        )
    model = result.model
    if type(model) not in MODELS:
        raise CourseError(
            "The tables are checked for cl.fit and smf's ols, wls, glm, logit, probit, poisson "
            f"and mixedlm, but not for this {type(model).__name__} fit. {_OWN_METHODS}."
        )
    if not hasattr(result, "cov_params") or any(
        getattr(result, mark, None) is not None
        for mark in ("regularized", "trimmed", "constraints", "cov_pen", "freepat")
    ):
        raise CourseError(
            "The usual tests and intervals do not hold for a regularised or constrained fit. "
            "Use its own .params or .predict(), or fit the model with plain .fit()."
        )
    if model.exog is None:
        raise CourseError("This result's data have been removed. Fit the model again.")
    for keyword, no_effect in _NO_EFFECT.items():
        given = getattr(model, keyword, None)
        if keyword not in MODELS[type(model)] and given is not None and np.any(given != no_effect):
            raise CourseError(
                f"{type(model).__name__} ignores {keyword}=, so this is not the fit that you asked "
                "for. Use smf.wls for weights=, or smf.glm for var_weights=, freq_weights=, "
                "offset= and exposure=."
            )
    if type(model) is not MixedLM:
        _require_accepted_errors(result)


def _require_accepted_errors(result: Any) -> None:
    kind, options = result.cov_type.lower(), getattr(result, "cov_kwds", {})
    if kind not in (*ERRORS, OWN_ERRORS) + (JACKKNIVES if isinstance(result.model, WLS) else ()):
        unproved = f"cov_type={result.cov_type!r} on this model"
    elif options.get("scaling_factor") is not None:
        unproved = "scaling_factor"
    elif options.get("weights_func", weights_bartlett) is not weights_bartlett:
        unproved = "a kernel other than Bartlett's"
    elif kind == "hac" and np.any(getattr(result.model, "freq_weights", 1) != 1):
        unproved = "HAC errors with freq_weights"
    else:
        return
    raise CourseError(
        f'The tables are not checked for {unproved}. {_OWN_METHODS}, or cov_type "HC0" to "HC3", '
        '"cluster" or plain "HAC".'
    )


def family_of(model: Any) -> Any:
    """The GLM family that the model amounts to, made anew: a used one remembers its trials."""
    if isinstance(model, WLS):  # OLS is a kind of WLS.
        return families.Gaussian()
    if type(model) is Poisson:
        return families.Poisson()
    if type(model) in (Logit, Probit):
        return families.Binomial(links.Logit() if type(model) is Logit else links.Probit())
    if type(model) is not GLM:
        raise CourseError(
            "cl.compare does not take mixed models. To test a term, use cl.anova(model)."
        )
    family, link = type(model.family), type(model.family.link)
    if link.__module__ == links.__name__ and link.__name__.islower():
        link = link.__mro__[1]  # An old spelling, such as links.log.
    if link not in LINKS.get(family, ()):
        pairs = (
            f"{kind.__name__} ({', '.join(each.__name__ for each in known)})"
            for kind, known in LINKS.items()
        )
        raise CourseError(
            f"The tables are not checked for the {family.__name__} family with the {link.__name__} "
            f"link. {_OWN_METHODS}, or one of {listed(pairs, len(LINKS))}."
        )
    shape = {"alpha": model.family.alpha} if family is families.NegativeBinomial else {}
    return family(link(), **shape)
