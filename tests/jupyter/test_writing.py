"""Answers in words: kept whole, shown as text, and never marked."""

import json

import pytest
from bs4 import BeautifulSoup
from IPython.core.interactiveshell import InteractiveShell

import course_lib as cl
from course_lib.checker.authoring import Lesson
from course_lib.checker.catalogue import every_writing
from course_lib.jupyter import prose
from course_lib.jupyter.record import Record
from course_lib.jupyter.saving import keep_history
from course_lib.lessons.folders import find_lesson
from course_lib.lessons.source import read_source

ID = "00.longer_review"


def cell(words):
    return f'cl.writing("{ID}").save("""\n{words}\n""")'


@pytest.mark.parametrize("blank", [..., None, "", "\n...\n", " … ", "\n..\n", "?"])
def test_a_blank_reveals_nothing(blank):
    verdict = cl.writing(ID).save(blank)
    assert repr(verdict).startswith("Not attempted.")
    assert "average" not in str(verdict._repr_mimebundle_())
    assert (verdict.record["kind"], verdict.record["answer"]) == ("written", "")


@pytest.mark.parametrize(
    "words",
    [
        "It's \"lower\" on average, isn't it?",
        r"\beta is \negative, as in C:\Users\x and \N",
        'She said """no""") and left"',
        "It ends in a backslash \\",
        ">>> a\n... b\n%time\n!ls\nwhy?",
        "<script>alert(1)</script> **$5** and $6 {x}",
        "评论越长，评分越低。\n\n" + "long " * 2000 + "end",
    ],
    ids=range(7),
)
def test_any_text_is_kept_and_shown_as_typed(words, tmp_path):
    shell = InteractiveShell(ipython_dir=str(tmp_path))
    prose.attach(shell)
    names = {"cl": cl}
    verdict = eval(shell.transform_cell(cell(words)), names)
    assert verdict.record["answer"] == words
    page = BeautifulSoup(verdict.html(), "html.parser")
    assert page.pre.text == words
    assert len(page("input")) == len(cl.writing(ID).points)
    assert cl.writing(ID).model_answer in page.text


def test_each_revision_is_recorded_and_the_notebook_ends_on_the_last(course, start):
    kernel = start(course)
    for words in ["...", r"one \x", r"one \x", "...\ntwo", r"one \x"]:
        kernel.run(cell(words))
    entries = Record(course).read()
    assert [each["answer"] for each in entries] == [r"one \x", "two", r"one \x"]
    assert {(e["kind"], e["status"], e["mistake"]) for e in entries} == {
        ("written", "answered", None)
    }
    path = course / "00_start_here.ipynb"
    notebook = json.loads(path.read_bytes())
    keep_history(notebook, path)
    assert [e["answer"] for e in notebook["metadata"]["lm_course"]["record"]] == ["two", r"one \x"]


def test_only_the_instructor_edition_holds_the_model_answer():
    opening = cl.writing(ID).model_answer[:40]
    assert opening in find_lesson("00").notebook("instructor").read_text("utf-8")
    assert opening not in find_lesson("00").notebook("student").read_text("utf-8")


def test_an_authors_slips_are_named(tmp_path):
    lesson = Lesson(str(tmp_path / "exercises.py"))
    lesson.writing("99.a", "Why?", "Because.", ["One"])
    with pytest.raises(cl.CourseError, match="used twice"):
        lesson.question("99.a", "Which?")
    source = tmp_path / "lesson.py"
    source.write_text(f'# %% tags=["exercise"]\n{cell("...")}\n# %% tags=["solution"]\nx = 1')
    with pytest.raises(cl.CourseError, match=r"exercises\.py"):
        read_source(source)


@pytest.mark.parametrize("writing", list(every_writing()), ids=lambda each: each.id)
def test_each_has_a_model_answer_and_a_short_list_of_points(writing):
    assert writing.prompt
    assert writing.model_answer
    assert 2 <= len(writing.points) <= 6
