"""Every lesson's exercises, questions and written answers, by id."""

from collections.abc import Callable, Iterable, Iterator

from course_lib.checker.authoring import Lesson, Question
from course_lib.checker.exercise import Exercise
from course_lib.checker.writing import Writing
from course_lib.errors import CourseError
from course_lib.lessons.folders import LessonFolder, key_in, lessons
from course_lib.lessons.source import fault_at


def lesson_in(folder: LessonFolder) -> Lesson:
    file = folder.path / "exercises.py"
    if not file.exists():
        return Lesson(str(file))
    if not hasattr(module := folder.module(file.stem), "lesson"):
        raise fault_at(file, 1, "This file must make `lesson = Lesson(__file__)`.")
    return module.lesson


def every_exercise() -> Iterator[Exercise]:
    return (each for folder in lessons() for each in lesson_in(folder).exercises.values())


def every_question() -> Iterator[Question]:
    return (each for folder in lessons() for each in lesson_in(folder).questions.values())


def every_writing() -> Iterator[Writing]:
    return (each for folder in lessons() for each in lesson_in(folder).writings.values())


def exercise(id: str) -> Exercise:
    """The exercise with this id, which has `check(answer)`, `hint()` and `solution()`."""
    for lesson in _likeliest_first(id):
        if id in lesson.exercises:
            return lesson.exercises[id]
    raise _unknown("exercise", id, lambda lesson: lesson.exercises)


def writing(id: str) -> Writing:
    """The question with this id that is answered in words, which has `save(text)`."""
    for lesson in _likeliest_first(id):
        if id in lesson.writings:
            return lesson.writings[id]
    raise _unknown("written answer", id, lambda lesson: lesson.writings)


def question(id: str) -> Question:
    for lesson in _likeliest_first(id):
        for each in lesson.questions.values():
            if id and id in (each.id, each.formerly):
                return each
    raise _unknown("question", id, lambda lesson: lesson.questions)


def _likeliest_first(id: str) -> Iterator[Lesson]:
    for folder in sorted(lessons(), key=lambda each: (each.key != key_in(id), not each.is_stock)):
        try:
            yield lesson_in(folder)
        except CourseError:
            if folder.key == key_in(id):  # A fault in another lesson is not this one's concern.
                raise


def _unknown(kind: str, id: str, ids_in: Callable[[Lesson], Iterable[str]]) -> CourseError:
    known = (each for lesson in _likeliest_first(id) for each in ids_in(lesson))
    if near := [each for each in known if key_in(each) == key_in(id)]:
        return CourseError(f"There is no {kind} {id!r}. That lesson has: {', '.join(near)}.")
    if key_in(id) in (folder.key for folder in lessons()):
        return CourseError(f"There is no {kind} {id!r}. That lesson has none.")
    return CourseError(
        f"An id starts with its lesson, as in '01.slope', and there is no lesson {key_in(id)!r}. "
        f"The lessons are {', '.join(folder.key for folder in lessons())}. "
        "If this one was handed out, get its .lesson file and run: lm-course add FILE"
    )
