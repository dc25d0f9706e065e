"""`plainword substitutes`"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from plainword.errors import InvalidInputError
from plainword.options import DEFAULT_METHOD, MethodName
from plainword_cli.files import STANDARD_STREAM, open_output, read_text

_BATCH = 16


def substitutes(
    file: Annotated[
        Path, typer.Argument(help="Lines of sentence, tab, word. - is standard input.")
    ],
    method: Annotated[MethodName, typer.Option(help="How to find candidates.")] = DEFAULT_METHOD,
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to write.")] = (
        STANDARD_STREAM
    ),
) -> None:
    """Print each sentence and word with up to ten substitutes, best first, as TSAR-2022 does."""
    from plainword.settings import Settings
    from plainword_cli.terminal import progress_bar

    settings = Settings.load()
    lines = dict(_lines(read_text(file, settings.max_characters).text))
    with open_output(output) as destination:
        with progress_bar("words") as on_progress:
            from plainword_engine import Simplifier
            from plainword_engine.language import find_word

            for number, pair in lines.items():
                try:
                    find_word(*pair)
                except InvalidInputError as error:
                    raise InvalidInputError(f"Line {number}: {error}") from None
            simplifier, pairs = Simplifier(settings), list(lines.values())
            ranked: list[list[str]] = []
            for first in range(0, len(pairs), _BATCH):
                ranked += simplifier.substitutes(pairs[first : first + _BATCH], method)
                on_progress(len(ranked), len(pairs))
        for pair, words in zip(pairs, ranked, strict=True):
            destination.write(("\t".join([*pair, *words]) + "\n").encode())


def _lines(text: str) -> Iterator[tuple[int, tuple[str, str]]]:
    """Yield line numbers with their pairs. Further columns, such as answers, are not read."""
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        if line.strip():
            sentence, *rest = line.split("\t")
            if not rest:
                raise InvalidInputError(f"Line {number} has no tab between sentence and word.")
            yield number, (sentence, rest[0].strip())
