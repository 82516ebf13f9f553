"""${NAME} in a value, filled in from the environment."""

import os
import re
from collections.abc import Mapping

from feedtrim.errors import OptionError

MAY_HOLD_VARIABLES = ("url", "username", "password", "headers", "proxy", "user_agent")
VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")


def expanded(key: str, value: object, used: list[str]) -> object:
    def look_up(match: re.Match[str]) -> str:
        if match[1]:
            return match[0][1:]
        if not (found := os.environ.get(match[2], "").strip("\r\n")):
            raise OptionError(f"{key} uses ${{{match[2]}}}, which is not set in the environment")
        used.append(found)
        return found

    if isinstance(value, list):
        return [expanded(key, item, used) for item in value]
    if isinstance(value, dict):
        return {name: expanded(key, item, used) for name, item in value.items()}
    if not isinstance(value, str):
        return value
    if re.search(r"(?<!\$)\$\{(?!\w+\})", value) or (
        re.fullmatch(r"\$\w+", value) and value[1:] in os.environ
    ):
        raise OptionError(f"{key} has a variable that is not of the form ${{NAME}}")
    return VARIABLE.sub(look_up, value)


def without_variables(table: Mapping[str, object]) -> dict[str, object]:
    return {
        key: value
        for key, value in table.items()
        if key not in MAY_HOLD_VARIABLES or not VARIABLE.search(str(value))
    }
