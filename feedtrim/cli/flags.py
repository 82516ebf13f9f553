"""Flags made from the option definitions."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from feedtrim.cli.output import size
from feedtrim.config.file import locate
from feedtrim.config.load import Config, load
from feedtrim.config.options import Options
from feedtrim.errors import ConfigError

Command = TypeVar("Command", bound=Callable[..., Any])

config_flag = click.option(
    "-c",
    "--config",
    "config_path",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The config. Default: $FEEDTRIM_CONFIG, ./config.toml, then the user's config folder.",
)
output_flag = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write to this file.",
)


def flags_for(*groups: type[Options]) -> Callable[[Command], Command]:
    fields = [field for group in groups for field in group.__dataclass_fields__.values()]

    def decorate(command: Command) -> Command:
        for field in reversed(fields):
            if field.name == "min_interval":  # only the job remembers its last request
                continue
            metavar, help = field.metadata["metavar"], field.metadata["help"]
            shape: dict[str, Any] = {"is_flag": True, "default": None}
            if metavar == "true|false":
                name = field.name.replace("_", "-")
                command = click.option(f"--{name}/--no-{name}", help=help, **shape)(command)
                continue
            if metavar:
                shape = {
                    "type": int if metavar == "N" else str,
                    "metavar": metavar.removesuffix("..."),
                    "multiple": metavar.endswith("..."),
                }
            if field.default:
                default = size(field.default) if metavar == "SIZE" else field.default
                help += f"  [default: {default}]"
            command = click.option("--" + field.name.replace("_", "-"), help=help, **shape)(command)
        return command

    return decorate


def given(flags: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in flags.items() if value not in (None, ())}


def load_config(path: Path | None, to_fetch: tuple[str, ...] | None = None) -> Config:
    config = load(locate(path), to_fetch)
    if not config.feeds:
        raise ConfigError(f"{config.path}: no feeds; add one with 'feedtrim add URL'")
    return config
