"""JupyterHub for a class on one Linux machine. The recipe is in docs/hub.md."""

import os
import sys
from pathlib import Path

from traitlets.config import Config

c: Config = get_config()  # type: ignore[name-defined]  # noqa: F821

# Members of one Unix group log in with their own passwords.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"headpose"}
c.Authenticator.blocked_users = {"root"}

# The only public port. Without these two files in its working folder, the hub does not start.
c.JupyterHub.bind_url = "https://:443"
c.JupyterHub.ssl_cert = "tls.crt"
c.JupyterHub.ssl_key = "tls.key"
c.JupyterHub.pid_file = "hub.pid"

# The spawner becomes the student before it runs this. Whatever fails, their server still starts.
START: str = """
chmod 700 ~
timeout 60 headpose copy ~/headpose-course || echo "The course was not updated for $USER" >&2
cd ~/headpose-course
exec jupyterhub-singleuser "$@"
"""
c.JupyterHub.spawner_class = "localprocess"  # enforces no limit on memory or CPU
c.Spawner.cmd = ["sh", "-c", START, "sh"]
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.http_timeout = 180  # a whole class logs in at once
c.JupyterHub.shutdown_on_logout = True  # so that the next login brings the updates

THREADS: int = 1
c.Spawner.environment = {
    "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
    "HEADPOSE_CACHE": os.environ.get("HEADPOSE_CACHE", "/opt/headpose/cache"),
    "LOKY_MAX_CPU_COUNT": str(THREADS),
    "MKL_NUM_THREADS": str(THREADS),
    "OMP_NUM_THREADS": str(THREADS),
    "OPENBLAS_NUM_THREADS": str(THREADS),
}

IDLE_SECONDS: int = 3600
c.Spawner.args = [
    f"--MappingKernelManager.cull_idle_timeout={IDLE_SECONDS}",
    "--MappingKernelManager.cull_connected=True",  # also in a tab that was left open
    f"--ServerApp.shutdown_no_activity_timeout={IDLE_SECONDS}",
    # A kernel's ports are open to every account on the machine, and carry code and outputs.
    "--MappingKernelManager.transport_encryption=required",
]
