"""Bundling TypeScript, for the page and for Node."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from web.build.files import Files, read_folder
from web.build.paths import CACHE, WEB
from web.build.tools import Argument, node_tool, npm_tool, run


def _esbuild(*arguments: Argument) -> None:
    options = ("--bundle", "--format=esm", "--log-level=warning")
    run(npm_tool("esbuild"), *options, f"--tsconfig={WEB / 'tsconfig.json'}", *arguments)


def bundle_page(sizes: dict[str, int]) -> Files:
    """The page and its workers. Python's worker measures its progress against the sizes.

    The program editor is Pane.js and programs.css, and chunk.js is what it shares with main.js.
    """
    students = sorted((WEB / "src" / "programs").glob("*.worker.ts"))
    with TemporaryDirectory() as folder:
        bundle = partial(
            _esbuild,
            f"--outdir={folder}",
            f"--define:SIZES={json.dumps(sizes)}",
            "--target=es2022",
            "--minify",
            # The interpreters' loaders import these under Node only.
            *(f"--external:{name}" for name in ("node:*", "ws", "fs", "path", "crypto")),
        )
        bundle("main=web/src/main.tsx", "--splitting", "--chunk-names=[name]")
        bundle("worker=web/src/engine/worker.ts", "programs=web/src/programs/programs.css")
        # A frame with an opaque origin can start only a classic worker, which has no address.
        bundle(
            *(f"{path.stem.replace('.', '-')}={path}" for path in students),
            "--format=iife",
            '--define:import.meta.url="file:///"',
        )
        return read_folder(Path(folder))


def bundle_service_worker() -> bytes:
    """A classic script, since not every browser takes a module for a service worker."""
    with TemporaryDirectory() as folder:
        script = Path(folder, "script.js")
        source = "web/src/offline/service-worker.ts"
        _esbuild(source, f"--outfile={script}", "--format=iife", "--target=es2022")
        return script.read_bytes()


@contextmanager
def node_scripts(sources: Iterable[Path]) -> Iterator[list[Path]]:
    """The sources as scripts that Node can run, placed where they find node_modules."""
    with TemporaryDirectory(dir=CACHE) as folder:
        _esbuild(
            *sources,
            f"--outdir={folder}",
            "--platform=node",
            "--sourcemap=inline",
            "--external:./node_modules/pyodide/pyodide.mjs",  # It looks for its parts beside it.
        )
        yield sorted(Path(folder).rglob("*.js"))


def run_script(source: Path, *arguments: Argument) -> None:
    with node_scripts([source]) as scripts:
        run(node_tool("node"), *scripts, *arguments)
