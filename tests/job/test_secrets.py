"""What a run must keep out of public files and off the terminal."""

from base64 import b64encode
from pathlib import Path

import pytest

from tests.loopback import redirect
from tests.samples import post, rss

PHRASE = "correct-horse-battery"
INDEX = "index = true"


def public_text():
    return "".join(
        path.read_text() for path in Path("public").glob("*") if path.name.count(".") < 2
    )


def test_a_public_merge_takes_nothing_from_a_file_that_was_private(site, configure, cli):
    site.routes |= {"/members": rss(post("secret")), "/open": rss(post("open"))}
    configure("private = true", INDEX, a=f"{site.url}/members")
    cli()
    configure("", INDEX, a=[f"{site.url}/open", f"{site.url}/missing"])
    cli()
    assert "tag:open" in public_text() and "secret" not in public_text()


def test_the_index_does_not_show_a_title_from_when_the_feed_was_private(site, configure, cli):
    site.routes["/"] = rss(post()).replace(b"Site", PHRASE.encode())
    login = f'username = "jo"\npassword = "{PHRASE}"\n'
    configure(login + "private = true", INDEX, a=site.url)
    cli()
    configure(login, INDEX, a=site.url)
    assert cli().status == 1
    assert "<html" in public_text() and PHRASE not in public_text()


@pytest.mark.parametrize(
    ("header", "status"),
    [("X-Member = '${V}'", 1), ("Cookie = 'member=${V}'", 1), ("User-Agent = '${V}'", 0)],
)
def test_a_variable_in_a_header_is_a_secret(header, status, site, configure, cli, monkeypatch):
    monkeypatch.setenv("V", PHRASE)
    site.routes["/"] = rss(post(PHRASE))
    configure(f"headers = {{ {header} }}", a=site.url)
    assert cli().status == status


def test_a_default_referer_with_a_variable_goes_to_one_host(configure, cli, monkeypatch):
    monkeypatch.setenv("V", PHRASE)
    defaults = "[defaults]\nheaders = { Referer = 'https://site.example/?${V}' }"
    configure(top=defaults, a="https://a.example/feed", b="https://b.example/feed")
    assert cli("check").status == 2


def test_status_shows_only_the_site_that_a_feed_with_a_login_moved_to(site, configure, cli):
    site.routes |= {"/": redirect(f"/{PHRASE}", 301), f"/{PHRASE}": rss(post())}
    configure(f'username = "jo"\npassword = "{PHRASE}"', a=site.url)
    cli()
    assert "moved" in cli("status").out and PHRASE not in cli("status").out


def test_a_source_with_its_own_login_does_not_get_the_feeds(site, configure, cli):
    site.routes["/"] = rss(post())
    configure('username = "al"\npassword = "other"', a=site.url.replace("//", "//bo:own@"))
    cli()
    assert site.seen[0][1]["Authorization"] == f"Basic {b64encode(b'bo:own').decode()}"


def test_a_removed_feed_leaves_the_index_at_once(site, configure, cli):
    site.routes["/"] = rss(post())
    configure("", INDEX, kelp=site.url, wrack=site.url)
    cli()
    cli("remove", "kelp")
    assert "wrack.xml" in public_text() and "kelp" not in public_text()
    cli("remove", "wrack")
    assert public_text() == ""


@pytest.mark.parametrize("command", [["run"], ["preview", "a", "-o", "preview.html"]])
def test_a_token_in_the_middle_of_a_redirect_raises_the_question(command, site, configure, cli):
    token = "k9Xq2mZ7pLw4Rt8vB3"
    site.routes["/"], site.routes["/on"] = redirect(f"/on?auth={token}"), redirect("/feed")
    site.routes["/feed"] = rss(post(token))
    configure(a=site.url)
    assert "private = true" in cli(*command).err
