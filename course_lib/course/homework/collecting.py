"""From a platform's download to one script for each student. Nothing is executed."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from course_lib.course.hand_ins.files import File, Parts, find_files
from course_lib.course.hand_ins.platforms import read_label
from course_lib.course.hand_ins.students import HandIn, Submission, plain, sort_by_student
from course_lib.course.homework.answers import (
    SIGNATURE,
    Answer,
    entries_in,
    last_signature,
    latest,
    read_answer,
)
from course_lib.course.homework.assignment import Assignment
from course_lib.course.homework.ids import SIGN, canonical
from course_lib.course.homework.scripts import Reason, Script
from course_lib.errors import CourseError
from course_lib.words import listed

FEEDBACK = ".feedback"

_SUFFIXES = ("", ".json", ".txt")  # Browsers and mail programs add these.
_DEEPEST_ANSWER = 4


@dataclass
class _Copy:
    """One file that is this homework or, if it has a `fault`, may have been."""

    file: File
    fault: str = ""
    answers: list[Answer] = field(default_factory=list)
    is_garbled: bool = False
    in_cell: str = ""

    @property
    def student(self) -> str:
        return signed.student if (signed := last_signature(self.answers)) else ""

    @property
    def own(self) -> dict[int, Answer]:
        return latest(self.answers, self.student)

    @property
    def content(self) -> str:
        return repr(sorted((n, each.value) for n, each in self.own.items()))


def collect(places: list[Path], assignment: Assignment) -> list[Script]:
    files = [
        file
        for file in find_files(places)
        if not any(part.endswith(FEEDBACK) for part in file.parts[:-1])
    ]
    copies = {file: copy for file in files if (copy := _read(file, assignment))}
    keys = {file.parts[:-1] for file in files if file.name == f"{assignment.name}.key.json"}
    for file in [f for f, copy in copies.items() if f.parts[:-1] in keys and not copy.answers]:
        if file.name == f"{assignment.name}.ipynb":  # The instructor's own, beside its key.
            del copies[file]
            files.remove(file)
    if all(copy.fault for copy in copies.values()):
        causes = "".join(f"\n  {plain(f.path)}: {c.fault}" for f, c in list(copies.items())[:10])
        raise CourseError(
            f"Nothing in {listed(places)} is a readable copy of {assignment.name}. Check that "
            f"this is the key that was made with the notebook you handed out.{causes}"
        )
    loose = _loose(files, copies)
    rest = [file for file in files if file not in loose]
    subjects = {f: assignment.name for f in rest if f in copies and not f.problem}
    hand_ins, strays = sort_by_student(rest, subjects) if subjects else ([], rest)
    for file in [*loose, *(file for file in strays if file in copies)]:
        name = re.sub(r"(?i)(\.ipynb|\.zip).*", "", file.name or file.parts[-2])
        hand_ins.append(HandIn(plain(name), [Submission("", False, [file])]))
    return [_script(hand_in, copies) for hand_in in hand_ins]


def _read(file: File, assignment: Assignment) -> _Copy | None:
    is_named_so = ".ipynb" in file.name.lower()
    if file.problem:
        is_harmless = file.problem.startswith(("an empty folder", "the course's"))
        return None if is_harmless else _Copy(file, file.problem)
    if not is_named_so and PurePath(file.name).suffix.lower() not in _SUFFIXES:
        return None
    try:
        notebook = json.loads(file.read())
        entries = entries_in(notebook)
        stamp = notebook.get("metadata", {}).get("lm_course", {})
        code = "\n".join("".join(cell.get("source", "")) for cell in notebook["cells"])
        is_ours = stamp.get("homework") == assignment.id or assignment.code in code
    except CourseError as problem:
        return _Copy(file, str(problem)) if is_named_so else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return _Copy(file, "not a whole notebook") if is_named_so else None
    read = [
        each if each and _is_shallow(each.value) else None for each in map(read_answer, entries)
    ]
    answers = [each for each in read if each and each.homework == assignment.id]
    if not (is_ours or answers):
        return None
    quoted = [call["id"] for call in SIGN.finditer(code) if call[1] or call["id"].isdigit()]
    return _Copy(file, "", answers, None in read, quoted[-1] if quoted else "")


def _is_shallow(value: object, depth: int = _DEEPEST_ANSWER) -> bool:
    """Whether it is words, numbers and lists of them, as every recorded answer is."""
    if isinstance(value, list):
        return depth > 0 and all(_is_shallow(each, depth - 1) for each in value)
    return isinstance(value, str) or (isinstance(value, int | float) and abs(value) < 1e308)


def _loose(files: list[File], copies: dict[File, _Copy]) -> list[File]:
    """Notebooks that lie side by side with no platform's label. Each is a student of its own."""
    unlabelled = [f for f in files if not any(read_label(p.rpartition("/")[2]) for p in f.parts)]
    ids: dict[Parts, set[str]] = defaultdict(set)
    for file in unlabelled:
        if file in copies and not copies[file].fault:
            ids[file.parts[:-1]].add(copies[file].student)
    piles = {
        folder
        for folder, found in ids.items()
        if len(folder) == 1 or len(found) > (1 if len(ids) == 1 else 2)
    }
    notebooks = (f for f in unlabelled if f in copies or ".ipynb" in f.name.lower())
    return [file for file in notebooks if file.parts[:-1] in piles]


def _script(hand_in: HandIn, copies: dict[File, _Copy]) -> Script:
    script = Script(hand_in.name, hand_in)
    found = [
        (place, copies[file])
        for place, submission in enumerate(hand_in.submissions)
        for file in submission.files
        if file in copies
    ]
    sound = [(place, copy) for place, copy in found if not copy.fault]
    place, copy = max(sound, key=_recency, default=(0, None))
    for other_place, other in found:
        if other.fault:
            detail = f"{plain(other.file.name or other.file.path)} is {other.fault}"
            script.flag(Reason.DAMAGED, detail, holds=other_place >= place)
    if not found:
        files = (file for submission in hand_in.submissions for file in submission.files)
        if names := [plain(file.name) for file in files if file.name]:
            script.flag(Reason.WRONG_FILE, listed(names, most=3))
        else:
            script.flag(Reason.MISSING, holds=False)
    if copy:
        _take(script, copy)
        _flag_other_copies(script, copy, [other for _, other in sound if other is not copy])
        if hand_in.submissions[place].late:
            script.flag(Reason.LATE, holds=False)
    return script


def _recency(found: tuple[int, _Copy]) -> tuple[int, float]:
    place, copy = found
    return place, max((answer.at for answer in copy.answers), default=0)


def _take(script: Script, copy: _Copy) -> None:
    script.file, script.student, script.answers = plain(copy.file.path), copy.student, copy.own
    if copy.is_garbled:
        script.flag(Reason.DAMAGED, "a saved answer cannot be read")
    if not (signed := script.answers.pop(SIGNATURE, None)):
        if canonical(copy.in_cell):
            script.typed = plain(copy.in_cell)
            return script.flag(Reason.NO_ANSWERS, "it was never run, or its outputs were removed")
        return script.flag(Reason.NO_ID)
    script.typed = plain(signed.value)
    if canonical(signed.value) != script.student:
        script.flag(Reason.CHANGED, f"the answers are saved under {plain(script.student)}")
    elif canonical(copy.in_cell) not in ("", script.student):
        detail = f"{plain(copy.in_cell)} is typed in, but the answers were given as {script.typed}"
        script.flag(Reason.CHANGED, detail)
    elif earlier := [a for a in copy.answers if a.student != script.student and a.number]:
        lost = sorted({answer.number for answer in earlier} - script.answers.keys())
        detail = f"first answered as {listed(sorted({plain(a.student) for a in earlier}))}"
        detail += f", and did not answer {listed(lost)} again" * bool(lost)
        script.flag(Reason.CHANGED, detail, holds=bool(lost))
    if not script.answers:
        script.flag(Reason.NO_ANSWERS, "none is recorded under this ID")
    return None


def _flag_other_copies(script: Script, copy: _Copy, others: list[_Copy]) -> None:
    is_canvas = script.hand_in and script.hand_in.platform == "Canvas"
    if rivals := [other for other in others if other.content != copy.content]:
        has_less = any(other.own.keys() - copy.own.keys() for other in rivals)
        has_other_id = any(other.student not in ("", copy.student) for other in rivals)
        detail = f"the latest of {len(others) + 1} copies is marked"
        detail += ", but another has answers that it lacks" * has_less
        detail += ", but another has a different ID" * has_other_id
        script.flag(Reason.RESUBMITTED, detail, holds=has_less or has_other_id)
    elif others:
        script.flag(Reason.RESUBMITTED, "with the same answers", holds=False)
    elif is_canvas and re.search(r"-\d\d?\.ipynb$", copy.file.name):
        script.flag(Reason.RESUBMITTED, "to judge by the file's name", holds=False)
