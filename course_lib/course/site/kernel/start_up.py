"""IPython runs this before the first cell, as PYTHONSTARTUP."""

from course_lib.course.site.kernel.preparation import prepare

prepare()
del prepare
