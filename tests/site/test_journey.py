"""One student in Chromium, from a first visit to another computer. The steps share their state."""

import base64
import io
import json
import os
import zipfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from course_lib.course.site.links import deck_path
from course_lib.jupyter.record import RECORD_NAME, Record
from course_lib.jupyter.saving import WIDGET_VIEW, keep_history, keep_stills
from course_lib.lessons.folders import find_lesson
from tests.site.acts import (
    CELLS,
    EXECUTE,
    IS_AT_ITS_TOP,
    NOTEBOOK,
    RUN_ALL,
    RUN_CELL,
    SAVED,
    SHOW,
    faults,
    outputs_of,
    printed,
)
from tests.site.conftest import LATIN_1, NEWS, NOTE
from tools.lab import command
from tools.web import IS_READY, run_to_first_figure

OWN = "90_own.ipynb"
HEAVY = ("scipy", "openblas", "statsmodels", "scikit_learn", "pyarrow")


@pytest.fixture(scope="module")
def student(browser, host, tmp_path_factory):
    with ExitStack() as stack:
        visitor = stack.enter_context(host.visitor(browser))
        yield SimpleNamespace(visitor=visitor, page=None, home=tmp_path_factory.mktemp("student"))


def look(page, name):
    if folder := os.environ.get("COURSE_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"web-{name}.png"))


def fetched(host, *libraries):
    return [name for name in libraries if any(f"/{name}-" in path for path, _ in host.served)]


def read(page, notebook, host, site="course"):
    """Open a notebook without waiting for Python."""
    page.goto(host.link(notebook, site))
    page.wait_for_function(f"window.jupyterapp && {NOTEBOOK}?.context?.isReady")
    return sources(page)


def sources(page):
    return "\n".join(cell["source"] for cell in page.evaluate(CELLS))


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download my work").click()
    with zipfile.ZipFile(started.value.path()) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return started.value, files


def test_the_first_figure_costs_at_most_50_mb_and_shows_progress(student, host):
    page = student.page = student.visitor.new_page()
    page.goto(host.link(find_lesson("01").notebook().name))
    page.locator("[data-key=progress] progress").wait_for()
    look(page, "starting")
    page.wait_for_function(IS_READY)
    run_to_first_figure(page)
    assert sum(size for _, size in host.served) <= 50e6
    assert fetched(host, *HEAVY) == []


def test_a_lesson_that_was_only_run_is_not_kept(student):
    student.page.wait_for_function(SAVED)
    student.page.get_by_role("button", name="Download my work").click()
    student.page.get_by_text("Nothing to download yet").wait_for()


def test_a_data_set_comes_without_the_libraries_that_its_package_needs(student, host):
    host.served.clear()
    assert printed(student.page, "print(len(cl.load('engel')))") == "235"
    assert fetched(host, *HEAVY) == ["statsmodels"]


def test_a_failed_download_says_so_and_can_be_tried_again(student, host):
    host.broken = "scipy"
    code = "print(cl.fit('food_spending ~ income', cl.load('engel')).params.round(3).iloc[1])"
    (fault,) = faults(student.page.evaluate(EXECUTE, code))
    assert "This cell needs scipy, which could not be downloaded" in fault
    host.broken = None
    assert printed(student.page, code).endswith("0.485")  # The slope in R's lm.


def test_a_second_visit_downloads_no_package(student, host):
    host.served.clear()
    student.page.goto(host.link(OWN))
    student.page.wait_for_function(IS_READY)
    printed(student.page, "import statsmodels.api")
    assert [path for path, _ in host.served if "/python/" in path] == []


def test_an_instructors_lesson_runs_on_the_exact_bytes_of_its_data(student):
    student.page.evaluate(RUN_ALL)
    outputs = outputs_of(student.page.evaluate(CELLS))
    assert faults(outputs) == []
    assert outputs[-1]["text"].strip() == repr(LATIN_1)


def test_an_arrow_key_moves_a_slider_in_the_dark_theme(student):
    page = student.page
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    page.evaluate(SHOW, "cl.figures.")
    caption = page.locator(".course-caption").first
    before = caption.inner_text()
    slider = page.locator(".course-live .noUi-handle").first
    slider.press("ArrowLeft" if slider.evaluate(IS_AT_ITS_TOP) else "ArrowRight")
    caption.filter(has_not_text=before).wait_for()
    assert "invert" in page.locator(".course-live canvas").first.evaluate(
        "canvas => getComputedStyle(canvas).filter"
    )
    look(page, "dark")
    command(page, "apputils:change-theme", theme="JupyterLab Light")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def test_the_first_answer_brings_word_of_where_work_lives(student, teacher):
    page = student.page
    assert not page.locator("[data-key=reminder]").count()
    page.evaluate(SHOW, "cl.quiz(")
    page.locator(".course-quiz button").first.click()
    page.get_by_text("Your work lives in this browser").wait_for()
    look(page, "reminder")
    page.locator("[data-key=reminder]").get_by_role("button", name="OK").click()
    outputs = page.evaluate(RUN_CELL, [teacher.exercise.id, teacher.exercise.answered()])
    assert '"status": "correct"' in json.dumps(outputs)


def test_own_tables_are_read_as_they_are_on_a_computer(student):
    page, workbook = student.page, io.BytesIO()
    pd.DataFrame({"town": ["Zürich"], "rain": [3]}).to_excel(workbook, index=False)
    tables = {"rain.csv": LATIN_1, "rain.xlsx": workbook.getvalue()}
    files = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in tables.items()]
    page.locator(".jp-ToolbarButtonComponent[title='Upload Files']").wait_for()
    with page.expect_file_chooser() as chooser:
        page.locator(".jp-ToolbarButtonComponent[title='Upload Files']").click()
    chooser.value.set_files(files)
    page.locator(".jp-DirListing-item", has_text="rain.xlsx").wait_for()
    page.evaluate(RUN_CELL, [None, "from course_lib.own_data import upload_box\nupload_box()"])
    page.locator(".jp-OutputArea input[type=file]").set_input_files(files[0])
    page.locator(".jp-OutputArea").get_by_text("uploads/rain.csv").wait_for()
    for path in (*tables, "uploads/rain.csv"):
        code = f"print(cl.read_table({path!r}).values.tolist())"
        assert printed(page, code).endswith("[['Zürich', 3]]")


def test_a_file_that_was_deleted_is_missed_at_once(student):
    student.page.evaluate("jupyterapp.serviceManager.contents.delete('rain.xlsx')")
    assert printed(student.page, "import os; print(os.path.exists('rain.xlsx'))") == "False"


def test_two_kernels_that_read_at_once_get_their_own_files(student):
    """Through the requests that kernels make, since starting a second one is slow."""
    page = student.page
    replies = page.evaluate(
        """async (paths) => {
          const channel = new BroadcastChannel("/sw-api.v1");
          const heard = new Promise((resolve) => (channel.onmessage = resolve));
          const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
          await kernel.requestExecute({ code: "import os; os.listdir()" }).done;
          const { browsingContextId } = (await heard).data;
          const read = async (path) => {
            const body = JSON.stringify({ browsingContextId, data: { method: "get", path } });
            return (await (await fetch("../api/drive", { method: "POST", body })).json()).content;
          };
          return Promise.all(paths.map(read));
        }""",
        ["rain.csv", RECORD_NAME],
    )
    table, record = map(base64.b64decode, replies)
    assert table == LATIN_1 and b'"kind": "question"' in record


def test_a_beginners_error_is_explained(student):
    (fault,) = faults(student.page.evaluate(RUN_CELL, [None, "cl.load('engel')['incom']"]))
    assert "Fix:" in fault and "income" in fault


def test_progress_counts_the_answer(student):
    assert "1 of" in printed(student.page, "print(cl.progress())")


def test_work_and_stills_outlive_a_closed_tab(student, host, teacher):
    student.page.wait_for_function(SAVED)
    student.page.close()
    page = student.page = student.visitor.new_page()
    assert teacher.exercise.solution in read(page, OWN, host)
    page.reload()
    page.wait_for_function(f"window.jupyterapp && {NOTEBOOK}?.context?.isReady")
    assert WIDGET_VIEW not in json.dumps(page.evaluate(CELLS))
    page.evaluate(SHOW, "cl.figures.")
    page.locator(".jp-CodeCell", has_text="cl.figures.").locator(
        ".jp-OutputArea img"
    ).first.wait_for()
    look(page, "stills")


def test_the_zip_holds_the_work_as_a_server_would_have_saved_it(student, teacher):
    saved, files = download(student.page)
    student.zip = student.home / saved.suggested_filename
    saved.save_as(student.zip)
    names = {OWN, RECORD_NAME, "rain.csv", "uploads/rain.csv"}
    assert set(files) == {f"my-course/{name}" for name in names}
    assert files["my-course/rain.csv"] == LATIN_1
    Record(student.home).path.write_bytes(files[f"my-course/{RECORD_NAME}"])
    assert [entry["kind"] for entry in Record(student.home).read()] == ["question", "exercise"]
    ours, servers = (json.loads(files[f"my-course/{OWN}"]) for _ in range(2))
    del servers["metadata"]["lm_course"]["record"]
    keep_stills(servers)
    keep_history(servers, student.home / OWN)
    assert ours == servers
    assert ours["metadata"]["kernelspec"]["name"] == "python3"


def test_report_and_a_local_install_read_the_zip(student, teacher):
    assert "1 of" in teacher.run("report", student.zip)
    teacher.run("restore", student.zip, student.home / "laptop")
    cells = json.loads((student.home / "laptop" / OWN).read_bytes())["cells"]
    assert teacher.exercise.answered() in ["".join(cell["source"]) for cell in cells]


def test_another_course_on_the_host_has_its_own_work(student, host, teacher):
    assert teacher.exercise.solution not in read(student.page, OWN, host, "other")


def test_saving_over_another_tabs_work_keeps_it(student, host):
    page, second = student.page, student.visitor.new_page()
    write = f"""async (words) => {{
      const {{ model, context }} = {NOTEBOOK};
      const content = model.toJSON();
      content.cells.push({{ cell_type: "markdown", metadata: {{}}, source: words }});
      const file = {{ type: "notebook", format: "json", content }};
      await jupyterapp.serviceManager.contents.save(context.path, file);
    }}"""
    for tab in (page, second):
        read(tab, OWN, host)
    page.evaluate("addEventListener('focus', (event) => event.stopPropagation(), true)")
    second.evaluate(write, "From the second tab")
    page.evaluate(write, "From the first tab")
    second.close()
    files = download(page)[1]
    assert b"From the first tab" in files[f"my-course/{OWN}"]
    assert any(b"From the second tab" in content for content in files.values())


def test_a_new_version_is_offered_and_overwrites_nothing(student, host, site, later_site, teacher):
    page, host.sites["course"] = student.page, later_site
    try:
        assert NEWS not in read(page, OWN, host)
        page.get_by_text("This lesson has changed").wait_for()
        look(page, "newer")
        page.get_by_role("button", name="Get the new version").click()
        backup = page.get_by_text("Your work is kept as").inner_text().split()[-1].rstrip(".")
        assert NEWS in read(page, OWN, host)
        assert teacher.exercise.solution in read(page, backup, host)
    finally:
        host.sites["course"] = site
        page.close()


def test_another_browser_restores_the_zip(student, browser, host, teacher):
    with host.visitor(browser) as visitor:
        page = visitor.new_page()
        read(page, OWN, host)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Restore…").click()
        chooser.value.set_files(student.zip)
        page.get_by_text("Your work is restored").wait_for()
        page.wait_for_function(f"window.jupyterapp && {NOTEBOOK}?.context?.isReady")
        assert teacher.exercise.solution in sources(page)
        look(page, "restored")
        files = download(page)[1]
    with zipfile.ZipFile(student.zip) as archive:
        assert set(files) == set(archive.namelist())
        assert files["my-course/uploads/rain.csv"] == LATIN_1


def test_slides_open_from_a_link_without_their_notes(student, host, teacher):
    page = student.visitor.new_page()
    page.goto(host.link(deck_path(teacher.lesson)))
    page.wait_for_selector(".deck[data-state=ready]")
    assert faults(outputs_of(page.evaluate(CELLS))) == []
    assert NOTE not in sources(page)
    for _ in page.evaluate(CELLS):
        if not page.locator(".deck-shown canvas").count():
            page.keyboard.press("PageDown")
    page.locator(".deck-shown canvas").wait_for()
    look(page, "slides")
