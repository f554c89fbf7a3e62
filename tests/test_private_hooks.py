"""The places that rely on what another library does not promise. Each fails if that changes."""

import inspect
from unittest.mock import Mock, patch

import pytest
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler

from course_lib.jupyter import server
from course_lib.live.controls import choice, slider
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import LiveFigure


def echoes(widget, state):
    with patch.object(widget.comm, "send") as send:
        widget.set_state(state)
    return [call for call in send.mock_calls if call.kwargs["data"]["method"] == "echo_update"]


@pytest.mark.parametrize("state", [{"value": 3.0}, {"index": 1}], ids=["value", "index"])
def test_a_figures_controls_do_not_echo_a_move(state):
    spec = slider("A", 0, 9, 1, 0.5) if "value" in state else choice("A", ["x", "y"])
    live = LiveFigure(Drawing("Nothing.").driven_by(lambda a: Readout(""), a=spec))
    assert echoes(spec.make(value=spec.value), state)
    assert not echoes(live.controls["a"], state)


def test_the_servers_kernel_connection_sends_without_delay(tmp_path):
    app = ServerApp(root_dir=str(tmp_path), runtime_dir=str(tmp_path))
    app.init_event_logger()
    app.init_configurables()
    app.init_webapp()
    server._load_jupyter_server_extension(app)
    chosen = KernelWebsocketHandler.kernel_websocket_connection_class.fget(app.web_app)
    assert chosen is server.PromptConnection
    assert "self.connection.connect()" in inspect.getsource(KernelWebsocketHandler.open)
    connection = chosen(websocket_handler=Mock(KernelWebsocketHandler))
    with patch.object(server.ZMQChannelsWebsocketConnection, "connect"):
        connection.connect()
    connection.websocket_handler.set_nodelay.assert_called_once_with(True)
