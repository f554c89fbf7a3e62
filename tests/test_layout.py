"""The rules of docs/package.md: imports point one way, and the package names no lesson."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import course_lib
from course_lib.lessons.folders import lessons

PACKAGE = Path(course_lib.__file__).parent
# Each may import from those before it.
ROOMS = "errors paths words lessons figures data models jupyter live checker own_data slides course"
TREES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in PACKAGE.rglob("*.py")
    if path.stem != "__init__"
}


def imported(module):
    """The package's modules that this one imports, at any depth of its code."""
    names = set()
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            source = [*module.split(".")[: -node.level], *filter(None, [node.module])]
            names |= {".".join(source), *(".".join([*source, each.name]) for each in node.names)}
    return {name for name in names if name.startswith("course_lib.")}


def rank(name):
    return ROOMS.split().index(name.split(".")[1])


def test_rooms_import_only_from_earlier_rooms():
    pairs = [(module, name) for module in TREES for name in imported(module)]
    assert len(pairs) > 100
    assert [(module, name) for module, name in pairs if rank(name) > rank(module)] == []


def test_no_modules_import_each_other():
    graph = {module: imported(module) & TREES.keys() for module in TREES}
    assert set(TopologicalSorter(graph).static_order()) == TREES.keys()


def test_the_package_names_no_lesson():
    names = "|".join(lesson.name for lesson in lessons() if lesson.is_stock and "_" in lesson.name)
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".json", ".html")]
    assert [path for path in files if re.search(names, path.read_text("utf-8"))] == []


def test_no_two_classes_are_called_column_note_or_verdict():
    nodes = (node for tree in TREES.values() for node in ast.walk(tree))
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert max(counts[name] for name in ("Column", "Note", "Verdict")) == 1
