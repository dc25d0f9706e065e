"""What a user can ask for. The names are the same in the library, the command and HTTP."""

import unicodedata
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator

from plainword.errors import InvalidInputError, TooLargeError, describe_fields

Format = Literal["text", "markdown", "html"]
MethodName = Literal["lsbert"]
Level = Literal["none", "light", "standard", "strong"]
OffsetUnit = Literal["codepoints", "utf16", "utf8"]

DEFAULT_METHOD: MethodName = "lsbert"
MAX_TERMS = 10_000


def _tidy_term(term: str) -> str:
    term = " ".join(term.split())
    if not term:
        raise ValueError("a term or replacement cannot be empty")
    if any(unicodedata.category(character) == "Cc" for character in term):
        raise ValueError("a term or replacement cannot hold control characters")
    return term


Term = Annotated[str, Field(max_length=200), AfterValidator(_tidy_term)]


class Options(BaseModel):
    """How one document is to be simplified."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    format: Format = "text"
    """How the document is written."""
    method: MethodName = DEFAULT_METHOD
    """How candidates are made and ranked."""
    level: Level = "standard"
    """How easy a word must be to stay. `none` applies the glossary alone."""
    min_confidence: float = Field(default=0.0, ge=0, le=1)
    """An edit with less confidence than this is only suggested."""
    apply: bool = True
    """`false` suggests everything and changes nothing."""
    keep: list[Term] = Field(default=[], max_length=MAX_TERMS)
    """Words and phrases never to change, in any inflected form or letter case."""
    glossary: dict[Term, Term] = Field(default={}, max_length=MAX_TERMS)
    """Term to replacement, in every inflected form and letter case. It wins over the model."""
    offsets: OffsetUnit = "codepoints"
    """The unit in which an edit's `start` and `end` are counted."""

    @field_validator("glossary")
    @classmethod
    def _one_replacement_a_term(cls, glossary: dict[str, str]) -> dict[str, str]:
        seen: dict[str, str] = {}
        for term, replacement in glossary.items():
            if seen.setdefault(term.lower(), replacement.lower()) != replacement.lower():
                raise ValueError(f"{term!r} is given twice, with different replacements")
        return glossary

    @classmethod
    def parse(cls, **options: object) -> Self:
        """Check options given by name, and raise `InvalidInputError` on a bad one."""
        try:
            return cls.model_validate(options)
        except ValidationError as error:
            raise InvalidInputError(describe_fields(error.errors())) from None


def check_text(text: str, max_characters: int) -> None:
    """Refuse a document that is too long or is not Unicode text."""
    if not isinstance(text, str):
        raise InvalidInputError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > max_characters:
        raise TooLargeError(
            f"The text has {len(text):,} characters and the limit is {max_characters:,}. "
            "Split it, or raise PLAINWORD_MAX_CHARACTERS."
        )
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InvalidInputError(
            f"The text has a lone surrogate at character {error.start}, so it is not valid Unicode."
        ) from None
