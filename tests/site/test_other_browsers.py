"""One whole journey in Firefox, and on request in WebKit, through WebDriver."""

import json
import os
import shutil
import zipfile
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from conftest import require
from course_lib.jupyter.record import RECORD_NAME, parse
from tests.site.acts import CELLS, IS_AT_ITS_TOP, RUN_ALL, RUN_CELL, SAVED, SHOW, faults, outputs_of
from tools.web import IS_READY, PATIENCE_MS, hosting

webdriver = pytest.importorskip("selenium.webdriver")
pytestmark = pytest.mark.browser

# Takes the zip that the button offers, since each browser saves a download in its own way.
DOWNLOAD = """async () => {
  const offered = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () { resolve(this.href) };
  });
  document.querySelector(".course-download").click();
  return [...new Uint8Array(await (await fetch(await offered)).arrayBuffer())];
}"""


def firefox(proxy):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program and shutil.which("geckodriver"), "needs Firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 1)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", proxy.hostname)
        options.set_preference(f"network.proxy.{scheme}_port", proxy.port)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit(proxy):
    if not os.environ.get("COURSE_WEBKIT"):
        pytest.skip("set COURSE_WEBKIT, with WebKitWebDriver on the PATH and a display")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Page:
    def __init__(self, driver):
        from selenium.webdriver.support.wait import WebDriverWait

        self.driver, self.wait = driver, WebDriverWait(driver, PATIENCE_MS / 1000)
        driver.command_executor.client_config.timeout = PATIENCE_MS / 1000
        driver.set_script_timeout(PATIENCE_MS / 1000)
        driver.set_window_size(1280, 1000)

    def evaluate(self, script, *argument):
        call = "(arguments[0])" if argument else ""
        return self.driver.execute_script(f"return ({script}){call}", *argument)

    def until(self, script):
        self.wait.until(lambda _: self.evaluate(script))

    def find(self, selector):
        return self.wait.until(lambda driver: driver.find_element("css selector", selector))


@contextmanager
def visiting(start, host):
    with start(urlsplit(host.address)) as driver:
        yield Page(driver)


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_student_works_comes_back_and_hands_in(start, site, teacher, tmp_path):
    with hosting(course=site) as host, visiting(start, host) as page:
        page.driver.get(host.link(teacher.lesson.notebook().name))
        page.until(IS_READY)
        page.evaluate(RUN_ALL)
        assert faults(outputs_of(page.evaluate(CELLS))) == []

        page.evaluate(SHOW, "cl.figures.")
        before = page.find(".course-caption").text
        slider, keys = page.find(".course-live .noUi-handle"), webdriver.Keys
        slider.send_keys(keys.LEFT if page.evaluate(IS_AT_ITS_TOP, slider) else keys.RIGHT)
        page.wait.until(lambda _: page.find(".course-caption").text != before)
        if folder := os.environ.get("COURSE_SCREENSHOTS"):
            page.driver.save_screenshot(f"{folder}/web-{start.__name__}.png")

        page.evaluate(SHOW, "cl.quiz(")
        page.find(".course-quiz button").click()
        page.find("[data-key=reminder] button").click()
        outputs = page.evaluate(RUN_CELL, [teacher.exercise.id, teacher.exercise.answered()])
        assert '"status": "correct"' in json.dumps(outputs)
        fit = "print(cl.fit('food_spending ~ income', cl.load('engel')).params.round(3).iloc[1])"
        assert page.evaluate(RUN_CELL, [None, fit])[-1]["text"].strip().endswith("0.485")

        page.until(SAVED)
        host.served.clear()
        page.driver.refresh()
        page.until(IS_READY)
        assert [path for path, _ in host.served if "/python/" in path] == []
        assert teacher.exercise.answered() in [cell["source"] for cell in page.evaluate(CELLS)]
        page.evaluate(SHOW, "cl.figures.")
        page.find(".jp-RenderedImage img")
        (tmp_path / "my-course.zip").write_bytes(bytes(page.evaluate(DOWNLOAD, None)))

    with zipfile.ZipFile(tmp_path / "my-course.zip") as archive:
        record = parse(archive.read(f"my-course/{RECORD_NAME}"))
    assert [entry["kind"] for entry in record] == ["question", "exercise"]
    assert "1 of" in teacher.run("report", tmp_path / "my-course.zip")
