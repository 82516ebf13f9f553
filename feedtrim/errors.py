"""The errors that feedtrim raises on purpose. Each message is written for a person."""


class FeedtrimError(Exception):
    """Base of every error below."""


class OptionError(FeedtrimError, ValueError):
    """An option is unknown or has a value that makes no sense."""


class ConfigError(FeedtrimError):
    """The config file, or a file or folder that it names, cannot be used."""


class FeedError(FeedtrimError):
    """A feed could not be fetched, read or written."""


class WebPageError(FeedError):
    """The document is a web page where a feed was expected."""


class PrivateQuestion(FeedError):
    """The output would hold what may be a secret, and `private` does not say whether it is."""


class LockedError(FeedtrimError):
    """Another run is at work on the same config."""


def describe(error: Exception) -> str:
    """The cause in words. A library's own message could quote a URL or a header."""
    if isinstance(error, FeedtrimError):
        return str(error)
    return f"unexpected {type(error).__name__}; please report it, with the feed if it is public"
