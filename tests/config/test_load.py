import time
from pathlib import Path

import pytest

from feedtrim.config.file import locate
from feedtrim.config.load import default_fetch_options, load
from feedtrim.errors import ConfigError

FEED = '[feeds.garden]\nurl = "https://site.example/feed"\n'


def loaded(text, encoding="utf-8"):
    Path("config.toml").write_bytes(text.encode(encoding))
    return load(Path("config.toml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FEED + "wrods = 5", "feed 'garden': unknown key 'wrods'; did you mean 'words'"),
        (FEED + "words = 0", "feed 'garden': words must be"),
        (FEED + 'words = "5"', "without quotes"),
        (FEED + "words = 5\nchars = 5", "words and chars"),
        (FEED + 'timeout = "soon"', "timeout must be"),
        (FEED + 'remove = ["p >"]', "not a CSS selector"),
        (FEED + 'include = "/(/"', "not a regular expression"),
        (FEED + 'password = "${UNSET_HERE}"', r"password uses \${UNSET_HERE}"),
        (FEED + 'headers = { Key = "a\\nb" }', "headers has a line break"),
        (FEED + 'output_dir = "x"', "belongs at the top"),
        (FEED + "title = “Mine”", "line 3.*straight quotes"),
        ("```toml\n" + FEED + "```", "line 1.*backticks"),
        (FEED + FEED.replace("garden", "Garden"), "differs only in case"),
        (FEED + 'exclude = "\\bad"', "single quotes"),
        (FEED + 'max_age = "6M"', "minutes or months"),
        (FEED + 'password = "${MY-TOKEN}"', "not of the form"),
        (FEED + "plain = True", "small letters"),
        (FEED + "max_age = 30", 'max_age needs a unit; write "30d"'),
        (FEED + 'max_age = "30"', 'max_age needs a unit; write "30d"'),
        (FEED + 'include = "a, b"', r"""write \["a", "b"\].* '/a, b/'"""),
        (FEED + 'include = ["AC|DC"]', r"write '/AC\|DC/' for .* '/AC\\\|DC/' for the text"),
        (FEED + 'exclude = "^Ad"', r"write '/\^Ad/'"),
        (FEED + 'cut_from = "01/02/2026"', "cut_from must be a date and time, like"),
        (FEED + "cut_from = 09:30:00", "cut_from must be a date and time, like"),
        (FEED + 'private = "yes"', "true or false"),
        (FEED + 'proxy = "socks5://proxy.example"', "SOCKS proxy, which is not supported"),
        ("[defaults]\nheadres = {}\n" + FEED, "did you mean 'headers'"),
        ('output_dir = "$UNSET_HERE/www"\n' + FEED, "not set"),
        ('base_url = "https://me:pw@f.example/"\n' + FEED, "no login"),
        ('[feeds.garden]\nurl = "file:///a%00"', "url must be"),
        ("words = 5\n" + FEED, r"belongs under \[defaults\]"),
        ('outputdir = "x"\n' + FEED, "did you mean 'output_dir'"),
        ('state_dir = "public/state"\n' + FEED, "inside output_dir"),
        ('[defaults]\ntitle = "x"\n' + FEED, r"\[defaults\]: title"),
        ("[defaults]\nwords = -1\n" + FEED + "chars = 5", r"\[defaults\]: words"),
        ("[feeds.garden]\nwords = 5", "url is missing"),
        ("[feeds.garden]\nurl = []", "url must be"),
        ('[feeds.garden]\nurl = "ftp://site.example/"', "url must be"),
        ('[feeds.site.example]\nurl = "a.xml"', "needs quotes"),
        ('[[feeds]]\nurl = "a.xml"', r"\[feeds.NAME\]"),
        *((f'[feeds."{name}"]\nurl = "a"', "file name") for name in ("../a", "/a", "a\\\\b", "")),
    ],
)
def test_mistake_is_named(text, message):
    with pytest.raises(ConfigError, match=f"^config.toml: .*{message}"):
        loaded(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saved_on_windows(encoding):
    text = FEED + 'title = "Café"\n'
    assert loaded(text.replace("\n", "\r\n"), encoding) == loaded(text)


def test_a_feeds_limit_replaces_the_default():
    [feed] = loaded('[defaults]\nwords = 9\ntimeout = "2m"\n' + FEED + "sentences = 2").feeds
    assert (feed.options.limit, feed.fetch.timeout) == (("sentences", 2), 120)


def test_paths_start_at_the_files_folder(tmp_path):
    (tmp_path / "sub").mkdir()
    (path := Path("sub/a.toml")).write_text('[feeds.a]\nurl = "a.xml"')
    config = load(path)
    assert config.output_dir == tmp_path / "sub/public"
    assert config.feeds[0].sources == (str(tmp_path / "sub/a.xml"),)
    assert config.state_dir != loaded(FEED).state_dir


def test_search_order(monkeypatch, tmp_path):
    (own := tmp_path / "home/xdg_config_home/feedtrim").mkdir(parents=True)
    (own / "config.toml").touch()
    assert locate(None) == own / "config.toml"
    Path("config.toml").touch()
    assert locate(None) == Path("config.toml")
    monkeypatch.setenv("FEEDTRIM_CONFIG", "named.toml")
    assert locate(None) == Path("named.toml")


@pytest.mark.parametrize(
    ("pattern", "title"),
    [('["Hello, world"]', "Hello,  world!"), ('"1,000"', "1,000 eels"), (r"'/AC\|DC/'", "AC|DC")],
)
def test_unambiguous_pattern(pattern, title):
    [expression] = loaded(f"{FEED}include = {pattern}").feeds[0].options.include
    assert expression.search(title)
    assert not expression.search("Hello AC 1")


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-14T00:00:00+09:00",
        '"2026-03-13t15:00z"',
        "2026-03-14 00:00:00",
        "2026-03-14",
        '" 2026-03-14 "',
    ],
)
def test_cut_from_is_local_time_unless_it_has_an_offset(spelling, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        [feed] = loaded(f"{FEED}cut_from = {spelling}").feeds
    time.tzset()
    assert feed.options.cut_from.isoformat() == "2026-03-13T15:00:00+00:00"


CREDENTIALS = [
    'username = "jo"\npassword = "hunter"',
    'headers = { Authorization = "Bearer hunter" }',
    'headers = { Cookie = "id=hunter", Accept-Language = "en" }',
    'headers = { X-Quay = "${HUNTER}" }',
    'headers = ["X-Quay: hunter8x2k9q"]',
]


@pytest.mark.parametrize("credential", CREDENTIALS)
@pytest.mark.parametrize(
    "feeds",
    [
        FEED + '[feeds.b]\nurl = "https://other.example/"',
        FEED + '[feeds.b]\nurl = "https://site.example:8443/"',
        FEED + '[feeds.b]\nurl = "${OTHER}"',
        '[feeds.garden]\nurl = ["https://site.example/", "https://other.example/"]',
    ],
)
def test_default_credentials_reach_no_second_host(credential, feeds, monkeypatch):
    monkeypatch.setenv("HUNTER", "hunter")
    monkeypatch.setenv("OTHER", "https://other.example/")
    with pytest.raises(ConfigError, match=r"site.example \(feed 'garden'\).*move it") as error:
        loaded(f"[defaults]\n{credential}\n{feeds}")
    assert "hunter" not in str(error.value)


@pytest.mark.parametrize("credential", CREDENTIALS)
def test_default_credentials_serve_one_host(credential, monkeypatch):
    monkeypatch.setenv("HUNTER", "hunter")
    same_host = '[feeds.b]\nurl = ["http://SITE.example/b", "local.xml"]\n'
    own = '[feeds.c]\nurl = "https://other.example/"\nusername = "c"\npassword = "c"\nheaders = {}'
    config = loaded(f"[defaults]\ntimeout = 7\n{credential}\n{FEED}{same_host}{own}")
    assert ["hunter" in repr(feed.fetch) for feed in config.feeds] == [True, True, False]
    assert default_fetch_options(config.path, "https://site.example/c") == config.feeds[0].fetch
    stranger = default_fetch_options(config.path, "https://other.example/c")
    assert (stranger.timeout, stranger.username, "hunter" in repr(stranger)) == (7, None, False)


def test_other_default_headers_go_everywhere():
    headers = '[defaults]\nheaders = { Accept-Language = "en", X-Purpose = "reading" }\n'
    config = loaded(headers + FEED + '[feeds.b]\nurl = "https://other.example/"')
    added = default_fetch_options(config.path, "https://third.example/")
    assert added == config.feeds[1].fetch
    assert added.headers == {"Accept-Language": "en", "X-Purpose": "reading"}
