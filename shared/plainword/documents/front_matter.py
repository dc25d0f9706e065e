"""The block of YAML, TOML or JSON settings that static site generators put before a document."""

import re

_END = r"[ \t]*+(?:\r\n?|\n|\Z)"
_FRONT_MATTER = re.compile(
    rf"""\ufeff?(?:\s*+(?:
        ---\w*+{_END}(?=\s*+(?:[\#{{]|---|[^\r\n:]*+:))(?:.*?[\r\n])??(?:---|\.\.\.){_END}
      | \+\+\+{_END}(?:.*?[\r\n])??\+\+\+{_END}
      | \{{{_END}\s*+".*?[\r\n]\}}{_END}
    ))?""",
    re.VERBOSE | re.DOTALL,
)


def body_start(source: str) -> int:
    """Give the offset after the byte order mark and the front matter, if there are any."""
    match = _FRONT_MATTER.match(source)
    assert match, "every part of the pattern is optional"
    return match.end()
