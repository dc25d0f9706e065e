"""Finds text that is meant for a program, in any format: templates, shortcodes and addresses."""

import re
from collections.abc import Iterator


def _between(opener: str, closer: str, never: str = "(?!)") -> str:
    # Giving up at the next opener keeps the search linear when nothing is ever closed.
    return rf"{opener}(?:(?!{opener}|{closer}|{never}).)*+{closer}"


# Code often has an opener by chance, which must not pair with a closer far below.
_BLOCK_END = r"\n[ \t\r]*+\n|</script"
_TEMPLATE = re.compile(
    "|".join(
        [
            *(
                _between(rf"\{{%-?\s*{name}\b", rf"\{{%-?\s*end{name}\s*-?%\}}")
                for name in ("codeblock", "comment", "highlight", "raw", "verbatim")
            ),
            *(
                _between(rf"\{{\{{[<%]\s*{name}\b", rf"\{{\{{[<%]\s*/{name}\s*[>%]\}}\}}")
                for name in ("highlight", "mermaid")
            ),
            *(
                _between(rf"\[{name}[\] ]", rf"\[/{name}\]")
                for name in ("code", "embed", "latex", "sourcecode")
            ),
            _between(r"\{\{", r"\}\}", _BLOCK_END),
            _between(r"\{%", r"%\}"),
            _between(r"\{#", r"#\}"),
            _between(r"<%", r"%>"),
            _between(r"<\?", r"\?>"),
            _between(r"\\\(", r"\\\)", _BLOCK_END),
            r"\$\{[^{}]*+\}",
        ]
    ),
    re.DOTALL,
)

# [gallery], [/gallery], [youtube abc] and [gallery mode="x"], but not [an aside in brackets].
_SHORTCODE = (
    r"""\[/?[\w-]++(?: [^\s\[\]']++)?(?: ?/)?\]|\[[\w-]++(?=[^\[\]]*?(?:=| ["']))[^\[\]]*+\]"""
)
_PLACEHOLDER = r"\{[\w.:!-]++\}|%\(\w++\)\w|</?[\w-]++/?>"
_PATH_WITH_SPACES = r"""\b[A-Z]:\\(?:[^\\:,;"]{1,60}+\\)++|["“][^"“”]{1,80}\.[a-z]{2,4}["”]"""
_IN_PROSE = re.compile(rf"{_SHORTCODE}|{_PLACEHOLDER}|{_PATH_WITH_SPACES}|`[^`]++`")
_ABBREVIATION = re.compile(r"\W*+(?:(?:[a-z]\.){2,}|and/or|he/she|him/her|his/her)\W*+", re.I)
_URL = re.compile(r"://\S*+")
_TOKEN = re.compile(r"[^\s—–]++")
_MACHINE_SIGN = re.compile(
    r"""
      [/\\@_=]                  # a path, an address, an identifier, an assignment
    | \w\.\w | \w:[a-z\d:]      # file.txt, mailto:x, Class::member
    | \w\(\)                    # call()
    | [$%\#&][^\W\d]            # $variable, %s, #tag, &entity
    | ^\W*(?:-|\.(?<!\.\.)|:)[a-z]  # --flag, .dotfile, :emoji:
    """,
    re.VERBOSE,
)


def find_templates(source: str) -> Iterator[tuple[int, int]]:
    """Yield template tags. They are filled in before markup is parsed, so they may cross it."""
    return (match.span() for match in _TEMPLATE.finditer(source))


def without_markup_in_templates(markup: str) -> str:
    """Keep the `>` of `<input <?php … ?> required>` from ending the tag. The length stays."""
    return _TEMPLATE.sub(lambda match: re.sub("[<>\"']", "_", match[0]), markup)


def find_in_prose(text: str) -> Iterator[tuple[int, int]]:
    """Yield shortcodes, placeholders, URLs, e-mail addresses, paths and identifiers."""
    for pattern in (_IN_PROSE, _URL):
        yield from (match.span() for match in pattern.finditer(text))
    for token in _TOKEN.finditer(text):
        if _MACHINE_SIGN.search(token[0]) and not _ABBREVIATION.fullmatch(token[0]):
            yield token.span()
