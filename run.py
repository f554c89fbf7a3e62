"""Set the course up if need be, then open it.

python run.py              open the lessons in JupyterLab
python run.py test [...]   run the tests; further arguments go to pytest
python run.py setup        only set up .venv
python run.py ...          anything else goes to lm-course; try --help
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "installed.txt"  # Where it was installed, with which extra, and from what.
UNFINISHED = ROOT / ".venv-unfinished"


def set_up(extra: str) -> None:
    here = ascii(str(ROOT)).encode()
    recipe = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    receipt = RECEIPT.read_bytes() if RECEIPT.exists() else here + b"\n"
    rebuild = UNFINISHED.exists() or not PYTHON.exists() or not receipt.startswith(here + b"\n")
    current = [b"\n".join([here, name.encode(), recipe]) for name in (extra, "[test]")]
    if receipt in current and not rebuild:
        return
    print("Installing the course into .venv. This takes a few minutes, once.", flush=True)
    UNFINISHED.touch()
    install = [str(PYTHON), "-m", "pip", "install", "--prefer-binary"]
    if sys.version_info < (3, 15):  # Later Pythons have no wheels of the pinned numpy and scipy.
        install += ["-c", "constraints.txt"]
    failed = rebuild and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)])
    failed = failed or subprocess.call([*install, "-e", "." + extra], cwd=ROOT)
    if not failed:
        RECEIPT.write_bytes(current[0])
    if not failed or (failed == 1 and not rebuild):  # pip undoes an update that it gives up on.
        UNFINISHED.unlink()
    if failed:
        sys.exit("The install failed: the cause is above. Mend it, then run this command again.")


def main(command: str = "start", *rest: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        found = sys.version.split()[0]
        sys.exit(f"This is Python {found}. Install 3.11 or later from python.org and use that.")
    set_up({"test": "[test]", "site": "[site]"}.get(command, ""))
    if command == "setup":
        return
    os.environ.update(COURSE_COMMAND="python run.py", COURSE_FOLDER=str(ROOT / "my-course"))
    words = [str(PYTHON), "-P", "-m", "course_lib.course.cli", command, *rest]
    if command == "test":
        os.chdir(ROOT)
        words = [str(PYTHON), "-m", "pytest", "--nbval", "-n", "2", "--dist", "loadscope", *rest]
    if os.name != "nt":
        os.execv(PYTHON, words)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab to handle.
    sys.exit(subprocess.call(words))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to finish the install.")
