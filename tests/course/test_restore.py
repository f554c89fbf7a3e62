import json
import os
import random
import time
import zipfile

import pytest

from course_lib.course import folder
from course_lib.course.cli import main
from course_lib.course.restore import restore
from course_lib.errors import CourseError
from course_lib.jupyter.record import RECORD_NAME, Record

ORIGINAL = folder.originals()[1]
NAME, BACKUP = ORIGINAL.name, f"{ORIGINAL.stem}.backup-1.ipynb"
MONDAY, TUESDAY = 1_700_000_000, 1_700_100_000


def answer(id, text="A", day=1):
    verdict = {"version": 1, "id": id, "kind": "question", "status": "wrong", "mistake": None}
    return {"time": f"2024-01-{day:02}T09:00:00+00:00", **verdict, "answer": text}


def worked(note, *ids):
    notebook = json.loads(ORIGINAL.read_bytes())
    notebook["cells"].append({"cell_type": "markdown", "metadata": {}, "source": note})
    notebook["metadata"]["lm_course"]["record"] = list(map(answer, ids))
    return json.dumps(notebook).encode()


def lines(*entries):
    return "\n".join(map(json.dumps, entries)).encode()


@pytest.fixture
def bring(tmp_path):
    def bring(theirs, ours=None, their_time=MONDAY, our_time=MONDAY, top="my-course/"):
        bring.home.mkdir(exist_ok=True)
        for name, content in (ours or {}).items():
            (bring.home / name).write_bytes(content)
            os.utime(bring.home / name, (our_time, our_time))
        with zipfile.ZipFile(bring.zip, "w") as archive:
            for name, content in theirs.items():
                archive.writestr(
                    zipfile.ZipInfo(top + name, time.localtime(their_time)[:6]), content
                )
        bring.told = restore(bring.zip, bring.home)
        found = (path for path in bring.home.rglob("*") if path.is_file())
        files = {path.relative_to(bring.home).as_posix(): path.read_bytes() for path in found}
        return {name: content for name, content in files.items() if name != RECORD_NAME}

    bring.home, bring.zip = tmp_path / "home", tmp_path / "work.zip"
    return bring


@pytest.mark.parametrize("top", ["", "my-course/", "Downloads/my-course (2)/", "my-course\\"])
def test_work_replaces_a_lesson_that_was_never_begun_however_new(bring, top):
    theirs = {NAME: worked("mine"), "uploads/é.csv": b"\xff\xfe"}
    assert bring(theirs, {NAME: ORIGINAL.read_bytes()}, our_time=TUESDAY, top=top) == theirs


def test_a_lesson_never_begun_replaces_nothing(bring):
    ours = {NAME: worked("mine")}
    assert bring({NAME: ORIGINAL.read_bytes()}, ours, their_time=TUESDAY) == ours


def test_newer_work_here_stays_and_restoring_twice_adds_nothing(bring):
    old, new = worked("old"), worked("new")
    assert bring({NAME: old}, {NAME: new}, our_time=TUESDAY) == {NAME: new, BACKUP: old}
    assert bring({NAME: old}) == {NAME: new, BACKUP: old}
    assert bring.told == ["Everything in that zip is here already."]


def test_newer_work_in_the_zip_takes_the_name(bring):
    old, new = worked("old"), worked("new")
    assert bring({NAME: new}, {NAME: old}, their_time=TUESDAY) == {NAME: new, BACKUP: old}


def test_more_answers_count_for_more_than_a_later_save(bring):
    behind, ahead = worked("", "01.a"), worked("", "01.a", "01.b")
    assert bring({NAME: ahead}, {NAME: behind}, our_time=TUESDAY) == {NAME: ahead, BACKUP: behind}


def test_records_merge_in_order_of_time(bring):
    first, shared, last = answer("01.a", "A", 1), answer("01.b", "B", 2), answer("01.a", "C", 3)
    bring({RECORD_NAME: lines(first, shared) + b'\n{"torn'}, {RECORD_NAME: lines(shared, last)})
    assert Record(bring.home).read() == [first, shared, last]


@pytest.mark.parametrize("seed", range(5))
def test_no_version_is_ever_lost(bring, seed):
    chance, seen = random.Random(seed), set()
    for turn in range(6):
        ids = chance.sample(["01.a", "01.b", "01.c"], chance.randrange(3))
        theirs = {NAME: worked(str(turn), *ids), "data.csv": str(chance.randrange(3)).encode()}
        seen |= set(theirs.values())
        assert set(bring(theirs, their_time=chance.choice([MONDAY, TUESDAY])).values()) == seen


def test_nothing_is_written_outside_the_folder(bring, tmp_path):
    theirs = {NAME: worked("mine"), "../../out.txt": b"", ".ipynb_checkpoints/a.ipynb": b""}
    assert list(bring(theirs)) == [NAME]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "work.zip"]


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["photo.jpg"], "no lessons"), ([f"a/{RECORD_NAME}", f"b/{RECORD_NAME}"], "several people")],
)
def test_a_zip_of_something_else_is_refused(bring, names, cause):
    with pytest.raises(CourseError, match=cause):
        bring(dict.fromkeys(names, b""))
    assert list(bring.home.iterdir()) == []


def test_half_a_download_is_refused(bring, tmp_path, capsys):
    bring({NAME: worked("mine")})
    bring.zip.write_bytes(bring.zip.read_bytes()[:1000])
    assert main(["restore", str(bring.zip), str(tmp_path / "other")]) == 1
    assert "damaged" in capsys.readouterr().err
