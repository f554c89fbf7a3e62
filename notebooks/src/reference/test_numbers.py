import re
from pathlib import Path

from course_lib.lessons.source import read_source


def test_every_python_call_in_the_tables_runs_without_a_warning(recwarn):
    names, calls = {}, []
    for cell in read_source(Path(__file__).with_name("lesson.py")):
        if cell.kind == "code":
            exec(cell.text, names)
        for call in re.findall(r"^\| [^|`]+ \| `([^`]+)`", cell.text, re.MULTILINE):
            exec(f"result = {call}", names)
            assert names["result"] is not None, call
            calls.append(call)
    assert len(calls) > 30
    # Recorded, since importing statsmodels overrides a filter that would raise them.
    assert not [str(warning.message) for warning in recwarn]
