"""All that a command prints. Text from a feed or a config passes through `one_line`."""

import sys
from pathlib import Path

import click

from feedtrim.errors import OptionError
from feedtrim.text import one_line


def say(*cells: str) -> None:
    click.echo("\t".join(map(one_line, cells)))


def complain(message: str) -> None:
    click.echo(f"feedtrim: {one_line(message)}", err=True)


def deliver(data: bytes, path: Path | None) -> None:
    if path is None or str(path) == "-":
        if sys.stdout is None:
            raise OptionError("stdout is closed; name a file with -o")
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        path.write_bytes(data)
    elif not (path.exists() and path.read_bytes() == data):
        from feedtrim.job.publish import replace_named_file

        replace_named_file(path, data)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def size(count: int) -> str:
    for power, unit in ((3, "GB"), (2, "MB"), (1, "KB")):
        if count >= 1024**power:
            return f"{count / 1024**power:.1f} {unit}"
    return f"{count} B"
