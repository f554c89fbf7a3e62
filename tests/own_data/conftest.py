import warnings

import numpy as np
import pytest

from course_lib.own_data import cross_validate, diagnose, explain, plain_code, predict_case


@pytest.fixture
def agree():
    """Takes every step, then runs the plain code and compares its numbers with the page's."""

    def compare(analysis, case, data=None):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            steps = [explain(analysis), cross_validate(analysis), predict_case(analysis, case)]
            pages = [analysis.summary(), *steps, diagnose(analysis), plain_code(analysis, case)]
        source = pages[-1].numbers["source"]
        assert "course_lib" not in source
        names = {} if data is None else {"data": data}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if data is None:
                exec(pages[-1].numbers["reading"], names)
            exec(source, names)
        table, scores, prediction = (next(iter(step.numbers.values())) for step in steps)
        model, plain = names["model"], names["prediction"].iloc[0]
        close = {"rtol": 1e-5, "atol": 1e-9}
        np.testing.assert_allclose(table["estimate"], model.params, **close)
        np.testing.assert_allclose(table[["conf_low", "conf_high"]], model.conf_int(), **close)
        np.testing.assert_allclose(analysis.model.conf_int(), model.conf_int(), **close)
        np.testing.assert_allclose(scores, names["scores"], **close)
        np.testing.assert_allclose(prediction, plain[~plain.index.str.endswith("se")], **close)
        if analysis.interaction or analysis.logged:
            found = steps[0].numbers["comparisons"].drop(columns="p_value")
            np.testing.assert_allclose(found, names["comparisons"], **close)
        return pages

    return compare
