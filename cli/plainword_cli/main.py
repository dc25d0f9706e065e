"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

import sys

import typer

from plainword.errors import InvalidInputError, PlainwordError
from plainword_cli import services, simplify, substitutes

app = typer.Typer(
    help="Replace hard words in English documents with simpler ones, and change nothing else.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    simplify.simplify,
    substitutes.substitutes,
    services.serve,
    services.api,
    services.worker,
    services.migrate,
):
    app.command()(command)


def main() -> None:
    try:
        app()
    except PlainwordError as error:
        print(f"plainword: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InvalidInputError) else 1)
