"""The steps of the exploration of a student's own data, in the order that it takes them."""

from course_lib.own_data.analysis import analyse
from course_lib.own_data.diagnostics import diagnose
from course_lib.own_data.new_case import predict_case
from course_lib.own_data.overview import preview
from course_lib.own_data.script import plain_code
from course_lib.own_data.sentences import explain
from course_lib.own_data.upload import upload_box
from course_lib.own_data.validation import cross_validate

__all__ = [
    "analyse",
    "cross_validate",
    "diagnose",
    "explain",
    "plain_code",
    "predict_case",
    "preview",
    "upload_box",
]
