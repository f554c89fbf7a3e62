"""The instructor edition, which is the student's with its solutions and claims, in the browser."""

import pytest

from course_lib.course.site.links import notebook_path
from course_lib.jupyter.verdicts import shown_in
from course_lib.lessons.folders import lessons
from tests.site.acts import CELLS, NOTEBOOK, RUN_ALL, faults, outputs_of, printed
from tools.web import hosting

# Starting Python takes longer than most lessons, so several share one, emptied in between.
# All of them together would pass the 2 GB that it can address.
LESSONS_TO_A_KERNEL = 8
TAKE_THE_PLACE = f"""async (path) => {{
  const {{ content }} = await jupyterapp.serviceManager.contents.get(path, {{ content: true }});
  {NOTEBOOK}.model.fromJSON(content);
}}"""


@pytest.fixture(scope="module")
def pages(browser, later_site):
    def each_lessons(host, visitor):
        while True:
            page = host.open(visitor, "instructor/90_own.ipynb")
            printed(page, "import os; os.environ['COURSE_OFFLINE'] = '1'")
            yield from [page] * LESSONS_TO_A_KERNEL
            page.close()

    with hosting(course=later_site) as host, host.visitor(browser) as visitor:
        yield each_lessons(host, visitor)
        assert host.outside == []


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_it_runs_to_the_end_with_every_claim_true(pages, lesson):
    page = next(pages)
    printed(page, "%reset -f")
    page.evaluate(TAKE_THE_PLACE, notebook_path(lesson, "instructor"))
    page.evaluate(RUN_ALL)
    cells = [cell for cell in page.evaluate(CELLS) if cell["cell_type"] == "code"]
    assert faults(outputs_of(cells)) == []
    assert all(cell["execution_count"] for cell in cells)
    checks = [cell for cell in cells if "exercise" in cell["metadata"].get("tags", ())]
    statuses = {verdict["status"] for cell in checks for verdict in shown_in(cell)}
    assert statuses.isdisjoint({"wrong", "unattempted"})
