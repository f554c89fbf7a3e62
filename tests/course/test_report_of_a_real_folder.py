from course_lib import paths
from course_lib.course.present import lay_deck
from course_lib.course.report.verdicts import Note, course_items, read_saved


def test_the_reference_page_and_slides_are_not_taken_for_unrun_work(tmp_path):
    items = course_items()
    assert read_saved(paths.NOTEBOOKS / "reference.ipynb", items) is None
    assert read_saved(lay_deck("01", tmp_path), items).notes == {Note.INSTRUCTOR}
