from pathlib import Path

import pytest

from feedtrim.config.file import locate
from feedtrim.config.load import load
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
        (FEED + FEED.replace("garden", "Garden"), "differs only in case"),
        (FEED + 'exclude = "\\bad"', "single quotes"),
        (FEED + 'max_age = "6M"', "minutes or months"),
        (FEED + 'password = "${MY-TOKEN}"', "not of the form"),
        (FEED + "plain = True", "small letters"),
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
    assert config.output("a") == tmp_path / "sub/public/a.xml"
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
