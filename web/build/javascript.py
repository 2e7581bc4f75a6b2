"""Bundling TypeScript, for the page and for Node."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from web.build.files import Files, read_folder
from web.build.paths import CACHE, WEB
from web.build.tools import Argument, node_tool, npm_tool, run


def _esbuild(*arguments: Argument) -> None:
    options = ("--bundle", "--format=esm", "--log-level=warning")
    run(npm_tool("esbuild"), *options, f"--tsconfig={WEB / 'tsconfig.json'}", *arguments)


def bundle_page(python_bytes: int) -> Files:
    """main.js, main.css and worker.js. The worker measures its progress against the size."""
    with TemporaryDirectory() as folder:
        _esbuild(
            "main=web/src/main.tsx",
            "worker=web/src/engine/worker.ts",
            f"--outdir={folder}",
            f"--define:PYTHON_BYTES={python_bytes}",
            "--target=es2022",
            "--minify",
            # Pyodide's loader imports these under Node only.
            "--external:node:*",
            "--external:ws",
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
