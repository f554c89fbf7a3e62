"""Each layout is a list of paths. A file holds the name of the student who handed it in."""

import io
import random
import re
import zipfile
from pathlib import Path

import pytest

from course_lib import CourseError
from course_lib.course.hand_ins import files
from course_lib.course.hand_ins.students import sort_by_student

MOODLE = "_assignsubmission_file"
LAYOUTS = {
    "canvas": {
        "leeann": ["leeann_101_9001_01.ipynb", "leeann_101_9007_01-1.ipynb"],
        "leesam (102)": ["leesam_LATE_102_9002_01.ipynb.json", "leesam_LATE_102_9003_02.ipynb"],
        "leesam (103)": ["leesam_103_9004_my-course.zip/my-course/01.ipynb"],
        "müllerzoë": ["müllerzoë_104_text.html"],
        "emailed": ["emailed/01.ipynb"],
    },
    "canvas, anonymous": {
        "anon_a1B2c": ["anon_a1B2c_9001_01.ipynb"],
        "anon_Zz9yX": ["LATE_anon_Zz9yX_9002_01.ipynb"],
    },
    "canvas, two weeks": {
        "leeann": ["one.zip/leeann_101_9001_01.ipynb", "two.zip/leeann_101_9101_02.ipynb"],
        "raobo": ["two.zip/raobo_102_9102_02.ipynb"],
    },
    "moodle": {
        "Ann Lee": [f"Ann Lee_7{MOODLE}_/01.ipynb", "Ann Lee_7_assignsubmission_onlinetext/a.html"],
        "Sam Lee (8)": [f"Sam Lee_8{MOODLE}/my-course.zip/my-course/01.ipynb"],
        "Sam Lee (9)": [f"Sam Lee_9{MOODLE}_01.ipynb", f"Sam Lee_9{MOODLE}_02.ipynb"],
    },
    "moodle, two assignments": {
        "Ann": [f"a.zip/Ann_1{MOODLE}/01.ipynb", f"b.zip/Ann_21{MOODLE}/02.ipynb"],
        "Bo": [f"a.zip/Bo_2{MOODLE}/01.ipynb", f"b.zip/Bo_22{MOODLE}/02.ipynb"],
    },
    "moodle, two classes": {
        "Sam (1)": [f"a.zip/Sam_1{MOODLE}/01.ipynb"],
        "Ann": [f"a.zip/Ann_2{MOODLE}/01.ipynb"],
        "Sam (3)": [f"b.zip/Sam_3{MOODLE}/01.ipynb"],
        "Bo": [f"b.zip/Bo_4{MOODLE}/01.ipynb"],
    },
    "brightspace": {
        "Mary-Ann Lee": [
            "11-500 - Mary-Ann Lee - Sep 24, 2026 926 PM/01.ipynb",
            "11-500 - Mary-Ann Lee - Oct 1, 2026 1005 AM/01.ipynb",
        ],
        "Bo Rao": ["12-500 - Bo Rao - Sep 24, 2026 115 PM - 01.ipynb"],
        None: ["index.html"],
    },
    "blackboard": {
        name: [f"Week 1_{name}_attempt_2026-10-01-09-00-00{end}" for end in (".txt", "_01.ipynb")]
        for name in ("alee", "brao")
    },
    "teams": {
        name: [
            f"Student Work/Submitted files/{name}/{task}/Version {version}/01.ipynb"
            for task in ("Fitting lines", "Catching up")
            for version in (1, 2)
        ]
        for name in ("Ann Lee", "Bo Rao")
    },
    "dated": {n: [f"{n}/2026-10-0{d} 0900/01.ipynb" for d in (1, 2)] for n in ("ann", "bo")},
    "nbgrader": {
        name: [f"submitted/{name}/{path}" for path in ("lines/01.ipynb", "errors/02.ipynb")]
        for name in ("ps2345", "007")
    },
    "nbgrader, one lesson twice": {
        name: [f"{name}/{task}/{file}" for task in "xy" for file in ("01.ipynb", "timestamp.txt")]
        for name in ("ann", "bo")
    },
    "weeks inside": {n: [f"{n}/week1/01.ipynb", f"{n}/week2/01.ipynb"] for n in ("ann", "bo")},
    "weeks outside": {n: [f"week1/{n}/01.ipynb", f"week2/{n}/01.ipynb"] for n in ("ann", "bo")},
    "topics outside": {n: [f"lines/{n}/01.ipynb", f"errors/{n}/02.ipynb"] for n in ("ann", "bo")},
    "sections": {
        name: [f"{name}/01.ipynb"] for name in ("mon/sam", "mon/ann", "fri/sam", "fri/bo")
    },
    "zips": {
        "ann": ["ann.zip/ann/01.ipynb", "ann/01.ipynb"],
        "bo": ["bo.zip/02.ipynb"],
        "hw1-cy": ["hw1-cy/notes_2026_10_12_01.ipynb"],
    },
    "own folders": {"class": ["02.ipynb", "done/01.ipynb", "old/01.ipynb"]},
    "own weeks": {"class": ["week1/01.ipynb", "week2/02.ipynb"]},
    "own names": {"class": ["01.ipynb", "02.ipynb", "03.ipynb", "x/01.ipynb", "y/01.ipynb"]},
}


def zipped(contents):
    """A path that goes through a .zip is put inside one."""
    packed, inner = {}, {}
    for path, content in contents.items():
        archive, found, rest = path.partition(".zip/")
        if found:
            inner.setdefault(f"{archive}.zip", {})[rest] = content
        else:
            packed[path] = content
    for name, members in inner.items():
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for path, content in zipped(members).items():
                archive.writestr(path, content)
        packed[name] = buffer.getvalue()
    return packed


@pytest.fixture
def lay(tmp_path):
    def lay(contents, top="class"):
        contents = contents if isinstance(contents, dict) else dict.fromkeys(contents, b"")
        for path, content in zipped({f"{top}/{path}": c for path, c in contents.items()}).items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content)
        return files.find_files([tmp_path / top])

    return lay


def sort(found):
    lessons = {file: re.search(r"(0\d)(-1)?\.ipynb", file.name) for file in found}
    return sort_by_student(found, {file: match[1] for file, match in lessons.items() if match})


@pytest.mark.parametrize("top", ["class", "class.zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_the_student_who_handed_it_in(layout, top, lay):
    pairs = [(path, str(name).encode()) for name, own in LAYOUTS[layout].items() for path in own]
    random.Random(0).shuffle(pairs)
    hand_ins, strays = sort(lay(dict(pairs), top))
    found = {
        each.name: [file.read() for one in each.submissions for file in one.files]
        for each in hand_ins
    }
    found |= {None: [file.read() for file in strays]} if strays else {}
    assert found == {name: [str(name).encode()] * len(own) for name, own in LAYOUTS[layout].items()}


@pytest.mark.parametrize(
    ("paths", "id", "late"),
    [
        (["lee_5_999_01.ipynb", "lee_LATE_5_1000_01-1.ipynb"], "5", True),
        ([f"a/Version {number}/01.ipynb" for number in (2, 10)], "", False),
        (
            [
                f"5-77 - Lee - {when}/01.ipynb"
                for when in ("Sep 9, 2026 1130 AM", "Sep 9, 2026 115 PM", "Oct 1, 2026 900 AM")
            ],
            "5",
            False,
        ),
    ],
)
def test_submissions_are_oldest_first(paths, id, late, lay):
    (hand_in,), _ = sort(lay(paths))
    assert [one.files[0].path for one in hand_in.submissions] == paths
    assert (hand_in.id, hand_in.late) == (id, late)


@pytest.mark.parametrize(
    "paths",
    [
        ["ann 01.ipynb", "bo 01.ipynb"],
        ["week1/ann 01.ipynb", "week1/bo 01.ipynb", "week2/ann 02.ipynb"],
        [f"{outer}/{inner}/01.ipynb" for outer in "ab" for inner in "xy"],
        [f"{'ab'[id // 3]}/Sam_{id}{MOODLE}/01.ipynb" for id in (1, 2, 3)],
    ],
)
def test_it_stops_where_it_cannot_tell_who_is_who(paths, lay):
    with pytest.raises(CourseError, match="Cannot tell who is who"):
        sort(lay(paths))


def test_a_zipped_checkout_is_one_student(lay):
    inside = ["run.py", "my-course/01.ipynb", "notebooks/01.ipynb", "tests/saved/01.ipynb"]
    found = lay([f"{name}.zip/lm-course/{path}" for name in "ab" for path in inside])
    assert [each.name for each in sort(found)[0]] == ["a", "b"]
    assert sum(file.name == "01.ipynb" for file in found) == 2


def test_what_passes_a_limit_is_named(lay, monkeypatch):
    deep, fine = lay({"a.zip/b.zip/c.zip/d.zip/01.ipynb": b"", "e.zip/01.ipynb": b"x" * 11})
    assert deep.problem == "zips are opened only 3 deep"
    with pytest.raises(CourseError, match="larger than the limit"):
        fine.read(limit=10)
    monkeypatch.setattr(files, "MOST_UNPACKED", 10)
    with pytest.raises(CourseError, match=r"e\.zip.*hold more than"):
        lay({"e.zip/01.ipynb": b"x" * 11}, "other")


def test_a_zip_is_read_in_place_whatever_its_paths(lay, tmp_path):
    found = lay(["..\\ann\\01.ipynb", "__MACOSX/ann/._01.ipynb", "absent/", "ann/"], "class.zip")
    assert [file.path for file in found] == ["ann/01.ipynb", "absent/"]
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


def test_no_damage_to_a_zip_goes_unexplained(tmp_path):
    rng, path, problems = random.Random(3), Path(tmp_path, "class.zip"), 0
    sound = zipped({"class.zip/a.zip/01.ipynb": b"{}", "class.zip/b/01.ipynb": b"{}"})["class.zip"]
    for _ in range(300):
        spoilt = bytearray(sound)
        spoilt[rng.randrange(len(spoilt))] = rng.randrange(256)
        path.write_bytes(spoilt)
        try:
            assert all(file.read() in (b"{}", b"") for file in files.find_files([path]))
        except CourseError:
            problems += 1
    assert problems > 100
