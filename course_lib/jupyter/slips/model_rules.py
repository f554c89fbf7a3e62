"""Slips with formulas, statsmodels and scikit-learn.

A formula is compared with its table here, as patsy and formulaic word their errors differently.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from keyword import iskeyword
from typing import Any

from course_lib.jupyter.slips.python_rules import FROM_NUMPY
from course_lib.jupyter.slips.scene import (
    UNKNOWN,
    Advice,
    Rule,
    Scene,
    code,
    is_pandas,
    nearest,
    quoted,
    suggest,
)
from course_lib.words import listed

_QUOTED = r"""'[^']*'|"[^"]*"|`[^`]*`"""
_VARIABLE = r"(?<![\w.])[^\W\d]\w*\b(?!\s*[(.=])"
_CONTRASTS = {"Treatment", "Sum", "Poly", "Diff", "Helmert"}
_FUNCTIONS = FROM_NUMPY | {"c": "C", "i": "I", "factor": "C", "treatment": "Treatment"}
_OTHER_WORDS = {
    "params": "coef coef_ coefs coefficients slope intercept intercept_",
    "resid": "residual residuals errors",
    "fittedvalues": "fitted predictions",
    "rsquared": "r2 score",
    "bse": "se stderr std_err std_error standard_errors",
    "conf_int()": "ci confint confidence_interval",
    "ssr": "sse rss",
}


def _variables(formula: str) -> list[str]:
    found = re.findall(_VARIABLE, re.sub(_QUOTED, "", formula))
    return [name for name in dict.fromkeys(found) if not iskeyword(name) and name not in _CONTRASTS]


def bad_formula(scene: Scene) -> Advice | None:
    called = scene.inside("from_formula")
    formula, data = called.get("formula"), called.get("data", UNKNOWN)
    if not isinstance(formula, str):
        return None
    if isinstance(data, str):
        return Advice("data must be the table itself, not text.", "Remove the quotes around it.")
    if not is_pandas(data, "DataFrame"):
        return None
    if data.empty:
        return Advice("The table has no rows.", "If you kept only some rows, check that condition.")
    faults = (*_in_its_grammar(scene, formula), *_in_its_names(scene, formula, data))
    return next(iter(faults), None) or _in_its_target(scene, formula.split("~")[0].strip(), data)


def _in_its_grammar(scene: Scene, formula: str) -> Iterator[Advice]:
    bare = re.sub(_QUOTED, "q", formula)
    if "~" not in bare:
        yield Advice(
            "A formula needs a ~ between the target and the features.",
            'Write it as in "y ~ x". The ~ is the wavy sign, not = or a minus.',
        )
    if "^" in bare and scene.says("xor"):
        yield Advice("In Python, ^ does not mean a power.", "In a formula, write I(x**2).")
    if bare.count("(") != bare.count(")"):
        yield Advice("The round brackets in the formula do not pair up.", "Give each ( its ).")
    if "," in re.sub(r"[(\[].*?[)\]]+", "", bare):
        yield Advice("A formula joins features with +, not commas.", 'Write it as in "y ~ a + b".')
    if re.search(r"[~+*:]\s*$", bare):
        yield Advice(
            f"The formula ends with {bare.strip()[-1]}, and nothing follows it.",
            "Add the missing feature, or remove that sign.",
        )
    for name in re.findall(r"(?<![\w.])(\w+)\(", bare):
        cause = f"A formula has no function {name}."
        if name in _FUNCTIONS and scene.says(rf"\b{name}['(]"):
            yield Advice(cause, f"Write {_FUNCTIONS[name]}(...).")
        if scene.says(f"name '{name}' is not defined"):
            yield Advice(cause, suggest(name, ["C", "I", "Q", "bs", "cr", "center", "np.log"], str))


def _in_its_names(scene: Scene, formula: str, data: Any) -> Iterator[Advice]:
    bare = re.sub(_QUOTED, "", formula)
    for column in map(str, data.columns):
        if not column.isidentifier() and not column.isdigit() and column in bare:
            yield Advice(
                f"A formula cannot read {quoted(column)} as one name, because of a space or sign.",
                f"Write Q('{column}') in the formula, or rename the column.",
            )
    for words in re.findall(r"\w+(?: +\w+)+", bare):
        if not any(map(iskeyword, words.split())):
            joined = nearest(words, data.columns) if words.split()[0] not in data else None
            repair = f"Did you mean {joined}?" if joined else "Put a + between two features."
            yield Advice(f'The formula has a space, and no sign, inside "{words}".', repair)
    for name in _variables(formula):
        # A variable of the notebook may stand in a formula, but is more often there by chance.
        is_fine = name in scene.names or hasattr(builtins, name)
        if name not in data and (not is_fine or scene.says(rf"argument and {name}\b")):
            yield Advice(
                f"The formula uses {name}, but the table has no column with that name.",
                suggest(name, data.columns, str),
            )
    reference = r"""C\((\w+), *Treatment\((?:reference *= *)?["']([^"']*)"""
    for column, level in re.findall(reference, formula):
        if column in data and level not in (levels := list(data[column].dropna().unique())):
            yield Advice(f"No row has {quoted(level)} in {column}.", suggest(level, levels))


def _in_its_target(scene: Scene, target: str, data: Any) -> Advice | None:
    if scene.says("endog has evaluated to an array with multiple columns") and target in data:
        level = data[target].dropna().iloc[0]
        return Advice(
            f"The target, {target}, must be numbers, but it holds words or True and False.",
            "The target goes on the left of the ~. If it is there, make a column of 0 and 1 from "
            f"it, as in (table[{quoted(target)}] == {quoted(level)}).astype(int).",
        )
    if scene.says("endog must be in the unit interval"):
        return Advice(
            f"A logistic model needs a target of 0 and 1, and {target} holds other values.",
            "Choose a column that holds only 0 and 1, or use smf.ols for a measurement.",
        )
    return None


def data_missing(scene: Scene) -> Advice | None:
    if not scene.says(r"from_formula\(\) missing 1 required positional argument: 'data'"):
        return None
    return Advice(
        "The formula names columns, but not the table that holds them.",
        'Add the table after the formula, as in smf.ols("y ~ x", data=table).',
    )


def formula_for_arrays(scene: Scene) -> Advice | None:
    match scene.node:
        case ast.Call(ast.Attribute(ast.Name(), kind), [first, *_]) if kind[0].isupper():
            formula, maker = scene.value(first), scene.value(scene.node.func)
            if isinstance(formula, str) and "~" in formula and hasattr(maker, "from_formula"):
                return Advice(
                    f"{code(scene.node.func)} takes arrays of numbers, not a formula.",
                    f"For a formula, write smf.{kind.lower()}, in small letters.",
                )
    return None


def _is_unfitted(value: Any) -> bool:
    return hasattr(value, "from_formula") and hasattr(value, "endog")


def not_fitted(scene: Scene) -> Advice | None:
    if type(scene.error).__name__ == "NotFittedError":
        return Advice("This model has not been fitted yet.", "Call .fit(X, y) on it first.")
    if not _is_unfitted(scene.owner) and not _is_unfitted(scene.inside("predict").get("self")):
        return None
    return Advice(
        "This model has been described, but not fitted, so it has no results yet.",
        'Add .fit() where you make it, as in smf.ols("y ~ x", data=table).fit(). '
        "Then run that line again.",
    )


def unknown_result(scene: Scene) -> Advice | None:
    fitted = scene.owner
    is_result = type(fitted).__module__.startswith("statsmodels") and hasattr(fitted, "params")
    if not isinstance(scene.node, ast.Attribute) or not is_result:
        return None
    wrong = scene.node.attr
    known = [name for name in dir(fitted) if name[:1] != "_"]
    usual = {name: words for name, words in _OTHER_WORDS.items() if name.strip("()") in known}
    close = next((name for name, words in usual.items() if wrong in words.split()), None)
    close = close or nearest(wrong, known)
    return Advice(
        f"This fitted model has nothing called {wrong}.",
        f"Did you mean .{close}?" if close else f"It has, among others, .{', .'.join(usual)}.",
    )


def result_used_as_a_table(scene: Scene) -> Advice | None:
    if not isinstance(scene.node, ast.Subscript | ast.Attribute):
        return None
    name = code(scene.node.value, "result")
    if scene.says(r"^'(Prediction\w+|\w+Influence)' object (is not subs|has no attribute 'i?loc')"):
        return Advice(f"{name} is not a table yet.", f"Make one with {name}.summary_frame().")
    if scene.says(r"^'\w+ResultsWrapper' object is not subscriptable"):
        return Advice(
            f"{name} is the whole fitted model. First say which of its results you want.",
            f"Write {name}.params[...] for a coefficient, or {name}.bse[...] for its standard "
            "error.",
        )
    return None


def family_not_called(scene: Scene) -> Advice | None:
    if not scene.says(r"starting_mu\(\) missing 1 required"):
        return None
    return Advice(
        "The model's family needs round brackets after its name.",
        "Write it as in family=sm.families.Poisson().",
    )


def bad_new_cases(scene: Scene) -> Advice | None:
    called = scene.inside("predict", "get_prediction")
    model, new = getattr(called.get("self"), "model", UNKNOWN), called.get("exog", UNKNOWN)
    if not isinstance(formula := getattr(model, "formula", None), str):
        return None
    data = model.data.frame
    features = [name for name in _variables(formula.partition("~")[2]) if name in data]
    if not features:
        return None
    if not is_pandas(new) and not isinstance(new, dict):
        given = scene.value(scene.node.args[0]) if scene.node.args else None
        given = [given] if isinstance(given, int | float) else given
        values = repr(given) if isinstance(given, list) and len(given) < 6 else "[...]"
        columns = [f"{quoted(name)}: {'[...]' if features[1:] else values}" for name in features]
        return Advice(
            "A model made from a formula finds its features by name, so it needs a table. "
            "Numbers alone have no names.",
            f"Give it pd.DataFrame({{{', '.join(columns[:5])}{', ...' * (len(columns) > 5)}}}).",
        )
    have = [new.name] if is_pandas(new, "Series") and new.name in data else list(new.keys())
    if absent := [name for name in features if name not in have]:
        misspelt = nearest(absent[0], [name for name in have if name not in features])
        return Advice(
            f"The model needs every one of its features, and the new table lacks "
            f"{listed(absent, 5, quoted)}.",
            f"Change {quoted(misspelt)} to {quoted(absent[0])}."
            if misspelt
            else "Give the new table a column for each, with exactly the same name.",
        )
    if isinstance(new, dict) and scene.says("unsupported operand.*'list'"):
        return Advice(
            "The formula does arithmetic on a column, which a plain list cannot do.",
            "Put pd.DataFrame(...) round the new values.",
        )
    return _unseen_level(scene, features, data, new)


def _unseen_level(scene: Scene, features: list[str], data: Any, new: Any) -> Advice | None:
    for name in features:
        values = new[name] if hasattr(new[name], "__len__") else [new[name]]
        levels = list(data[name].dropna().unique())
        for value in [values] if isinstance(values, str) else values:
            if isinstance(value, str) and data[name].dtype.kind in "if":
                return Advice(f"{name} needs numbers, and got text.", "Remove the quotes.")
            if value not in levels and scene.says(re.escape(f"with value {value!r}")):
                return Advice(
                    f"The model has never seen {quoted(value)} in {name}.", suggest(value, levels)
                )
    return None


# scikit-learn's errors, whose own words are enough to tell the slip.
_BY_MESSAGE = {
    "Expected (2D array|a 2-dimensional container)": Advice(
        "scikit-learn needs the features as a table, even if there is only one feature.",
        'Use two pairs of brackets: table[["x"]] for a column, or [[3]] for one new case.',
    ),
    "could not convert string to float": Advice(
        "scikit-learn needs numbers, but a column holds words.",
        "Leave that column out, or turn it into columns of 0 and 1 with pd.get_dummies.",
    ),
    "inconsistent numbers of samples": Advice(
        "These inputs have different numbers of rows.",
        "Print len() of each. Training rows go with training rows, and test rows with test rows.",
    ),
    r"feature names should match|X has \d+ features, but": Advice(
        "The model was fitted on other columns than it is given here.",
        "Give it the same columns, in the same order, as you gave to .fit.",
    ),
}


def scikit_learn(scene: Scene) -> Advice | None:
    if scene.library != "sklearn":
        return None
    return next((advice for words, advice in _BY_MESSAGE.items() if scene.says(words)), None)


RULES: list[tuple[type[Exception], Rule]] = [
    (Exception, bad_formula),
    (TypeError, data_missing),
    (Exception, formula_for_arrays),
    (Exception, not_fitted),
    (AttributeError, unknown_result),
    (Exception, result_used_as_a_table),
    (TypeError, family_not_called),
    (Exception, bad_new_cases),
    (ValueError, scikit_learn),
]
