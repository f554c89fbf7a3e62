"""An IPython extension for decks, whose cells have all run before the first slide is shown.

A lesson may give one name, such as `model`, to several things in turn. Without this, code run
again on an early slide would see the last of them.
"""

from typing import Any


def load_ipython_extension(shell: Any) -> None:
    bound_by_cell: dict[str, dict[str, Any]] = {}  # In the order of first running.
    before: dict[str, Any] = {}

    def rewind(run: Any) -> None:
        for cell, bound in bound_by_cell.items():
            if cell == run.cell_id:
                break
            shell.user_ns.update(bound)
        before.clear()
        before.update(shell.user_ns)

    def record(result: Any) -> None:
        if before and result and result.info.cell_id:
            bound_by_cell.setdefault(result.info.cell_id, {}).update(
                (name, value)
                for name, value in shell.user_ns.items()
                if not name.startswith("_") and (name not in before or before[name] is not value)
            )

    shell.events.register("pre_run_cell", rewind)
    shell.events.register("post_run_cell", record)
