"""A page that shows where each entry is cut, and why, under a few limits."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from feedtrim.config.options import FeedOptions
from feedtrim.feeds.excerpts import Explained, explain
from feedtrim.feeds.read import Opened
from feedtrim.feeds.shorten import shorten
from feedtrim.feeds.text_kinds import plain_text
from feedtrim.feeds.trim import Setting, choose, read_enough, trim, vetted
from feedtrim.pages.direction import direction
from feedtrim.pages.posts import EMBED, PICTURE, Post, for_page, posts
from feedtrim.pages.render import render

MOST_ENTRIES = 100  # each is on the page whole, once for every limit


class Cut(NamedTuple):
    post: Post  # as the job would publish it
    why: Explained
    rest: str  # sanitised HTML
    rest_begins: str
    pictures: int  # left out, on either side of the cut
    embeds: int


class Trial(NamedTuple):
    """The feed under one limit."""

    config_line: str
    cuts: list[Cut]

    @property
    def share_kept(self) -> float:
        before = sum(cut.why.words_before for cut in self.cuts)
        return sum(cut.why.words_after for cut in self.cuts) / before if before else 1


def preview(
    opened: Sequence[Opened],
    options: FeedOptions,
    setting: Setting,
    others: Sequence[FeedOptions],
    name: str,
) -> bytes:
    """`others` are the same options with other limits. `name` is empty if not in the config."""
    feeds = read_enough(opened, options, setting)
    whole, chosen = choose(feeds, options, setting)
    first = chosen[:MOST_ENTRIES]
    limits = {each.limit: each for each in (*others, options)}
    trials = []
    for (unit, count), each in sorted(limits.items(), key=lambda item: _order(item[0], options)):
        whys = explain(first, each, whole.entries)
        shown = posts(shorten(whole, first, [why.excerpt for why in whys], each, setting.own))
        cuts = list(map(_cut, shown, whys))
        trials.append(Trial(f"{unit} = {count}", cuts))
    trimmed = trim(feeds, options, setting)  # last, as it uses the model up
    current = next(t for t in trials if t.config_line == "{} = {}".format(*options.limit))
    title = trimmed.title or "Untitled feed"
    page = render(
        "preview.html",
        title=title,
        direction=direction(whole.language, title),
        config_table=_config_table(name),
        trials=trials,
        current=current,
        trimmed=trimmed,
        filtered_out=len(whole.entries) - len(chosen),
    )
    return vetted(page, feeds, options, setting).encode()


def limits_near(unit: str, count: int) -> list[tuple[str, int]]:
    """Half, double, and one of another kind."""
    half = round(count / 10) * 5 if count >= 20 else (count + 1) // 2
    other = ("about", 55) if unit in ("sentences", "paragraphs") else ("paragraphs", 1)
    return [(unit, half), (unit, 2 * count), other]


def _config_table(name: str) -> str:
    key = name if re.fullmatch(r"[\w-]*", name, re.ASCII) else f'"{name}"'
    return f"[feeds.{key}]" if name else "[defaults]"


def _cut(post: Post, why: Explained) -> Cut:
    rest = for_page(why.rest)
    pictures = why.pictures + len(PICTURE.findall(rest))
    embeds = why.embeds + len(EMBED.findall(rest))
    return Cut(post, why, rest, plain_text(rest)[:250], pictures, embeds)


def _order(limit: tuple[str, int], options: FeedOptions) -> tuple[bool, tuple[str, int]]:
    return limit[0] != options.limit[0], limit
