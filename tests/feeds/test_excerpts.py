import json
from html import escape
from pathlib import Path

import pytest

from feedtrim import trim_feed
from feedtrim.config.options import FeedOptions
from feedtrim.feeds.excerpts import cut_entries, explain
from feedtrim.feeds.read import read
from tests.samples import attributes, post, rss, texts

# The expected values in this file are model-labelled.
CASES = [json.loads(line) for line in Path(__file__).with_name("excerpt-cases.jsonl").open("rb")]
MORE = '<p><a href="https://site.example/0">Read more</a></p>'
APPEAL = '<p>Like this? <a href="/join">Join the list</a> and get every post by mail.</p>'


def own(number, words=55):
    return f"<p>Post {f'w{number}x{words} ' * (words - 2)}ends.</p>"


def long(number):
    return own(number) + own(number, 60)


def feed(body, count=5, more=lambda number: ""):
    return rss(*(post(str(n), body(n), more(n)) for n in range(count)))


def titled(title, body, count=5):
    return rss(*(post(str(n), body(n)).replace(f">{n}<", f">{title(n)}<", 1) for n in range(count)))


def first(data, **options):
    return texts(trim_feed(data, **options), "item/description")[0]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    trimmed = trim_feed(case["feed"].encode(), **case["args"]).decode()
    assert [text for text in case["has"] if text not in trimmed] == []
    assert [text for text in case["lacks"] if text in trimmed] == []


@pytest.mark.parametrize(
    "habit",
    [
        APPEAL,
        "<p>This letter is written each week from a hut on the quay.</p>",
        f"<h2>Support us</h2>{APPEAL}",
        '<p><b>Please update to our new address: <a href="/new">the feed</a></b></p><hr>',
        '<p><img src="/banner.png"></p>',
        f"<blockquote>News for day {{}}. {APPEAL[3:-4] * 2} That is all.</blockquote>",
        '<p><a href="https://site.example/{}">View this in a browser</a></p>',
    ],
)
def test_furniture_leaves_a_cut_excerpt(habit):
    assert first(feed(lambda n: habit.format(n) + long(n))) == own(0) + MORE


def test_an_appeal_amid_the_post_goes():
    data = feed(lambda n: own(n, 20) + APPEAL + own(n, 35) + long(n))
    assert first(data) == own(0, 20) + own(0, 35) + MORE


@pytest.mark.parametrize("count", [1, 2])
def test_two_entries_prove_no_habit(count):
    assert "Join the list" in first(feed(lambda n: APPEAL + long(n), count))


def test_copies_of_one_post_prove_no_habit():
    assert "Join the list" in first(feed(lambda n: APPEAL + long(0) if n < 4 else long(n)))


def test_entries_that_a_filter_drops_still_show_the_habit():
    assert first(feed(lambda n: APPEAL + long(n)), max_entries=1) == own(0) + MORE


def test_exact_limits_count_furniture():
    assert first(feed(lambda n: APPEAL + long(n)), words=2).startswith("<p>Like this?</p>")


@pytest.mark.parametrize(
    "template",
    [
        "<h2>What has changed in this release</h2>",
        "<p>Wind: light and variable from the south west<br>High: {n} degrees<br>Rain: none</p>",
        "<p>Flat {n}.</p><p>Pets are welcome here by prior arrangement.</p>",
        '<p>Version {n}.</p><ul><li><a href="/d">Download</a></li><li>Size {n}</li></ul>',
        "<p>A gale warning is in effect for all waters.</p><p>Wind: {n}</p><p>Sea state {n}</p>"
        "<p>High of {n}</p>",
        "<ul><li>Updated all of the bundled tide tables again</li><li>Fix {n}</li></ul>",
        "<pre>pip install --upgrade the tide tables now</pre>",
    ],
)
def test_a_template_is_content(template):
    filled = template.format(n=0).replace('"/d', '"https://site.example/d')
    assert first(feed(lambda n: template.format(n=n) + own(n, 40) + long(n))).startswith(filled)


def test_with_nothing_else_left_it_is_content():
    assert first(feed(lambda n: long(9) + f"<p>Part {n}.</p>")) == own(9) + MORE


def test_a_short_post_keeps_a_little_furniture_and_loses_a_lot():
    assert "Join the list" in first(feed(lambda n: APPEAL + own(n, 55)))
    assert first(feed(lambda n: own(n, 30) + long(9))) == own(0, 30) + MORE


@pytest.mark.parametrize("opening", [own(9, 40), "<p>Link {0} of a list</p>" * 30])
def test_after_an_opening_that_says_nothing_the_summary_is_the_better_start(opening):
    def content(n):
        return f"<content:encoded>{escape(opening.format(n) + long(n))}</content:encoded>"

    assert first(feed(lambda n: own(n, 12), more=content)) == own(0, 12) + MORE


def test_the_publishers_link_is_the_only_one():
    teaser = own(0, 66) + '<p><a href="https://site.example/0">Weiter</a></p>'
    assert first(feed(lambda n: teaser + "<p>Filed under tides</p>", 1)) == teaser
    assert first(feed(lambda n: long(0) + teaser, 1)) == own(0) + MORE


@pytest.mark.parametrize("limit", [{}, {"words": 5}])
@pytest.mark.parametrize(
    "link", ["", "<link>https://site.example/</link>", "<link>https://site.example/a.mp3</link>"]
)
def test_an_entry_with_no_page_stays_whole(link, limit):
    body = long(0) + '<div class="social-share">' + '<img src="https://site.example/a.png">' * 4
    items = (
        f"<guid isPermaLink='false'>{n}</guid><title>{n}</title>{link}"
        f"<description>{escape(body)}Never closed</description>"
        for n in range(3)
    )
    data = rss(*items)
    kept = first(data, **limit)
    assert long(0) in kept and kept.count("<img") == 4 and "Never closed" in kept
    assert own(0, 60) not in first(data, read_more="", **limit)


@pytest.mark.parametrize(
    "other",
    [
        '<img src="/shared.png">',
        '<img src="/a{}.png" width="600" height="60">',
        '<img src="/a{}.png" width="48" height="48">',
        '<img src="/a{}.png" class="avatar">',
        '<img src="/display-ad/{}">',
        '<img src="https://img.shields.io/v/{}.svg">',
        '<div><a href="/go"><img src="/a{}.png"></a><p>Buy rope. <span>Sponsor</span></p></div>',
        '<a href="/s?u=https%3A%2F%2Fsite.example"><img src="/a{}.png"></a>',
    ],
)
def test_a_thumbnail_is_a_picture_of_this_entry(other):
    data = feed(lambda n: long(n) + other.format(n) + f'<img src="/photo{n}.jpg">')
    assert attributes(trim_feed(data), "media:thumbnail")[0]["url"].endswith("/photo0.jpg")


@pytest.mark.parametrize("text", ["We sponsored it.", f"{long(0)}<b>Sponsor</b>"])
def test_a_picture_near_a_mention_of_sponsors_is_a_thumbnail(text):
    data = feed(lambda n: f'{long(n)}<div><img src="/photo{n}.jpg">{text}</div>')
    assert attributes(trim_feed(data), "media:thumbnail")[0]["url"].endswith("/photo0.jpg")


def test_an_excerpt_outlasts_a_change_of_neighbours():
    alone, among = (read(feed(lambda n: APPEAL + long(n), count)).entries for count in (1, 5))
    before = cut_entries(alone, FeedOptions(), memory=b"")
    assert cut_entries(among, FeedOptions()).each[0] != before.each[0]
    assert cut_entries(among, FeedOptions(), memory=before.memory).each[0] == before.each[0]
    assert cut_entries(alone, FeedOptions(about=20), memory=before.memory).each != before.each
    assert cut_entries(alone, FeedOptions(), memory=b"damaged") == before


def test_an_explanation_holds_the_rest_and_what_was_left_out():
    entries = read(feed(lambda n: f"{APPEAL}<blockquote>{long(n)}</blockquote>")).entries
    explained = explain(entries, FeedOptions())[0]
    assert explained.rest == f"<blockquote>{own(0, 60)}</blockquote>"
    assert explained.furniture == ("Like this? Join the list and get every post by mail.",)


def test_a_closing_link_that_only_says_the_title_again_gives_way_to_ours():
    footer = '<p>The post <a href="https://site.example/0">0</a> appeared first on Site.</p>'
    assert first(feed(lambda n: own(n, 20) + footer, 1)) == own(0, 20) + MORE


def test_on_a_link_blog_the_rest_is_at_the_permalink():
    items = (
        f"<link>https://other{n}.example/a</link><guid>https://site.example/{n}</guid>"
        f"<description>{escape(long(n))}</description>"
        for n in range(4)
    )
    assert first(rss(*items)) == own(0) + MORE


@pytest.mark.parametrize(
    "middle",
    [
        '<p>I wrote <a href="https://site.example/0">this post</a> on the train.</p>',
        "<h2>Fixes</h2><ul><li>0</li></ul>",
    ],
)
def test_a_short_post_loses_nothing_to_its_own_link_or_title(middle):
    html = own(0, 6) + middle + own(0, 5)
    assert first(feed(lambda n: html, 1)) == html


def test_plain_text_has_our_link_as_the_publishers_cannot_stay():
    html = own(0) + '<p><a href="https://site.example/0">On</a></p>' + own(0, 50)
    assert first(feed(lambda n: html, 1), plain=True).endswith(MORE)


def test_a_picture_is_not_shared_for_a_like_address():
    data = feed(lambda n: f'<img src="https://site.example/img?id={10**n}">{long(n)}')
    assert "<img" in first(data)


def test_a_summary_that_every_entry_has_is_no_better_start():
    def content(n):
        return f"<content:encoded>{escape(own(9, 40) + long(n))}</content:encoded>"

    assert first(feed(lambda n: own(8, 12), more=content)) == own(0) + MORE


@pytest.mark.parametrize(("habit", "times"), [(APPEAL, 3), (own(99, 30), 2)])
def test_what_few_neighbours_repeat_is_content(habit, times):
    data = feed(lambda n: (habit if n < times else "") + own(n, 25) + long(n), 10)
    assert first(data).startswith(habit[:12])


def test_a_merged_feed_compares_each_source_with_itself():
    data = feed(lambda n: APPEAL + long(n), more=lambda n: f'<source url="/{n}">Site {n}</source>')
    assert "Join the list" in first(data)


def test_an_own_link_with_much_after_it_does_not_end_the_post():
    html = own(0, 8) + '<p><a href="https://site.example/0">Online</a></p>' + own(0, 40)
    assert first(feed(lambda n: html, 1)).endswith(own(0, 40))


def test_of_two_closing_links_the_first_ends_the_text():
    teaser = f'{own(0, 30)[:-5]} <a href="https://site.example/0">…</a></p>'
    footer = '<p>The post <a href="https://site.example/0">0</a> appeared first on Site.</p>'
    assert first(feed(lambda n: teaser + footer, 1)) == teaser


def both(summary, content, link=""):
    return rss(
        f"<guid isPermaLink='false'>1</guid><title>Title</title>{link}"
        f"<description>{escape(summary)}</description>"
        f"<content:encoded>{escape(content)}</content:encoded>"
    )


@pytest.mark.parametrize("link", ["", "<link>https://site.example/0</link>"])
def test_an_article_that_is_only_a_picture_keeps_its_summary(link):
    picture = '<img src="https://site.example/a.jpg">'
    assert first(both(picture + own(1), picture, link)) == f"{picture}<div>{own(1)}</div>"
    assert first(both("Title", picture, link)) == picture


def test_an_entry_with_no_page_keeps_a_summary_that_says_something_else():
    assert first(both("<p>In brief.</p>", long(0))) == f"<div><p>In brief.</p></div>{long(0)}"
    assert first(both(own(0).upper(), long(0))) == long(0)


@pytest.mark.parametrize(("full_text", "more"), [(long(0), MORE), ("<p>A teaser.</p>", "")])
def test_a_teaser_for_a_full_text_extension_leads_to_the_rest(full_text, more):
    extension = f'<y:full-text xmlns:y="http://news.yandex.ru">{escape(full_text)}</y:full-text>'
    assert first(rss(post("0", "<p>A teaser.</p>", extension))) == "<p>A teaser.</p>" + more


def test_with_no_base_a_relative_link_to_another_post_does_not_end_the_text():
    body = '<p>My own words about the thing.</p><p><a href="/2">Part 2</a></p><p>Bye now.</p>'
    assert first(feed(lambda n: body, 1).replace(b"https://site.example", b"")) == body


@pytest.mark.parametrize(
    "item",
    [
        "<title>{}</title><link>https://site.example/index.html</link>",
        "<title>Daily</title><link>https://site.example/</link>",
        "<link>https://site.example/</link><guid>https://site.example/{}.m4v</guid>",
        '<link>https://site.example/</link><atom:link rel="related" href="https://l.example/by"/>',
    ],
)
def test_what_entries_share_or_play_is_no_page_of_theirs(item):
    items = (f"{item.format(n)}<description>{escape(long(n))}</description>" for n in range(3))
    assert first(rss(*items)) == long(0)


def test_a_link_that_lacks_only_its_scheme_is_no_path():
    data = feed(long, 1).replace(b"https://site.example/0", b"www.site.example/0")
    assert first(data) == own(0) + MORE.replace("//", "//www.")


PRIVACY = "<p>Hosted on Tidecast. See tidecast.com/privacy for more information.</p>"


def test_a_podcast_hosts_notice_leaves_a_short_post_and_needs_no_link():
    credit = "<p>Voice: Jo Quay</p>"
    assert first(feed(lambda n: own(n, 20) + credit + PRIVACY)) == own(0, 20) + credit
    assert "privacy" in first(feed(lambda n: own(n, 20) + PRIVACY * (n < 2), 9))


@pytest.mark.parametrize(
    "ending",
    [
        '<p>You must <a href="https://t.example/k">change your keys</a> before Friday.</p>',
        '<p>This release fixes a <a href="https://t.example/k">privacy bug</a>, so update.</p>',
        '<p>Photo © Jo Quay, <a href="https://t.example/by">CC BY 4.0</a>.</p>',
        '<p><a href="https://site.example/0#comments">Jo’s comment on <em>tides</em></a></p>',
        '<p><a href="https://t.example/r"><img src="https://t.example/1.png" height="40"></a></p>',
        '<p>Tell us in the <a href="https://f.example/?u=https://site.example/0">comments</a>.</p>',
        '<p><a href="https://t.example/a">Comments</a> | <a href="https://t.example/b">Map</a></p>',
        '<p><a href="https://t.example/c">Comments (2) were hidden by the court</a></p>',
        '<p><a href="https://t.example/?u=https://site.example/0">Send your comment</a></p>',
        '<p><a href="https://t.example/d">Share prices</a></p>',
        '<p>Please share <a href="https://f.example/?u=https://site.example/0">this</a> today.</p>',
        '<p><a href="https://t.example/#comments">Theirs</a> | <a href="https://t.example/">Map</a></p>',
        '<p><a href="https://site.example/0#map">Map</a> | <a href="https://t.example/">Key</a></p>',
        '<p>Jam is recalled. Do not eat it, and <a href="https://t.example/r">return it</a>.</p>',
        '<p><a href="https://t.example/?u=https://site.example/0">English version</a></p>',
        '<p>Rain. The radar:</p><a href="https://t.example/"><img src="https://t.example/r.png"></a>',
    ],
)
def test_a_short_post_keeps_what_its_neighbours_say_too(ending):
    assert first(feed(lambda n: own(n, 20) + ending)) == own(0, 20) + ending


def test_links_that_outweigh_a_short_post_go_and_take_a_trailing_list_along():
    shop = f'<p>{"Buy our good rope " * 6}<a href="https://t.example/">here</a>.</p>'
    sources = '<h3>Links</h3><p><a href="https://t.example/{}">Tides {}</a></p>'
    assert first(feed(lambda n: own(n, 18) + sources.format(n, n) + shop)) == own(0, 18) + MORE
    fields = "<p>Day: {}</p><p>CANCELLED {}</p>"
    assert "CANCELLED" in first(feed(lambda n: own(n, 18) + fields.format(n, n) + shop))


@pytest.mark.parametrize(
    "bar",
    [
        '<p><a href="https://f.example/s?u=https%3A%2F%2Fsite.example%2F{}">Share this</a></p>',
        '<p><a href="/{}#comments">Comments</a> | <a href="/mail">Send to a friend</a></p>',
        '<p><a href="/trackback/{}">TrackBack (0)</a></p>',
        '<a href="https://f.example/s?u=https://site.example/{}"><img src="/f.png"></a>',
    ],
)
def test_buttons_leave_a_short_post(bar):
    assert first(feed(lambda n: own(n, 20) + bar.format(n))) == own(0, 20)


@pytest.mark.parametrize("picture", ['src="/cake.png"', 'src="/cake.png" width="800"'])
def test_a_photo_may_be_its_own_share_link(picture):
    link = f'<a href="https://f.example/pin?u=https://site.example/0"><img {picture}></a>'
    assert "cake" in first(feed(lambda n: link.replace("/cake", f"/cake{n}")))


def test_a_comic_loses_its_standing_links_and_keeps_its_picture():
    shop = '<p>See the <a href="/shop">shop</a> for all of our shirts.</p>'
    body = '<img src="https://site.example/{}.gif">'
    assert first(feed(lambda n: body.format(n) + shop + APPEAL)) == body.format(0) + MORE


@pytest.mark.parametrize(
    ("opening", "stays"),
    [
        ("Welcome to the show about all things tidal.", False),
        ("The tide tables are brought to you by Rope.", False),
        ("This is only a test of the harbour alarm.", True),
    ],
)
def test_a_standing_welcome_leaves_its_paragraph(opening, stays):
    kept = first(feed(lambda n: long(n).replace("<p>", f"<p>{opening} ", 1)))
    assert kept == own(0).replace("<p>", f"<p>{opening} " * stays or "<p>") + MORE


@pytest.mark.parametrize("words", ["appeared first on Site", "est apparu en premier sur Site"])
def test_a_sign_off_leaves_its_paragraph(words):
    def body(n):
        return f'{own(n, 20)[:-4]} The post <a href="https://site.example/{n}">{n}</a> {words}.</p>'

    assert first(feed(body)) == own(0, 20) + MORE


def test_a_sentence_that_links_to_the_post_is_no_sign_off():
    html = f'{own(0, 20)[:-4]} Sadly <a href="https://site.example/0">0</a> is off for now.</p>'
    assert first(feed(lambda n: html, 1)) == html


def test_a_teaser_loses_its_small_print_and_all_but_the_first_link_of_a_bar():
    more = '<p><a href="https://site.example/0">More</a>'
    body = f'{own(0, 20)}<p><small>2 posts</small></p>{more} | <a href="/like">Like</a></p>'
    assert first(feed(lambda n: body, 1)) == f"{own(0, 20)}{more}</p>"


def test_what_follows_a_teaser_that_breaks_off_gives_way_to_the_link():
    teaser = own(0, 20).replace("ends.", "[…]")
    related = '<h3>Related posts</h3><ul><li><a href="/9">Nine</a></li></ul>'
    assert first(feed(lambda n: teaser + related, 1)) == teaser + MORE


ENDS = ["the wreck", "see seals", "find crabs", "dig bait", "the point", "fly kites"]


def clipped(start):
    return lambda n: f"Low. {start(n) * 10}We walked out to {ENDS[n]}"


@pytest.mark.parametrize(
    "start",
    [
        lambda n: f"Tide {'abcdef'[n]}{' ' * (n > 0)}was very low. ",
        lambda n: f"Tide {'abcdef'[n] * (n + 1)} was low.<br>",
        lambda n: f"Tide {'abcdef'[n]} was very low.\xa0 ",
    ],
    ids=["as many letters", "as many words", "no-break spaces"],
)
def test_a_text_that_the_publisher_broke_off_gets_an_ellipsis_and_a_link(start):
    assert first(feed(clipped(start), 6)).endswith("wreck…" + MORE)
    assert first(feed(clipped(start), 5)).endswith("wreck")


@pytest.mark.parametrize(
    ("length", "extra", "stop", "ending"),
    [
        (17, 2, ",", "Hull…" + MORE),
        (17, 9, ",", "Hull,"),
        (12, 2, ",", "Hull,"),
        (17, 2, ".", "Hull."),
    ],
)
def test_where_all_neighbours_are_clipped_alike_a_text_may_end_anyhow(length, extra, stop, ending):
    def body(n):
        text = f"Tide {'abcdefg'[n]} was very low. " * length + "We walked out "
        more = "far out " * (extra if n == 6 else 2)
        return text + (f"{more}to {ENDS[n - 1]}" if n else f"to see Hull{stop}")

    assert first(feed(body, 7), about=80).endswith(ending)


@pytest.mark.parametrize(
    ("start", "kept"),
    [
        ("<p>Day 0 was cold. You can buy part 0 here:</p>", "<p>Day 0 was cold.</p>"),
        ("<p>You can buy part 0 here:</p>", ""),
        (
            "<h2>Part 0</h2><p>You can buy part 0 here:</p>",
            "<h2>Part 0</h2><p>You can buy part 0 here…</p>",
        ),
        (own(0, 16).replace("ends.", "here:"), own(0, 16).replace("ends.", "here…")),
        (
            '<p>You can see part 0 here:</p><img src="https://i.example/0.jpg">',
            '<p>You can see part 0 here:</p><img src="https://i.example/0.jpg">',
        ),
    ],
)
def test_a_lead_in_goes_with_the_furniture_under_it(start, kept):
    data = feed(lambda n: own(n, 30) + start.replace("0", str(n)) + APPEAL * 5)
    assert first(data) == own(0, 30) + kept + MORE


def test_a_lead_in_does_not_take_the_picture_above_it_along():
    start = '<p><img src="https://i.example/{0}.jpg"></p><p>You can buy part {0} here:</p>'
    kept = first(feed(lambda n: own(n, 30) + start.format(n) + APPEAL * 5))
    assert kept == own(0, 30) + start.format(0).replace("here:", "here…") + MORE


def test_a_last_line_that_ends_in_a_colon_stays_as_its_author_left_it():
    data = feed(lambda n: f"{APPEAL * 5}{own(n, 30)}<p>There is more on day {n} here:</p>")
    assert first(data) == f"{own(0, 30)}<p>There is more on day 0 here:</p>{MORE}"


@pytest.mark.parametrize(
    ("words", "stop", "others", "is_whole"),
    [
        (110, "…", 9, True),
        (111, "…", 9, False),
        (88, ".", 9, True),
        (89, ".", 9, False),
        (88, "", 9, False),
        (100, "…", 140, False),
    ],
)
def test_a_feed_of_teasers_has_none_cut_again_up_to_twice_the_target(words, stop, others, is_whole):
    teaser = own(0) + own(0, words - 55).replace("ends.", f"ends{stop}")
    kept = first(feed(lambda n: own(n, others) if n else teaser, 6))
    assert kept == (teaser if is_whole else own(0) + MORE)


@pytest.mark.parametrize("rest", [f"<!--more-->{long(0)}", own(0, 25) + own(0, 9) + own(0, 30)])
def test_a_link_that_was_left_open_is_not_the_publishers_way_to_the_rest(rest):
    body = f'<p><a href="https://site.example/0"></p> {own(0, 30)}{rest}'
    assert first(feed(lambda n: body, 1)).endswith(MORE)


@pytest.mark.parametrize(("code", "stays"), [("[TOC]", False), ("<code>[TOC]</code>", True)])
def test_markdowns_code_for_a_table_of_contents_goes_alone(code, stays):
    item = "<ul><li>Tides are low.</li></ul>"
    kept = first(feed(lambda n: f"<p>{code}</p>{item}{long(n)}", 1))
    assert kept == f"<p>{code}</p>" * stays + item + own(0) + MORE


def test_the_authors_break_ends_a_post_that_trails_off_in_a_feed_of_short_ones():
    body = f"{own(0, 30)}<!--more-->{own(0, 65)}<p>Time will tell...</p>"
    assert first(feed(lambda n: own(n, 20) if n else body, 6)) == own(0, 30) + MORE


def test_a_post_with_furniture_is_no_summary():
    data = feed(lambda n: APPEAL + own(n) + own(n, 30), 6)
    assert first(data) == own(0) + MORE


def test_plain_text_gains_a_link_as_it_loses_the_publishers():
    body = f"{own(0, 25)}{MORE.replace('Read more', 'On')}<!--more-->{long(0)}"
    assert first(feed(lambda n: body, 1), plain=True).endswith(MORE)


@pytest.mark.parametrize("label", [own(0, 25), own(0, 9) + own(0, 8)])
def test_a_teaser_may_end_with_a_card_that_links_to_the_post(label):
    body = f'{own(0, 30)}<a href="https://site.example/0">{label}</a><img src="/a.jpg">{own(0, 9)}'
    assert "w0x30" in (kept := first(feed(lambda n: body, 1)))
    assert "<img" not in kept
    assert MORE not in kept


def test_punctuation_that_a_feed_escapes_twice_is_shown():
    def body(text):
        return lambda n: f"<p>{text} {n}</p>"

    twice = "It&amp;#8217;s &amp;quot;low&amp;quot;"
    assert first(feed(body(twice))) == '<p>It’s "low" 0</p>'
    assert first(feed(lambda n: body("Low" if n else twice)(n))) == body(twice)(0)
    for about_escapes in ("Write &amp;quot; here", "It&amp;#8217;s is it’s"):
        assert first(feed(body(about_escapes))) == body(about_escapes)(0)


@pytest.mark.parametrize(
    ("title", "start", "stays"),
    [
        ("Blog: Why the tide is late (1 May)", "<h1>Why the tide is late (permalink)</h1>", False),
        ("Tide Pod 19: The late tide", "<p>The late tide</p>", False),
        ("Tide tables", "<h2>Not until 2030: Tide tables</h2>", True),
        ("Mooring in Northport and Hull", "<h2>Mooring in Northport Dock</h2>", True),
        ("The tide is late", "<h4>We are sorry that the tide is late!</h4>", True),
        ("The tide is late again, says...", "<p>The tide is late again, says Jo Quay:</p>", True),
        ("The tide is late", "<ul><li>The tide is late</li><li>So is the ferry</li></ul>", True),
    ],
)
def test_what_counts_as_a_repeat_of_the_title(title, start, stays):
    kept = first(titled(lambda n: title, lambda n: start + own(n, 45) + long(n), 1))
    assert kept == start * stays + own(0, 45) + MORE


@pytest.mark.parametrize("rest", ["<p>- Jo Quay, at the harbour office</p>", "<p>x</p>"])
def test_a_short_post_keeps_the_sentence_that_its_title_was_made_from(rest):
    text = (
        'The tide is late for the third time this week, says <a href="https://t.example/">Jo</a>.'
    )
    title = "The tide is late for the third time this week, says Jo."
    data = titled(lambda n: title, lambda n: f"<p>{text}</p>{rest}", 1)
    assert first(data) == f"<p>{text}</p>{rest}"


def test_a_thumbnail_is_not_a_shared_file_under_another_query():
    data = feed(lambda n: f'{long(n)}<img src="/pdf.gif?{n}"><img src="/photo{n}.jpg">')
    assert attributes(trim_feed(data), "media:thumbnail")[0]["url"].endswith("/photo0.jpg")


@pytest.mark.parametrize(
    ("line", "stays"),
    [("<h2>Low tide</h2>", False), ("<blockquote>Low tide.</blockquote>", True)],
)
def test_a_later_heading_that_says_the_title_goes(line, stays):
    body = f"<h3>News</h3>{own(0, 20)}{line}{own(0, 32)}{long(0)}"
    assert ("Low tide" in first(titled(lambda n: "Low tide", lambda n: body, 1))) == stays


def test_a_credit_that_links_to_the_post_goes_from_the_top():
    credit = '<p><a href="https://site.example/{0}">{0}</a> is a post from the Quay blog</p>'
    assert first(feed(lambda n: credit.format(n) + long(n))) == own(0) + MORE


@pytest.mark.parametrize(
    "line",
    ["<small>Correction: in mice.</small>", "2 died", "<small>2 of the 9 mice died too</small>"],
)
def test_a_teaser_keeps_its_own_last_line(line):
    html = f'{own(0, 20)}<p>{line}</p><p><a href="https://site.example/0">More</a></p>'
    assert first(feed(lambda n: html, 1)) == html


def test_a_teaser_loses_furniture_only_if_that_intrudes():
    more = '<p><a href="https://site.example/0">More</a></p>'
    offer = '<p>Come along for 50% off at <a href="https://t.example/">the quay</a>.</p>'
    assert first(feed(lambda n: own(0, 40) + offer + more, 1)) == own(0, 40) + offer + more
    assert first(feed(lambda n: own(0, 40) + offer * 2 + more, 1)) == own(0, 40) + more


def test_a_note_ahead_of_a_short_post_stays_though_it_makes_the_post_long():
    html = f"<p>Disclaimer: {own(1, 15)[3:]}{own(0, 60)}"
    assert first(feed(lambda n: html, 1)) == html
    assert first(feed(lambda n: html.replace(own(0, 60), own(0, 70)), 1)) == own(0, 70) + MORE


def test_a_footer_that_makes_a_short_post_long_goes():
    assert first(feed(lambda n: own(n, 65) + APPEAL)) == own(0, 65) + MORE
    assert first(feed(lambda n: own(n, 55) + APPEAL)).endswith("by mail.</p>")


def test_a_few_words_keep_the_rest_of_their_template():
    sites = "".join(f"<br>Map {n}: https://s{n}.example/" for n in range(3))
    assert "s2.example" in first(feed(lambda n: f"<p>Points: {n}</p><p>See:{sites}</p>"))
    assert "Join the list" in first(feed(lambda n: f"<p>Flat {n} is free.</p>{APPEAL}{APPEAL}"))
    assert "Join the list" in first(feed(lambda n: f'<img src="/{n}.gif">{APPEAL}'))
    assert "Join the list" in first(feed(lambda n: f'{APPEAL}{APPEAL}<img src="/{n}.gif">'))


@pytest.mark.parametrize(
    "text",
    [
        clipped(lambda n: "The tide was low. "),
        lambda n: "Low. " * 9 + f"We walked out to see the {'abcdef'[n] * 5}",
        lambda n: "The tide was low. " * 10 + f"Call {'abcdef'[n] * 5} on 555",
        lambda n: "the tide was low and " * 10 + f"we saw the {'abcdef'[n] * 5}",
        lambda n: "The tide was low. " * (10 + n) + f"We saw the {'abcdef'[n] * 5}",
        lambda n: "The tide was low. " * 10 + f"We saw the {'abcdef'[n] * 5}" + "." * bool(n),
        # In these no wording is shared, so each rests on its own missing sign.
        lambda n: f"Tide {'abcdef'[n]} low. " * 4 + f"We walked out to {ENDS[n]}",
        lambda n: f"tide {'abcdef'[n]} was very low " * 10 + f"we walked out to {ENDS[n]}",
        lambda n: f"Tide {'abcdef'[n]} was very low. " * 10 + f"We saw {ENDS[n].title()}",
    ],
)
def test_no_ellipsis_without_signs_that_the_publisher_clips_its_posts(text):
    assert first(feed(text, 6)) == text(0)


def test_a_welcome_that_is_this_posts_own_stays():
    assert "Welcome to" in first(feed(lambda n: f"<p>Welcome to day {n}. {long(n)[3:]}"))


@pytest.mark.parametrize(
    ("title", "line", "stays"),
    [
        ("Low tide", "<p>Low tide</p>", False),
        ("Low tide", "<figcaption>Low tide</figcaption>", False),
        ("Low tide", '<p><a href="https://t.example/">Low tide</a></p>', True),
        ("Low tide...", "<p>Low tide</p>", True),
        ("Low tide at the quay", "<p>Part 2: Low tide at the quay</p>", True),
    ],
)
@pytest.mark.parametrize("more", ["", '<p><a href="https://site.example/0">More</a></p>'])
def test_a_short_post_loses_only_a_plain_repeat_of_its_title(title, line, stays, more):
    kept = first(titled(lambda n: title, lambda n: line + own(0, 20) + more, 1))
    assert kept == line * stays + own(0, 20) + more


@pytest.mark.parametrize("line", ["No related posts.", "Prev | Up | Next", "Today’s news:"])
def test_a_line_that_leads_nowhere_leaves_a_short_post(line):
    assert first(feed(lambda n: f"{own(n, 20)}<p>{line}</p>")) == own(0, 20)
    assert line in first(feed(lambda n: f"{own(n, 20)}<p>{line}</p>{own(n, 9)}"))


def test_code_that_leads_nowhere_stays():
    assert "related" in first(feed(lambda n: f"{own(n, 20)}<pre>No related posts.</pre>"))


def test_a_long_lead_in_that_ends_every_post_stays():
    ending = "<p>The next boat is posted here:</p>"
    assert first(feed(lambda n: own(n, 20) + ending)) == own(0, 20) + ending


def test_the_parts_of_a_series_are_compared_however_far_apart():
    def data(series):
        def title(n):
            return f"Day {n}" if n % 12 else series(n)

        return titled(title, lambda n: own(99, 30) * (n % 12 == 0) + long(n), 30)

    assert first(data(lambda n: f"Open thread {n}")) == own(0) + MORE
    assert "w99x30" in first(data(lambda n: f"Open {'thread' + 'x' * n} {n}"))
    assert "w99x30" in first(data(lambda n: "Open thread"))


@pytest.mark.parametrize(("words", "stays"), [(25, True), (35, False)])
def test_a_standing_paragraph_is_no_lead_in_for_ending_in_a_colon(words, stays):
    intro = own(9, words).replace("ends.", "also:")
    assert ("also:" in first(feed(lambda n: intro + own(n, 30) + long(n)))) == stays


@pytest.mark.parametrize(
    ("title", "heading", "stays"),
    [
        ("Notes, part 1: Low tide", "Low tide", False),
        ("Not guilty", "Guilty", True),
        ("How to moor a small boat at Hull", "How to moor a small boat at Dover", True),
        ("How to moor a small boat at Hull", "Tips on how to moor a small boat at sea", False),
        (
            "Why you should not use rope as a line",
            "Why you should use chain as a line instead",
            True,
        ),
    ],
)
def test_a_heading_may_restate_the_title(title, heading, stays):
    data = titled(lambda n: title, lambda n: f"<h2>{heading}</h2>{own(n, 50)}{long(n)}", 1)
    assert (heading in first(data)) == stays


@pytest.mark.parametrize(
    ("start", "stays"),
    [
        ("<p>Why is it low?</p><h1>Low tide</h1>", False),
        ("<p>The group show</p><h1>Low tide</h1>", True),
        ("<p>Why is it low?</p><h2>Low tide</h2>", True),
    ],
)
def test_a_short_post_loses_a_later_heading_that_is_its_title(start, stays):
    assert (
        "Low tide" in first(titled(lambda n: "Low tide", lambda n: start + own(n, 20), 1))
    ) == stays


@pytest.mark.parametrize(
    ("stop", "line", "stays"),
    [
        ("…", 'Read on at <a href="https://t.example/{}">my other blog</a>', True),
        (".", 'Read on at <a href="https://t.example/{}">my other blog</a>', False),
        ("…", '<a href="https://t.example/{}">comments</a>', False),
        ("…", '<a href="https://t.example/{}">Vote</a> | <a href="/m">Mail it</a>', False),
        ("…", APPEAL[3:-4], False),
    ],
)
def test_a_teaser_keeps_its_link_to_the_rest(stop, line, stays):
    def body(n):
        return f"{own(n, 20)[:-5]}{stop}</p><p>{line.format(n)}</p>{APPEAL * 2}"

    assert (first(feed(body)).count("<a ") > 1) == stays


def test_relative_pictures_are_told_apart():
    def data(name):
        body = '<a href="/"><img src="{}"></a>'
        return feed(lambda n: body.format(name(n)) + long(n)).replace(b"https://site.example", b"")

    assert "<img" in first(data(lambda n: f"/{n}.jpg"), read_more="")
    assert "<img" not in first(data(lambda n: "/a.jpg"), read_more="")


@pytest.mark.parametrize(
    ("own_part", "shared", "stays"),
    [
        ("<p>Guest: Jo {}</p><p>Ropes, knots and nets {}</p>", own(9, 12), True),
        (
            "<p>Guest: Jo {}</p><p>Ropes, knots and nets {}</p>",
            f"<p>Sponsored by {own(9, 12)[3:]}",
            False,
        ),
        ("<p>We talk to Jo {} about all of the ropes at quay {} today.</p>", own(9, 12), False),
        ("<p>Ropes, knots and nets {} {}</p>" * 4, own(9, 12), False),
    ],
)
def test_a_shared_sentence_stays_if_it_is_the_only_one(own_part, shared, stays):
    data = feed(lambda n: own_part.replace("{}", str(n)) + shared + APPEAL * 3)
    assert ("w9x12" in first(data)) == stays


@pytest.mark.parametrize(
    ("summary", "is_used"), [(own(1, 12), True), (own(1, 12)[:-5] + "…", False)]
)
def test_a_cut_that_ends_amid_code_gives_way_to_a_whole_summary(summary, is_used):
    content = "<p>Run it.</p><pre>" + "a b c d e f g h\n" * 20 + "</pre>"
    assert (
        "w1x12" in first(both(summary, content, "<link>https://site.example/0</link>"))
    ) == is_used


def test_a_poor_ending_in_running_text_is_kept_over_the_summary():
    assert "w1x12" not in first(
        both(own(1, 12), own(0, 120), "<link>https://site.example/0</link>")
    )


def test_a_list_that_a_sentence_leads_into_is_not_ended_by_a_link_to_the_post():
    body = (
        "<p>The series on tides has these parts so far:</p><ul>"
        '<li><a href="https://site.example/0">Ebb</a></li><li>Flood, to come</li></ul>'
    )
    assert first(feed(lambda n: body, 1)) == body


@pytest.mark.parametrize(
    ("others", "count", "stays_whole"), [(60, 6, True), (60, 5, False), (200, 6, False)]
)
def test_an_abstract_among_abstracts_is_not_cut_again(others, count, stays_whole):
    abstract = own(0, 50).replace("</p>", " ") + own(0, 36).removeprefix("<p>")
    html = first(feed(lambda n: own(n, others) if n else abstract, count))
    assert html == (abstract if stays_whole else own(0, 50) + MORE)


def test_a_list_of_one_link_to_the_post_is_the_publishers_own_link():
    body = (
        '<img src="/a.jpg"><p>A teaser.</p><p>To read the rest of this story, go here:</p>'
        '<ul><li><a href="https://site.example/0">More</a></li></ul>'
    )
    assert first(feed(lambda n: body, 1), max_images=0).count("site.example/0") == 1


@pytest.mark.parametrize(
    ("words", "label", "others", "is_whole"),
    [
        (165, "Read more", [300, 300, 200, 90, 90], True),
        (165, "Seguir leyendo", [90] * 5, True),
        (165, "Tovább…", [90] * 5, True),
        (166, "Read more", [90] * 5, False),
        (120, "Permalink", [90] * 5, False),
        (120, "Continue the discussion", [90] * 5, False),
        (120, "Weitersagen", [90] * 5, False),
        (120, "Read more", [300, 300, 300, 90, 90], False),
        (120, "Read more", [90] * 4, False),
    ],
)
def test_a_teaser_whose_link_promises_more_is_not_cut_again(words, label, others, is_whole):
    teaser = own(0) + own(0, words - 55) + MORE.replace("Read more", label)
    data = feed(lambda n: own(n, others[n - 1]) if n else teaser, len(others) + 1)
    assert first(data) == (teaser if is_whole else own(0) + MORE)


def test_a_link_to_more_on_another_site_makes_no_teaser():
    body = own(0) + own(0, 45) + '<p>So it goes. <a href="https://other.example/">More…</a></p>'
    data = feed(lambda n: own(n, 150) if n else own(0, 5) + body, 6)
    assert first(data) == own(0, 5) + own(0) + MORE


def test_a_picture_may_follow_the_link_of_a_teaser():
    teaser = f'{own(0)}{own(0, 70)}{MORE}<img src="https://site.example/{"a" * 300}.jpg">'
    assert first(feed(lambda n: own(n, 150) if n else teaser, 6)) == teaser


def test_a_title_with_such_a_word_promises_nothing():
    title = "Five more things about tides"
    body = f'{own(0)}{own(0, 70)}<p><a href="https://site.example/0">{title}</a></p>'
    data = titled(lambda n: title, lambda n: own(n, 100) if n else body, 6)
    assert first(data) == own(0) + MORE
