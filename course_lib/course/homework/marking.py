"""Judging one script's saved answers afresh."""

from course_lib.checker.practice.problem import Problem
from course_lib.course.homework.answers import Answer, parts
from course_lib.course.homework.assignment import Assignment, fingerprint
from course_lib.course.homework.scripts import Mark, Reason, Script
from course_lib.words import listed

CHOICE_ALONE = 0.5

_UNNAMED = (
    "That is not the answer, nor a slip that the marker knows. Compare your steps with these."
)


def mark(script: Script, assignment: Assignment) -> None:
    other_data, misshapen = [], []
    for number in assignment.problems if script.student else ():
        problem, answer = assignment.draw(script.student, number), script.answers.get(number)
        if answer and answer.data != fingerprint(problem.drawn):
            other_data.append(number)
        elif answer and problem.fault_of_form(answer.value):
            misshapen.append(number)
        script.marks[number] = _mark(problem, answer)
    if other_data:
        script.flag(Reason.OTHER_DATA, f"in answer to {listed(other_data, most=30)}")
    if misshapen:
        detail = f"the notebook would not have recorded the answer to {listed(misshapen, most=30)}"
        script.flag(Reason.DAMAGED, detail)


def _mark(problem: Problem, answer: Answer | None) -> Mark:
    right, about = problem.right_answer(), (problem.prompt, problem.worked, problem.why)
    if not answer:
        return Mark(0, None, right, "", "No answer was recorded.", *about)
    verdict = problem.judge(answer.value, {})
    if verdict.status == "correct":
        return Mark(1, answer.value, right, "", "", *about)
    has_right_choice = bool(problem.choices) and parts(answer.value)[0] == parts(right)[0]
    share, message = CHOICE_ALONE * has_right_choice, verdict.message
    if not verdict.mistake:  # The checker's own words would offer a hint, and there is none here.
        message = "Your choice is right. Now the number. " * has_right_choice + _UNNAMED
    return Mark(share, answer.value, right, verdict.mistake or "", message, *about)
