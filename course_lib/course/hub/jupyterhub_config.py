"""JupyterHub for a class on one Linux server. See docs/hub.md."""

import sys
from pathlib import Path

from course_lib.course.launch import OFFLINE_OPTIONS
from course_lib.lessons.folders import lessons

c = get_config()  # type: ignore[name-defined]  # noqa: F821

# Students log in with their account on this machine, and only if students.txt lists them.
roster = Path(__file__).with_name("students.txt")
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allowed_users = set(roster.read_text("utf-8-sig").split())
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False  # Taking a name off the list takes effect.
c.JupyterHub.cookie_max_age_days = 1

# Passwords must not cross a network in the clear: put an HTTPS proxy in front of this address.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# As the student, at each login: copy any missing lessons into ~/my-course, then serve it,
# open at the lesson in progress if `start` names one.
# A socket's path may have only 107 characters, so kernels' sockets go in a short folder outside
# the home. mktemp makes a new one that only the student can enter.
c.Spawner.cmd = [
    "/bin/sh",
    "-c",
    'umask 077 && said=$("$0/lm-course" start --no-launch) && cd my-course'
    r""" && going=$(echo "$said" | sed -n 's|^Carry on in \(.*\.ipynb\).*|/lab/tree/\1|p')"""
    ' && export JUPYTERHUB_DEFAULT_URL="${going:-$JUPYTERHUB_DEFAULT_URL}"'
    " && JUPYTER_RUNTIME_DIR=$(mktemp -d /tmp/lm-course.XXXXXXXX) && export JUPYTER_RUNTIME_DIR"
    ' && exec "$0/jupyterhub-singleuser" "$@"',
    str(Path(sys.executable).parent),
]
c.Spawner.default_url = f"/lab/tree/{lessons()[0].name}.ipynb"
c.Spawner.args = [
    *OFFLINE_OPTIONS,
    # Over TCP, anyone with an account here could listen to another student's outputs.
    "--KernelManager.transport=ipc",
    # Each open lesson holds a kernel; free those left idle for two hours in a closed tab.
    "--MappingKernelManager.cull_idle_timeout=7200",
]
# Threads and memory pools suit one large job, not many small ones.
c.Spawner.environment = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
}
c.Spawner.env_keep = ["PATH", "LANG", "LC_ALL", "COURSE_DATA_DIR", "COURSE_OFFLINE"]
c.Spawner.http_timeout = 180  # A whole class logs in at once.
