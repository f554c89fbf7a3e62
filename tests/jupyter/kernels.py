import os

from jupyter_client.manager import start_new_kernel


class Kernel:
    def __init__(self, folder, **environment):
        self._manager, self._client = start_new_kernel(cwd=folder, env=os.environ | environment)

    def run(self, code):
        """What the cell showed, as a list of each output's content."""
        messages = []
        self._client.execute_interactive(code, output_hook=messages.append, timeout=200)
        kinds = ("stream", "display_data", "execute_result", "error")
        return [message["content"] for message in messages if message["msg_type"] in kinds]

    def kill(self):
        if self._manager.has_kernel:
            self._client.stop_channels()
            self._manager.shutdown_kernel(now=True)
