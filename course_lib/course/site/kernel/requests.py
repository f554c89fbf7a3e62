"""Tells the course which cell of which notebook is running, as ipykernel does."""

import os
from collections.abc import Callable
from typing import Any

from course_lib.jupyter import session


def attach() -> None:
    shell = session.shell()
    shell.run_cell = _informed(shell, shell.run_cell)
    shell.run_cell_async = _informed(shell, shell.run_cell_async)


def _informed(shell: Any, run: Callable[..., Any]) -> Callable[..., Any]:
    def run_informed(*args: Any, **options: Any) -> Any:
        shell.parent_header = shell.kernel.get_parent()
        about = shell.parent_header["metadata"]
        if "notebook" in about:  # lab/kernels.js adds it.
            os.environ["JPY_SESSION_NAME"] = f"/drive/{about['notebook']}"
        return run(*args, **options | {"cell_id": about.get("cellId")})

    return run_informed
