import base64
import json
import random
import string
import uuid
from html import escape
from pathlib import Path
from urllib.parse import quote

import pytest
import responses

from feedtrim import trim_feed
from feedtrim.config.credentials import possible_tokens
from feedtrim.errors import PrivateQuestion
from tests.samples import ARTICLE, atom, attributes, post, rss, texts

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("private_cases.jsonl").read_text().splitlines()
]
TOKEN = "9f8e7d6c5b4a39281706"
ADDRESS = f"https://site.example/members/{TOKEN}/feed.xml?b=2&a=1"

# Shapes of real services' addresses, model-labelled: the address, and the secret in it.
PRIVATE = {
    "patreon": ("/rss/quay?auth={}", "Zk3-vQ8_tLm2xRw9YpB4nHc7JdF6sGa1"),
    "substack": ("/feed/podcast/48213/private/{}.rss", "3f2a9c1e-7b4d-4e8a-9c21-5d6e7f8a9b0c"),
    "supercast": ("/feeds/{}", "hQzTnWbKxRmVcLpYdGsJfAeU"),
    "memberful": ("/rss/1234?auth={}", "tXw4bNqLzR7kVdYc2MhPgS9e"),
    "supporting cast": ("/content/{}.rss", "eyJ0IjoicCIsImMiOiIxNCIsInUiOiI5In18ZmE0"),
    "google alerts": ("/alerts/feeds/{}/5647382910564738291", "01928374650192837465"),
    "github": ("/jo.private.atom?token={}", "AAKQZXWMBRTLPDNVHGCYFJE"),
    "reddit": ("/.rss?feed={}&user=jo", "a94a8fe5ccb19ba61c4c0873d391e987982fbbd3"),
    "gitlab": ("/jo/quay/-/issues.atom?feed_token={}", "glft-xYz_4Kq9-LmNw2RtVb8s"),
    "pinboard": ("/rss/secret:{}/u:jo/private/", "b1946ac92492d2347c62"),
    "discourse": ("/latest.rss?api_key={}&api_username=jo", "e3b0c44298fc1c149afbf4c8996fb924"),
    "acast plus": ("/public/shows/quay/{}", "c2VjcmV0X3Rva2VuXzQy"),
    "megaphone": ("/quay-adfree?key={}", "sunshine42"),
    "transistor": ("/subscribers/{}", "k7m2p9x4q1"),
    "kill the newsletter": ("/feeds/{}.xml", "qzvkwbnrtxlmpdhg"),
    "instapaper": ("/rss/1234567/{}", "Xb7Kq2LmZt9RwVc4NpYd3HsF"),
    "feedbin": ("/starred/{}.xml", "5d41402abc4b2a76b9719d911017c592"),
    "wallabag": ("/feed/jo/{}/unread", "Rk4mXq9ZtB2wLp"),
    "tiny tiny rss": ("/public.php?op=rss&id=-2&key={}", "x7k2m95f3a1b2c4d5e6"),
    "freshrss": ("/i/?a=rss&user=jo&token={}", "4711abc"),
    "moodle": ("/rss/file.php/25/{}/mod_forum/3/rss.xml", "7d793037a0760186574b0282f2f435e7"),
    "tracker": ("/rss.php?passkey={}", "12345678"),
    "session in the path": ("/feed;jsessionid={}", "1A530637289A03B07199A44E8D531427"),
    "licence key": ("/feed/{}", "A7K2-9QX4-M3P8-Z5W1"),
    "bare query": ("/feed?{}", "u8Jq2Lx7"),
    "chosen by its user": ("/feed?t={}", "Letmein12"),
    "announced": ("/private/{}", "ouiaemrtlasoneki"),
    "hex letters": ("/feeds/{}", "deadbeefcafebabe"),
    "small letters": ("/feeds/{}", "oqaixkebujma"),
    "digits": ("/podcast/{}/rss", "83920174"),
}
# The address, and the feed's site link.
PUBLIC = {
    "youtube": (
        "/feeds/videos.xml?channel_id=UCq7Vk37bltHxD1rDPwtNM8Q",
        "/UCq7Vk37bltHxD1rDPwtNM8Q",
    ),
    "playlist": ("/feeds/videos.xml?playlist_id=PLx0sYbCqOb8TBPRdmBHs5Iftvv9TPboYG", "/"),
    "blogger": ("/feeds/8635427135333425336/posts/default", "/"),
    "mastodon": ("/@jo1987.rss", "/@jo1987"),
    "bluesky": ("/profile/did:plc:z72i7hdynmk6r22z/rss", "/profile/did:plc:z72i7hdynmk6r22z"),
    "discourse": ("/t/low-tide-at-6am-on-2024-03-01/48213.rss", "/"),
    "gitlab": ("/k8s-at-home/i18n-tools/-/tags?format=atom", "/"),
    "github": ("/jo/Win10ToWin11Upgrade/releases.atom", "/jo/Win10ToWin11Upgrade/releases"),
    "reddit": ("/r/AskHistorians/top/.rss?t=week&limit=100", "/"),
    "pinboard": ("/rss/u:jo/t:javascript/", "/"),
    "substack": ("/feed/podcast/48213/s/10234.rss", "/"),
    "acast": ("/public/shows/the-low-tide-show", "/"),
    "wordpress": ("/?feed=rss2&cat=12&author=3", "/"),
    "archive": ("/2024/03/20240301/index.xml", "/"),
    "search": ("/search?q=secret+token+leaks&hl=en-GB&format=rss", "/"),
    "bills": ("/bills/rss?session=2023-2024&sort_key=date", "/"),
    "arxiv": ("/rss/astro-ph.CO+cs.AI", "/"),
    "german": ("/nachrichten/wirtschaftspolitik/deutschschweiz.rss", "/"),
    "news": ("/services/xml/rss/nyt/HomePage.xml", "/"),
    "channel": ("/channel4news/formula1point5/html5/mp3/fosdem2024/feed", "/"),
    "japanese": ("/tag/%E6%BD%AE%E5%B9%B2%E7%8B%A9%E3%82%8A/feed", "/"),
    "flickr": ("/photos_public.gne?id=35468159852@N01", "/photos/35468159852@N01/"),
}


def playing(address, site="https://site.example/"):
    enclosure = f'<enclosure url="{escape(address)}" length="1" type="audio/mpeg"/>'
    link = f"<link>{escape(site)}</link>".encode()
    return rss(post(more=enclosure)).replace(b"<link>https://site.example/</link>", link)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    try:
        output, has = trim_feed(case["feed"].encode(), **case["args"]).decode(), case["has"]
    except PrivateQuestion as question:
        assert case.get("may_refuse")
        output, has = str(question), ["private = true", "private = false"]
    assert [text for text in has if text not in output] == []
    assert [text for text in case["lacks"] if text in output] == []


@pytest.mark.parametrize(("shape", "secret"), PRIVATE.values(), ids=PRIVATE)
def test_a_token_that_would_be_published_raises_the_question(shape, secret):
    address = "https://site.example" + shape.format(secret)
    audio = f"https://cdn.example/{secret}/1.mp3"
    with pytest.raises(PrivateQuestion) as question:
        trim_feed(playing(audio), source_url=address)
    assert secret not in str(question.value)
    for private in (True, False):
        assert trim_feed(playing(audio), source_url=address, private=private) == trim_feed(
            playing(audio)
        )
    assert trim_feed(rss(post()), source_url=address) == trim_feed(rss(post()))


@pytest.mark.parametrize(("path", "site"), PUBLIC.values(), ids=PUBLIC)
def test_a_public_address_raises_none(path, site):
    feed = playing(f"https://cdn.example{path}", f"https://site.example{site}")
    assert trim_feed(feed, source_url=f"https://site.example{path}") == trim_feed(feed)


@pytest.mark.parametrize(
    ("path", "site"),
    [
        ("/feed/{}?format=rss", "https://site.example/feed/{}"),
        ("/feed/{}.xml", "https://site.example/feed/{}/"),
        ("/{}/feed.xml", "https://site.example/{}/feed"),
        ("/{}/show.xml", "https://cdn.example/{}/show.xml"),
        ("/?feed=rss2&u={}", "https://site.example/?u={}"),
    ],
)
def test_a_site_link_that_nearly_copies_the_address_makes_no_token_public(path, site):
    feed = playing("https://cdn.example/1.mp3", site.format(TOKEN))
    with pytest.raises(PrivateQuestion):
        trim_feed(feed, source_url="https://site.example" + path.format(TOKEN))


def test_a_home_page_shows_its_subdomain_to_be_public():
    site = f"https://{TOKEN}.site.example/"
    assert trim_feed(playing(f"{site}1.mp3", site), source_url=f"{site}?feed=rss2")


@pytest.mark.parametrize("trackers", [1, 2, 3])
def test_a_token_is_found_behind_trackers(trackers):
    query = "?t=ab%2Bc9%2FdE3fG7hJ2k%3D%3D"
    audio = f"https://cdn.example/1.mp3{query}"
    for _ in range(trackers):
        audio = "https://tracker.example/?u=" + quote(audio, safe="")
    with pytest.raises(PrivateQuestion):
        trim_feed(playing(audio), source_url=f"https://site.example/feed{query}")


@pytest.mark.parametrize(
    "alphabet", [string.digits, "0123456789abcdef", string.ascii_letters + string.digits + "-_"]
)
def test_random_tokens_are_recognised(alphabet):
    chance = random.Random(1)
    tokens = ["".join(chance.choices(alphabet, k=20)) for _ in range(300)]
    tokens += [str(uuid.UUID(int=chance.getrandbits(128))) for _ in range(100)]
    tokens += [base64.b64encode(chance.randbytes(24)).decode() for _ in range(100)]
    assert [token for token in tokens if not possible_tokens(token)] == []


@pytest.mark.parametrize(
    ("address", "site"),
    [
        (f"https://site.example/{TOKEN}", f"https://site.example/{TOKEN}/"),
        (f"https://site.example/.rss?feed={TOKEN}", f"https://site.example/?feed={TOKEN}"),
        (f"https://site.example/a.atom?token={TOKEN}", f"https://site.example/a?token={TOKEN}"),
        (f"https://site.example/{TOKEN}/feed.xml", "./"),
        (f"https://{TOKEN}.site.example/feed", f"https://{TOKEN}.site.example/feed"),
        (f"https://{TOKEN}.site.example/feed", "https://site.example/"),
        (f"https://{TOKEN}:x-oauth-basic@site.example/feed", "https://site.example/"),
    ],
)
def test_a_site_link_that_only_repeats_the_token_does_not_make_it_public(address, site):
    with pytest.raises(PrivateQuestion):
        trim_feed(playing(f"https://cdn.example/{TOKEN}.mp3", site), source_url=address)


@pytest.mark.parametrize("spell", [str, quote, lambda text: quote(text, safe="")])
def test_a_password_is_found_however_it_is_spelled(spell):
    password = "t&de/p<o>l"
    address = f"https://jo:{quote(password, safe='')}@site.example/feed"
    with pytest.raises(PrivateQuestion):
        trim_feed(rss(post(html=escape(f"Key: {spell(password)}."))), source_url=address)


def test_a_short_password_is_not_found_inside_a_word():
    assert b"word1" in trim_feed(rss(post()), source_url="https://jo:ord@site.example/feed")


@pytest.mark.parametrize(
    "keys",
    [
        'url = "https://site.example/feed"\nusername = "jo"\npassword = "sunshine"',
        'url = "https://site.example/feed"\nheaders = { Authorization = "Bearer sunshine" }',
        'url = "https://site.example/${PASS}/feed"',
        'url = "https://site.example/feed"\nproxy = "http://jo:sunshine@proxy.example"',
    ],
)
@responses.activate
def test_a_configured_secret_holds_the_feed_and_its_last_good_file(keys, cli, monkeypatch):
    monkeypatch.setenv("PASS", "sunshine")
    Path("config.toml").write_text(f'state_dir = "state"\n[feeds.a]\n{keys}\n')
    for path in ("feed", "sunshine/feed"):
        responses.get(f"https://site.example/{path}", body=rss(post()))
        responses.get(f"https://site.example/{path}", body=playing("https://cdn.example/sunshine"))
    assert cli("run").status == 0
    good = Path("public/a.xml").read_bytes()
    status, out, err = cli("run", "--force")
    assert (status, Path("public/a.xml").read_bytes()) == (1, good)
    assert "private = true" in err
    assert "sunshine" not in out + err


@responses.activate
def test_the_flag_answers_the_question_about_the_address_redirected_to(cli):
    responses.get("https://site.example/feed", status=302, headers={"Location": ADDRESS})
    responses.get(ADDRESS, body=playing(f"https://cdn.example/{TOKEN}.mp3"))
    assert cli("trim", "https://site.example/feed")[:2] == (1, "")
    for flag in ("--private", "--no-private"):
        assert TOKEN in cli("trim", "https://site.example/feed", flag).out


@pytest.mark.parametrize(
    "spelling",
    [
        ADDRESS,
        ADDRESS.replace("https://", "http://www."),
        ADDRESS.replace("site.example", "jo@SITE.example:443"),
        ADDRESS.replace("b=2&a=1", "a=1&utm_source=rss&b=2#top"),
        ADDRESS.replace("feed.xml", "feed%2Exml/"),
        ADDRESS.replace("https", "itpc"),
    ],
)
@pytest.mark.parametrize("format", ["rss", "atom"])
def test_links_to_the_own_address_go_wherever_they_stand(spelling, format):
    url = escape(spelling)
    html = f'Low tide. <a href="{url}" title="a > b">Your <b>feed</b></a> <a href="/b">b</a>'
    side = (
        f'<x:feed>{url}</x:feed><x:group><x:remote feedUrl="{url}"/><x:kept>1</x:kept></x:group>'
        f'<atom:link rel="related" href="{url}"/><category domain="{url}">Tides</category>'
        f"<itunes:summary>{escape(html)}</itunes:summary>"
    )
    more = f'{side}<comments>{url}</comments><source url="{url}">Quay</source>'
    image = f"<image><url>https://site.example/a.png</url><link>{url}</link></image>"
    linked_to_the_feed = f"<guid>tag:two</guid><link>{url}</link><description>Two</description>"
    feed = rss(post(html=html, more=more), linked_to_the_feed, head=side + image)
    output = trim_feed(feed, source_url=ADDRESS, format=format, private=False)
    assert TOKEN.encode() not in output
    assert texts(output, "x:kept") == ["1", "1"]
    body = texts(output, "item/description" if format == "rss" else "atom:summary")[0]
    assert 'Your <b>feed</b> <a href="https://site.example/b"' in body


def test_a_site_link_or_author_that_is_the_own_address():
    url = escape(ADDRESS)
    head = f'<id>tag:a</id><link href="{url}"/><author><name>Jo</name><uri>{url}</uri></author>'
    output = trim_feed(atom(head=head), source_url=ADDRESS)
    assert attributes(output, "atom:link") == [
        {"href": "https://site.example/", "rel": "alternate"}
    ]
    assert texts(output, "atom:uri") == []


def test_the_home_page_is_not_a_feed_that_differs_from_it_by_a_query():
    feed = rss(post(html='<a href="https://site.example/">Home</a>'))
    assert trim_feed(feed, source_url="https://site.example/?feed=rss2") == trim_feed(feed)


@pytest.mark.parametrize("identity", ["<guid>{}#1</guid>", "<link>{}#1</link>"])
def test_an_entrys_identity_is_never_changed(identity):
    feed = rss("<title>One</title>" + identity.format(escape(ADDRESS)))
    with pytest.raises(PrivateQuestion):
        trim_feed(feed, source_url=ADDRESS)
    assert f">{escape(ADDRESS)}#1<".encode() in trim_feed(feed, source_url=ADDRESS, private=True)


def test_a_relative_link_takes_only_what_it_needs():
    address = f"https://jo:hunter2@site.example/{TOKEN}/feed?key=k3y"
    output = trim_feed(playing("/1.mp3"), source_url=address)
    assert attributes(output, "enclosure")[0]["url"] == "https://site.example/1.mp3"
    with pytest.raises(PrivateQuestion):
        trim_feed(playing("1.mp3"), source_url=address)
    output = trim_feed(playing("1.mp3"), source_url=address, private=True)
    assert attributes(output, "enclosure")[0]["url"] == f"https://site.example/{TOKEN}/1.mp3"


def test_the_part_of_an_entry_that_cut_from_keeps_is_checked_too():
    feed = rss(post(html=f'<p>{ARTICLE}</p><p>Not <a href="/stop/{TOKEN}">for you</a>?</p>'))
    assert TOKEN.encode() not in trim_feed(feed, source_url=ADDRESS)
    with pytest.raises(PrivateQuestion):
        trim_feed(feed, source_url=ADDRESS, cut_from="2026-01-01")


def test_what_only_a_page_would_show_is_checked_too():
    feed = atom(head=f"<author><name>Jo</name><uri>https://jo.example/{TOKEN}</uri></author>")
    assert TOKEN.encode() not in trim_feed(feed, format="rss")
    with pytest.raises(PrivateQuestion):
        trim_feed(feed, source_url=ADDRESS, format="rss")


@responses.activate
def test_a_host_from_the_environment_is_no_secret(cli, configure, monkeypatch):
    monkeypatch.setenv("HOST", "site.example")
    configure(a="https://${HOST}/feed")
    responses.get("https://site.example/feed", body=rss(post()))
    assert cli("run").status == 0


@responses.activate
def test_a_preview_has_no_link_to_the_own_address(cli):
    html = f'<p>{ARTICLE}</p><p>Made for <a href="{escape(ADDRESS)}">you alone</a>.</p>'
    responses.get(ADDRESS, body=rss(post(html=html)))
    page = cli("preview", ADDRESS).out
    assert ("you alone" in page, TOKEN in page) == (True, False)


def test_our_own_self_link_neither_raises_the_question_nor_answers_it():
    addresses = {"source_url": ADDRESS, "self_url": f"https://feeds.example/{TOKEN}.xml"}
    assert TOKEN.encode() in trim_feed(rss(post()), **addresses)
    with pytest.raises(PrivateQuestion):
        trim_feed(playing(f"https://cdn.example/{TOKEN}.mp3"), **addresses)
