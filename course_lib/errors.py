"""The one error that the course raises on purpose."""


class CourseError(ValueError):
    """Its message names the cause and the next step."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through code that the student did not write.
        return [f"CourseError: {self}"]
