"""What a feed's sources are asked in one run, and what their answers mean."""

from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from urllib.parse import parse_qsl, urlsplit

from feedtrim.config.credentials import credential_headers, names_a_credential, possible_tokens
from feedtrim.config.load import FeedConfig
from feedtrim.errors import describe
from feedtrim.fetch.download import Download, StatusError
from feedtrim.fetch.source import describe_source
from feedtrim.job.decide import Facts, Request
from feedtrim.job.outcome import some_of
from feedtrim.job.records import Refusal, SourceState
from feedtrim.job.spool import Spool, SpoolError


class Sources:
    """A source is known by its position in the feed."""

    def __init__(
        self,
        feed: FeedConfig,
        states: list[SourceState],
        requests: Mapping[int, Request],
        facts: Facts,
    ) -> None:
        self.states = states
        self.requests = requests
        self.new: dict[int, tuple[Download, Spool]] = {}  # bodies that are not trimmed yet
        self.spool_error: str | None = None
        self._feed = feed
        self._facts = facts
        self._answered: set[int] = set()

    @property
    def are_as_last_trimmed(self) -> bool:
        is_held = any(s.refusal and s.refusal.held_at is not None for s in self.states)
        return len(self._answered) == len(self.states) and not is_held

    def receive(self, position: int, download: Download, spool: Spool) -> None:
        source = self._asked(position)
        self._answered.add(position)
        source.error, source.turn, source.turned_away = None, self._facts.now, False
        source.moved_to = download.moved_to and _without_secrets(download.moved_to, self._feed)
        if download.body is not None or download.lifetime is not None:
            source.lifetime = download.lifetime or 0
        known = self.requests[position].known_digest
        if download.body is not None and _body_digest(download, spool) != known:
            source.refusal = None
            self.new[position] = download, spool
            return
        spool.close()
        if source.refusal and source.refusal.held_at is not None:
            source.refusal.validators, source.refusal.issuer = download.validators
        elif source.refusal and source.refusal.digest == known:
            self._refuse(position, source.refusal.error, download, known)
        else:
            source.refusal = None
            source.validators, source.issuer = download.validators

    def fail(self, position: int, error: Exception) -> None:
        source = self._asked(position)
        if isinstance(error, SpoolError):
            self.spool_error = str(error)
            return
        source.error = describe(error)
        was_turned_away, source.turned_away = source.turned_away, False
        if isinstance(error, StatusError):
            source.gone = error.gone
            source.not_before = self._facts.now + error.retry_after if error.retry_after else 0
            # It keeps its place once. If it always did, it could keep the others from their turn.
            source.turned_away = error.status == 429 and not was_turned_away
        if not source.turned_away:
            source.turn = self._facts.now

    def pass_over(self, position: int, error: str, from_earlier_run: bool = False) -> None:
        """The host is paused. To sit out a known pause with a good output is not to fail."""
        source = self.states[position]
        if not (from_earlier_run and self._facts.intact and source.digest):
            source.error = error

    def refuse_new(self, position: int, error: str) -> None:
        download, spool = self.new.pop(position)
        self._refuse(position, error, download, _body_digest(download, spool))

    def hold_new(self, error: str) -> None:
        """The new body could not be trimmed, and the same one would fare no better."""
        for position, (download, spool) in self.new.items():
            if download.surely_whole:
                marks = self._facts.fingerprint, _body_digest(download, spool), *download.validators
                self.states[position].refusal = Refusal(error, *marks, held_at=self._facts.now)

    def remember_new(self, ttls: Mapping[int, float]) -> None:
        for position, (download, spool) in self.new.items():
            source = self.states[position]
            source.validators, source.issuer = download.validators
            source.digest, source.size = _body_digest(download, spool), spool.size
            source.ttl = ttls[position]

    def close(self) -> None:
        while self.new:
            self.new.popitem()[1][1].close()

    def errors(self) -> str | None:
        if not self._feed.merged:
            return self.states[0].error
        by_error = defaultdict(list)
        for number, (url, source) in enumerate(
            zip(self._feed.sources, self.states, strict=True), 1
        ):
            if source.error:
                by_error[source.error].append(f"source {number} ({describe_source(url)})")
        return " | ".join(f"{some_of(names)}: {error}" for error, names in by_error.items()) or None

    def _asked(self, position: int) -> SourceState:
        source = self.states[position]
        source.asked_with = self._facts.fingerprint
        source.checked, source.not_before, source.gone = self._facts.now, 0, False
        return source

    def _refuse(self, position: int, error: str, download: Download, digest: str) -> None:
        source = self.states[position]
        source.error, source.refusal = error, None
        # A body that the network cut short has the whole one's validators.
        if download.body is None or download.surely_whole:
            source.refusal = Refusal(error, self._facts.fingerprint, digest, *download.validators)


def _body_digest(download: Download, spool: Spool) -> str:
    # The charset and the base of relative links shape the output too.
    context = f"{download.content_type} {(download.url or '').partition('?')[0]}"
    return spool.digest + sha256(context.encode()).hexdigest()[:8]


def _without_secrets(url: str, feed: FeedConfig) -> str:
    """Only the site, unless nothing in the path could be a secret. The same for the query."""
    parts = urlsplit(url)
    has_login = feed.fetch.username or any("@" in each for each in feed.sources)
    has_secret = has_login or feed.variables or credential_headers(feed.fetch.headers)
    if feed.options.private or has_secret or possible_tokens(parts.path):
        return f"{parts.scheme}://{parts.netloc}/"
    names = (name for name, _ in parse_qsl(parts.query))
    in_doubt = possible_tokens(parts.query) or any(map(names_a_credential, names))
    return parts._replace(query="" if in_doubt else parts.query, fragment="").geturl()
