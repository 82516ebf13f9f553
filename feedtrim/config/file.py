"""Find the config file, and read it as TOML."""

import os
import re
from pathlib import Path
from typing import Any

from feedtrim.errors import ConfigError
from feedtrim.text import decode


def locate(given: Path | None) -> Path:
    """Where the config is, or failing that where a new one should go."""
    if given := given or (Path(named) if (named := os.environ.get("FEEDTRIM_CONFIG")) else None):
        return Path(os.path.expanduser(given))
    if (here := Path("config.toml")).exists():
        return here
    from platformdirs import user_config_path

    usual = user_config_path("feedtrim") / "config.toml"
    return usual if usual.exists() else here


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except FileNotFoundError:
        raise ConfigError(
            f"{path}: no such file; name a config with -c, or start one with 'feedtrim add URL'"
        ) from None
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from None


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    import tomllib

    text = re.sub(r"\r+\n?", "\n", text)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        hints = {
            r"^\s*```": "delete the lines of backticks, which came along with the copied text",
            "[“”‘’„]": "use straight quotes",
            "[\xa0\u200b\u3000\ufeff]": "retype the line, which has an invisible character",
            r'".*\\': "put text with backslashes in 'single quotes'",
            r"=\s*(?:True|False|TRUE|FALSE)\b": "write true or false in small letters",
            r",\s*$": "leave out the comma",
            r"=\s*[^\s\"'\[{]": "put text in quotes",
            r"^\s*\[.*[^\w\s.\[\]\"-]|^\s*\[.*[^\0-\x7f]|\w \w.*\]": 'quote the name: [feeds."…"]',
        }
        hint = next((f"; {h}" for pattern, h in hints.items() if re.search(pattern, line)), "")
        raise ConfigError(f"{path}: not valid TOML: {error}{hint}") from None
