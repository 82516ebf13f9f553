"""Move a reader's subscriptions to their trimmed feeds.

The order makes it safe to stop anywhere: `cut_from` is saved before the job runs, the file is
written before the reader is pointed at it, and what a move changes is stored before it is made.
"""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from feedtrim.config.edit import with_key
from feedtrim.config.load import Config, FeedConfig, load
from feedtrim.config.options import reject_unknown
from feedtrim.errors import FeedError
from feedtrim.job.lock import locked
from feedtrim.job.outcome import Outcome
from feedtrim.job.run import run
from feedtrim.subscribe.addresses import output_addresses, same_feed, source_address
from feedtrim.subscribe.match import Match, is_hardly_shortened, match
from feedtrim.subscribe.moves import Move, Moves
from feedtrim.subscribe.readers import Reader
from feedtrim.subscribe.save import editing

_SECONDS_FOR_A_RUN = 60
_CUT_FROM_MOVES = (
    "cut_from moves forward to now, so that this reader keeps its full text; "
    "posts that were cut since the old date turn whole again, for other readers too"
)

Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


class Result(NamedTuple):
    name: str
    verdict: Literal["moved", "already", "left", "failed"]
    reason: str = ""
    before: Sequence[str] = ()  # the addresses that the subscription may have had
    after: str = ""

    @classmethod
    def of(cls, move: Move) -> "Result":
        return cls(move.feed, "moved", "", move.addresses[:-1], move.new)


class Switch:
    def __init__(
        self, config: Config, reader: Reader, moves: Moves, names: Collection[str], dry_run: bool
    ) -> None:
        self._config = config
        self._reader = reader
        self._moves = moves
        self._names = names
        self._dry_run = dry_run
        self._outputs = output_addresses(config)

    def results(self, cut_all: bool, progress: Progress) -> Iterator[Result]:
        reject_unknown(self._names, {feed.name for feed in self._config.feeds}, "feed")
        feeds = [feed for feed in self._config.feeds if not self._names or feed.name in self._names]
        known = self._moves.by_place(self._reader.name)
        waiting = {}
        for found in match(feeds, self._reader.subscriptions(), self._outputs, known):
            if result := self._settled(found, cut_all):
                yield result
            else:
                waiting[found.feed.name] = found

        in_doubt = [found.feed for found in waiting.values() if self._must_be_worth_it(found)]
        for outcome in self._run(in_doubt, progress, force=False):
            if result := _failure(outcome) or _hardly_shortened(outcome):
                del waiting[result.name]
                yield result

        replaced = self._write_cut_from(waiting.values(), cut_all)
        # A dry run has no second file to write, so asks no source twice.
        skipped = {feed.name for feed in in_doubt if self._dry_run}
        feeds = [f for f in self._config.feeds if f.name in waiting and f.name not in skipped]
        for outcome in self._run(feeds, progress, force=True):
            if result := _failure(outcome):
                del waiting[result.name]
                yield result

        for result in self._move(waiting.values()):
            if result.verdict == "moved" and replaced.pop(result.name, None) and not cut_all:
                result = result._replace(reason=_CUT_FROM_MOVES)
            yield result
        self._set_cut_from(replaced)  # as it was, for feeds that stay after all

    def _settled(self, found: Match, cut_all: bool) -> Result | None:
        feed, subscription, earlier, obstacle = found
        if obstacle or not subscription:
            return Result(feed.name, "failed" if self._names else "left", obstacle or "")
        if same_feed(subscription.address) == same_feed(self._outputs.get(feed.name, "")):
            if earlier and not earlier.finished:
                return None
            before = earlier.addresses[:-1] if earlier else [source_address(feed.sources[0])]
            return Result(feed.name, "already", "", before, subscription.address)
        if subscription.risk and not cut_all:
            return Result(feed.name, "left", f"{subscription.risk}; --cut-all accepts that")
        if feed.options.format != "same" and not (earlier or self._names):
            reason = "format is set, which can make a reader show entries twice; --feed moves one"
            return Result(feed.name, "left", reason)
        return None

    def _must_be_worth_it(self, found: Match) -> bool:
        options = found.feed.options
        return not (self._names or found.earlier or options.include or options.exclude)

    def _run(self, feeds: Sequence[FeedConfig], progress: Progress, force: bool) -> list[Outcome]:
        outcomes: list[Outcome] = []
        if not feeds:
            return outcomes
        with progress(len(feeds)) as advance:
            if not self._dry_run:
                with locked(self._config.state_dir / "lock", _SECONDS_FOR_A_RUN):
                    pass  # `serve --every` may have only just started its first run

            def report(outcome: Outcome) -> None:
                outcomes.append(outcome)
                advance()

            problems = run(self._config, feeds, report, force=force, dry_run=self._dry_run)
        if problems:
            raise FeedError(f"nothing was moved: {problems[0]}")
        return sorted(outcomes, key=lambda outcome: outcome.name)

    def _write_cut_from(self, waiting: Collection[Match], cut_all: bool) -> dict[str, object]:
        """An older date will not do: the reader has stored full text up to now."""
        feeds = [found.feed for found in waiting if not found.earlier]
        if cut_all:
            relied_on = {move.new for move in self._moves if move.finished}
            feeds = [feed for feed in feeds if self._outputs.get(feed.name) not in relied_on]
        moment = None if cut_all else datetime.now(UTC).replace(microsecond=0)
        self._set_cut_from({feed.name: moment for feed in feeds})
        return {feed.name: feed.options.cut_from for feed in feeds}

    def _set_cut_from(self, values: Mapping[str, object]) -> None:
        if values and not self._dry_run:
            with editing(self._config.path) as draft:
                reject_unknown(values, {feed.name for feed in draft.config.feeds}, "feed")
                draft.text = with_key(draft.text, "cut_from", values)
            self._config = load(self._config.path, self._names or None)

    def _move(self, waiting: Collection[Match]) -> Iterator[Result]:
        outputs = output_addresses(self._config)
        moves = []
        for feed, subscription, earlier, _ in waiting:
            assert subscription
            key, address, settings, _ = subscription
            new = outputs.get(feed.name, "(a private address, not chosen yet)")
            config = os.path.realpath(self._config.path)
            move = Move(self._reader.name, key, address, new, settings, config, feed.name)
            move = move._replace(arguments=self._reader.arguments)
            if earlier:
                former = [url for url in earlier.addresses[1:] if url != new]
                move = move._replace(old=earlier.old, settings=earlier.settings, earlier=former)
                last_good = (address, settings) if earlier.finished else earlier.last_good
                move = move._replace(last_good=last_good)
            moves.append(move)
        if self._dry_run or not moves:
            yield from map(Result.of, moves)
            return
        self._moves.save(moves)
        finished: list[Move] = []
        failed = []
        for move, problem in self._reader.move(moves):
            if problem:
                failed.append(move)
                finished += filter(None, [move.abandoned()])
                yield Result(move.feed, "failed", problem)
            else:
                finished.append(move._replace(finished=True, last_good=None))
                yield Result.of(move)
        self._moves.save(finished, forget=failed)


def _failure(outcome: Outcome) -> Result | None:
    return Result(outcome.name, "failed", outcome.error) if outcome.error else None


def _hardly_shortened(outcome: Outcome) -> Result | None:
    if not is_hardly_shortened(outcome.words_before or 0, outcome.words_after or 0):
        return None
    return Result(outcome.name, "left", "trimming would hardly shorten it; --feed moves one anyway")
