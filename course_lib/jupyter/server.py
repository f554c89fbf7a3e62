"""A Jupyter Server extension that keeps live figures quick, and their saved copies readable."""

from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from course_lib.jupyter.saving import keep_history, keep_stills


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once: Nagle's algorithm would hold a drag to 22 pictures a second."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def _before_save(model: dict[str, Any], path: str, contents_manager: Any, **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])
        keep_history(model["content"], Path(contents_manager.root_dir, path.strip("/")))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    settings = server.web_app.settings
    if settings["kernel_websocket_connection_class"] is ZMQChannelsWebsocketConnection:
        settings["kernel_websocket_connection_class"] = PromptConnection


async def _start_jupyter_server_extension(server: Any) -> None:
    # Not while loading: jupytext, which loads later, replaces the contents manager.
    server.contents_manager.register_pre_save_hook(_before_save)
