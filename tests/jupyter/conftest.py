import shutil

import pytest

from course_lib import paths
from tests.jupyter.kernels import Kernel


@pytest.fixture
def course(tmp_path):
    """A student's folder."""
    (folder := tmp_path / "my-course").mkdir()
    shutil.copy(paths.NOTEBOOKS / "00_start_here.ipynb", folder)
    return folder


@pytest.fixture
def start(tmp_path):
    """Starts a kernel in a folder, with no Jupyter server."""
    started = []

    def start(folder, **environment):
        started.append(Kernel(folder, IPYTHONDIR=str(tmp_path), **environment))
        started[-1].run("import course_lib as cl")
        return started[-1]

    yield start
    for kernel in started:
        kernel.kill()
