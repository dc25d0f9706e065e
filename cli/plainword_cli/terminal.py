"""What a person at a terminal sees: a progress bar, and the document with its edits marked."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.text import Text

from plainword.results import Result

# A document could otherwise send commands to the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """Draw on standard error, and only if that is a terminal."""
    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), unit, TimeRemainingColumn())
    with Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as progress:
        task = progress.add_task("Starting", total=None)
        yield lambda done, total: progress.update(
            task, description="Working", completed=done, total=total
        )


def show_edits(source: str, result: Result) -> None:
    """Print the document with each old word in red and its new one in green.

    The result's offsets must be in code points.
    """
    console = Console(soft_wrap=True)
    plain = console.no_color or not console.color_system
    marked, position = Text(), 0
    for edit in result.edits:
        marked.append(_printable(source[position : edit.start]))
        original, replacement = _printable(edit.original), edit.replacement
        if not edit.applied:
            marked.append(original, "underline").append(f" [{replacement}?]", "yellow")
        elif plain:
            marked.append(f"[-{original}-]{{+{replacement}+}}")
        else:
            marked.append(original, "red strike").append("→", "dim").append(replacement, "green")
        position = edit.end
    marked.append(_printable(source[position:]).rstrip("\n"))
    console.print(marked)


def show_summary(result: Result) -> None:
    """Sum up on standard error, if that is a terminal."""
    console = Console(stderr=True, highlight=False)
    applied = sum(edit.applied for edit in result.edits)
    summary = f"\nEdits: {applied} applied, {len(result.edits) - applied} suggested."
    before, after = result.readability.before, result.readability.after
    if before.words:
        summary += f" Reading ease: {before.reading_ease} → {after.reading_ease}."
    if console.is_terminal:
        console.print(summary, style="bold")


def _printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))
