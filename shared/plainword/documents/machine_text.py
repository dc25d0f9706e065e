"""Finds text that is meant for a program, in any format: templates, shortcodes and addresses."""

import re
from collections.abc import Iterator


def _between(opener: str, closer: str) -> str:
    # Giving up at the next opener keeps the search linear when nothing is ever closed.
    return rf"{opener}(?:(?!{opener}|{closer}).)*+{closer}"


_TEMPLATE = re.compile(
    "|".join(
        [
            *(
                _between(rf"\{{%-?\s*{name}\b", rf"\{{%-?\s*end{name}\s*-?%\}}")
                for name in ("comment", "highlight", "raw", "verbatim")
            ),
            _between(r"\{\{[<%]\s*highlight\b", r"\{\{[<%]\s*/highlight\s*[>%]\}\}"),
            *(
                _between(rf"\[{name}[\] ]", rf"\[/{name}\]")
                for name in ("code", "embed", "latex", "sourcecode")
            ),
            _between(r"\{\{", r"\}\}"),
            _between(r"\{%", r"%\}"),
            _between(r"\{#", r"#\}"),
            _between(r"<%", r"%>"),
            _between(r"<\?", r"\?>"),
            _between(r"\\\(", r"\\\)"),
            r"\$\{[^{}]*+\}",
        ]
    ),
    re.DOTALL,
)

# [gallery], [/gallery], [youtube abc] and [gallery mode="x"], but not [an aside in brackets].
_SHORTCODE = r"""\[/?[\w-]++(?: [^\s\[\]]++)?(?: ?/)?\]|\[[\w-]++ [^\[\]="']*+[="'][^\[\]]*+\]"""
_PLACEHOLDER = r"\{[\w.:!-]++\}|%\(\w++\)\w|</?[\w-]++/?>"
_IN_PROSE = re.compile(rf"{_SHORTCODE}|{_PLACEHOLDER}|`[^`]++`")
_URL = re.compile(r"://\S*+")
_TOKEN = re.compile(r"[^\s—–]++")
_MACHINE_SIGN = re.compile(
    r"""
      [/\\@_=]                  # a path, an address, an identifier, an assignment
    | \w[.:]\w | \w::           # file.txt, mailto:x, Class::member
    | \w\(\)                    # call()
    | [$%\#&][^\W\d]            # $variable, %s, #tag, &entity
    | ^\W*(?:-|\.(?<!\.\.)|:)[^\W\d]  # --flag, .dotfile, :emoji:
    """,
    re.VERBOSE,
)


def find_templates(source: str) -> Iterator[tuple[int, int]]:
    """Yield template tags. They are filled in before markup is parsed, so they may cross it."""
    return (match.span() for match in _TEMPLATE.finditer(source))


def find_in_prose(text: str) -> Iterator[tuple[int, int]]:
    """Yield shortcodes, placeholders, URLs, e-mail addresses, paths and identifiers."""
    for pattern in (_IN_PROSE, _URL):
        yield from (match.span() for match in pattern.finditer(text))
    yield from (token.span() for token in _TOKEN.finditer(text) if _MACHINE_SIGN.search(token[0]))
