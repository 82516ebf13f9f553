"""A credential under [defaults] may go to one host only."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from feedtrim.config import values
from feedtrim.config.credentials import credential_headers
from feedtrim.config.locations import web_spelling
from feedtrim.config.variables import expanded
from feedtrim.errors import OptionError


def defaults_for(url: str, defaults: dict[str, Any], tables: dict[str, Any]) -> dict[str, Any]:
    """With credentials only if one of the feeds' `tables` already sends them to that host."""
    defaults = dict(defaults)
    for key in _credential_keys(defaults):
        if _host(url) not in _hosts_that_inherit(key, tables):
            value = defaults.pop(key)
            if key == "headers":
                headers, secret = values.headers(value), _secret_headers(value)
                defaults[key] = {name: headers[name] for name in headers if name not in secret}
    if "username" not in defaults:
        defaults.pop("password", None)
    return defaults


def check_one_host_gets(defaults: dict[str, Any], tables: dict[str, Any]) -> None:
    for key in _credential_keys(defaults):
        hosts = list(_hosts_that_inherit(key, tables).items())
        if len(hosts) > 1:
            sites = " and to ".join(f"{host} (feed {name!r})" for host, name in hosts[:2])
            raise OptionError(
                f"{key} would send a credential to {sites}; "
                "move it under each [feeds.NAME] that needs it"
            )


def _credential_keys(defaults: dict[str, Any]) -> list[str]:
    keys = [key for key in ("password", "username") if key in defaults]
    return keys + ["headers"] * bool("headers" in defaults and _secret_headers(defaults["headers"]))


def _secret_headers(value: object) -> dict[str, str]:
    try:
        return credential_headers(values.headers(value))
    except ValueError:  # reported when a feed's ${VAR} values are filled in
        return {}


def _hosts_that_inherit(key: str, tables: dict[str, Any]) -> dict[str, str]:
    """Each with the name of a feed that is there."""
    return {
        host: name
        for name, table in tables.items()
        if key not in table
        for url in values.strings(table["url"])
        if (host := _host(url))
    }


def _host(url: str) -> str:
    """With any unusual port. Empty for a file, and for an address that cannot be fetched now."""
    with suppress(OptionError):
        if values.can_be_requested(url := web_spelling(str(expanded("url", url, [])).strip())):
            parts = urlsplit(url)
            return f"{parts.hostname}{'' if parts.port in (None, 80, 443) else f':{parts.port}'}"
    return ""
