"""Gets models and data files from a path or from the Hugging Face hub."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import transformers
from huggingface_hub import hf_hub_download

from plainword.errors import ConfigurationError


def load_pretrained(loader: Any, name: str, **options: object) -> Any:
    """Call `loader.from_pretrained`. A model that is already on disk needs no network."""
    with _quiet(), suppress(OSError):
        return loader.from_pretrained(name, local_files_only=True, **options)
    with _quiet(progress_bars=True):
        return loader.from_pretrained(name, **options)


def fetch_file(name: str) -> Path:
    """Find a file given as a path, or as `owner/repository/file` on the hub."""
    path = Path(name).expanduser()
    if path.is_file():
        return path
    if path.is_absolute() or name.startswith(".") or len(path.parts) < 3:
        raise FileNotFoundError("it is neither a file nor a hub name like owner/repository/file")
    return Path(hf_hub_download("/".join(path.parts[:2]), "/".join(path.parts[2:])))


def public_name(name: str) -> str:
    """Name a resource in a result without giving away the server's folders."""
    path = Path(name).expanduser()
    return path.name if path.exists() else name


@contextmanager
def loading(what: str, name: str) -> Iterator[None]:
    """Report a failure to load as a `ConfigurationError` that says what was being loaded."""
    try:
        yield
    except ConfigurationError:
        raise
    except Exception as error:  # Each library has error types of its own for a bad file.
        cause = str(error).strip().split("\n")[0] or type(error).__name__
        raise ConfigurationError(f"Cannot load {what} {name!r}: {cause}") from error


@contextmanager
def _quiet(progress_bars: bool = False) -> Iterator[None]:
    """Hide transformers' report on the weights that a checkpoint has for other tasks."""
    log = transformers.logging
    verbosity, had_bars = log.get_verbosity(), log.is_progress_bar_enabled()
    log.set_verbosity_error()
    if not progress_bars:
        log.disable_progress_bar()
    try:
        yield
    finally:
        log.set_verbosity(verbosity)
        if had_bars:
            log.enable_progress_bar()
