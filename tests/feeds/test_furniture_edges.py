"""Near misses of the furniture rules. KEPT must stay in the excerpt, and GONE must leave it."""

import pytest

from feedtrim import excerpt
from tests.feeds.test_excerpts import APPEAL, MORE, feed, first, long, own, titled
from tests.feeds.test_furniture import ADVERT, SELF, SITES, URL, assert_sorted, link, words
from tests.markup.test_about import REST, p, sentence

PLUGS = SITES.replace("Site", "GONE")
STYLES = "p.GONE { color: red; margin: 0; padding: 0; border: 0; width: 9px; }"
WELCOME = "Welcome to the GONE show."


@pytest.mark.parametrize(
    "opening",
    [
        "<p><b>KEPT</b></p><h2>KEPT</h2>",
        "<h2>KEPT</h2><p><b>KEPT</b></p>",
        f'<ul><li><a href="{URL}tables#may">KEPT tables</a></li></ul>',
        '<ul><li>Part one: <a href="#a">GONE roots</a></li></ul>',
        f"<p>Tags:</p><ul><li>{link('GONE')}</li><li>{link('GONE')}</li></ul>",
        f"<p>Ad: GONE</p>{p(10)}<p>The chart is KEPT here:</p><p>{URL}KEPT</p>",
        f"{p(10)}<p>GONE with thanks to our friends:</p><p>Ad: {URL}</p>",
        f"{p(10)}<p>KEPT {sentence(18, ':')}</p><p>Ad: {URL}</p>",
        f"{p(10)}<p>KEPT {words(10)}: {URL}</p>",
        p(10) + f"<p>2nd channel: {URL}GONE</p>" * 3,
        p(10) + f"<p>Watch the crew and the GONE boats on our channel: {link(URL)}</p>" * 3,
        f"{PLUGS}<p>KEPT {words(12)}</p>{PLUGS}",
        f"{PLUGS}<p>KEPT is what you need:</p>",
        f"<p>Find the GONE crew and all of our boats here:</p>{PLUGS}",
        f"{p(10)}<p>Find our GONE crew on these:</p><p>-----</p>{PLUGS}",
        f"<p>KEPT {sentence(19, ':')}</p>{SITES.replace('Site', 'KEPT')}",
        f"<p>KEPT {words(9)}…</p>" * 2,  # a refrain
        f"<p>KEPT {words(9)} in</p><p>KEPT {words(9)} in and out again</p>",
        f"<p>KEPT {words(9)}—</p><p>KEPT {words(9)}—and out again</p>",
    ],
)
def test_at_the_top_of_a_cut_post(opening):
    assert_sorted(opening, excerpt(opening + p(20) + p(20) + p(20) + REST).html)


@pytest.mark.parametrize("start", [f"<p>{STYLES}</p>", PLUGS * 2])
def test_a_last_line_does_not_lead_into_the_first(start):
    assert "GONE" not in excerpt(f"{start}{p(30)}<p>{sentence(10, ':')}</p>").html


def test_code_with_no_letters_is_not_a_rule_above_an_advert():
    assert "+[-.]" in excerpt(f"{p(10)}<pre>+[-.]</pre>{ADVERT}{p(40)}{REST}").html


def test_a_short_post_keeps_its_one_address():
    post = f"<p>{words(8)}</p><p>KEPT {words(12)}: {URL}</p>"
    assert excerpt(post).html == post


def test_a_caption_is_too_little_to_be_left_alone():
    post = f'<figure><img src="/a.jpg"><figcaption>{sentence(9)}</figcaption></figure>'
    assert "KEPT" in excerpt(f"{post}<p>Disclosure: KEPT {sentence(70)}</p>").html


def pictured(*lines):
    return "".join(f'<p><img src="/{n}.jpg"></p><p>{x}</p>' for n, x in enumerate(lines))


@pytest.mark.parametrize(
    ("post", "pictures"),
    [
        (pictured("The quay.", "The boats are KEPT."), 1),
        (p(9) + p(9) + pictured("The quay.", "The boats are KEPT."), 1),
        (p(9) + pictured("Advertisement", "The quay.", "The boats are KEPT."), 2),
    ],
)
def test_one_line_under_a_picture_makes_no_gallery(post, pictures):
    assert_sorted(post, excerpt(post, max_images=pictures).html)


@pytest.mark.parametrize(
    ("title", "opening"),
    [
        ("KEPT tide", "<p>Picks</p><p>For May</p><ul><li>KEPT tide</li><li>Fog</li></ul>"),
        ("KEPT", "<p>KEPT: -.- . .--. -</p>"),
        ("New ferry times for the winter", "<h2>KEPT times for the winter</h2>"),
        ("Tides", '<ul><li><a href="https://site.example/0#a">GONE roots</a></li></ul>'),
    ],
)
def test_beside_the_title(title, opening):
    assert_sorted(opening, first(titled(lambda n: title, lambda n: opening + p(45) + REST, 1)))


@pytest.mark.parametrize(
    "habit",
    [
        "<table><tr><td>This GONE letter is written each week on the quay.</td></tr></table>",
        f"<table><tr><td>{link('GONE shop')}</td><td>{link('GONE map')}</td></tr></table>",
        f"<table><tr><td>Day {{}}</td><td>KEPT</td></tr></table>{APPEAL}",
        "<p>This GONE letter is written each week on the quay.</p><p>Ahoy</p><p>{}</p>",
        f"<p>{WELCOME} Beware of KEPT spoilers. Day {{}} dawns.</p>",
        f"<p>Day {{0}}</p><p>{WELCOME} Day {{0}} dawns on the quay.</p>",
        f"<h2>Day {{0}} {words(9)}</h2><p>{WELCOME} Day {{0}} dawns on the quay.</p>",
    ],
)
def test_what_every_post_opens_with(habit):
    assert_sorted(habit, first(feed(lambda n: habit.format(n) + own(n, 30) + long(n))))


@pytest.mark.parametrize(
    "opening",
    [
        "<p>Wind: KEPT</p><p>Rain: KEPT</p>",
        f"{p(12)}<p><em>KEPT {words(20)} {link('here')}.</em></p>",
    ],
)
def test_what_only_this_post_has_under_a_standing_intro(opening):
    intro = "<p>This GONE letter is written each week on the quay.</p>"
    data = feed(lambda n: intro + ("" if n else opening) + own(n, 25) + long(n))
    assert_sorted(intro + opening, first(data))


def test_a_grade_that_neighbours_share_is_no_part_of_the_appeal_under_it():
    assert "<p>A+</p>" in first(feed(lambda n: f"<p>Ale {n}</p><p>A+</p>{APPEAL}{long(n)}"))


@pytest.mark.parametrize(
    "footer", [APPEAL * 3 + "<p>Yours, Jo</p>", p(15, 15, 15, 15)], ids=["signed", "unlinked"]
)
def test_a_long_standing_footer_goes_whole(footer):
    assert first(feed(lambda n: own(n, 25) + footer)) == own(0, 25) + MORE


def test_a_footer_does_not_make_a_teaser_with_no_link_too_long():
    def teaser(n):
        return own(n, 45) + own(n, 50).replace(".", "…")

    assert first(feed(lambda n: teaser(n) + own("footer", 30), 6)) == teaser(0) + MORE


def test_a_standing_first_link_is_not_the_way_to_the_rest_of_a_teaser():
    start = f"<p>{link('Visit our GONE shop')}</p>"
    data = feed(lambda n: f"{start}{own(n, 45)}{own(n, 40).replace('.', '…')}")
    assert first(data) == own(0, 45) + MORE


@pytest.mark.parametrize(
    ("ending", "count"),
    [
        (f"<p>KEPT {sentence(18)} Learn about {link('your ad choices')}.</p>", 5),
        ("<p>Sponsored by KEPT, who respect your ad choices.</p>", 1),
    ],
)
def test_more_than_a_hosts_notice_stays_in_a_short_post(ending, count):
    assert_sorted(ending, first(feed(lambda n: own(n, 35) + ending, count)))


TITLE = SELF.format("Low tide")


def low_tide(post):
    """The excerpt of this post, among others that are nothing like it."""
    return first(titled(lambda n: f"Day {n}" if n else "Low tide", lambda n: own(n) if n else post))


@pytest.mark.parametrize(
    "line",
    [
        f"<ul><li>{SELF.format('More')}</li></ul>",
        '<p><a href="https://site.example/0?utm_source=feed">More</a></p>',
        f"<p>{SELF.format('Read more.')}</p>",
        f"<p>Go on to {SELF.format('the rest')}</p>",
        f"<p>The post {TITLE} appeared first on Site.</p>",
    ],
)
def test_a_closing_link_ends_it(line):
    assert "GONE" not in low_tide(f"{p(20)}{line}<p>It is GONE.</p>")


@pytest.mark.parametrize(
    "rest",
    [
        f"<p>{SELF.format('This post')} is KEPT up to date.</p><p>It is KEPT.</p>",
        f"<p>{words(14)} {TITLE} says why.</p><p>It is KEPT.</p>",
        f"<p>{words(14)} {SELF.format('this post')}</p><p>KEPT.</p><p>{SELF.format('More')}</p>",
        f"<p>{link('Map')} | {SELF.format('Notes')} | {link('KEPT chart')}</p>",
    ],
)
def test_a_link_to_the_post_does_not_cut_off_what_follows(rest):
    assert_sorted(rest, low_tide(p(20) + rest))


@pytest.mark.parametrize(
    "line",
    [
        f"<p>KEPT tides are logged each day in {SELF.format('this post')}</p>",
        f"<p>{SELF.format(f'KEPT {sentence(14)}')}</p>",
    ],
)
def test_a_line_that_says_something_stays_though_it_links_to_the_post(line):
    assert_sorted(line, low_tide(p(15) + line + p(25) + REST))


@pytest.mark.parametrize(
    "last",
    [
        f"<p>{words(14)} {SELF.format('this post')} says why. {sentence(60)}</p>",
        f"<p>{words(14)} {SELF.format(sentence(60))}</p>",
        f"<p>{words(30)} {SELF.format('this post')} says why.</p>",
    ],
)
def test_a_last_paragraph_that_links_to_the_post_still_counts(last):
    assert low_tide(p(60) + last) == p(60) + MORE


def test_a_last_sentence_that_links_to_the_post_still_counts():
    last = f"Each of the tides is logged in {SELF.format('this post')} as it turns."
    assert low_tide(f"<p>{sentence(60)} {sentence(22)} {last}</p>") == p(60) + MORE


def test_a_sentence_that_ends_in_the_title_is_no_sign_off():
    assert "KEPT" in low_tide(f"<p>{sentence(20)} We KEPT the boat in for {TITLE}.</p>")


def test_a_title_that_links_to_the_post_leaves_a_short_post():
    assert low_tide(f"<p>{TITLE}</p>{p(20)}") == p(20)


def test_the_base_url_stands_for_the_posts_page():
    teaser = f"{p(20)}<p>{SELF.format('More')}</p>"
    assert excerpt(teaser + p(9), base_url="https://site.example/0").html == teaser


def test_a_closing_link_is_known_where_the_feed_sets_another_base():
    teaser = f"{p(20)}<p>{SELF.format('More')}</p>"
    data = feed(lambda n: teaser + p(9), 1)
    assert first(data.replace(b"<item>", b'<item xml:base="https://cdn.example/">')) == teaser


@pytest.mark.parametrize(
    "start",
    [
        "<blockquote><p>Important: This KEPT installer originally had a fault.</p></blockquote>",
        f"<p>This story was translated from {link('Welsh')} by a sailor who KEPT the log.</p>",
    ],
)
def test_a_start_that_resembles_a_notice_stays(start):
    assert_sorted(start, low_tide(start + p(40) + REST))


def test_changes_that_each_cite_a_ticket_are_no_list_of_links():
    item = f"<li>The old KEPT pump is no longer run by any of the boats, see {link('#1')}.</li>"
    assert "KEPT" in low_tide(f"{p(20)}<p>Breaking changes:</p><ul>{item * 4}</ul>{REST}")


def test_a_heading_that_ends_in_the_title_may_reverse_it():
    heading = "<h2>Why we will never again run Kubernetes in production</h2>"
    data = titled(lambda n: "Kubernetes in production", lambda n: heading + p(50) + REST, 1)
    assert first(data) == heading + p(50) + MORE
