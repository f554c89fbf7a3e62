"""What is imported is declared, with a floor. `.ci/run` tries the floors themselves."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
INSTALLED = packages_distributions()
PART_OF_PYODIDE = {"js", "pyodide", "pyodide_js"}


def canonical(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


@pytest.mark.parametrize(
    ("folder", "extras"),
    [("course_lib", []), ("notebooks/src", []), ("tests", ["test"]), ("tools", list(EXTRAS))],
)
def test_every_third_party_import_is_declared(folder, extras):
    paths, undeclared = list((ROOT / folder).rglob("*.py")), {}
    assert paths
    for path in paths:
        needs = [*extras, "test"] if path.name.startswith("test_") else extras
        needs = [*needs, "site"] if path.parent.match("course/site/pages") else needs
        declared = PROJECT["dependencies"] + [each for name in needs for each in EXTRAS[name]]
        own = {entry.stem for home in (ROOT, path.parent) for entry in home.iterdir()}
        for module in set(imports(path)) - own - PART_OF_PYODIDE - sys.stdlib_module_names:
            providers = map(canonical, INSTALLED.get(module, [module]))
            if set(map(canonical, declared)).isdisjoint(providers):
                undeclared[module] = path.relative_to(ROOT).as_posix()
    assert not undeclared


def test_everything_that_the_tests_run_on_has_a_floor():
    needed = PROJECT["dependencies"] + EXTRAS["test"] + EXTRAS["site"]
    assert [each for each in needed if not re.search(r"[>=]=|^lm-course\[", each)] == []


def test_conda_gets_the_same_floors():
    listed = re.findall(r"- ([\w-]+>=[\d.]+)", (ROOT / "environment.yml").read_text("utf-8"))
    expected = ["python" + PROJECT["requires-python"], *PROJECT["dependencies"]]
    assert {each.replace("-base>", ">") for each in listed} == {
        each.partition(";")[0].strip() for each in expected
    }
