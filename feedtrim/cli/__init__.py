"""Arguments in, exit status out. A command imports what it needs when it runs, to start fast."""

import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import NoReturn

import click

from feedtrim import __version__
from feedtrim.cli import job, one_shot, pages, subscriptions
from feedtrim.cli.output import complain
from feedtrim.errors import ConfigError, FeedtrimError, LockedError, OptionError

_EXIT_STATUS = {OptionError: 2, ConfigError: 2, LockedError: 3}


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="feedtrim %(version)s")
def commands() -> None:
    """Turn full-text feeds into excerpt feeds. With no command, does `run`.

    \b
    Example:
      feedtrim add https://example.org/feed.xml && feedtrim
    """


for _module in (job, one_shot, pages, subscriptions):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            commands.add_command(_command)


@contextmanager
def _stopped_by_signals() -> Iterator[None]:
    received = []

    def stop(number: int, frame: object) -> NoReturn:
        received.append(number)
        sys.exit(128 + number)  # click would turn a KeyboardInterrupt into exit status 1

    handlers = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    except BaseException as ending:
        # The exit may have become another error on its way here. `serve` takes it for a good end.
        if received and not (isinstance(ending, SystemExit) and not ending.code):
            with suppress(OSError, AttributeError):
                sys.stdout.flush()
            # A usual exit would tear down OpenSSL under the downloads' threads, and crash.
            os._exit(128 + received[0])
        raise
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    gc.set_threshold(20_000)  # little of what a run allocates is garbage
    try:
        given = list(sys.argv[1:] if arguments is None else arguments)
        with _stopped_by_signals():
            commands.main(_with_command_first(given), prog_name="feedtrim")
    except FeedtrimError as error:
        complain(str(error))
        sys.exit(_EXIT_STATUS.get(type(error), 1))
    except OSError as error:
        complain(f"{error.filename or 'output'}: {error.strerror}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the last flush would fail again
        sys.exit(1)
    finally:
        gc.freeze()  # spares the exiting interpreter a search of every module for garbage


def _with_command_first(arguments: list[str]) -> list[str]:
    if arguments and (arguments[0] in ("-h", "--help", "--version") or arguments[0][:1] != "-"):
        return arguments
    for position, (before, argument) in enumerate(pairwise(arguments), 1):
        if argument in commands.commands and before not in ("-c", "--config"):
            return [argument, *arguments[:position], *arguments[position + 1 :]]
    return ["run", *arguments]
