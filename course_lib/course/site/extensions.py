"""The JupyterLab extensions that a site has: these, whatever else is installed."""

from importlib import metadata
from pathlib import Path

from course_lib import jupyter, slides
from course_lib.errors import CourseError

KERNEL_EXTENSION = "jupyterlite-pyodide-kernel"


def extensions() -> list[Path]:
    installed = map(installed_extension, (KERNEL_EXTENSION, "jupyterlab-widgets", "anywidget"))
    own = [Path(jupyter.__file__).with_name("lab"), Path(slides.__file__).with_name("presenter")]
    return [*installed, *own, Path(__file__).with_name("lab")]


def installed_extension(library: str) -> Path:
    files = metadata.files(library) or ()
    found = [
        path for path in files if "labextensions" in path.parts and path.name == "package.json"
    ]
    if not found:
        raise CourseError(f"{library} is installed without its JupyterLab part. Install it again.")
    return Path(min(found, key=lambda path: len(path.parts)).locate()).resolve().parent
