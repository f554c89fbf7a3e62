import hashlib
import json
import re
import tomllib
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from course_lib.course.site import pyodide as source
from course_lib.course.site.links import live_link, slides_link
from course_lib.course.site.output import replacing
from course_lib.errors import CourseError
from course_lib.lessons.folders import lessons
from course_lib.lessons.source import read_source
from tests.site.conftest import CLAIM, NOTE
from tools.web import hosting


def tree(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_text() for p in folder.rglob("*") if p.is_file()
    }


def build(out, **files):
    with replacing(out) as new:
        for name, text in files.items():
            (new / name).write_text(text)


def test_a_build_replaces_only_what_the_last_one_made(tmp_path):
    build(tmp_path, index="old", gone="old")
    (tmp_path / "CNAME").write_text("mine")
    build(tmp_path, index="new")
    assert tree(tmp_path) == {"index": "new", "CNAME": "mine", ".lm-course-site": "index"}


def test_a_build_never_takes_the_name_of_someone_elses_file(tmp_path):
    build(tmp_path, index="old")
    (tmp_path / "syllabus").write_text("mine")
    before = tree(tmp_path)
    with pytest.raises(CourseError, match="syllabus was not made by this command"):
        build(tmp_path, index="new", syllabus="new")
    assert tree(tmp_path) == before


@pytest.mark.parametrize(("out", "cause"), [(".", "has files in it"), ("thesis", "is a file")])
def test_other_peoples_places_are_refused(tmp_path, out, cause):
    (tmp_path / "thesis").write_text("mine")
    with pytest.raises(CourseError, match=cause):
        build(tmp_path / out, index="new")
    assert tree(tmp_path) == {"thesis": "mine"}


def test_a_move_that_is_refused_leaves_the_earlier_site(tmp_path, monkeypatch):
    build(tmp_path, a="old", b="old")
    before, rename = tree(tmp_path), Path.rename

    def refusing(path, target):
        if path.parts[-2:] == ("new", "b"):
            raise PermissionError
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", refusing)
    with pytest.raises(PermissionError):
        build(tmp_path, a="new", b="new")
    assert tree(tmp_path) == before


def test_a_first_build_that_fails_leaves_no_folder(tmp_path):
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "site"):
        raise KeyboardInterrupt
    assert not (tmp_path / "site").exists()


@pytest.fixture
def release(tmp_path, monkeypatch):
    """A small stand-in for Pyodide's download site, on loopback."""
    folder, sha256 = tmp_path / "release", lambda text: hashlib.sha256(text.encode()).hexdigest()
    packages = {n: {"file_name": f"{n}.whl", "sha256": sha256(n)} for n in ("wanted", "unwanted")}
    lock = json.dumps({"info": {"version": source.VERSION}, "packages": packages})
    folder.mkdir()
    for name, text in {source.LOCK: lock, "run.js": "run", "wanted.whl": "wanted"}.items():
        (folder / name).write_text(text)
    with hosting(release=folder) as host:
        for name in ("RUNTIME_ADDRESS", "PACKAGES_ADDRESS"):
            monkeypatch.setattr(source, name, f"{host.address}/~teacher/release")
        monkeypatch.setattr(source, "LOCK_SHA256", sha256(lock))
        monkeypatch.setattr(source, "RUNTIME", {"run.js": sha256("run")})
        monkeypatch.setattr(source, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield host


def fetch(copy=None):
    pyodide = source.Pyodide(copy)
    return [path.read_text() for path in (*pyodide.runtime(), pyodide.package("wanted"))]


def test_only_what_is_needed_is_downloaded_and_only_once(release):
    assert fetch() == fetch() == ["run", "wanted"]
    assert [Path(path).name for path, _ in release.served] == [source.LOCK, "run.js", "wanted.whl"]


def test_a_damaged_cache_is_mended(release):
    fetch()
    (source.cache_folder() / "wanted.whl").write_text("half")
    assert fetch() == ["run", "wanted"]


@pytest.mark.parametrize("name", [source.LOCK, "run.js", "wanted.whl"])
def test_a_file_that_differs_is_refused_from_either_source(release, name):
    (release.sites["release"] / name).write_text("<html>Sign in to the wifi</html>")
    with pytest.raises(CourseError, match=f"{name}: it arrived with the wrong checksum"):
        fetch()
    assert not (source.cache_folder() / name).exists()
    with pytest.raises(CourseError, match=f"{name} is (damaged|not a lock file)"):
        fetch(release.sites["release"])


def test_a_failed_download_says_why_and_leaves_the_earlier_site(release, tmp_path):
    pytest.importorskip("jupyterlite_core")
    from course_lib.course.site.build import build_site

    build(tmp_path / "site", index="old")
    before, release.broken = tree(tmp_path / "site"), "run.js"
    with pytest.raises(CourseError, match=r"(?s)Could not download .*run.js: 503.*--pyodide"):
        build_site(tmp_path / "site")
    assert tree(tmp_path / "site") == before


def test_a_local_copy_must_be_whole_and_of_the_right_version(tmp_path):
    with pytest.raises(CourseError, match=f"There is no {source.LOCK}"):
        source.Pyodide(tmp_path)
    (tmp_path / source.LOCK).write_text('{"info": {"version": "0.29.0"}, "packages": {}}')
    with pytest.raises(CourseError, match=r"holds Pyodide 0\.29\.0"):
        source.Pyodide(tmp_path)


def course_wheel(site):
    with zipfile.ZipFile(next(site.glob("live/python/*/lm_course-*.whl"))) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist()}


def published(site):
    """The text of every file that could hold a lesson's words."""
    files = course_wheel(site)
    for path in site.rglob("*"):
        name = path.relative_to(site).as_posix()
        if path.is_file() and not name.startswith(("live/build/", "live/python/")):
            files[name] = path.read_bytes()
    return {name: content.decode(errors="replace") for name, content in files.items()}


def test_nothing_for_instructors_is_published_unless_asked_for(site, later_site):
    files = published(site)
    assert [name for name in files if "instructor" in name or name.endswith("marks.txt")] == []
    everything = "\n".join(files.values())
    assert NOTE not in everything and CLAIM not in everything
    for lesson in lessons():
        cells = read_source(lesson.source)
        shown = "\n".join(cell.text for cell in cells if cell.role not in ("notes", "claim"))
        own = "\n".join(text for name, text in files.items() if lesson.name in name)
        for cell in (cell for cell in cells if cell.role in ("notes", "claim")):
            line = max(cell.text.splitlines(), key=len)
            if len(line) > 60 and line not in shown:
                assert json.dumps(line, ensure_ascii=False)[1:-1] not in own
    asked_for = published(later_site)
    assert NOTE in asked_for["live/files/slides/90_own.ipynb"]
    assert CLAIM in asked_for["live/files/instructor/90_own.ipynb"]


def test_no_solution_shows_in_a_notebook_or_a_deck(site, teacher):
    for path in site.glob("live/files/slides/*.ipynb"):
        assert not re.search(r"\*\*(Solution|Model answer|Speaker notes)", path.read_text("utf-8"))
    for path in site.glob("live/files/**/90_own.ipynb"):
        cells = ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
        assert teacher.exercise.text in cells
        assert teacher.exercise.solution not in "\n".join(cells)


def test_the_site_says_nothing_of_the_computer_that_built_it(site, teacher):
    places = (str(teacher.home), str(Path(__file__).parents[2]) + "/")
    assert [name for name, text in published(site).items() if any(p in text for p in places)] == []


def test_every_link_leads_to_a_notebook(site, teacher):
    assert (site / "index.html").exists()
    for lesson in (*lessons(), teacher.lesson):
        for link in filter(None, [live_link(lesson), slides_link(lesson)]):
            page, _, path = link.partition("?path=")
            assert (site / page).exists() and (site / "live/files" / unquote(path)).exists()


def test_every_dependency_is_served_or_known_to_be_for_a_computer(site):
    for_a_computer = {"ipykernel", "nbclient", "nbformat", "pyreadstat", "python-calamine"}
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    needed = {
        canonicalize_name(Requirement(each).name) for each in project["project"]["dependencies"]
    }
    served = json.loads(course_wheel(site)["course_lib/course/site/kernel/packages.json"])
    missing = needed - served.keys() - for_a_computer
    assert {name for name in missing if not name.startswith(("jupyter", "nb", "pyzmq"))} == set()
