"""Running the command in this process."""

import json

from click.testing import CliRunner

from fourfold.cli import main


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, [str(a) for a in arguments], stdin, catch_exceptions=False)


def answer(*arguments, stdin=None):
    result = run(*arguments, "--json", stdin=stdin)
    fields = json.loads(result.stdout)
    assert result.exit_code == {"solved": 0, "impossible": 1, "stopped": 3}[fields["status"]]
    return fields


def refusal(*arguments, stdin=None):
    result = run(*arguments, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr
