"""The build touches only what it made."""

import shutil
import subprocess
import sys

from web.build.paths import STEPS


def test_a_users_own_venv_is_left_alone(tmp_path):
    shutil.copytree(STEPS, tmp_path / "web" / "build")
    theirs = tmp_path / ".venv" / "pyvenv.cfg"  # with no pip, as uv makes it
    theirs.parent.mkdir()
    theirs.write_text("mine")
    use_pip = "from web.build.environment import pip; pip('--version')"
    subprocess.run([sys.executable, "-c", use_pip], cwd=tmp_path, check=True)
    assert [path.read_text() for path in theirs.parent.iterdir()] == ["mine"]
