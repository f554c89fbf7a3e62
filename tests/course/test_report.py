import csv
import json
import random
import shutil
from datetime import UTC, datetime
from html import escape
from pathlib import Path

import pytest

import course_lib as cl
from course_lib import CourseError
from course_lib.checker.authoring import Lesson
from course_lib.checker.writing import Writing
from course_lib.course.cli import main
from course_lib.course.output import as_text
from course_lib.course.report import outline
from course_lib.course.report.saved import Reason
from course_lib.course.report.summary import report
from course_lib.jupyter import session
from course_lib.jupyter.record import Record
from course_lib.jupyter.verdicts import shown_in
from tests.course import toy
from tests.course.toy import verdict

LESSON = "01_least_squares.ipynb"
RIGHT = verdict("01.slope", "correct", answer="-0.04")
SWAPPED = verdict("01.slope", "wrong", "x and y swapped", "-3.1")


@pytest.fixture(autouse=True)
def shipped(tmp_path, monkeypatch):
    return toy.install(tmp_path, monkeypatch)


def save(folder, *cells, name=LESSON, **stamp):
    return toy.write(Path(folder, name), *cells, **stamp)


def rows(*folders):
    report([Path(folder) for folder in folders], Path("out"))
    with open("out.csv", encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def slopes(*folders):
    return {row["student"]: row["status"] for row in rows(*folders) if row["id"] == "01.slope"}


def test_one_student_is_told_what_to_do_next(capsys):
    guess = verdict("01.guess", "wrong", "It doubles", kind="question")
    save("my-course", guess, RIGHT, verdict("01.residuals", "wrong", "sign flipped"))
    assert main(["report"]) == 0
    text = capsys.readouterr().out
    assert "1 of 2 exercises correct, 1 of 1 questions answered" in text
    assert 'sign flipped. Revisit "Errors"' in text
    assert "Next: 01.residuals" in text
    assert "not an exam" in text
    assert "It doubles" not in text
    assert not list(Path().glob("class-report*"))


@pytest.mark.parametrize("inner", ["", "my-course", "lm-course/my-course"])
def test_a_class_reads_the_same_however_it_is_named(inner):
    save(f"class/a/{inner}", RIGHT)
    save(f"class/b/{inner}", SWAPPED)
    found = slopes("class")
    assert [(name[0], status) for name, status in found.items()] == [
        ("a", "correct"),
        ("b", "wrong"),
    ]
    assert slopes("class/a", "class/b") == found
    named = slopes(f"class/b/{inner}", f"class/a/{inner}")
    assert {name.removesuffix("/lm-course"): status for name, status in named.items()} == found
    assert slopes("class", "class/a", "class/b/../b") == found


def test_namesakes_stay_apart():
    save("monday/sam", RIGHT)
    save("friday/sam", SWAPPED)
    assert slopes("monday/sam", "friday/sam") == {"friday/sam": "wrong", "monday/sam": "correct"}


def test_a_stray_lesson_does_not_turn_a_class_into_one_student():
    for folder in ("class", "class/a", "class/b"):
        save(folder, RIGHT)
    Path("class/absent").mkdir()
    assert slopes("class") == {"a": "correct", "absent": "unattempted", "b": "correct"}
    assert f"{LESSON}: {Reason.NOBODYS}" in report([Path("class")])


def test_a_whole_checkout_is_one_student(shipped):
    save("class/a/my-course", RIGHT)
    shutil.copytree(shipped, "class/a/notebooks")
    Path("class/a/run.py").touch()
    save("class/b", SWAPPED)
    assert slopes("class") == {"a": "correct", "b": "wrong"}


def test_only_the_students_own_current_copy_counts(shipped):
    save("a", SWAPPED, name="homework (2).ipynb")
    shutil.copy(shipped / LESSON, "a")
    save("a/.ipynb_checkpoints", RIGHT)
    save("a/instructor", RIGHT, edition="instructor")
    save("a/old", RIGHT)
    assert slopes("a") == {"a": "wrong"}
    page = Path("out.html").read_text("utf-8")
    for note in (Reason.INSTRUCTOR, Reason.SECOND_COPY, Reason.UNTOUCHED):
        assert escape(note) in page


def test_two_copies_are_not_added_up():
    save("a", RIGHT)
    save("a", verdict("01.residuals", "correct"), name="two.ipynb")
    assert [row["status"] for row in rows("a")].count("correct") == 1
    assert Reason.SECOND_COPY in report([Path("a")])


def test_the_same_id_twice_counts_once():
    guesses = [verdict("01.guess", status, kind="question") for status in ("wrong", "correct")]
    save("a", *guesses, SWAPPED, RIGHT, SWAPPED, verdict("01.slope"))
    attempted = {row["id"]: row["status"] for row in rows("a") if row["status"] != "unattempted"}
    assert attempted == {"01.guess": "wrong", "01.slope": "correct"}


@pytest.mark.parametrize(
    ("spoil", "note"),
    [
        (lambda path: path.write_text('{"cells": [{"cell_'), Reason.DAMAGED),
        (lambda path: path.write_bytes(b"\xff\x00\x81"), Reason.DAMAGED),
        (lambda path: path.write_text("[]"), Reason.DAMAGED),
        (lambda path: toy.write(path, edition=None), Reason.FOREIGN),
        (lambda path: toy.write(path, toy.heading("Lines")), Reason.CLEARED),
        (lambda path: toy.write(path, verdict("01.slope", "correct", version=2)), Reason.NEWER),
        (lambda path: toy.write(path, verdict("01.gone", "correct")), Reason.UNKNOWN),
        (lambda path: toy.write(path, verdict("01.slope", "splendid")), Reason.GARBLED),
        (lambda path: path.with_suffix(".zip").touch(), "damaged, locked or unreadable"),
        (lambda path: path.with_suffix(".7z").touch(), "unpack it first"),
        (lambda path: path.with_suffix(".pdf").touch(), Reason.OTHER),
    ],
)
def test_a_bad_file_is_listed_and_stops_nothing(spoil, note):
    save("class/a", RIGHT)
    Path("class/b").mkdir()
    spoil(Path("class/b/odd.ipynb"))
    save("class/c", SWAPPED)
    assert slopes("class") == {"a": "correct", "b": "unattempted", "c": "wrong"}
    page = Path("out.html").read_text("utf-8")
    assert "odd." in page
    assert note in page


def test_no_mangled_notebook_stops_the_report():
    def mangled(value):
        if rng.random() < 0.08:
            return rng.choice([None, 3, "text", [], {}, [[]], True, "\ud800"])
        if isinstance(value, dict):
            return {key: mangled(inner) for key, inner in value.items()}
        return [mangled(inner) for inner in value] if isinstance(value, list) else value

    rng = random.Random(1)
    notebook = json.loads(save("class/sound", SWAPPED).read_text())
    for number in range(200):
        save(f"class/s{number}").write_text(json.dumps(mangled(notebook)))
    found = slopes("class")
    assert len(found) == 201
    assert found["sound"] == "wrong"


def test_mistakes_are_ranked_with_their_section():
    for name in "abc":
        save(f"class/{name}", verdict("01.residuals", "wrong", "sign flipped"))
    save("class/d", SWAPPED, verdict("01.residuals", "correct"))
    rows("class")
    page = Path("out.html").read_text("utf-8")
    first = page[page.index("sign flipped") : page.index("x and y swapped")]
    assert "<b>3</b> of 4 who tried" in first
    assert "Errors" in first


def test_names_and_answers_stay_text():
    markup = "<img src=x onerror=alert(1)>"
    save("class/=1+1 & Zoë", verdict("01.slope", "wrong", markup, f"\t@SUM(A1);=2{markup}\x1b"))
    save("class/007", verdict("01.slope", "wrong", "1.96 for a small sample", "1/2"))
    table = [row for row in rows("class") if row["id"] == "01.slope"]
    assert [(row["student"], row["mistake"], row["answer"]) for row in table] == [
        ("'007", "1.96 for a small sample", "'1/2"),
        ("'=1+1 & Zoë", markup, f"'@SUM(A1);'=2{markup}"),
    ]
    page = Path("out.html").read_text("utf-8")
    assert "=1+1 &amp; Zoë" in page
    assert "&lt;img" in page
    assert not any(text in page for text in ("<img", "<script", "<link", "://"))


@pytest.mark.parametrize("name", ["out.csv", "out.html"])
def test_only_an_earlier_report_is_overwritten(name):
    save("a", RIGHT)
    Path(name).write_text("my marks")
    with pytest.raises(CourseError, match="not an earlier report"):
        rows("a")
    assert [path.read_text() for path in Path().glob("out.*")] == ["my marks"]


def test_a_wrong_folder_is_named():
    with pytest.raises(CourseError, match="typo is not a folder"):
        rows("typo")
    with pytest.raises(CourseError, match="no notebooks"):
        rows(".")


def record(folder, *cells, name="my-record.jsonl"):
    """As the kernel writes it, a minute apart."""
    entries = [entry for cell in cells for entry in shown_in(cell)]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for minute, entry in enumerate(entries):
        Record(Path(folder)).add([entry], datetime(2026, 10, 1, 9, minute, tzinfo=UTC))
    return Path(folder, "my-record.jsonl").rename(Path(folder, name))


def row_for(id, *folders):
    return next(row for row in rows(*folders) if row["id"] == id)


@pytest.mark.parametrize("name", ["my-record.jsonl", "my-record (1).jsonl.txt", "ann.json"])
def test_a_record_counts_alone_under_any_name(name):
    path = record("a", SWAPPED, RIGHT, SWAPPED, name=name)
    for place in ("a", path):
        row = row_for("01.slope", place)
        assert (row["status"], row["earlier_mistakes"]) == ("correct", "x and y swapped")
    assert "1 mended, 0 still wrong" in Path("out.html").read_text("utf-8")


@pytest.mark.parametrize(("folder", "correct"), [("a", 1), ("Ann_7_assignsubmission_file", 2)])
def test_two_records_are_added_up_only_on_a_platforms_word(folder, correct):
    record(folder, verdict("01.residuals", "correct"), name="my-record (1).jsonl")
    record(folder, RIGHT)
    assert [row["status"] for row in rows(folder)].count("correct") == correct
    assert (Reason.SECOND_COPY in report([Path(folder)])) == (correct == 1)


def test_a_resubmission_counts_with_the_first_guess_kept():
    guesses = [verdict("01.guess", status, kind="question") for status in ("wrong", "correct")]
    save("class", guesses[0], SWAPPED, name="leeann_7_999_01_least_squares.ipynb")
    save("class", guesses[1], RIGHT, name="leeann_LATE_7_1000_01_least_squares-1.ipynb.json")
    save("class", SWAPPED, name="raobo_8_1001_01_least_squares.ipynb")
    download = shutil.make_archive("submissions", "zip", "class")
    assert slopes(download) == {"leeann": "correct", "raobo": "wrong"}
    row = row_for("01.guess", download)
    assert (row["status"], row["platform_id"], row["late"]) == ("wrong", "'7", "late")


def test_a_notebook_alone_shows_its_copy_of_the_record():
    path = save("a")
    notebook = json.loads(path.read_text())
    notebook["metadata"]["lm_course"]["record"] = [*shown_in(SWAPPED), *shown_in(RIGHT)]
    path.write_text(json.dumps(notebook))
    row = row_for("01.slope", path)
    assert (row["status"], row["earlier_mistakes"]) == ("correct", "x and y swapped")


def test_a_stale_notebook_does_not_hide_a_later_attempt():
    save("a", SWAPPED)
    record("a", SWAPPED, verdict("01.slope", "wrong", "sign flipped"))
    assert row_for("01.slope", "a")["mistake"] == "sign flipped"


@pytest.mark.parametrize("lost", ["my-record.jsonl", "01_least_squares.backup-1.ipynb"])
def test_work_counts_after_a_reset(lost):
    main(["start", "--no-launch"])
    save("my-course", RIGHT)
    main(["reset", "01"])
    Path("my-course", lost).unlink()
    assert slopes("my-course") == {"my-course": "correct"}


def test_no_line_of_a_record_stops_the_report():
    rng = random.Random(2)
    sound = next(shown_in(SWAPPED)) | {"time": "2026"}
    odd = [None, 2, [], {}, [[]], True, "\ud800", "<b>", 1e999]
    lines = [json.dumps(sound | {rng.choice(list(sound)): rng.choice(odd)}) for _ in range(200)]
    lines += [*map(json.dumps, odd), json.dumps(sound)[:30], "[" * 100_000]
    path = record("a", verdict("01.residuals", "correct"))
    path.write_bytes("\n".join(lines).encode() + b"\n\xff\x00\n" + path.read_bytes())
    assert row_for("01.residuals", "a")["status"] == "correct"
    assert all(why in report([path]) for why in (Reason.NEWER, Reason.GARBLED, Reason.UNKNOWN))


@pytest.mark.parametrize(
    ("work", "lesson"),
    [
        (["01.slope", "04.guess"], "01_least_squares"),
        (["01.slope", "04.slope"], "04_intervals"),
        (["04.slope", "01.slope"], "01_least_squares"),
        (["01.slope", "01.residuals"], "04_intervals"),
        (["01.slope", "01.residuals", "brain_age.guess"], "explore_brain_age"),
        (["04.guess"], "04_intervals"),
        (["brain_age.slope", "brain_age.residuals"], "00_start_here"),
    ],
)
def test_start_and_next_lead_to_the_lesson_in_progress(work, lesson, monkeypatch):
    kinds = {id: "question" if "guess" in id else "exercise" for id in work}
    record("my-course", *(verdict(id, "correct", kind=kind) for id, kind in kinds.items()))
    opened = []
    monkeypatch.setattr("course_lib.course.launch.launch", lambda _, name: opened.append(name))
    main(["start"])
    assert opened == [f"{lesson}.ipynb"]
    assert f'" in {lesson}.\n' in report([Path("my-course")])


def test_progress_links_to_lessons_and_keeps_text_as_text(monkeypatch):
    main(["start", "--no-launch"])
    monkeypatch.setattr(session, "folder", lambda: Path("my-course"))
    assert "0 of 8 exercises" in cl.progress()._repr_html_()
    record("my-course", SWAPPED, RIGHT, verdict("01.residuals", "wrong", "<img src=x>"))
    html = cl.progress()._repr_html_()
    assert "1 of 8 exercises" in html
    assert f'“Errors” in <a href="{LESSON}">' in html
    assert "x and y swapped" in html
    assert "&lt;img" in html


def with_items(monkeypatch, **items):
    def lesson_in(folder):
        lesson = Lesson(str(folder.source))
        if folder.key == "01":
            vars(lesson).update(items)
        return lesson

    monkeypatch.setattr(outline, "lesson_in", lesson_in)


def test_a_retired_exercise_counts_and_is_never_asked_for(monkeypatch):
    with_items(monkeypatch, exercises={"01.old": None})
    for name, status in {"a": "correct", "b": "wrong", "c": "unattempted"}.items():
        save(f"class/{name}", RIGHT, verdict("01.residuals", "correct"), verdict("01.old", status))
    found = {row["student"]: row["status"] for row in rows("class") if row["id"] == "01.old"}
    assert found == {"a": "correct", "b": "wrong"}
    assert "3 of 3 exercises" in report([Path("class/a")])
    text = report([Path("class/b")])
    assert "2 of 2 exercises" in text
    assert "Next: 04.slope" in text
    assert "01.old" in text
    assert "another try" not in text


def test_a_moved_exercise_counts_from_its_old_notebook(shipped):
    toy.write(shipped / LESSON, verdict("01.residuals"))
    toy.write(shipped / "04_intervals.ipynb", verdict("01.slope"), verdict("04.slope"))
    save("a", RIGHT)
    save("a", verdict("04.slope", "correct"), name="04_intervals.ipynb")
    done = [(row["lesson"], row["id"]) for row in rows("a") if row["status"] == "correct"]
    assert done == [("04_intervals", "01.slope"), ("04_intervals", "04.slope")]


def test_the_latest_written_answer_stands_beside_the_model_answer(shipped, monkeypatch):
    toy.write(shipped / LESSON, verdict("01.why", kind="written"))
    writing = Writing("01.why", "Why squares?", "They punish big misses.", ("Names the loss",))
    with_items(monkeypatch, writings={"01.why": writing})
    texts = ["A draft", "=Because\n<b>so</b>"]
    record("a", *(verdict("01.why", "answered", answer=text, kind="written") for text in texts))
    assert row_for("01.why", "a")["answer"] == "'=Because <b>so</b>"
    page = Path("out.html").read_text("utf-8")
    for text in ("Why squares?", "big misses", "Names the loss", "=Because\n&lt;b&gt;so"):
        assert text in page
    assert "A draft" not in page
    assert "1 of 1 answers written" in report([Path("a")])


@pytest.mark.parametrize(
    "text", ["1-Mar", "Mar 1", "3-Okt", "TRUE", "false", "1e5", "$5", "(5)", ".5", "9 PM", "#N/A"]
)
def test_what_a_spreadsheet_would_convert_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["May", "a1", "s1234", "[1.5, 2]", "true story", "2 errors"])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


@pytest.mark.parametrize(("failure", "code"), [(OSError(28, "Full"), 1), (KeyboardInterrupt, 130)])
def test_a_report_cut_short_leaves_the_earlier_one(failure, code, monkeypatch):
    save("a", RIGHT)
    rows("a")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    save("a", SWAPPED)
    write_bytes = Path.write_bytes

    def fail_on_the_page(path, content):
        write_bytes(path, content[:99])
        if b"<html" in content:
            raise failure

    monkeypatch.setattr(Path, "write_bytes", fail_on_the_page)
    assert main(["report", "a", "--out", "out"]) == code
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_an_empty_file_does_not_block_a_report():
    save("a", RIGHT)
    Path("out.csv").touch()
    assert slopes("a") == {"a": "correct"}


def test_ctrl_c_in_start_leaves_no_part_of_a_file(monkeypatch):
    def interrupted(target, content):
        target.write_text("{")
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    assert main(["start", "--no-launch"]) == 130
    assert not list(Path("my-course").iterdir())
