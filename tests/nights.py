"""What the tests of nights need: an SBOM, `fsc serve` as a process, and a listener to notify."""

import json
import os
import re
import signal
import subprocess
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import psutil
from support import BIN, command, eventually

NEVER = "0 0 29 2 *"
SECRET = "s3cr3t-t0ken"
RETRIES = {"PREFECT_TASKS_DEFAULT_RETRIES": "2", "PREFECT_FLOWS_DEFAULT_RETRIES": "2"}


def sbom(needs):
    """A CycloneDX document for the first package of `needs`."""
    root, *libraries = ({"bom-ref": name, "name": name, "version": "1.0"} for name in needs)
    return json.dumps(
        {
            "bomFormat": "CycloneDX",
            "specVersion": "1.5",
            "metadata": {"component": root | {"type": "application"}},
            "components": [library | {"type": "library"} for library in libraries],
            "dependencies": [{"ref": name, "dependsOn": others} for name, others in needs.items()],
        }
    )


class Listener(ThreadingHTTPServer):
    """Keeps what is posted to it, and answers with `status`."""

    def __init__(self, status=200):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.status, self.posts = status, []
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"json://{self.address}/{SECRET}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def as_proxy(self):
        return {"HTTP_PROXY": f"http://{self.address}", "NO_PROXY": "", "no_proxy": ""}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@dataclass
class Served:
    url: str
    process: subprocess.Popen
    log: Path

    def call(self, method, path, **options):
        def answered():
            # The server says 503 while its SQLite file is locked, and Prefect's client tries again.
            response = httpx.request(
                method, self.url + path, trust_env=False, timeout=60, **options
            )
            return response.status_code != httpx.codes.SERVICE_UNAVAILABLE and response

        return eventually(answered).raise_for_status()

    def listed(self, what):
        return self.call("POST", f"/{what}/filter").json()

    def run(self, deployment, **parameters):
        given = [part for k, v in parameters.items() for part in ("-p", f"{k}={json.dumps(v)}")]
        options = ("--watch", "--watch-interval", "1")
        env = {"PREFECT_API_URL": self.url}
        return command("prefect", "deployment", "run", deployment, *given, *options, env=env)


@contextmanager
def serving(folder, *arguments, env=None, stop_with=signal.SIGINT):
    """At the end, the signal must stop everything that `fsc serve` started."""
    log = folder / "serve.log"
    with log.open("w") as file:
        process = subprocess.Popen(
            [BIN / "fsc", "serve", "--port", "0", *arguments],
            cwd=folder,
            env={**os.environ, **(env or {})},
            stdout=file,
            stderr=subprocess.STDOUT,
            # Under nohup it would inherit an ignored SIGHUP, and rightly go on serving.
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        )
    try:
        found = eventually(
            lambda: re.search(r"PREFECT_API_URL=(\S+)", log.read_text()) or process.poll()
        )
        assert process.poll() is None, log.read_text()
        yield Served(found[1], process, log)
        children = psutil.Process(process.pid).children(recursive=True)
    finally:
        process.send_signal(stop_with)
        try:
            status = process.wait(60)
        finally:
            process.kill()
    assert status == (-stop_with if stop_with == signal.SIGKILL else 0)
    assert len(children) >= 2
    eventually(lambda: not any(map(_is_alive, children)), seconds=30)


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
