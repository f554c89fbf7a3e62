"""What each cell needs before it runs, and JupyterLite's kernel does not do."""

import os
from collections.abc import Callable
from typing import Any

from course_lib.jupyter import session

DRIVE = "/drive"
# The kernel waits for ever on a file that it remembers, if the student has since removed it.
_FORGET_FILES = """(FS, drive) => {
  const nodes = [];
  for (let node of FS.nameTable) for (; node; node = node.name_next) nodes.push(node);
  for (const node of nodes) {
    if (node.mount.mountpoint === drive && node.parent !== node) FS.hashRemoveNode(node);
  }
}"""


def attach() -> None:
    import pyodide_js
    from pyodide.code import run_js

    shell, forget_files = session.shell(), run_js(_FORGET_FILES)

    def prepared(run: Callable[..., Any]) -> Callable[..., Any]:
        def run_prepared(*args: Any, **options: Any) -> Any:
            forget_files(pyodide_js.FS, DRIVE)
            # The course asks which cell of which notebook is running, as ipykernel would tell it.
            shell.parent_header = shell.kernel.get_parent()
            about = shell.parent_header["metadata"]
            if "notebook" in about:  # lab/kernels.js adds it.
                os.environ["JPY_SESSION_NAME"] = f"{DRIVE}/{about['notebook']}"
            return run(*args, **options | {"cell_id": about.get("cellId")})

        return run_prepared

    shell.run_cell, shell.run_cell_async = prepared(shell.run_cell), prepared(shell.run_cell_async)
