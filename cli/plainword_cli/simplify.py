"""`plainword simplify`"""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from plainword.errors import InvalidInputError
from plainword.formats import format_of
from plainword.options import DEFAULT_METHOD, Format, Level, MethodName, OffsetUnit, Options
from plainword_cli.files import STANDARD_STREAM, open_output, read_text


def simplify(
    file: Annotated[Path, typer.Argument(help="A document, or - for standard input.")] = (
        STANDARD_STREAM
    ),
    output: Annotated[Path, Option("--output", "-o", help="Where to write.")] = STANDARD_STREAM,
    as_json: Annotated[bool, Option("--json", help="Write the result with its edits.")] = False,
    steps: Annotated[bool, Option("--steps", help="Write JSON, with every step too.")] = False,
    format: Annotated[Format | None, Option(help="By default, from the file's name.")] = None,
    method: Annotated[MethodName, Option(help="How to find candidates.")] = DEFAULT_METHOD,
    level: Annotated[Level, Option(help="How easy a word must be to stay.")] = "standard",
    min_confidence: Annotated[float, Option(help="Only suggest edits below this.")] = 0.0,
    apply: Annotated[bool, Option(help="--no-apply suggests and changes nothing.")] = True,
    keep: Annotated[
        list[str] | None, Option(metavar="TERM", help="Never change this. Repeatable.")
    ] = None,
    glossary: Annotated[
        list[str] | None, Option(metavar="TERM=REPLACEMENT", help="Always do this. Repeatable.")
    ] = None,
    offsets: Annotated[OffsetUnit, Option(help="The unit of offsets in JSON.")] = "codepoints",
) -> None:
    """Simplify a text, Markdown or HTML document, with no server."""
    from plainword.settings import Settings
    from plainword_cli import terminal

    as_json = as_json or steps
    options = Options.parse(
        format=format or format_of(file),
        method=method,
        level=level,
        min_confidence=min_confidence,
        apply=apply,
        keep=keep or [],
        glossary=_glossary(glossary or []),
        offsets=offsets if as_json else "codepoints",
    )
    if file == STANDARD_STREAM and sys.stdin.isatty():
        print("Type the text, then press Ctrl-D.", file=sys.stderr)
    settings = Settings.load()
    document = read_text(file, settings.max_characters)
    if as_json and output.is_file() and file.is_file() and output.samefile(file):
        raise InvalidInputError("The JSON would overwrite the document. Give -o another file.")

    with open_output(output) as destination:
        with terminal.progress_bar("sentences") as on_progress:
            from plainword_engine import Simplifier

            result = Simplifier(settings).simplify(
                document.text, on_progress=on_progress, **options.model_dump()
            )
        if as_json:
            extra = {"steps": [step.model_dump() for step in result.steps]} if steps else {}
            text = json.dumps(result.model_dump() | extra, ensure_ascii=False, indent=2)
            destination.write(f"{text}\n".encode())
        elif destination.isatty():
            terminal.show_edits(document.text, result)
        else:
            destination.write(document.encode(result.text))
    terminal.show_summary(result)


def _glossary(entries: list[str]) -> dict[str, str]:
    glossary: dict[str, str] = {}
    for entry in entries:
        term, equals, replacement = entry.partition("=")
        if not equals:
            raise InvalidInputError(f"--glossary takes TERM=REPLACEMENT, not {entry!r}.")
        if glossary.setdefault(term, replacement) != replacement:
            raise InvalidInputError(f"--glossary gives {term!r} two different replacements.")
    return glossary
