"""The sets of feeds: real ones from folders, or made-up blogs and podcasts."""

import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import escape
from pathlib import Path
from typing import NamedTuple

from feedtrim import FeedError
from feedtrim.feeds.read import read

_WORDS = (
    "the of a to and in tide harbour weather morning garden because between lantern window "
    "never quietly northern several café it’s boats returned walking measured afterwards"
).split()


class FeedSet(NamedTuple):
    name: str
    bodies: list[bytes]
    entries: int

    @classmethod
    def of(cls, name, candidates):
        bodies, entries = [], 0
        for body in candidates:
            with suppress(FeedError):
                entries += len(read(body).entries)
                bodies.append(body)
        if not bodies:
            raise SystemExit(f"{name} holds no feed")
        return cls(name, bodies, entries)

    def __str__(self):
        count, size = len(self.bodies), sum(map(len, self.bodies))
        each = f"{self.entries / count:.0f} entries and {size / count / 1e3:.0f} kB each"
        return f"{self.name} ({count} feeds, {each})"


def feed_sets(folders: list[Path]) -> list[FeedSet]:
    real = [
        FeedSet.of(
            folder.name, map(Path.read_bytes, sorted(filter(Path.is_file, folder.iterdir())))
        )
        for folder in folders
    ]
    return real or [
        FeedSet.of("made-up blogs", map(make_feed, range(100))),
        FeedSet.of("made-up podcasts and blogs", map(_podcast_or_blog, range(100))),
    ]


def _podcast_or_blog(seed: int) -> bytes:
    if seed % 33 == 1:
        return make_podcast(seed, 250 + 3 * seed)
    return make_podcast(seed, 10 + seed % 60) if seed % 5 < 2 else make_feed(seed, 10 + seed % 21)


def make_post(choose: random.Random, paragraphs: int) -> str:
    def sentence():
        words = choose.choices(_WORDS, k=choose.randint(6, 24))
        at = choose.randrange(len(words))
        wrap = choose.choice(["{}", "{}", "<em>{}</em>", '<a href="https://example.org/a">{}</a>'])
        words[at] = wrap.format(words[at])
        return " ".join(words).capitalize() + "."

    def block():
        return choose.choices(
            [
                f"<p>{' '.join(sentence() for _ in range(choose.randint(1, 5)))}</p>",
                f"<ul><li>{sentence()}</li><li>{sentence()}</li></ul>",
                f'<figure class="wide"><img src="/{choose.random()}.jpg" alt=""></figure>',
            ],
            weights=[8, 1, 1],
        )[0]

    return "\n".join(block() for _ in range(paragraphs))


def make_feed(seed: int, entries: int = 25) -> bytes:
    choose = random.Random(seed)
    is_atom = seed % 4 == 0
    items = []
    for number in range(entries):
        url = f"https://example.org/{seed}/{number}"
        date = datetime(2026, 1, 1, tzinfo=UTC) - timedelta(hours=number)
        title = " ".join(choose.choices(_WORDS, k=6))
        tags = choose.sample(_WORDS, k=choose.randint(0, 4))
        html = escape(make_post(choose, choose.randint(3, 30)))
        if is_atom:
            items.append(
                f'<entry><id>{url}</id><title>{title}</title><link href="{url}"/>'
                f"<updated>{date.isoformat()}</updated><author><name>Editor</name></author>"
                + "".join(f'<category term="{tag}"/>' for tag in tags)
                + f'<content type="html">{html}</content></entry>'
            )
        else:
            items.append(
                f"<item><guid>{url}</guid><title>{title}</title><link>{url}</link>"
                f"<pubDate>{format_datetime(date)}</pubDate><dc:creator>Editor</dc:creator>"
                + "".join(f"<category>{tag}</category>" for tag in tags)
                + f"<description>{html}</description></item>"
            )
    body = f"<title>Feed {seed}</title>" + "".join(items)
    if is_atom:
        return f'<feed xmlns="http://www.w3.org/2005/Atom">{body}</feed>'.encode()
    return (
        '<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<channel><link>https://example.org/</link>{body}</channel></rss>"
    ).encode()


def make_podcast(seed: int, episodes: int) -> bytes:
    """Half have show notes in HTML, repeated in several fields, and half a line of plain text."""
    choose = random.Random(seed)
    site, items = f"https://example.org/{seed}", []
    for number in range(episodes, 0, -1):
        date = datetime(2026, 1, 1, tzinfo=UTC) - timedelta(days=episodes - number)
        title = " ".join(choose.choices(_WORDS, k=6))
        line = " ".join(choose.choices(_WORDS, k=choose.randint(15, 60))).capitalize() + "."
        notes = f"<description>{line}</description>"
        if seed % 2:
            html = make_post(choose, choose.randint(1, 5))
            html += f'<p>Support the show at <a href="{site}/support">our site</a>.</p>'
            notes = "".join(
                f"<{tag}><![CDATA[{html}]]></{tag}>" for tag in ("description", "content:encoded")
            )
        itunes = {
            "title": title,
            "author": "Host",
            "summary": line,
            "duration": choose.randint(600, 7200),
            "episode": number,
            "episodeType": "full",
            "explicit": "false",
        }
        items.append(
            f'<item><guid isPermaLink="false">{seed}-{number}</guid><title>{title}</title>'
            f"<link>{site}/{number}</link><pubDate>{format_datetime(date)}</pubDate>{notes}"
            f'<enclosure url="{site}/{number}.mp3" length="{number}000" type="audio/mpeg"/>'
            f'<itunes:image href="{site}/{number}.jpg"/>'
            + "".join(f"<itunes:{tag}>{text}</itunes:{tag}>" for tag, text in itunes.items())
            + "</item>"
        )
    return (
        '<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" '
        'xmlns:content="http://purl.org/rss/1.0/modules/content/">'
        f"<channel><title>Podcast {seed}</title><link>{site}</link><language>en</language>"
        f'<itunes:author>Host</itunes:author><itunes:image href="{site}/cover.jpg"/>'
        f'<itunes:category text="Leisure"/>{"".join(items)}</channel></rss>'
    ).encode()
