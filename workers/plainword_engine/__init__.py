"""Text in, edits out: `Simplifier().simplify(text, **options)`."""

from plainword_engine.simplifier import Simplifier

__all__ = ["Simplifier"]
