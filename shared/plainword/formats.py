"""The file names and media types that go with each format."""

from pathlib import PurePath
from typing import NamedTuple

from plainword.options import Format


class FileType(NamedTuple):
    media_type: str
    suffixes: tuple[str, ...]


FILE_TYPES: dict[Format, FileType] = {
    "text": FileType("text/plain", (".txt",)),
    "markdown": FileType("text/markdown", (".md", ".markdown", ".mdown", ".mkd", ".mdx")),
    "html": FileType("text/html", (".html", ".htm", ".xhtml")),
}


def format_of(path: PurePath) -> Format:
    """Tell the format from a file's name; `text` where that says nothing."""
    suffix = path.suffix.lower()
    return next((name for name, kind in FILE_TYPES.items() if suffix in kind.suffixes), "text")
