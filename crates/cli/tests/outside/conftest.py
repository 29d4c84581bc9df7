"""Tests that need more than Rust: GNU Backgammon, Chromium, or other people's match files.

Each is skipped, and says so, when what it needs is missing. With BARPOINT_STRICT set it fails instead.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[4]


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
    return need(folder.is_dir() and folder, "a folder of sample matches in BARPOINT_MATCHES")


@pytest.fixture
def root():
    return ROOT
