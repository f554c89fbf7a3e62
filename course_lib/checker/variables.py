"""The checker's own copy of a lesson's variables, from just the lines that make them.

Nothing that a student changes can then move a mark, and no line is written twice.
"""

import ast
import dis
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import CodeType

_REPLACES = (ast.Assign, ast.Import, ast.ImportFrom, ast.FunctionDef)
_CHANGES_ITS_OBJECT = {"fit", "seed", "sort", "append", "extend", "insert", "update", "add"}


def lines_that_make(wanted: set[str], cells: Iterable[str]) -> str:
    """The statements of these cells on which the last values of the wanted names depend."""
    return _lines_that_make(frozenset(wanted), tuple(cells))


@lru_cache(maxsize=4096)  # Marking a class asks the same of each student's problem.
def _lines_that_make(first_wanted: frozenset[str], cells: tuple[str, ...]) -> str:
    statements = [statement for cell in cells for statement in ast.parse(cell).body]
    generators = {name for each in statements if _makes_generator(each) for name in bound(each)}
    # A function looks names up when it is called, so it needs their last values too.
    wanted = set(first_wanted)
    while True:
        needed, kept = set(wanted), []
        for statement in reversed(statements):
            if needed & (bound(statement) | _changed(statement, generators)):
                kept.append(statement)
                needed -= bound(statement) if isinstance(statement, _REPLACES) else set()
                needed |= used(statement)
        late = {name for each in kept if isinstance(each, ast.FunctionDef) for name in used(each)}
        if late <= wanted:
            return "\n".join(map(ast.unparse, reversed(kept)))
        wanted |= late


def used(code: str | ast.stmt) -> set[str]:
    return set(_names(_compiled(code), ("LOAD_NAME", "LOAD_GLOBAL")))


def bound(code: str | ast.stmt) -> set[str]:
    return set(_names(_compiled(code), ("STORE_NAME", "STORE_GLOBAL")))


def _compiled(code: str | ast.stmt) -> CodeType:
    return compile(code if isinstance(code, str) else ast.Module([code], []), "<lesson>", "exec")


def _names(code: CodeType, operations: tuple[str, ...]) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner, operations)


def _changed(statement: ast.stmt, generators: set[str]) -> set[str]:
    """Names whose objects the statement alters: a new column, a fit, or random numbers drawn."""
    if isinstance(statement, ast.FunctionDef):
        return set()
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                names.add(_root(node))
            case ast.Expr(ast.Call(ast.Attribute(owner, method), keywords=keywords)):
                if method in _CHANGES_ITS_OBJECT or any(k.arg == "inplace" for k in keywords):
                    names.add(_root(owner))
            case ast.Attribute(ast.Name(name)) if name in generators:
                names.add(name)
    return names


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _makes_generator(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(value=ast.Call(maker)):
            return ast.unparse(maker).endswith(("default_rng", "RandomState"))
    return False
