"""Reads a user's file, and writes text back the way that the file was written."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from plainword.errors import InvalidInputError, TooLargeError

STANDARD_STREAM = Path("-")

_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a DOCX or zip file",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file",
    b"{\\rtf": "an RTF file",
}


class TextFile(NamedTuple):
    text: str
    """With its byte order mark, if it has one, so that it is written back."""
    encoding: str

    def encode(self, text: str) -> bytes:
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise InvalidInputError(
                f"The file is in {self.encoding}, which has no {text[error.start]!r} for a "
                "replacement. Save it as UTF-8."
            ) from None


def read_text(path: Path, max_characters: int) -> TextFile:
    from bs4 import UnicodeDammit

    name = "Standard input" if path == STANDARD_STREAM else str(path)
    max_bytes = 4 * max_characters
    try:
        with sys.stdin.buffer if path == STANDARD_STREAM else path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InvalidInputError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise TooLargeError(f"{name} is over the limit of {max_characters:,} characters.")
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InvalidInputError(f"{name} is {kind}. Plainword reads text, Markdown and HTML.")

    # It takes the byte order mark's encoding, else the first of these that can read every byte.
    encoding = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).original_encoding or "utf-8"
    text = data.decode(encoding, errors="replace")
    if "\x00" in text or text.encode(encoding, errors="replace") != data:
        raise InvalidInputError(
            f"{name} is not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark."
        )
    return TextFile(text, encoding)


@contextmanager
def open_output(path: Path) -> Iterator[BinaryIO]:
    """Open now, to fail before the work is done, but replace a file only once all is written."""
    if path in (STANDARD_STREAM, Path("/dev/stdout")):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                yield device
            return
        target = path.resolve()
        with TemporaryDirectory(dir=target.parent, prefix=".plainword-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InvalidInputError(f"Cannot write {path}: {error.strerror}.") from None
