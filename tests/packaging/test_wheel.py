"""The wheel, installed where there is neither a checkout nor Node."""

import hashlib
import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from fourfold.formats.link import DEFAULT_PORT
from web.build.files import read_folder, write_folder
from web.build.paths import ROOT


@pytest.fixture(scope="module")
def installed(new_installation, tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    pip_wheel = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps"]
    subprocess.run([*pip_wheel, "-w", dist, ROOT], check=True)
    installation = new_installation()
    result = installation.install(*dist.glob("*.whl"), env=installation.bare)
    assert result.returncode == 0, result.stderr
    return installation


@pytest.fixture(scope="module")
def site(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("written") / "new" / "folder"
    assert installed.run("site", folder).returncode == 0
    return read_folder(folder)


def get(url, path):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers.get_content_type(), response.read()


def earlier_release():
    files = {"index.html": b"old index", "fourfold-0/main.js": b"old script"}
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    return files | {"fourfold-0/files.json": json.dumps(hashes).encode()}


def test_the_site_is_an_index_and_the_one_folder_that_it_names(site):
    [folder] = {name.split("/")[0] for name in site} - {"index.html", "fourfold-offline.js"}
    assert f"{folder}/main.js".encode() in site["index.html"]
    assert b"%ASSETS%" not in site["index.html"]
    for shipped in (b"Fourfold", b"Pyodide", b"Python", b"numpy", b"preact", b"swipl-wasm"):
        assert b"=\n" + shipped in site[f"{folder}/licenses.txt"]


def test_site_replaces_an_earlier_release_and_nothing_else(installed, site, tmp_path):
    theirs = {"notes.txt": b"mine", "fourfold-0/mine.txt": b"mine", "fourfold-x/files.json": b"[]"}
    write_folder(tmp_path, earlier_release() | theirs)
    for _ in range(2):
        assert installed.run("site", tmp_path).returncode == 0
        assert read_folder(tmp_path) == site | theirs


@pytest.mark.parametrize("others", [{}, earlier_release()], ids=["their own", "ours, edited"])
def test_site_will_not_overwrite_a_users_index(installed, tmp_path, others):
    before = others | {"index.html": b"<h1>My course</h1>"}
    write_folder(tmp_path, before)
    result = installed.run("site", tmp_path)
    assert result.returncode == 2
    assert "index.html" in result.stderr
    assert read_folder(tmp_path) == before


def test_site_refuses_a_file_as_its_folder(installed, tmp_path):
    (tmp_path / "taken").write_text("mine")
    assert installed.run("site", tmp_path / "taken").returncode == 2
    assert read_folder(tmp_path) == {"taken": b"mine"}


def test_serve_gives_the_site_and_nothing_else(installed, site):
    types = {"js": "text/javascript", "css": "text/css", "wasm": "application/wasm"}
    with installed.serving("--port", "0") as url:
        assert url.startswith("http://127.0.0.1:")
        assert get(url, "/?embed") == (200, "text/html", site["index.html"])
        for name, data in site.items():
            status, content_type, body = get(url, f"/{name}")
            assert (status, body) == (200, data)
            assert content_type == types.get(name.rpartition(".")[2], content_type)
        folder = min(site).split("/")[0]
        for path in (f"/{folder}/", "/../__init__.py", "/%2e%2e/__init__.py", "/missing"):
            assert get(url, path)[0] == 404


def test_serve_moves_when_the_default_port_is_busy(installed):
    with ExitStack() as blocker:
        with suppress(OSError):  # Then it is busy already.
            blocker.enter_context(socket.create_server(("127.0.0.1", DEFAULT_PORT)))
        with installed.serving() as url:
            assert urlsplit(url).port != DEFAULT_PORT
            assert get(url, "/")[0] == 200


def test_serve_refuses_a_busy_port_that_was_asked_for(installed):
    with socket.create_server(("127.0.0.1", 0)) as blocker:
        port = str(blocker.getsockname()[1])
        result = installed.run("serve", "--no-browser", "--port", port)
    assert result.returncode == 2
    assert port in result.stderr


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_site_committed_with_autocrlf_keeps_its_bytes(installed, site, tmp_path):
    def git(*arguments):
        settings = ["-c", "core.autocrlf=true", "-c", "user.name=T", "-c", "user.email=t@t"]
        subprocess.run(["git", *settings, *arguments], cwd=tmp_path, check=True)

    assert installed.run("site", tmp_path / "course").returncode == 0
    git("init", "-q", "course")
    git("-C", "course", "add", ".")
    git("-C", "course", "commit", "-qm", "Add the site")
    git("clone", "-q", "course", "copy")
    changed = {name for name, data in read_folder(tmp_path / "copy").items() if data != site[name]}
    assert changed == {"index.html", "fourfold-offline.js"}
    assert installed.run("site", tmp_path / "copy").returncode == 0
    assert read_folder(tmp_path / "copy") == site
