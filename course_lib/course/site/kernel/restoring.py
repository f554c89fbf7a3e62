"""Runs `restore` for the page, on a copy of the browser's files. lab/transfer.js calls this."""

import json
import os
import tempfile
from base64 import b64decode, b64encode
from pathlib import Path
from typing import Any

from course_lib.course.output import write_whole
from course_lib.course.restore import restore
from course_lib.errors import CourseError


def reply(request: str) -> str:
    """The files to write and what to say, or else the problem."""
    asked: dict[str, Any] = json.loads(b64decode(request))
    with tempfile.TemporaryDirectory() as scratch:
        archive, folder = Path(scratch, "zip", asked["name"]), Path(scratch, "work")
        write_whole({archive: b64decode(asked["zip"])})
        for name, file in asked["files"].items():
            write_whole({folder / name: b64decode(file["content"])})
            os.utime(folder / name, (file["saved"], file["saved"]))
        try:
            told = restore(archive, folder)
        except CourseError as problem:
            return json.dumps({"problem": str(problem)})
        now = {
            path.relative_to(folder).as_posix(): b64encode(path.read_bytes()).decode()
            for path in folder.rglob("*")
            if path.is_file()
        }
    changed = {n: c for n, c in now.items() if c != asked["files"].get(n, {}).get("content")}
    return json.dumps({"told": told, "files": changed})
