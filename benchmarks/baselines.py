"""The scripts that a user might write instead. Each does less than feedtrim.

Usage: baselines.py NAME, in a folder that holds urls.txt. Imports are part of what is timed.
"""

import io
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path


def write(number, parsed, clean, published):
    from django.utils.text import Truncator
    from feedgen.feed import FeedGenerator

    feed = FeedGenerator()
    feed.title(parsed.feed.get("title") or "-")
    feed.link(href=parsed.feed.get("link") or "-")
    feed.description("-")
    for entry in parsed.entries:
        html = (entry.get("content") or [{}])[0].get("value") or entry.get("description") or ""
        item = feed.add_entry(order="append")
        item.title(entry.get("title") or "-")
        item.link(href=entry.get("link") or "-")
        item.guid(entry.get("id"))
        item.description(clean(Truncator(html).words(55, html=True, truncate="…")))
        with suppress(KeyError, TypeError, ValueError):
            item.published(published(entry))  # feedgen would parse a string, slowly
    feed.rss_file(f"public/{number}.xml")


def trim_fast(number, body):
    import fastfeedparser
    import nh3

    def published(entry):
        return datetime.fromisoformat(entry["published"])

    write(number, fastfeedparser.parse(body), nh3.clean, published)


def plain(urls):
    import feedparser
    import requests

    def published(entry):
        return datetime(*entry["published_parsed"][:6], tzinfo=UTC)

    for number, url in enumerate(urls):
        body = requests.get(url, timeout=30).content
        with suppress(ValueError):
            write(number, feedparser.parse(io.BytesIO(body)), str, published)


def with_etags(urls, threads, get, trim):
    store = Path("etags.json")
    etags = json.loads(store.read_text()) if store.exists() else {}

    def update(number, url):
        status, headers, body = get(url, {"If-None-Match": etags[url]} if url in etags else {})
        if status == 200:
            with suppress(ValueError):  # a feed that its libraries refuse
                trim(number, body)
            if "ETag" in headers:
                etags[url] = headers["ETag"]

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(update, range(len(urls)), urls))
    store.write_text(json.dumps(etags))


def threaded(urls):
    import requests

    session = requests.Session()

    def get(url, headers):
        response = session.get(url, headers=headers, timeout=30)
        return response.status_code, response.headers, response.content

    with_etags(urls, 32, get, trim_fast)


def floor(urls, trim=lambda number, body: None):
    import ssl

    import urllib3

    context = ssl.create_default_context(cafile=os.environ["REQUESTS_CA_BUNDLE"])
    pools = urllib3.PoolManager(len(urls), ssl_context=context)

    def get(url, headers):
        response = pools.request("GET", url, headers={"Accept-Encoding": "gzip", **headers})
        return response.status, response.headers, response.data

    with_etags(urls, 64, get, trim)


def expert(urls):
    floor(urls, trim_fast)


if __name__ == "__main__":
    os.makedirs("public", exist_ok=True)
    globals()[sys.argv[1]](Path("urls.txt").read_text().split())
