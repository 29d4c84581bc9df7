"""Tests that need more than Rust: GNU Backgammon, Chromium, a C compiler, or other people's match files.

Each is skipped, and says so, when what it needs is missing. With BARPOINT_STRICT set it fails instead.
"""

import json
import os
import shutil
import subprocess
from http.client import HTTPConnection
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def need(thing, name):
    if not thing:
        (pytest.fail if os.environ.get("BARPOINT_STRICT") else pytest.skip)(f"needs {name}")
    return thing


@pytest.fixture
def binary():
    path = ROOT / "target/release/barpoint"
    return need(path.exists() and path, "cargo build --release")


@pytest.fixture
def barpoint(binary):
    """Runs a command and gives its JSON."""
    return lambda *words: json.loads(subprocess.check_output([binary, *map(str, words), "--json"]))


@pytest.fixture
def gnubg():
    """Runs GNU Backgammon on some commands and gives what it printed."""
    program = need(shutil.which("gnubg", path=os.environ["PATH"] + ":/usr/games"), "GNU Backgammon")

    def run(*commands):
        script = "\n".join(["set confirm new off", "set confirm save off", *commands, ""])
        return subprocess.check_output([program, "-t", "-q", "-r"], input=script, text=True, timeout=300)

    return run


@pytest.fixture
def chromium():
    return need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")


@pytest.fixture
def matches():
    folder = Path(os.environ.get("BARPOINT_MATCHES", ROOT.parent / "shared/data/matches"))
    # These are other people's files, which no script can install, so even a strict run may lack them.
    if not folder.is_dir():
        pytest.skip("needs a folder of sample matches in BARPOINT_MATCHES")
    return folder


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def compile_c(tmp_path):
    """Compiles a C program against the library, and gives its path."""
    compiler, libraries = need(shutil.which("cc"), "a C compiler"), ROOT / "target/release"
    need(list(libraries.glob("libbarpoint_c.*")), "cargo build --release")

    def build(source):
        program, folder = tmp_path / "program", ROOT / "crates/capi"
        flags = [
            "-Wall",
            "-Wextra",
            "-Werror",
            "-pthread",
            f"-I{folder}/include",
            f"-L{libraries}",
            f"-Wl,-rpath,{libraries}",
        ]
        subprocess.run([compiler, folder / source, *flags, "-lbarpoint_c", "-o", program], check=True)
        return program

    return build


class Server:
    def __init__(self, binary, flags):
        self.process = subprocess.Popen([binary, "serve", "0", *map(str, flags)], stderr=subprocess.PIPE, text=True)
        self.address = self.process.stderr.readline().strip().removeprefix("Listening on http://")

    def send(self, path, body=None, **headers):
        """Sends a request, and gives its connection."""
        connection = HTTPConnection(self.address, timeout=60)
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        connection.request(
            "GET" if body is None else "POST", path, text, {"Content-Type": "application/json"} | headers
        )
        return connection

    def ask(self, path, body=None, **headers):
        """The status and the JSON of the answer."""
        response = self.send(path, body, **headers).getresponse()
        return response.status, json.load(response)


@pytest.fixture
def serve(binary):
    """Starts a server on a free port of loopback."""
    servers = []
    yield lambda *flags: servers.append(Server(binary, flags)) or servers[-1]
    for server in servers:
        server.process.kill()
        server.process.wait()
