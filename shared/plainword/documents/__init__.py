"""Document formats. Each is a module that reads a source into prose with source offsets."""

from collections.abc import Callable

from plainword.documents import html, markdown, text
from plainword.documents.prose import Prose
from plainword.options import Format

_READERS: dict[Format, Callable[[str], list[Prose]]] = {
    "text": text.read,
    "markdown": markdown.read,
    "html": html.read,
}


def read_prose(source: str, format: Format) -> list[Prose]:
    """Return a document's blocks of prose, in source order."""
    return _READERS[format](source)
