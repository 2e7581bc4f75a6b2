"""Putting the site together: index.html, a service worker, and one folder named for its contents.

Since the name changes with any byte, a browser can never mix the files of two releases.
"""

import hashlib
import json
import shutil
from pathlib import Path

from web.build import runtime
from web.build.cache import digest, locked
from web.build.environment import install_node_modules
from web.build.files import Files, inside, read_folder, write_folder
from web.build.javascript import bundle_page, bundle_service_worker
from web.build.notices import notices
from web.build.paths import WEB


def _assets() -> Files:
    python = runtime.page_python()
    return {
        **read_folder(WEB / "public"),
        **bundle_page({name: len(data) for name, data in python.items()}),
        **python,
        **runtime.built_in_maps(),
        **runtime.for_students(),
        "licenses.txt": notices(),
    }


def release(assets: Files, service_worker: bytes, template: bytes) -> Files:
    """The whole site. files.json has each other file's hash, so `fourfold site` knows its own."""
    folder = f"fourfold-{digest(template, service_worker, *assets, *assets.values())}"
    index = {"index.html": template.replace(b"%ASSETS%", folder.encode())}
    # A service worker can answer only for its own folder and those below it.
    files = inside(folder, assets) | {"fourfold-offline.js": service_worker}
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in (files | index).items()}
    return files | {f"{folder}/files.json": json.dumps(hashes, indent=2).encode()} | index


def publish(release: Files, destination: Path) -> None:
    """Write the new folder, then the index that names it, and only then drop older folders."""
    if read_folder(destination) == release:
        return
    write_folder(destination, release)
    for folder in destination.glob("fourfold-*/"):
        if f"{folder.name}/files.json" not in release:
            shutil.rmtree(folder)


def build_site(destination: Path) -> None:
    with locked("site"):
        install_node_modules()
        template = (WEB / "index.html").read_bytes()
        publish(release(_assets(), bundle_service_worker(), template), destination)
