"""Change the config on disk: one editor at a time, and never into one that would not load."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from feedtrim.config import load
from feedtrim.config.edit import NEW_CONFIG
from feedtrim.config.file import parse_toml, read_text
from feedtrim.errors import ConfigError
from feedtrim.job.lock import locked
from feedtrim.job.publish import replace_named_file

_SECONDS_FOR_AN_EDIT = 30


@dataclass
class Draft:
    text: str
    config: load.Config  # as it was before the edit


@contextmanager
def editing(path: Path) -> Iterator[Draft]:
    """Saves the draft's text if the block has changed it."""
    with locked(_read(path).config.state_dir / "edit-lock", _SECONDS_FOR_AN_EDIT):
        draft = _read(path)
        before = draft.text
        yield draft
        if draft.text != before:
            _check(draft.text, path)
            replace_named_file(path, draft.text.encode(), new_mode=0o600)  # it may hold tokens


def _read(path: Path) -> Draft:
    text = read_text(path) if path.exists() else NEW_CONFIG
    return Draft(text, load.parse(text, path, to_fetch=()))


def _check(text: str, path: Path) -> None:
    try:
        parse_toml(text, path)
    except ConfigError:
        raise ConfigError(
            f"{path}: to have it edited, write each feed there as [feeds.NAME]"
        ) from None
    try:
        load.parse(text, path, to_fetch=())
    except ConfigError as error:
        raise ConfigError(f"nothing was changed, as the result would not load: {error}") from None
