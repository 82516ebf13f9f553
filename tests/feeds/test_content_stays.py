"""What looks like furniture and is not. KEPT must stay in the excerpt, and GONE must go."""

import pytest

from feedtrim import excerpt, trim_feed
from tests.feeds.test_excerpts import MORE, feed, first, long, own, titled
from tests.feeds.test_furniture import SITES, URL, assert_sorted, link, words
from tests.markup.test_about import REST, p

FIRE = "The food bank burned down on Sunday night."


@pytest.mark.parametrize(
    "opening",
    [
        f"<p>{FIRE} {link('Donate')} to help KEPT reopen.</p>",
        f"<p>KEPT has ended its {link('free trial')} in the United States.</p>",
        f"<p>The grocer is offering 25% off all {link('KEPT')} until Sunday.</p>",
        f"<h2>News</h2><p>Short.</p><p>{FIRE} {link('Sign up')} to help KEPT.</p>",
        f"<figure><figcaption>{FIRE}</figcaption></figure><p>{link('KEPT')} is 5% off now.</p>",
        f"<p>Sponsored by GONE {words(9)}.</p><p>{link('KEPT')} is 5% off now.</p>",
        f"<p>KEPT {words(9)}.</p><p>{FIRE} {link('Donate')} to GONE.</p>",
        f"<p>KEPT {words(9)}.</p><p>{link('GONE')} is 5% off now.</p>",
        f"<p>Like this? {link('Subscribe')} to GONE and get every post by mail.</p>",
        f"<p>Get 20% off GONE for the whole of the next year at {URL} today.</p>",
        f"<p>Get 20% off {link('GONE')} for the whole of the next year.</p>",
        f"<p>{link('Only this week, 20% off GONE for the whole year')}</p>",
        f"<p>The Post is a reader-supported publication. {link('Sign up')} for GONE.</p>",
        f"<p>{FIRE} Donate to GONE at {URL} today.</p>",
        f"<p>Sponsored by KEPT {words(30)}. {words(70)}.</p>",
        f"<p>The paper says that its {link('reader-supported')} KEPT now earns more.</p>",
        f"<p>Ship faster with GONE. {link('Start your free trial')} today.</p>",
        f"<p>{FIRE} Thanks to {link('our sponsors')}, GONE.</p>",
        "<p>Sponsored by Senator KEPT, the bill would ban short lets.</p>",
        f"<h3>{link('Subscribe to GONE')}</h3><p>The mayor of KEPT resigned last night.</p>",
        "<h3>スポンサーリンク</h3><p>The best way to let a flat is GONE.</p><h3>News</h3>",
        "<p>本期节目由 GONE 赞助播出。</p>",
        "<blockquote>This is the third post in a series on GONE.</blockquote>",
        "<p>Q: Why rope?</p><p>AD: I took up KEPT when I left the navy.</p>",
        "<p>AD: The best way to let a flat is GONE.</p><p>AD: So is GONE.</p>",
        "<p>Q: Why?</p><p>Sponsored by GONE.</p><p>A: For KEPT.</p>",
        "<p>Sponsored by GONE, the best way to let a flat.</p>",
        f"<p>Sponsored by {link('GONE')}, the app is free.</p>",
    ],
)
def test_the_lead_may_speak_of_an_offer_or_make_an_appeal(opening):
    assert_sorted(opening, excerpt(opening + p(25) + REST).html)


def test_a_short_appeal_stays_whole():
    html = f"<p>{FIRE} {link('Donate')} to help it reopen by Christmas.</p>{p(12)}"
    assert first(feed(lambda n: html, 1)) == html


@pytest.mark.parametrize(("after", "stays"), [(p(25) + REST, True), ("", False)])
def test_a_sentence_after_addresses_stays_if_the_post_goes_on(after, stays):
    assert ("last9." in excerpt(p(20) + SITES + p(9) + after).html) == stays


def test_a_shared_lead_stays_if_only_scraps_would_be_left():
    lead = f"<p>{link('Moorings')} {words(16)}.</p>"
    assert lead in first(
        feed(lambda n: f"{lead}<p>The talk of day {n} is at {URL}{n} now</p>{MORE}")
    )


def test_a_security_release_is_news_each_time():
    notice = "<p>This is a security release, so upgrade.</p>"
    assert notice in first(titled(lambda n: f"1.{n}", lambda n: notice + long(n)))


@pytest.mark.parametrize(
    ("html", "stays"),
    [
        ("{}<br>And Came Away Again<br>With Nothing In My Hands", True),
        ("{}.<br>And Came Away Again<br>With Nothing In My Hands", False),
        ("{}<br>Recorded in 2024<br>With Nothing In My Hands", False),
        ("<p>{}</p>And Came Away Again<br>With Nothing In My Hands", False),
        ("<b>{}</b><br>And Came Away Again<br>With Nothing In My Hands", False),
    ],
)
def test_a_poem_keeps_the_line_that_names_it(html, stays):
    title = "I Went Down To The Sea"
    data = titled(lambda n: title, lambda n: html.format(title) + long(0), 1)
    assert (title in first(data)) == stays


@pytest.mark.parametrize(
    ("hosts", "page"),
    [
        (["a", "b"], "site"),
        (["new", "b", "new"], "new"),
        (["new", "site"], "new"),
        (["new", "new"], "new"),
    ],
)
def test_a_link_blog_of_two_entries_leads_to_its_own_pages(hosts, page):
    items = "".join(
        f"<item><link>https://{host}.example/{n}</link>"
        f"<guid>https://{'site' if n < 2 else host}.example/{n}</guid>"
        f"<description><![CDATA[{long(n)}]]></description></item>"
        for n, host in enumerate(hosts)
    )
    data = f"<rss><channel><title>Links</title>{items}</channel></rss>".encode()
    assert first(data) == own(0) + MORE.replace("site", page)


@pytest.mark.parametrize(
    ("picture", "is_used"),
    [
        ('src="/buttons/v2/yellow.png"', False),
        ('src="https://avatars2.code.example/u/1"', False),
        ('src="/by/88x31.png"', False),
        ('src="/cc-88x31.png"', False),
        ('src="/quay-588x31.png"', True),
        ('src="/quay-80x1536.png"', True),
        ('src="/profile_images/1/a.jpg"', False),
        ('src="/on-the-app-store.png"', False),
        ('src="/12.png" alt="Ann&#39;s avatar"', False),
        ('src="/ann.jpg" class="author-photo"', False),
        ('src="/cdn/kofi2.png"', False),
        ('src="/a.png" alt="Buy me a coffee"', False),
        ('src="/a.png" alt="Shares fell on Monday"', True),
        ('src="/photo-16x10.png"', True),
    ],
)
def test_a_thumbnail_is_no_button(picture, is_used):
    assert (b":thumbnail" in trim_feed(feed(lambda n: f"{long(0)}<img {picture}>", 1))) == is_used


def test_a_forums_tally_goes_though_its_neighbours_have_the_same():
    data = feed(lambda n: f"{own(n, 20)}<p><small>1 post - 1 participant</small></p>{MORE}")
    assert first(data) == own(0, 20) + MORE


@pytest.mark.parametrize(
    "form",
    [
        "<p>Risk: high</p><p>Do not eat this KEPT at all.</p><p>Product: cheese {}.0</p>",
        "<p>Risk: high</p><p>Do not eat this GONE at all.</p>",
        "<p>These views are no advice on GONE.</p><p>Guest: Ann {}</p>",
        "<h2>Support us</h2><p>Members get every GONE a day early and keep it free</p>",
        "<h3>Location</h3><p>On site in our KEPT office in Berlin</p><h3>Role</h3>",
        "<h3>GONE</h3><p>This letter comes from the GONE.</p><h3>News</h3>",
        f"<p>{words(9)} {link('GONE')}.</p><p>Product: cheese {{}}</p>",
        f"<p>Shop: {link('GONE')}</p><p>Product: cheese {{}}</p>",
        "<p>Region: the whole of the KEPT north coast</p>",
        f"<p>Risk: high</p><p>GONE {words(25)}.</p><p>Product: cheese {{}}</p>",
        "<p>This letter comes from a hut on the GONE.</p><p>Issue {} is here.</p>",
        "<p>This letter comes from a hut on the GONE</p>",
        "<p>Sponsor: Rep. KEPT Smith{}</p>",
        "<p>Sponsor: GONE makes rope {}</p>",
        "<p>By: Ann GONE{}</p>",
    ],
)
def test_the_values_of_a_form_stay(form):
    assert_sorted(form, first(feed(lambda n: form.format(n) + own(n, 30) + long(n))))


def test_a_footer_is_no_synopsis_beside_the_posts_own_sentence():
    assert first(feed(lambda n: own(n, 10) + p(30, 30, 30))) == own(0, 10) + MORE


def test_a_shared_line_with_a_link_is_a_synopsis_only_at_the_top():
    footer = f"<p>{link('Moorings')} {words(26)}.</p>"
    data = feed(lambda n: f"<p>{words(9 + n)}</p>{footer}")
    assert first(data) == f"<p>{words(9)}</p>{MORE}"


@pytest.mark.parametrize(
    ("count", "audio", "is_cut"), [(2, True, True), (3, False, True), (3, True, False)]
)
def test_entries_that_share_a_page(count, audio, is_cut):
    data = feed(long, count, lambda n: f'<enclosure url="https://a.example/{n}.mp3"/>' * audio)
    for number in range(count):
        data = data.replace(f"example/{number}</link>".encode(), b"example/show</link>")
    assert ("Read more" in first(data)) == is_cut


@pytest.mark.parametrize(
    "opening",
    [
        "GONE https://site.example/0 -",
        "<p>KEPT https://site.example/01 -</p>",
        f"<p>KEPT {words(9)} https://site.example/0 now.</p>",
        f"<p>{link('KEPT')} https://site.example/0 -</p>",
    ],
)
def test_a_themes_stamp_of_the_posts_address(opening):
    assert_sorted(opening, first(feed(lambda n: opening + long(0), 1)))


def test_a_teaser_keeps_the_address_of_the_rest():
    html = f"{own(0, 30)}<p>More at https://site.example/0</p>"
    assert first(feed(lambda n: html, 1)) == html


@pytest.mark.parametrize(("tag", "is_shown"), [("div", True), ("script", False)])
def test_an_entry_with_no_page_shows_what_a_button_opens(tag, is_shown):
    html = f'<p>Why?</p><button aria-controls="a">Show</button><{tag} id="a" hidden>So.</{tag}>'
    data = feed(lambda n: html, 1).replace(b"https://site.example/0", b"")
    assert ("So." in first(data)) == is_shown


SPONSOR = f"<li>{link('GONE')}: the best way to let a flat in town.</li>"


@pytest.mark.parametrize(
    "opening",
    [
        f"<p>Sponsored by:</p><ul>{SPONSOR * 2}</ul><p>{link('KEPT')} is the news.</p>",
        f"<p>Sponsored by:</p><ul>{SPONSOR}<li>Then KEPT came.</li></ul>",
        f"<p>Sponsors:</p><ul>{SPONSOR}</ul><ul><li>{link('KEPT')} is the news.</li></ul>",
        f"<p>Sponsored</p><ul><li>{link('KEPT')} is the news.</li></ul>",
        f"<p>Sponsors:</p><p>{link('KEPT')} is the news.</p>",
        f"<p>Sponsors:<br>- {link('GONE')} lets flats.</p>",
        "<img src='/a.png'><figcaption><i>This post is also about KEPT.</i></figcaption>",
        f"<p>Sponsored by GONE. The news:</p><ul><li>{link('KEPT')} is out.</li></ul>",
        f"<p>Sponsored by GONE.</p><ul><li>{link('KEPT')} is the news.</li></ul>",
        f"<p>{FIRE} {words(9)}.</p><p>Related: {link('GONE')}:</p><ul><li>{link('KEPT')} too.</ul>",
        "<header><address>Ann GONE</address><time>2020-04-10T09:30:00Z</time></header>",
        "<header><address>KEPT Hall</address><time>4 May, 7pm</time></header>",
        "<address>KEPT Hall</address><time>2020-04-10T09:30:00Z</time>",
        "<p>By Ann KEPT</p><p>Published by Ace, 1969</p>",
        f"<p>By KEPT {words(9)}</p><p>posted on 07-16-2021</p>",
        "<p><i>This post is out of date, so do not run KEPT.</i></p>",
        "<img src='/a.png'><p><i>This post is about KEPT.</i></p>",
        "<address>KEPT Hall</address>",
        f"<img src='/a.png'><p><i>This post is also in {link('GONE')}.</i></p>",
        "<img src='/a.png'><p><i>The picture for this post is by KEPT.</i></p>",
        "<figure><img src='/a.png'><figcaption><i>This post is by KEPT.</i></figcaption></figure>",
        "<p><i>In this post, we see how KEPT works.</i></p>",
        "<p>by Ann GONE</p><p>posted on 07-16-2021</p>",
        "<p>By Ann KEPT</p><p>Harbour Press</p>",
        "<p>Ropes of KEPT</p><p>posted on 07-16-2021</p>",
    ],
)
def test_what_stands_ahead_of_the_first_paragraph(opening):
    assert_sorted(opening, excerpt(opening + p(25) + REST).html)


def test_a_link_card_is_no_place_to_end():
    card = f'<a href="/a"><div>{words(16)}.</div></a>'
    assert excerpt(p(38) + card + p(60) + REST).html == p(38)


@pytest.mark.parametrize(
    ("anchor", "stays"), [("#news", True), ("/join", False), ("#/portal", False)]
)
def test_a_repeated_heading_that_links_to_itself_stays_over_its_section(anchor, stays):
    heading = f'<h2><a href="{anchor}">News of the week</a></h2>'
    assert ("News of" in first(feed(lambda n: heading + long(n)))) == stays


@pytest.mark.parametrize(
    ("intro", "stays"),
    [
        ("港口的故事都在这里。" * 5, False),
        ("港口的故事都在这里。" * 2, True),
        (f"It’s {'a ' * 25}.", True),
    ],
)
def test_a_line_that_few_entries_have_is_a_habit_only_if_it_says_much(intro, stays):
    assert (intro in first(feed(lambda n: f"<p>{intro}</p>" * (n < 3) + long(n), 10))) == stays


def test_an_entry_with_no_page_shows_no_other_hidden_text():
    html = '<button aria-controls="a">Show</button><p id="a" hidden>KEPT</p><p hidden>GONE</p>'
    assert_sorted(html, first(feed(lambda n: html, 1).replace(b"https://site.example/0", b"")))
