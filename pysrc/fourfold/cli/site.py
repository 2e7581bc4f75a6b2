"""`fourfold site`: the page as static files, for any host."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

import click

from fourfold.core import InputError
from fourfold.formats.files import PAGE

# These keep their names from one release to the next. The rest are in a folder named by a hash.
TOP_FILES = ("fourfold-offline.js", "index.html")

# With core.autocrlf, git would change the line ends of the release, and so break its hashes.
GIT_RULES_NAME, GIT_RULES = ".gitattributes", b"* -text\n"


def page_files() -> dict[str, Path]:
    """The built page's files by relative URL. The index, which names the rest, comes last."""
    top = [PAGE / name for name in TOP_FILES]
    if not all(map(Path.is_file, top)):
        raise InputError("the page is not built: run `python3 build.py build` in the checkout")
    paths = [*filter(Path.is_file, PAGE.glob("*/**/*")), *top]
    return {path.relative_to(PAGE).as_posix(): path for path in paths}


def _written_earlier(directory: Path) -> set[Path]:
    """The files that an earlier `fourfold site` put here, and that nobody has changed since."""
    ours = set()
    top = [directory / name for name in TOP_FILES]
    for record in directory.glob("fourfold-*/files.json"):
        with suppress(ValueError, AttributeError):
            hashes = json.loads(record.read_bytes())
            for path in filter(Path.is_file, [*top, *record.parent.rglob("*")]):
                expected = hashes.get(path.relative_to(directory).as_posix())
                data = path.read_bytes()
                forms = data, data.replace(b"\r\n", b"\n")  # git may have changed the line ends
                if expected in (hashlib.sha256(form).hexdigest() for form in forms):
                    ours |= {path, record}
                elif path.name == GIT_RULES_NAME and GIT_RULES in forms:
                    ours.add(path)
    return ours


def _write_site(directory: Path) -> None:
    wanted = {directory / name: path.read_bytes() for name, path in page_files().items()}
    records = (path for path in wanted if path.name == "files.json")
    wanted = {record.with_name(GIT_RULES_NAME): GIT_RULES for record in records} | wanted
    earlier = _written_earlier(directory)
    for path, data in wanted.items():
        if path.exists() and path not in earlier and path.read_bytes() != data:
            raise InputError(f"{path} would be overwritten: move it, or choose another folder")
    for path, data in wanted.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        _write_whole(path, data)
    for path in earlier - wanted.keys():
        path.unlink()
        for folder in path.relative_to(directory).parents[:-1]:
            with suppress(OSError):  # It still holds something.
                (directory / folder).rmdir()


def _write_whole(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.fourfold-draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(path_type=Path))
def site(directory: Path) -> None:
    """Write the page to DIR as static files, for any host.

    An earlier copy of the page is replaced. Files of your own are left alone.
    """
    try:
        _write_site(directory)
    except OSError as error:
        raise InputError(f"cannot write the site to {directory}: {error.strerror}") from error
    click.echo(f"Wrote the site to {directory}", err=True)
