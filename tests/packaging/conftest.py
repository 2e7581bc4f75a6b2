"""Clean virtual environments outside the checkout, and servers run from them."""

import os
import subprocess
import sys
import venv
from contextlib import contextmanager
from pathlib import Path

import pytest

from web.build.environment import RUNTIME_PINS
from web.build.tools import venv_tool


class Installation:
    """An empty environment. Its own programs run with nothing else on PATH, so with no Node."""

    def __init__(self, folder: Path):
        venv.create(folder, symlinks=os.name != "nt")
        self.folder = folder
        self.fourfold = venv_tool("fourfold", folder)
        self.bare = os.environ | {"PATH": str(self.fourfold.parent), "PYTHONPATH": ""}

    def install(self, *what, env=None):
        pip = [sys.executable, "-m", "pip", "--python", venv_tool("python", self.folder)]
        return self._run([*pip, "install", "--no-compile", "-c", RUNTIME_PINS, *what], env)

    def run(self, *arguments):
        return self._run([self.fourfold, *arguments], self.bare)

    @contextmanager
    def serving(self, *arguments):
        """Runs `fourfold serve`, and gives the URL that it prints."""
        command = [self.fourfold, "serve", "--no-browser", *arguments]
        options = {"cwd": self.folder, "env": self.bare, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **options) as server:
            try:
                yield server.stdout.readline().strip()
            finally:
                server.terminate()

    def _run(self, command, env):
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def new_installation(tmp_path_factory):
    return lambda: Installation(tmp_path_factory.mktemp("venv"))
