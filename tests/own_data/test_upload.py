import errno
import io
import json
import shutil

import nbformat
import pytest

from course_lib import paths
from course_lib.own_data import upload
from tests.own_data import hostile
from tools.lab import PATIENCE_MS, command, jupyter_lab, run_all

NOTEBOOK = "explore_your_data.ipynb"


@pytest.fixture
def send(tmp_path, monkeypatch):
    """Gives the box one piece, and returns its reply."""
    monkeypatch.chdir(tmp_path)
    box, replies = upload.upload_box(), []
    monkeypatch.setattr(box, "send", replies.append)

    def send_piece(content, start, size, id="first"):
        box._on_piece(box, {"upload": id, "name": "a.csv", "start": start, "size": size}, [content])
        return replies[-1]

    return send_piece


@pytest.mark.parametrize("name", ["a.csv", "../a.csv", "C:\\a.csv", "..", "<b>$x$.csv"])
def test_a_file_stays_in_the_folder_and_replaces_nothing(tmp_path, name):
    saved = [upload.store(io.BytesIO(text), name, tmp_path / "in") for text in (b"1", b"2", b"3")]
    assert [path.read_bytes() for path in saved] == [b"1", b"2", b"3"]
    assert {path.resolve().parent for path in saved} == {(tmp_path / "in").resolve()}


def test_only_a_whole_file_is_kept(send, tmp_path):
    assert send(b"ab", 0, 4)["received"] == 2
    assert send(b"wx", 0, 4, id="second")["received"] == 2
    assert "interrupted" in send(b"cd", 2, 4)["problem"]
    assert list(tmp_path.iterdir()) == []
    assert send(b"yz", 2, 4, id="second")["code"] == "data = cl.read_table('uploads/a.csv')"
    assert (tmp_path / "uploads/a.csv").read_bytes() == b"wxyz"


def test_a_full_disk_gets_a_message_and_leaves_nothing(send, tmp_path, monkeypatch):
    def fill(source, target):
        target.write(source.read(1))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(upload.shutil, "copyfileobj", fill)
    assert "No space left" in send(b"ab", 0, 2)["problem"]
    assert list((tmp_path / "uploads").iterdir()) == []


def choose(page, starting, code):
    """Type over the code cell that starts with these words."""
    page.evaluate(
        """([starting, code]) => [...jupyterapp.shell.currentWidget.content.model.cells]
            .find(cell => cell.type === "code" && cell.sharedModel.source.startsWith(starting))
            .sharedModel.setSource(code)""",
        [starting, code],
    )


def test_upload_analyse_save_and_reopen_in_jupyterlab(browser, tmp_path):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS / 4)
    course, own = tmp_path / "course", tmp_path / "$my$ table.csv"
    course.mkdir()
    shutil.copy(paths.NOTEBOOKS / NOTEBOOK, course)
    hostile.table().to_csv(own, index=False)
    long, huge = tmp_path / "long.csv", tmp_path / "huge.csv"
    long.write_text("".join(f"{row},{row % 7}\n" for row in range(1_400_000)))
    assert long.stat().st_size > 11 * 2**20
    with huge.open("wb") as file:
        file.truncate(501_000_000)

    with jupyter_lab(course) as lab:
        page = lab.open(browser, NOTEBOOK)
        run_all(page)
        box = page.locator(".course-upload")
        for file, words in [
            (huge, "huge.csv is 501 MB, and the limit is 500 MB. Nothing was sent."),
            (long, "'uploads/long.csv'"),
            (own, "'uploads/$my$ table.csv'"),
            (own, "'uploads/$my$ table-2.csv'"),
        ]:
            box.locator("input").set_input_files(file)
            expect(box).to_contain_text(words)
        assert (course / "uploads/long.csv").read_bytes() == long.read_bytes()
        assert len(list((course / "uploads").iterdir())) == 3

        choose(page, "data = ", box.locator("pre").text_content())
        run_all(page)
        refusal = page.locator(".jp-OutputArea", has_text="CourseError")
        expect(refusal).to_contain_text("The table has no column 'body_mass_g'")
        expect(refusal).to_contain_text(hostile.TARGET)
        assert "Traceback" not in refusal.text_content()

        model = f"analysis = analyse(data, {hostile.TARGET!r}, {hostile.FEATURES!r})\nanalysis"
        choose(page, "analysis = ", model)
        choose(page, "case = ", f"case = {hostile.CASE!r}\npredict_case(analysis, case)")
        run_all(page)
        expect(page.locator(".jp-OutputArea", has_text="pd.read_csv")).to_be_attached()
        assert_plain_text(page)
        command(page, "docmanager:save")
        page.close()

    assert "widget-view" not in json.dumps(nbformat.read(course / NOTEBOOK, as_version=4))
    with jupyter_lab(course, trust=NOTEBOOK) as lab:
        page = lab.open(browser, NOTEBOOK)
        expect(page.get_by_text("Run this cell to get a button")).to_be_attached()
        assert_plain_text(page)
        assert "widget" not in page.locator(".jp-Notebook").inner_text().lower()


def assert_plain_text(page):
    sentences = page.locator(".jp-OutputArea", has_text="cases that are alike").first.text_content()
    assert [
        words
        for words in [hostile.TARGET, *hostile.FEATURES, *hostile.LEVELS]
        if words not in sentences
    ] == [], sentences
    assert page.locator(".jp-OutputArea :is(mjx-container, i, img[src=x])").count() == 0
