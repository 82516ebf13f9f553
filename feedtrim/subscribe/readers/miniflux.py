"""Miniflux, through its API."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import requests

from feedtrim.errors import FeedError
from feedtrim.markup.urls import without_userinfo
from feedtrim.subscribe.moves import Move
from feedtrim.subscribe.readers import Subscription

# These outlive a change of address. They would send secrets to the new host, ask for it through
# the source's proxy, or fetch the full article again.
_FOR_THE_SOURCE = {
    "username": "",
    "password": "",
    "cookie": "",
    "user_agent": "",
    "proxy_url": "",
    "fetch_via_proxy": False,
    "crawler": False,
}
_SAVED = (*_FOR_THE_SOURCE, "ignore_http_cache", "ignore_entry_updates")
# The old address's validators stay too, and would hide the new one's feed from the first refresh.
_UNCACHED = {"ignore_http_cache": True}
_CACHED = {"ignore_http_cache": False}
# With any of these, Miniflux may hold fuller text than the source gives to feedtrim.
_GETS_MORE_TEXT = ("crawler", "username", "cookie")
_ADVICE = {
    "private network": "set FETCHER_ALLOW_PRIVATE_NETWORKS=1 in Miniflux's environment",
    "404": "check that base_url is where output_dir is served",
    "": "check that output_dir is being served, and that Miniflux can reach base_url",
}
_SECONDS_FOR_A_REPLY = 120  # a refresh downloads the feed and its icon first
_FAILURES_THAT_SETTLE_IT = 3


class _Refused(FeedError):
    """Miniflux answered, and gave a reason."""


class Miniflux:
    name = "miniflux"

    def __init__(self, url: str, token: str) -> None:
        self._api = url.rstrip("/").removesuffix("/v1") + "/v1"
        self._token = token
        self.arguments: Sequence[str] = [without_userinfo(url)]

    def subscriptions(self) -> list[Subscription]:
        try:
            return [_subscription(feed) for feed in self._request("GET", "feeds").json()]
        except (ValueError, TypeError, KeyError, AttributeError):
            raise FeedError(
                "the reply is not Miniflux's; give the address you open it at"
            ) from None

    def move(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]:
        problems: list[str | None] = []
        for move in moves:
            latest = problems[-_FAILURES_THAT_SETTLE_IT:]
            # All are on one host, so the rest would fail too, perhaps at a time-out each.
            if latest and latest[0] and latest.count(latest[0]) == _FAILURES_THAT_SETTLE_IT:
                self._put_back(move)  # an interrupted run may have moved it
                problems.append(latest[0])
            else:
                problems.append(self._move(move))
            yield move, problems[-1]

    def move_back(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]:
        for move in moves:
            try:
                self._point(move, move.old, move.settings | _UNCACHED)
            except _Refused as refusal:
                yield move, f"Miniflux refused the old address ({refusal})"
                continue
            with suppress(_Refused):  # a source that is down is no reason to stay
                self._request("PUT", f"feeds/{move.key}/refresh")
            self._point(move, move.old, _CACHED | move.settings)
            yield move, None

    def _move(self, move: Move) -> str | None:
        settings = move.settings | _FOR_THE_SOURCE
        if any(map(move.settings.get, _GETS_MORE_TEXT)):
            settings["ignore_entry_updates"] = True
        try:
            self._point(move, move.new, settings | _UNCACHED)
        except _Refused as refusal:
            self._put_back(move)
            return f"Miniflux refused the new address ({refusal})"
        try:
            self._request("PUT", f"feeds/{move.key}/refresh")
        except FeedError as error:
            self._put_back(move)
            cause = str(error).replace(move.new, "...")
            advice = next(advice for sign, advice in _ADVICE.items() if sign in cause)
            return f"Miniflux cannot fetch the new address ({cause}), so keeps the old; {advice}"
        self._point(move, move.new, _CACHED | settings)
        return None

    def _put_back(self, move: Move) -> None:
        address, settings = move.last_good or (move.old, move.settings)
        self._point(move, address, _CACHED | settings)

    def _point(self, move: Move, address: str, settings: dict[str, Any]) -> None:
        self._request("PUT", f"feeds/{move.key}", {"feed_url": address, **settings})

    def _request(self, method: str, path: str, body: Any = None) -> requests.Response:
        try:
            response = requests.request(
                method,
                f"{self._api}/{path}",
                json=body,
                headers={"X-Auth-Token": self._token},
                timeout=_SECONDS_FOR_A_REPLY,
                allow_redirects=False,  # the token would follow
            )
        except requests.exceptions.SSLError:
            raise FeedError(
                "no secure connection to Miniflux; for a private CA, set REQUESTS_CA_BUNDLE"
            ) from None
        except (requests.RequestException, ValueError):  # their messages quote the address
            raise FeedError("Miniflux does not answer; check it, and run this again") from None
        if 200 <= response.status_code < 300:
            return response
        raise _failure(response)


def _subscription(feed: dict[str, Any]) -> Subscription:
    settings = {name: feed[name] for name in _SAVED if name in feed}
    risk = None
    if feed.get("crawler") and "ignore_entry_updates" not in feed:
        risk = "Miniflux before 2.2.18 would overwrite the articles that it has crawled"
    return Subscription(str(feed["id"]), str(feed["feed_url"]), settings, risk)


def _failure(response: requests.Response) -> FeedError:
    if response.status_code == 401:
        return FeedError("Miniflux refused MINIFLUX_TOKEN; make one under Settings, API Keys")
    if response.is_redirect:
        return FeedError("Miniflux's address redirects; give the one that it leads to")
    try:
        return _Refused(response.json()["error_message"])
    except (ValueError, TypeError, KeyError):
        return FeedError(f"HTTP {response.status_code} from Miniflux's address; check the address")
