"""Keeps a replacement from being read as markup."""

import html
import re

from plainword.options import Format

# Inline syntax anywhere, and whatever would open a block if the word started a line.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~$#{}]|&(?=#|\w\w)|^[-+=:]|!$|(?<=\d)[.)](?= |$)")


def escape(text: str, syntax: Format) -> str:
    """Spell `text` so that a reader of this syntax sees just that text."""
    if syntax == "html":
        return html.escape(text, quote=False)
    if syntax == "markdown":
        return _MARKDOWN.sub(r"\\\g<0>", text)
    return text
