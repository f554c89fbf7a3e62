"""The deck's notebook: what is in it, and what becomes of it between classes."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_lib import CourseError, paths
from course_lib.course.deck import make_deck, tags_of
from course_lib.course.present import lay_deck
from tests.slides.room import FORMAT_1, LESSONS, SAMPLE, added, index_of


@pytest.fixture
def path(tmp_path):
    return lay_deck(SAMPLE, tmp_path / "decks")


@pytest.fixture
def revise_the_lesson(tmp_path, monkeypatch):
    def revise():
        shelf, name = tmp_path / "shelf", f"{SAMPLE}.ipynb"
        for folder in ("instructor", f"src/{SAMPLE}"):
            (shelf / folder).mkdir(parents=True)
        (shelf / "src" / SAMPLE / "lesson.py").touch()
        shutil.copy(paths.NOTEBOOKS / name, shelf)
        newer = nbformat.read(paths.NOTEBOOKS / "instructor" / name, 4)
        next(c for c in newer.cells if "headline" in c.metadata).metadata.headline = "Newer"
        nbformat.write(newer, shelf / "instructor" / name)
        monkeypatch.setattr(paths, "NOTEBOOKS", shelf)

    return revise


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def parts_of(deck, exercise):
    return [c for c in deck.cells if c.metadata.get("lm_course", {}).get("exercise") == exercise.id]


def exercise_slide(*above, code='cl.exercise("1.a").check(a)'):
    cells = [
        new_markdown_cell("# Title"),
        *above,
        new_code_cell(code, metadata={"tags": ["exercise"]}),
    ]
    for cell in cells:
        cell.metadata.slideshow = {"slide_type": "skip"}
    cells[0].metadata.headline = "Title"
    lesson = new_notebook(cells=cells, metadata={"lm_course": {}})
    return [cell.source for cell in parts_of(make_deck(lesson, lesson), cells[-1])]


def test_a_prompt_runs_from_its_heading_to_the_cell():
    slide = exercise_slide(
        new_markdown_cell("Earlier words.\n\n### Exercise 2: a\n\nFirst\n```\n# Exercise\n```"),
        new_code_cell("table"),
        new_markdown_cell("For the speaker", metadata={"tags": ["notes"]}),
        new_markdown_cell("Then"),
    )
    assert slide[:3] == ["## Exercise 2: a\n\nFirst\n```\n# Exercise\n```", "table", "Then"]
    assert len(slide) == 5


@pytest.mark.parametrize(
    ("prose", "prompt"),
    [("Before.\n\n### In words\n\nWhy?", "## In words\n\nWhy?"), ("Why?", "## Exercise\n\nWhy?")],
)
def test_a_written_question_has_its_prompt_and_model_answer(prose, prompt):
    code = 'cl.writing("1.a").save("""\nBecause.\n""")'
    slide = exercise_slide(new_markdown_cell(prose), code=code)
    assert slide == [prompt, code, "**Model answer**\n\nBecause."]


def test_what_a_class_typed_moves_to_the_notes(path):
    original = sources(path)
    for typed in ["monday = 1", "tuesday = 2", "monday = 1"]:
        deck = nbformat.read(path, 4)
        exercise = next(cell for cell in deck.cells if "exercise" in tags_of(cell))
        exercise.source = typed
        nbformat.write(deck, path)
        assert typed in sources(lay_deck(SAMPLE, path.parent, resume=True))
        lay_deck(SAMPLE, path.parent)
    deck = nbformat.read(path, 4)
    notes = [cell.source for cell in parts_of(deck, exercise) if "earlier class" in cell.source]
    assert ["monday" in note for note in notes] == [False, True]
    assert [source for source in sources(path) if source not in notes] == original


def test_an_exercise_tagged_keep_stays_as_its_instructor_left_it(path):
    deck = nbformat.read(path, 4)
    exercise = next(cell for cell in deck.cells if "exercise" in tags_of(cell))
    exercise.source = "my_start = ..."
    exercise.metadata.tags.append("keep")
    nbformat.write(deck, path)
    assert "my_start = ..." in sources(lay_deck(SAMPLE, path.parent))


def test_an_update_carries_over_what_was_added_changed_and_cut(path, revise_the_lesson):
    deck = nbformat.read(path, 4)
    first, second, third = [cell for cell in deck.cells if cell.id.endswith("-headline")][:3]
    second.source = "## Changed"
    deck.cells.remove(cut := deck.cells[index_of(deck, "**Speaker notes.**")])
    place = deck.cells.index(third)
    deck.cells[place:place] = [added(1, "## Mine", "slide"), added(2, "mine = 1")]
    nbformat.write(deck, path)
    edited = sources(path)

    revise_the_lesson()
    updated = sources(lay_deck(SAMPLE, path.parent, update=True))
    assert updated == ["## Newer" if source == first.source else source for source in edited]
    assert cut.source not in updated
    assert sources(path.with_stem(f"{SAMPLE}.backup-1")) == edited
    assert sources(lay_deck(SAMPLE, path.parent)) == updated


def test_an_edited_deck_of_format_1_stays_whole_and_can_be_updated(tmp_path):
    deck, path = nbformat.read(FORMAT_1, 4), tmp_path / "04_intervals.ipynb"
    deck.cells.insert(2, added(1, "## My slide", "slide"))
    deck.cells[index_of(deck, "multiplier =")].source += "  # Changed"
    nbformat.write(deck, path)
    saved = path.read_bytes()
    assert lay_deck("04", tmp_path).read_bytes() == saved

    deck.cells[index_of(deck, "cl.exercise")].source += "  # Monday"
    nbformat.write(deck, path)
    for update in (False, True):
        now = nbformat.read(lay_deck("04", tmp_path, update=update), 4)
        kept = [now.cells[index_of(now, words)] for words in ("My slide", "# Changed", "# Monday")]
        assert [cell.cell_type for cell in kept] == ["markdown", "code", "markdown"]
        assert any("exercise" in tags_of(cell) for cell in now.cells) == update


def test_an_unedited_deck_of_format_1_follows_the_lesson(tmp_path):
    nbformat.write(nbformat.read(FORMAT_1, 4), tmp_path / "04_intervals.ipynb")
    assert sources(lay_deck("04", tmp_path)) == sources(lay_deck("04", tmp_path / "new"))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_deck_has_blanks_and_all_the_code_but_no_claims(lesson, tmp_path):
    deck = nbformat.read(lay_deck(lesson, tmp_path), 4)
    nbformat.validate(deck)
    student = nbformat.read(paths.NOTEBOOKS / f"{lesson}.ipynb", 4)
    instructor = nbformat.read(paths.NOTEBOOKS / "instructor" / f"{lesson}.ipynb", 4)
    expected = {cell.id: cell.source for cell in student.cells if cell.cell_type == "code"}
    code = {cell.id: cell.source for cell in deck.cells if cell.cell_type == "code"}
    assert [item for item in code.items() if item[0] in expected] == list(expected.items())
    claims = {cell.id for cell in instructor.cells if "claim" in cell.metadata.get("tags", [])}
    assert claims.isdisjoint(code)
    assert not any("On the slide only" in cell.source for cell in deck.cells)


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_newer_lesson_replaces_only_an_unedited_deck(
    is_edited, tmp_path, revise_the_lesson, capsys
):
    deck = lay_deck(SAMPLE, tmp_path / "decks")
    used = nbformat.read(deck, 4)
    used.cells[1].execution_count = 1
    used.cells[0].source += " by me" * is_edited
    nbformat.write(used, deck)
    saved = deck.read_bytes()
    assert lay_deck(SAMPLE, deck.parent).read_bytes() == saved

    revise_the_lesson()
    lay_deck(SAMPLE, deck.parent)
    assert (deck.read_bytes() == saved) == is_edited
    assert ("## Newer" in deck.read_text("utf-8")) != is_edited
    assert ("newer slides" in capsys.readouterr().out) == is_edited


@pytest.mark.parametrize("content", ["", '{"cells": [', '{"cells": [], "metadata": {}}'])
def test_another_file_in_the_decks_place_is_left_alone(content, tmp_path):
    mine = tmp_path / f"{SAMPLE}.ipynb"
    mine.write_text(content)
    with pytest.raises(CourseError, match="Rename it"):
        lay_deck(SAMPLE, tmp_path)
    assert mine.read_text() == content
