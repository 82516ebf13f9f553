import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim import excerpt
from feedtrim.markup.post import Post
from feedtrim.markup.thumbnail import thumbnail
from tests.markup.judge import parse

BASE = "https://example.org/post/"


def figure(name):
    return f'<figure><img src="/{name}.jpg"><figcaption>{name}</figcaption></figure>'


def sources(html, **options):
    return [img.get("src") for img in parse(excerpt(html, **options).html).iter("img")]


def test_a_picture_past_max_images_takes_its_caption_along():
    result = excerpt(figure("one") + figure("two") + "Text", max_images=1)
    assert (result.html, result.truncated) == (figure("one") + "Text", True)


def test_a_caption_is_also_known_by_its_class():
    html = '<div><img src="/a.jpg"></div><div class="figure-caption">Caption</div>Text'
    assert excerpt(html, max_images=0).html == "Text"


def test_emoji_do_not_count():
    html = '<img class="wp-smiley" src="/e.png"><img src="/a.jpg">'
    assert sources(html, max_images=1) == ["/e.png", "/a.jpg"]


@pytest.mark.parametrize(
    "pixel",
    [
        '<img src="/t.gif" width="1" height="1">',
        '<img src="/t.gif" style="width:1px;height:1px">',
        '<img src="https://feeds.feedburner.com/~r/blog/~4/abc">',
        '<iframe src="https://example.org/t" width="0" height="0"></iframe>',
    ],
)
def test_nobody_misses_a_tracker(pixel):
    result = excerpt(f"<p>Text{pixel}</p>")
    assert (result.html, result.truncated) == ("<p>Text</p>", False)


@pytest.mark.parametrize(
    "html",
    [
        '<img src="data:image/gif;base64,R0lGOD" data-lazy-src="/a.jpg">',
        '<img data-src="/a.jpg"><noscript><img src="/a.jpg"></noscript>',
        '<img src="data:image/svg+xml,x"><noscript><img src="/a.jpg"></noscript>',
        '<img src="/a.jpg" data-lazy="true">',
        '<img src="/a.jpg" width="0" height="0" sizes="100vw">',
        '<img src="/blank.gif" data-srcset="/a.jpg 1x">',
        '<img data-srcset="/a.jpg 1x, /b.jpg 2x">',
    ],
)
def test_lazy_picture_appears_once(html):
    assert sources(html) == ["/a.jpg"]


def test_srcset_is_resolved_without_splitting_addresses_at_commas():
    html = excerpt('<img src="a" srcset="w_1,h_2/a 1x,b 2x">', base_url=BASE).html
    assert parse(html)[0].get("srcset") == f"{BASE}w_1,h_2/a 1x, {BASE}b 2x"


def test_player_keeps_its_sources_and_loses_autoplay():
    html = '<video autoplay><source src="v.mp4"><p>No player</p></video>'
    assert excerpt(html, base_url=BASE).html == (
        f'<video controls="" preload="none"><source src="{BASE}v.mp4"></video>'
    )


def test_only_video_hosts_are_framed():
    frame = parse(excerpt('<iframe src="//www.youtube.com/embed/a?autoplay=1"></iframe>').html)[0]
    assert frame.get("src") == "https://www.youtube.com/embed/a"
    assert "allow-top-navigation" not in frame.get("sandbox")
    other = excerpt('<iframe src="https://www.youtube.com.example.org/embed/a"></iframe>Text')
    assert "<iframe" not in other.html and other.truncated


def test_plain_text_is_missing_its_media():
    assert excerpt('<video src="/v.mp4"></video>Text', plain=True).truncated


def test_links_lose_tracking_and_nothing_else():
    html = excerpt('<a href="/?utm_source=x&q=a%20b+c&fbclid=1#top">Link</a>', base_url=BASE).html
    assert parse(html)[0].get("href") == "https://example.org/?q=a%20b+c#top"


def test_base_url_credentials_stay_out():
    assert "pw" not in excerpt('<a href="#x">Link</a>', base_url="https://me:pw@example.org/").html


def test_first_picture_passes_over_what_is_not_shown():
    html = '<img src="t" width=1><div hidden><img src="h"></div><img data-src="real">'
    assert thumbnail(html, Post(BASE)) == BASE + "real"


def test_what_posts_use_survives():
    html = (
        '<details><summary>A</summary><table><tbody><tr><td colspan="2" dir="rtl" lang="he">'
        "<code>b</code></td></tr></tbody></table></details>"
        '<math display="block"><mfrac><mi>x</mi><mn>2</mn></mfrac></math>'
    )
    assert excerpt(html).html == html


ACTIVE_TAGS = "script style form input button object embed svg base meta link textarea".split()
tag = st.builds(
    "<{} {}>text".format,
    st.sampled_from([*ACTIVE_TAGS, *"a img p video source iframe math mi table noscript".split()]),
    st.builds(
        '{}="{}"'.format,
        st.sampled_from("href src srcset data-src poster onclick style id name class".split()),
        st.sampled_from(["javascript:run()", " JAVA&#9;script:run()", "data:text/html,run()", "x"]),
    ),
)


@given(st.lists(tag | st.sampled_from(["</math>", "</noscript>", "</a>"])).map("".join))
def test_nothing_active_survives(html):
    for element in parse(excerpt(html, base_url=BASE).html).iter():
        assert element.tag.rpartition("}")[2] not in [*ACTIVE_TAGS, "iframe"]
        assert not {"onclick", "style", "id", "name", "class"} & set(element.attrib)
        assert not any("run()" in value for value in element.attrib.values())
