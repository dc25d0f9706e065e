"""Commands that measure accuracy and speed. docs/quality.md has their figures."""
