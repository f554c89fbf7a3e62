"""Slips with pandas tables and numpy arrays."""

import ast
import re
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

_NAME_COLUMNS = ("groupby", "sort_values", "set_index", "nlargest", "nsmallest", "drop", "dropna")
_SUMMARIES = {"mean", "median", "std", "var", "corr", "cov", "quantile", "sem", "skew"}
_OTHER_WORDS = {"average": "mean", "avg": "mean", "sd": "std", "stdev": "std", "variance": "var"}


def _picked(scene: Scene) -> tuple[Any, str, Any]:
    """The table or column in a failed `x[key]` or `x.loc[key]`, how it is written, and the key."""
    if not isinstance(scene.node, ast.Subscript):
        return None, "", None
    called, owner = scene.inside("__getitem__"), scene.node.value
    owner = owner.value if isinstance(owner, ast.Attribute) and _indexer(scene) else owner
    table = called.get("self")
    key = scene.value(scene.node.slice)
    return (table if is_pandas(table) else getattr(table, "obj", None)), code(owner), key


def _indexer(scene: Scene) -> str:
    name = getattr(getattr(scene.node, "value", None), "attr", "")
    return name if name in ("loc", "iloc") else ""


def _absent(key: Any, labels: Any) -> Any:
    keys = key if isinstance(key, list) else [key]
    return next((k for k in keys if isinstance(k, str | int) and k not in labels), UNKNOWN)


def _no_column(wrong: Any, table: Any, name: str) -> Advice:
    return Advice(f"{name} has no column {quoted(wrong)}.", suggest(wrong, table.columns))


def two_things_in_plain_brackets(scene: Scene) -> Advice | None:
    table, name, key = _picked(scene)
    if not is_pandas(table, "DataFrame") or _indexer(scene) or table.columns.nlevels > 1:
        return None
    if not isinstance(key, tuple):
        return None
    if all(isinstance(part, str) for part in key) and key[0] not in table.index:
        return Advice(
            "Several columns must be given as one list, so they need two pairs of brackets.",
            f"Write {name}[[{', '.join(map(quoted, key))}]].",
        )
    indexer = "iloc" if all(isinstance(part, int) for part in key) else "loc"
    return Advice(
        "Plain square brackets cannot pick rows and columns together.",
        f"Add .{indexer} before them, as in {name}.{indexer}[rows, columns].",
    )


def unknown_column(scene: Scene) -> Advice | None:
    table, name, key = _picked(scene)
    if not is_pandas(table, "DataFrame"):
        return None
    if _indexer(scene):
        key = scene.value(scene.node.slice.elts[-1]) if isinstance(key, tuple) else None
    if (wrong := _absent(key, table.columns)) is UNKNOWN:
        return None
    if isinstance(wrong, int):
        return Advice(
            f"Square brackets pick a column by its name, and no column is called {wrong}.",
            f"For a row by its position, write {name}.iloc[{wrong}]. For a column, give its name.",
        )
    if wrong in table.index:
        return Advice(
            f"{quoted(wrong)} is a row of this table, and plain square brackets pick a column.",
            f"Write {name}.loc[{quoted(wrong)}].",
        )
    return _no_column(wrong, table, name)


def unknown_label(scene: Scene) -> Advice | None:
    table, name, key = _picked(scene)
    if not is_pandas(table) or not (_indexer(scene) or is_pandas(table, "Series")):
        return None
    key = key[0] if isinstance(key, tuple) else key
    if (wrong := _absent(key, table.index)) is UNKNOWN:
        return None
    if isinstance(wrong, str) and wrong in getattr(table, "columns", ()):
        return Advice(
            f".loc picks rows first, and {quoted(wrong)} is a column.",
            f"Write {name}[{quoted(wrong)}].",
        )
    cause = f"{name} has no row with the label {quoted(wrong)}."
    if table.empty:
        return Advice(f"{name} is empty.", "If you kept only some rows, check that condition.")
    if isinstance(wrong, str):
        return Advice(cause, suggest(wrong, table.index))
    by_position = f"To pick by position, counting from 0, write {name}.iloc[{wrong}]."
    if not -len(table) <= wrong < len(table):
        by_position = f"Its labels are {listed(table.index, 5, quoted)}."
    elif isinstance(label := table.index[wrong], str):
        by_position = f"Use the name: {name}.loc[{quoted(label)}]. {by_position}"
    return Advice(f"{cause} A number in these brackets is a label, not a position.", by_position)


def unknown_column_in_a_call(scene: Scene) -> Advice | None:
    table: Any = scene.inside(*_NAME_COLUMNS).get("self")
    if not isinstance(scene.node, ast.Call) or not is_pandas(table, "DataFrame"):
        return None
    name, method = code(getattr(scene.node.func, "value", None)), code(scene.node.func)
    for given in [*scene.node.args, *(keyword.value for keyword in scene.node.keywords)]:
        value = scene.value(given)
        for word in value if isinstance(value, list) else [value]:
            if not isinstance(word, str) or word not in scene.message:
                continue
            if word not in table.columns:
                labels = nearest(word, table.index)
                return None if labels else _no_column(word, table, name)
            if method.endswith(".drop"):
                return Advice(
                    f"drop looks for rows unless told otherwise, and {quoted(word)} is a column.",
                    f"Write {method}(columns={code(given)}).",
                )
    return None


def name_for_position(scene: Scene) -> Advice | None:
    table, name, key = _picked(scene)
    if _indexer(scene) != "iloc" or not is_pandas(table):
        return None
    if any(isinstance(part, str) for part in (key if isinstance(key, tuple | list) else [key])):
        return Advice(
            ".iloc picks by position, so it takes numbers and not names.",
            f'For a column by name, write {name}["name"]. For a row, write {name}.loc["name"].',
        )
    if isinstance(key, int) and isinstance(scene.error, IndexError):
        if table.empty:
            return Advice(f"{name} is empty.", "If you kept only some rows, check that condition.")
        return Advice(
            f"{name} has no row at position {key}. Python counts from 0.",
            f"Use a position from 0 to {len(table) - 1}.",
        )
    return None


def unknown_attribute(scene: Scene) -> Advice | None:
    table = scene.owner
    if not isinstance(scene.node, ast.Attribute) or not is_pandas(table):
        return None
    wrong, name = scene.node.attr, code(scene.node.value, "result")
    cause = f"{name} has nothing called {wrong}."
    if wrong in ("summary_frame", "conf_int") and is_pandas(table, "Series"):
        return Advice(
            f"{name} is a column of numbers, as .predict gives. It holds no intervals.",
            "For intervals, use .get_prediction(...) in place of .predict(...).",
        )
    if wrong in FROM_NUMPY:
        return Advice(f"{cause} That function is in numpy.", f"Write {FROM_NUMPY[wrong]}({name}).")
    labels = table.columns if is_pandas(table, "DataFrame") else table.index[:100]
    methods = [each for each in dir(type(table)) if each[:1] != "_"]
    close = _OTHER_WORDS.get(wrong) or nearest(wrong, labels) or nearest(wrong, methods)
    if close is None:
        return _no_column(wrong, table, name) if is_pandas(table, "DataFrame") else None
    return Advice(
        cause, f"Did you mean {f'[{quoted(close)}]' if close in labels else '.' + close}?"
    )


def joined_conditions(scene: Scene) -> Advice | None:
    joins = re.search(r"\b(and|or|not)\b|[&|]|<[^<]+<", scene.line)
    is_ambiguous = scene.says("truth value of an? (Series|array)")
    is_misgrouped = isinstance(getattr(scene.node, "op", 0), ast.BitAnd | ast.BitOr) and any(
        isinstance(side, ast.Constant) for side in (scene.node.left, scene.node.right)
    )
    if is_ambiguous and re.search(r"\b(el)?if\b", scene.line):
        return Advice(
            "if needs one True or False, but this condition has one for every row.",
            "To keep some rows, write table[condition]. To choose a value for each row, write "
            "np.where(condition, this, that).",
        )
    if joins and re.search("[<>]|[=!]=", scene.line) and (is_ambiguous or is_misgrouped):
        return Advice(
            "For whole columns, join conditions with & (and) or | (or), and put each condition "
            "in its own round brackets.",
            'Write it as in (table["x"] > 3) & (table["x"] < 9).',
        )
    return None


def arithmetic_on_text(scene: Scene) -> Advice | None:
    match scene.node:
        case ast.Call(ast.Attribute(owner, method)) if method in _SUMMARIES:
            table: Any = scene.inside(method).get("self")
        case _:
            return None
    table = table if is_pandas(table) else getattr(table, "obj", None)
    if not is_pandas(table) or not scene.says(r"(?i)\bstr|object|categor|convert"):
        return None
    if is_pandas(table, "Series"):
        if table.dtype.kind != "O":
            return None
        return Advice(
            f"This column holds words, and .{method}() needs numbers.",
            "Choose a column of numbers. To count each word, use .value_counts().",
        )
    words = [column for column, kind in table.dtypes.items() if kind.kind == "O"]
    if not words:
        return None
    picked = '[["one", "another"]]' if method in ("corr", "cov") else '["name"]'
    return Advice(
        f".{method}() needs numbers, but some columns hold words: {listed(words, 4, quoted)}.",
        f"Pick the columns that you want first, as in {code(owner)}{picked}.{method}().",
    )


def number_in_quotes(scene: Scene) -> Advice | None:
    if not isinstance(scene.node, ast.Compare) or not scene.says("Invalid comparison|'str'"):
        return None
    for value in map(scene.value, scene.node.comparators):
        if isinstance(value, str) and re.fullmatch(r"-?\d+(\.\d+)?", value):
            return Advice(f'In quotes, "{value}" is text, not a number.', f"Write {value} alone.")
    return None


# Errors whose own words are enough to tell the slip.
_BY_MESSAGE = {
    "If using all scalar values": Advice(
        "Each column of a table must be a list, even if the table has only one row.",
        'Put square brackets round each value, as in pd.DataFrame({"x": [3]}).',
    ),
    "All arrays must be of the same length": Advice(
        "The lists for this table's columns differ in length.",
        "Give every column the same number of values: one for each row.",
    ),
    r"broadcast together with shapes \(\d+,\) \(\d+,\)|compare identically-labeled": Advice(
        "The two sides of this calculation do not hold the same rows, so they cannot be paired.",
        "Print len() of each side. Both must come from the same table, with the same rows kept.",
    ),
    r"passed to (Series|numpy.ndarray).__format__|(not|class) '(pandas[\w.]*)?Series'>?$": Advice(
        "This needs one number, but it got a whole column.",
        "Take one value out first, with .iloc[0], or summarise the column, as with .mean().",
    ),
}


def known_message(scene: Scene) -> Advice | None:
    return next((advice for words, advice in _BY_MESSAGE.items() if scene.says(words)), None)


RULES: list[tuple[type[Exception], Rule]] = [
    (Exception, two_things_in_plain_brackets),
    (KeyError, unknown_column),
    (KeyError, unknown_label),
    (KeyError, unknown_column_in_a_call),
    (Exception, name_for_position),
    (AttributeError, unknown_attribute),
    (Exception, joined_conditions),
    (Exception, arithmetic_on_text),
    (TypeError, number_in_quotes),
    (Exception, known_message),
]
