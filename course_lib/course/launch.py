"""Starting JupyterLab: on loopback, behind a token, with this environment's Python."""

import json
import os
import secrets
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.auth.identity import PasswordIdentityProvider
from platformdirs import user_config_path
from traitlets import default, validate

OFFLINE_OPTIONS = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LanguageServerManager.autodetect=False",  # It would run npm, if there is one.
)
_NO_NEWS_PROMPT = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}
# Each of these would lead back to the user's own settings.
_OWN_SETTINGS = ("JUPYTER_CONFIG_PATH", "JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR")


class AlwaysToken(PasswordIdentityProvider):
    """Makes a token even where a machine-wide configuration asks for none."""

    @validate("token")
    def _never_empty(self, proposal: Any) -> str:
        if proposal["value"]:
            return proposal["value"]
        self.token_generated = True
        return secrets.token_hex(24)

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.token = self.token  # Traitlets validates what is assigned, but not a default.


class ThisPythonOnly(KernelSpecManager):
    """With no folder of kernels to search, `python3` is the running interpreter."""

    @default("kernel_dirs")
    def _nowhere(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        """Loads the course at once, to explain even the error of a cell run before any import."""
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--ext=course_lib.jupyter.kernel"]
        return spec


def launch(folder: Path, notebook: str, *options: str) -> None:
    """Serve the folder and open the notebook in it, until the user stops the server.

    The options go to JupyterLab. It runs in this process, so call this once, and last.
    """
    settings = user_config_path("lm-course", appauthor=False)
    defaults = settings / "labconfig/default_setting_overrides.json"
    defaults.parent.mkdir(parents=True, exist_ok=True)
    defaults.write_text(json.dumps(_NO_NEWS_PROMPT))
    for name in _OWN_SETTINGS:
        os.environ.pop(name, None)
    os.environ.update(
        JUPYTER_CONFIG_DIR=str(settings),
        JUPYTER_PREFER_ENV_PATH="1",
        # So that `python` and `pip` in a terminal mean the course's own.
        PATH=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]),
    )
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            "--ServerApp.ip=127.0.0.1",
            "--ServerApp.allow_root=True",
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--ServerApp.identity_provider_class={__name__}.AlwaysToken",
            f"--ServerApp.kernel_spec_manager_class={__name__}.ThisPythonOnly",
            # Unlike a file argument, this also holds for the address printed in the terminal.
            f"--LabApp.default_url=/lab/tree/{quote(notebook)}",
            *OFFLINE_OPTIONS,
            *options,
        ]
    )
