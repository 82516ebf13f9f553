"""Made-up feeds, shaped like those of full-text blogs."""

import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import escape

_WORDS = (
    "the of a to and in tide harbour weather morning garden because between lantern window "
    "never quietly northern several café it’s boats returned walking measured afterwards"
).split()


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
