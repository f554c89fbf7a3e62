"""Slips in plain Python: names, blanks, brackets and operators."""

import ast
import builtins
import re
import sys
from inspect import isroutine

from course_lib.jupyter.slips.earlier_cells import cell_that_makes
from course_lib.jupyter.slips.scene import UNKNOWN, Advice, Rule, Scene, code, is_pandas, nearest

POWER = Advice("In Python, ^ does not mean a power.", "Write ** in its place, as in x**2.")

_OF_NUMBERS = r"bitwise_xor|float64|'float'"
_USUAL_IMPORTS = {
    "cl": "import course_lib as cl",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "sm": "import statsmodels.api as sm",
    "smf": "import statsmodels.formula.api as smf",
    "stats": "from scipy import stats",
}
FROM_NUMPY = {name: f"np.{name}" for name in ("sqrt", "log", "log10", "exp", "mean", "std")}
FROM_NUMPY["ln"] = "np.log"

# What a line that Python cannot read looks like, and what to say of it.
_UNREADABLE = {
    r"[“”‘’−×–]": Advice(
        "This line holds a character from printed text, such as a curly quote, − or ×.",
        'Type it again on your keyboard: " for a quote, - for minus and * for times.',
    ),
    r"smf\.\w+\(\s*\w+\s*~": Advice(
        "A formula is text, so it needs quotes.", 'Write it as in smf.ols("y ~ x", data=table).'
    ),
    r"\[[\w.]+\s*=(?!=)|[\[(][\w.]+\[[^\]]*\]\s*=(?!=)": Advice(
        "One = gives a name to something. To compare two things, Python needs two.",
        'Write ==, as in table[table["group"] == "A"].',
    ),
}


def unreadable_line(scene: Scene) -> Advice | None:
    if scene.has_run:
        return None
    if scene.cell_text.lstrip().startswith("cl.writing("):
        return Advice(
            "The quotes around your answer have changed, so Python reads your words as code.",
            'The first line must end with .save(""" and the last line must be """). '
            "Write between those two lines.",
        )
    return next((say for looks, say in _UNREADABLE.items() if re.search(looks, scene.line)), None)


def unknown_name(scene: Scene) -> Advice | None:
    if not isinstance(scene.node, ast.Name):
        return None
    name = scene.node.id
    maker = cell_that_makes(name, scene.cell_id, scene.cell_text)
    if maker and maker.is_above:
        under = f' under "{maker.heading}"' if maker.heading else ""
        return Advice(
            f"Python does not know {name} yet. The cell that makes it has not run since Python "
            f"last started. It is the cell{under} that begins: {maker.first_line[:70]}",
            "Click this cell, and choose Run > Run All Above Selected Cell. Then run this one.",
        )
    unknown = f"Python does not know the name {name}."
    if name in _USUAL_IMPORTS:
        return Advice(unknown, f"Add this line above it: {_USUAL_IMPORTS[name]}")
    own = {key: value for key, value in scene.names.items() if key[:1] != "_"}
    tables = [key for key, value in own.items() if is_pandas(value, "DataFrame")]
    tables.sort(key=lambda table: table not in scene.line)
    if table := next((table for table in tables if name in own[table].columns), None):
        return Advice(
            f"{name} is a column of {table}, not a variable. A column's name needs quotes.",
            f'Write "{name}" for its name, or {table}["{name}"] for its values.',
        )
    if name in FROM_NUMPY and f"{name}(" in scene.line:
        return Advice(f"{unknown} That function is in numpy.", f"Write {FROM_NUMPY[name]}(...).")
    if maker:
        return Advice(
            f"{unknown} It is made further down, in the cell that begins: {maker.first_line[:70]}",
            "Use a variable that is made above this cell, or move your code below that one.",
        )
    if close := nearest(name, [*own, *dir(builtins)]):
        return Advice(unknown, f"Did you mean {close}? Spelling and capital letters must match.")
    return Advice(
        unknown,
        f"If it is a variable, make it first, with {name} = and its value, or run the cell that "
        f'does. If it is a word, put it in quotes: "{name}".',
    )


def blank_left_in(scene: Scene) -> Advice | None:
    if scene.node is None or isinstance(scene.error, NameError | IndexError):
        return None
    repair = "Replace each ... with your own code, and run the cell again."
    # In numpy, array[..., 0] is meant.
    meant = {id(part) for node in ast.walk(scene.node) for part in _index_parts(node)}
    for node in ast.walk(scene.node):
        value = scene.value(node) if isinstance(node, ast.Name | ast.Constant) else None
        if value is ... and isinstance(node, ast.Name):
            return Advice(
                f"{node.id} is still ..., which is a blank for you to fill in.",
                f"Find the line {node.id} = ... and replace the dots with your own code. Run it, "
                "and then this line.",
            )
        is_blank_text = isinstance(value, str) and re.search(r"^\.\.\.$|~.*\.\.\.", value)
        if (value is ... and id(node) not in meant) or is_blank_text:
            return Advice("This line still holds ..., which is a blank for you to fill in.", repair)
    return None


def _index_parts(node: ast.AST) -> list[ast.expr]:
    return getattr(node.slice, "elts", []) if isinstance(node, ast.Subscript) else []


def caret_for_power(scene: Scene) -> Advice | None:
    is_caret = isinstance(getattr(scene.node, "op", None), ast.BitXor)
    return POWER if is_caret_power(scene.node) or (is_caret and scene.says(_OF_NUMBERS)) else None


def is_caret_power(node: ast.AST | None) -> bool:
    """^ binds loosely, so in x^2 + 1 its right side is 2 + 1."""
    if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.BitXor):
        return False
    return bool(re.match(r"[-(]*\d", ast.unparse(node.right)))


def brackets_missing(scene: Scene) -> Advice | None:
    match scene.node:
        case ast.BinOp(left, _, right):
            operands = [left, right]
        case ast.Compare(left, _, others):
            operands = [left, *others]
        case ast.Attribute(owner) | ast.Subscript(owner):
            operands = [owner]
        case ast.Call(_, arguments) if scene.says(r"'method'|type method"):
            operands = arguments
        case _:
            return None
    for operand in operands:
        is_owner = isinstance(scene.node, ast.Attribute)
        value = scene.owner if is_owner else scene.value(operand)
        is_method = isinstance(operand, ast.Attribute) and scene.says(r"'method'|type method")
        if not isroutine(value) and not (is_method and value is UNKNOWN):
            continue
        if isinstance(operand, ast.Name):
            return Advice(
                f"{operand.id} holds a function, not its result.",
                f"If you made {operand.id} yourself, add the () that is missing in that line. "
                f"Otherwise call it, as in {operand.id}(...).",
            )
        name = getattr(operand, "attr", "function")
        return Advice(
            f".{name} is a function. It does nothing until you call it with round brackets.",
            f"Write .{name}() and put anything that it needs inside the ( ).",
        )
    return None


def not_a_function(scene: Scene) -> Advice | None:
    if not isinstance(scene.node, ast.Call) or not scene.says(r"^'[\w.]+' object is not callable"):
        return None
    called, name = scene.node.func, code(scene.node.func, "…")
    if callable(scene.value(called)):
        return None
    if isinstance(called, ast.Name) and hasattr(builtins, name):
        return Advice(
            f"{name} was one of Python's functions, but a line {name} = ... has replaced it.",
            f"Give your variable another name. Then run del {name} to get the function back.",
        )
    if not scene.node.args:
        return Advice(f"{name} is a value, not a function.", "Remove the () after it.")
    if scene.says("^'(DataFrame|Series|list|dict|numpy.ndarray)'"):
        return Advice(
            f"{name} is not a function. Round brackets call a function; square ones pick a part.",
            f"Write {name}[{code(scene.node.args[0], '...')}].",
        )
    if scene.says(r"^'(numpy\.)?(int|float)"):
        return Advice(
            "A number stands just before a (, so Python tries to call it as a function.",
            "To multiply, write the *, as in 2 * (x + 1).",
        )
    return None


def arithmetic_on_a_list(scene: Scene) -> Advice | None:
    if not isinstance(scene.node, ast.BinOp) or not scene.says(r"multiply|for [-+/*]|concatenate"):
        return None
    for side in (scene.node.left, scene.node.right):
        value = scene.value(side)
        if isinstance(value, list) and all(isinstance(item, int | float) for item in value):
            return Advice(
                "A plain list cannot do arithmetic on all its numbers at once. An array can.",
                f"Write np.array({code(side, 'your_list')}) in its place.",
            )
    return None


def unknown_function(scene: Scene) -> Advice | None:
    module = scene.owner
    if not isinstance(scene.node, ast.Attribute) or not isinstance(module, type(sys)):
        return None
    name, owner = scene.node.attr, code(scene.node.value)
    if not scene.says(r"^(module '[\w.]+' has no|No [\w.]+) attribute '?\w+'?$"):
        return None  # The library has more to say, such as what replaced it.
    if module.__name__ == "numpy" and name in FROM_NUMPY:
        close: str | None = FROM_NUMPY[name].removeprefix("np.")
    else:
        close = nearest(name, (each for each in dir(module) if each[:1] != "_"))
    if not close:
        return None
    return Advice(f"{owner} has nothing called {name}.", f"Did you mean {owner}.{close}?")


RULES: list[tuple[type[Exception], Rule]] = [
    (SyntaxError, unreadable_line),
    (NameError, unknown_name),
    (Exception, blank_left_in),
    (TypeError, caret_for_power),
    (TypeError, brackets_missing),
    (AttributeError, brackets_missing),
    (TypeError, not_a_function),
    (TypeError, arithmetic_on_a_list),
    (AttributeError, unknown_function),
]
