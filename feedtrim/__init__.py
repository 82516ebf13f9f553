"""Turn full-text feeds into excerpt feeds."""

from importlib import import_module
from typing import TYPE_CHECKING

from feedtrim.errors import FeedError, FeedtrimError, OptionError

if TYPE_CHECKING:
    from feedtrim.feeds.trim import trim_feed
    from feedtrim.markup.balance import balance
    from feedtrim.markup.excerpt import Excerpt, excerpt

__version__ = "0.2.0"
__all__ = [
    "Excerpt",
    "FeedError",
    "FeedtrimError",
    "OptionError",
    "balance",
    "excerpt",
    "trim_feed",
]

_HOMES = {
    "Excerpt": "markup.excerpt",
    "balance": "markup.balance",
    "excerpt": "markup.excerpt",
    "trim_feed": "feeds.trim",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a command pays only for the libraries it needs.
    if name not in _HOMES:
        raise AttributeError(f"module 'feedtrim' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"feedtrim.{_HOMES[name]}"), name)
    return globals()[name]
