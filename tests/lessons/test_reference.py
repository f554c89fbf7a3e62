import re

import pytest

from course_lib import paths
from course_lib.course.source import read_source


@pytest.mark.filterwarnings("error")
def test_every_python_call_in_the_tables_runs():
    names, calls = {}, []
    for cell in read_source(paths.SOURCES / "reference.py"):
        if cell.kind == "code":
            exec(cell.text, names)
        for call in re.findall(r"^\| [^|`]+ \| `(.+?)` \|", cell.text, re.MULTILINE):
            exec(f"result = {call}", names)
            assert names["result"] is not None, call
            calls.append(call)
    assert len(calls) > 30
