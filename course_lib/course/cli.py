"""The `lm-course` command. Each subcommand imports only what it needs, so that all start fast."""

import argparse
import io
import sys
from pathlib import Path

from course_lib.course import folder
from course_lib.errors import CourseError
from course_lib.lessons.folders import Edition, find_lesson, lesson_key
from course_lib.lessons.shelves import working_in


def _folder(options: argparse.Namespace) -> Path:
    """The student's folder. A terminal opened in JupyterLab starts inside it."""
    if named := getattr(options, "dir", None):
        return named
    is_inside = options.run is _add and "student" in folder.editions_in(Path())
    return Path() if is_inside else folder.own_folder()


def _place(options: argparse.Namespace) -> tuple[Path, Edition]:
    """The folder to work in and the edition to copy. Answers never sit among student copies."""
    place = _folder(options)
    if options.instructor:
        if place == folder.own_folder() or "student" in folder.editions_in(place):
            place /= "instructor"
        return place, "instructor"
    return place, "student"


def _start(options: argparse.Namespace) -> None:
    place, edition = _place(options)
    added = folder.lay_missing(place, edition)
    print(f"Your lessons are in {place.resolve()}" + (f" ({len(added)} new)" if added else ""))
    for copy in folder.outdated(place, edition):
        words = [folder.command(), "reset", lesson_key(copy.stem)]
        words += [f'"{_folder(options)}"'] * (_folder(options) != folder.own_folder())
        words += ["--instructor"] * options.instructor
        print(f"A newer {copy.stem} exists. To get it, with yours backed up: {' '.join(words)}")
    from course_lib.course.report.next_step import lesson_in_progress

    if current := lesson_in_progress(place):
        words = [folder.command(), "report", *[f'"{options.dir}"'] * bool(options.dir)]
        print(f"Carry on in {current}. To see how far you are: {' '.join(words)}")
    if not options.no_launch:
        from course_lib.course.launch import launch

        print("Opening JupyterLab. To stop it, save your work and press Ctrl+C twice.", flush=True)
        launch(place, current or folder.originals(edition)[0].name)


def _reset(options: argparse.Namespace) -> None:
    place, edition = _place(options)
    if backup := folder.reset(options.lesson, place, edition):
        print(f"Your work is kept as {backup}")
    print(f"A fresh {find_lesson(options.lesson).name}.ipynb is in {place.resolve()}")
    print("If that lesson is open in JupyterLab, choose File > Reload Notebook from Disk.")
    print("Anything that you had not saved then goes into one more backup.")


def _present(options: argparse.Namespace) -> None:
    from course_lib.course.present import present

    present(options.lesson, not options.no_launch, resume=options.resume, update=options.update)


def _report(options: argparse.Namespace) -> None:
    from course_lib.course.report.summary import report

    print(report(options.dirs or [folder.own_folder()], options.out))


def _build(options: argparse.Namespace) -> None:
    from course_lib.course.build import build

    build(options.lessons, options.check)


def _restore(options: argparse.Namespace) -> None:
    from course_lib.course.restore import restore

    place = options.dir or folder.own_folder()
    folder.lay_missing(place)
    print(*restore(options.zip, place), f"Your lessons are in {place.resolve()}", sep="\n")


def _site(options: argparse.Namespace) -> None:
    from course_lib.course.site.build import build_site
    from course_lib.course.site.preview import preview

    build_site(options.out, options.pyodide, options.answers)
    print(f"The site is in {options.out.resolve()}" + ", with the answers." * options.answers)
    if options.preview:
        preview(options.out)


def _new(options: argparse.Namespace) -> None:
    from course_lib.course.new import new_lesson

    print(f"Your lesson is in {new_lesson(options.name)}. Begin with lesson.py.")
    print(f"To see it: {folder.command()} build, then {folder.command()} start")


def _add(options: argparse.Namespace) -> None:
    name = folder.add(options.file, _folder(options))
    _start(options)
    print(f"{name}.ipynb is ready. If it is open, restart its kernel.")


def _assign(options: argparse.Namespace) -> None:
    from course_lib.course.homework.setting import assign

    names = [*options.lessons, *options.kinds]
    print(assign(options.name, names, options.points, options.written, options.written_points))


def _solve(options: argparse.Namespace) -> None:
    from course_lib.course.homework.setting import solve

    print(solve(options.key, options.student, options.out))


def _grade(options: argparse.Namespace) -> None:
    from course_lib.course.homework.grading import grade

    print(grade(options.key, options.submissions, options.out, options.roster, options.column))


def _add_homework(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    assign = commands.add_parser("assign", help="make a homework notebook and its key")
    solve = commands.add_parser("solve", help="work one student's homework in full")
    grade = commands.add_parser("grade", help="mark the homework that was handed in")

    assign.add_argument("name", metavar="NAME", help="writes NAME.ipynb and NAME.key.json")
    for flag, kind, each, words in [
        ("--lessons", str, "LESSON", "one problem of each kind in these, such as 01 02"),
        ("--kinds", str, "KIND", "single kinds, such as 01.better_line"),
        ("--points", float, "N", "for every problem, or for each in turn (default: 2)"),
        ("--written", str, "QUESTION", "questions to answer in words, each in quotes"),
        ("--written-points", float, "N", "as --points, for the written questions"),
    ]:
        assign.add_argument(
            flag, type=kind, metavar=each, help=words, nargs="+", action="extend", default=[]
        )
    for command in (solve, grade):
        command.add_argument("key", metavar="KEY", type=Path, help="its name ends in .key.json")
    solve.add_argument("student", metavar="STUDENT_ID")
    solve.add_argument("--out", metavar="FILE", type=Path, required=True, help="a new notebook")
    grade.add_argument(
        "submissions", metavar="SUBMISSIONS", nargs="+", type=Path, help="zips or folders"
    )
    grade.add_argument("--out", metavar="NAME", type=Path, help="write NAME.csv, NAME.html, ...")
    grade.add_argument("--roster", metavar="SHEET", type=Path, help="Canvas's or Moodle's CSV")
    grade.add_argument("--column", metavar="TITLE", help="the sheet's column for these marks")

    assign.set_defaults(run=_assign)
    solve.set_defaults(run=_solve)
    grade.set_defaults(run=_grade)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=folder.command(), description="A course on linear models."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    start = commands.add_parser("start", help="copy any missing lessons and open JupyterLab")
    reset = commands.add_parser("reset", help="back up your copy of a lesson and lay a fresh one")
    present = commands.add_parser("present", help="open a lesson as slides")
    report = commands.add_parser("report", help="progress and common mistakes, from saved work")
    build = commands.add_parser("build", help="for authors: make both editions from the sources")
    new = commands.add_parser("new", help="for authors: begin a lesson of your own")
    add = commands.add_parser("add", help="take in a lesson that your instructor handed out")

    new.add_argument("name", metavar="NAME", help="a number and a topic, such as 20_sleep")
    add.add_argument("file", metavar="FILE", type=Path, help="its name ends in .lesson")
    add.add_argument("dir", metavar="DIR", nargs="?", type=Path, help="your folder")
    for command in (reset, present):
        command.add_argument("lesson", metavar="LESSON", help="such as 4 or happiness")
    for command in (start, reset):
        command.add_argument(
            "dir", metavar="DIR", nargs="?", type=Path, help="your folder (default: my-course)"
        )
        command.add_argument(
            "--instructor", action="store_true", help="use the edition with answers"
        )
    for command in (start, present):
        command.add_argument("--no-launch", action="store_true", help="do not open JupyterLab")
    present.add_argument(
        "--resume", action="store_true", help="leave the exercises as the last class left them"
    )
    present.add_argument(
        "--update", action="store_true", help="carry your edits over to the lesson's newer slides"
    )
    report.add_argument(
        "dirs", metavar="PATH", nargs="*", type=Path, help="folders, zips or notebooks handed in"
    )
    report.add_argument(
        "--out", type=Path, metavar="NAME", help="write NAME.html and NAME.csv (class-report)"
    )
    build.add_argument("lessons", metavar="LESSON", nargs="*", help="default: all")
    build.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")

    restore = commands.add_parser("restore", help="bring in work downloaded from the web edition")
    restore.add_argument("zip", metavar="ZIP", type=Path, help="such as my-course.zip")
    restore.add_argument(
        "dir", metavar="DIR", nargs="?", type=Path, help="your folder (default: my-course)"
    )
    restore.set_defaults(run=_restore)

    site = commands.add_parser("site", help="build the web edition, a folder of static files")
    site.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier site")
    site.add_argument("--pyodide", metavar="DIR", type=Path, help="a local copy: download nothing")
    site.add_argument("--answers", action="store_true", help="add answers and speaker notes")
    site.add_argument("--preview", action="store_true", help="then open it in your browser")
    site.set_defaults(run=_site)

    _add_homework(commands)

    start.set_defaults(run=_start)
    reset.set_defaults(run=_reset)
    present.set_defaults(run=_present)
    report.set_defaults(run=_report)
    build.set_defaults(run=_build)
    new.set_defaults(run=_new)
    add.set_defaults(run=_add, instructor=False, no_launch=True)
    return parser


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every name.
    try:
        with working_in(_folder(options)):
            options.run(options)
    except CourseError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error}\nCheck that the disk has room and that you may use it.", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to finish.", file=sys.stderr)
        return 130
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
