from html import escape

import pytest

from feedtrim import excerpt
from tests.feeds.test_excerpts import APPEAL, MORE, feed, first, long, own
from tests.markup.test_about import PICTURE, REST, items, p, sentence

# The expected values in this file are model-labelled.
PAGE = "https://site.example/0"
LINK = f'<a href="{PAGE}">Read more</a>'
SIGN_OFF = f'<p>The post <a href="{PAGE}">0</a> appeared first on The Harbour Times.</p>'
PHOTO = '<img src="https://site.example/a.jpg">'
BREAK = "<!--more-->"
HABIT = "<p>This letter is written each week from a hut on the quay.</p>"
ADVERT = f"<p>Sponsored by {sentence(60)}</p>"
ADDRESSES = "".join(f"<p>Mirror: https://s.example/{n}</p>" for n in range(8))
PLAYERS = '<audio src="/a.mp3"></audio>' * 600
SUMMARY = "<p>How the harbour wall was mended in one winter.</p>"


def bold(text):
    return f"<p><b>{text}</b></p>"


def wordy(number):
    return own(number, 50).replace("w", "seaward")


def figure(words):
    return f"<figure>{PHOTO}<figcaption>{sentence(words)}</figcaption></figure>"


@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        (p(77), f"<p>Sponsored by {sentence(13)}</p>{p(8)}"),  # worth a cut only further on
        (p(32), f"<h2>{sentence(10, '')}</h2>{p(22)}"),
        (p(33), f"<p>00:10 {sentence(9)}</p>{p(28)}"),
        (p(42) + f"<p>Here is {sentence(11, ':')}</p>{PICTURE}", p(40)),
        (p(16), BREAK),
        (p(20) + items(5, 6), BREAK),
        (p(25), bold(sentence(12, "?")) + p(90)),
        (p(25) + bold(sentence(12)), p(90)),
        (p(33) + bold(sentence(22, "?")), ""),
        (p(20) + bold(sentence(35, "")), ""),
        (p(25), f"<h2>Two</h2><h3>By sea</h3><h4>North</h4><h5>{sentence(20, '')}</h5>{p(90)}"),
        (p(25), f"<ul><li><h3>{sentence(22, '')}</h3>{p(90)}</li></ul>"),
        (p(50), p(20) + PLAYERS),
    ],
    ids=lambda html: html[-30:],
)
def test_where_it_ends(kept, dropped):
    result = excerpt(kept + dropped + REST)
    assert (result.html, result.truncated) == (kept, True)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"<p>{sentence(16)}{BREAK} {sentence(30)}</p>{REST}", p(16)),
        (f"<p>{sentence(16)}{BREAK} {sentence(30, '')}</p>{REST}", p(16)),
        (f"<p>{sentence(63)}{BREAK} {sentence(13)}</p>", p(63)),
        (p(75, 5) + REST, p(75)),
        (p(30) + p(17, 2, 65), p(30) + p(17)),
        (f"<p><a name='top'>{sentence(50)}</a></p>{REST}", p(50)),
        (f"<p>{sentence(50)}<br>sponsored by Quay Ropes.</p>{REST}", p(50)),
        (p(44) + p(48) + ADVERT, p(44)),
        (ADVERT * 7 + p(50) + REST, p(50)),
        (f"<p>[{sentence(85)}]</p>{p(15)}{p(40)}{REST}", p(15) + p(40)),
    ],
)
def test_what_a_cut_keeps(html, expected):
    assert excerpt(html).html == expected


@pytest.mark.parametrize(
    ("html", "ending"),
    [
        (p(11, 8) + p(85), "word…</p>"),
        (items(12, 14, 81), "word…</li></ul>"),
        (p(12) + "<pre>" + "a b c\n" * 70 + "</pre>", "a b c…</pre>"),
        ("<pre>" + "- name: a. B c\n" * 40 + "</pre>", "- name: a. B c…</pre>"),
    ],
)
def test_it_breaks_off_rather_than_say_too_little(html, ending):
    assert excerpt(html).html.endswith(ending)


def test_a_long_paragraph_is_not_taken_for_long_code():
    assert excerpt(p(130) + p(70) + REST, about=200).html == p(130) + p(70)


@pytest.mark.parametrize(
    "start",
    [
        f"- {sentence(50, '')}<br>and {sentence(40)}",
        f"{sentence(25, '')}<br>and {sentence(25, '')} tide<br>{sentence(40)}",
    ],
)
def test_a_wrapped_line_is_no_place_to_end(start):
    assert "…" in excerpt(f"<p>{start}</p>{REST}").html


def test_wrapping_stops_at_a_line_that_ends_in_no_small_letter():
    verse = f"{sentence(10, '')}<br>and {sentence(15, '')} 1987"
    assert "Ropes" not in excerpt(f"<p>{verse}<br>Sponsored by Quay Ropes</p>{p(28)}{REST}").html


@pytest.mark.parametrize(
    "caption",
    [
        f"{PICTURE}<p><i>{sentence(24)}</i></p>",
        f"{PICTURE}<p><i>{sentence(24, '')}</i>.</p>",
        f'{PICTURE}<p align="center">{sentence(24)}</p>',
        f'{PICTURE}<p style="text-align: center">{sentence(24)}</p>',
        f"<table><tr><td>{PICTURE}</td></tr><tr><td>{sentence(24)}</td></tr></table>",
    ],
)
def test_a_caption_by_its_looks_does_not_count(caption):
    assert excerpt(caption + p(30) + p(25) + REST).html.endswith(p(30) + p(25))


@pytest.mark.parametrize(
    "kept",
    [
        f"{PICTURE}{p(30)}<p><i>{sentence(24)}</i></p>",
        f"{PICTURE}<p><i>{sentence(50)}</i></p>",
        figure(65),
    ],
)
def test_text_that_is_no_caption_counts(kept):
    assert excerpt(kept + p(25) + REST).html == kept


def test_captions_count_once_they_are_endless():
    result = excerpt(figure(20) * 30, max_images=30)
    assert result.truncated
    assert result.html.count("<figure>") < 10


@pytest.mark.parametrize(
    "html",
    [
        f"<pre>{'ab ' * 74}ab</pre>",
        "<p>Slides from the talk</p>" + ADDRESSES,
        "<p>Sponsored by Quay Ropes.</p>" + ADDRESSES,
    ],
)
def test_it_stays_whole_for_want_of_a_better_cut(html):
    result = excerpt(html)
    assert (result.html, result.truncated) == (html, False)


@pytest.mark.parametrize(
    ("before", "kept", "after"),
    [
        ("", p(12), ADVERT * 37),
        (ADDRESSES, p(30), ADVERT * 80),
        (ADVERT * 4, p(61), ""),
        ("", p(12) + PICTURE, ADVERT),
        ("", p(25) + items(2, 3), ADVERT),
        ("", f"{PICTURE}<p>Low tide today</p>", ADDRESSES),
        ("", f"<p>🌊</p>{PICTURE}", ADDRESSES),
    ],
    ids=range(7),
)
def test_all_of_a_short_text_outlasts_its_furniture(before, kept, after):
    result = excerpt(before + kept + after)
    assert (result.html, result.truncated) == (kept, True)


@pytest.mark.parametrize(
    "html",
    [
        p(10) + PLAYERS,
        p(10) + PLAYERS + p(10),
        p(10) + PLAYERS + p(45) + REST,
        f"<p>{'x' * 3000} {sentence(10)}</p>{ADVERT}",
        PICTURE + ADDRESSES + ADVERT * 57,
    ],
    ids=["players", "players in a short post", "players in a long one", "one word", "adverts"],
)
def test_few_words_do_not_lift_the_ceilings(html):
    result = excerpt(html)
    assert result.truncated
    assert len(result.html) < (25_000 if PLAYERS in html else 2500)


def test_a_gallery_keeps_the_source_of_each_picture_that_it_shows():
    pictures = [f'<img src="/{n}.jpg"><p>Source: https://s.example/{n}</p>' for n in range(8)]
    assert excerpt("".join(pictures)).html == "".join(pictures[:3])


def test_a_post_of_endless_adverts_ends_with_a_sentence():
    assert excerpt(ADVERT * 40).html == ADVERT


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"{p(51)}<p>{sentence(26)} {LINK}</p>", None),
        (p(50) + p(34) + MORE, p(50) + MORE),
        (p(20) + MORE + p(30) + REST, p(20) + p(30) + MORE),
        (MORE + figure(6), None),
        (f'{figure(5)}<p><a href="{PAGE}">{sentence(12)}</a></p>', None),
        (PHOTO + ADDRESSES + MORE, PHOTO + MORE),
        (f"<p>{sentence(30)} {LINK}</p>{ADVERT}", f"<p>{sentence(30)} {LINK}</p>"),
        (f"<p>{sentence(5)} {LINK}</p>{SIGN_OFF}", f"<p>{sentence(5)} {LINK}</p>"),
    ],
)
def test_the_publishers_own_link(html, expected):
    assert first(feed(lambda n: html, count=1)) == (expected or html)


@pytest.mark.parametrize(
    ("html", "truncated"),
    [
        (p(30) + MORE, False),
        (p(30) + MORE + p(10), True),
        (ADVERT + p(30) + MORE, True),
    ],
)
def test_a_teaser_is_truncated_only_if_it_loses_text(html, truncated):
    result = excerpt(html, base_url=PAGE)
    assert (result.html, result.truncated) == (p(30) + MORE, truncated)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (lambda n: own(n, 63) + HABIT, own(0, 63) + MORE),
        (lambda n: HABIT + (own(n) if n else p(32, 2, 36)), p(32, 2, 36) + MORE),
        (lambda n: p(90) + own(n, 10) + own(n, 45) + long(n), own(0, 10) + own(0, 45) + MORE),
        (lambda n: APPEAL + own(n, 8), own(0, 8) + MORE),
        (lambda n: HABIT + wordy(n) + long(n), wordy(0) + MORE),
    ],
)
def test_what_the_neighbours_repeat_goes(body, expected):
    assert first(feed(body)) == expected


def test_a_neighbour_with_no_tags_has_its_references_read():
    intro = "Rope &amp; sail news comes from a hut on the quay."
    data = feed(lambda n: f"{intro} {sentence(9 + n)}" if n else f"<p>{intro}</p>{long(0)}")
    assert first(data) == own(0) + MORE


@pytest.mark.parametrize("scrap", [own(0, 7), f"<p>{sentence(15, '')}</p>"])
def test_a_shared_sentence_stays_beside_a_scrap(scrap):
    assert HABIT in first(feed(lambda n: (own(n) if n else scrap) + HABIT + APPEAL * 3))


def test_a_hosts_notice_under_a_teaser_goes_with_no_link():
    teaser = f"<p>{sentence(30, '…')}</p>"
    notice = "<p>Learn more about your ad choices. Visit example.com/adchoices</p>"
    assert first(feed(lambda n: (own(n) if n else teaser) + notice)) == teaser


@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        (p(25) + items(15, 15), REST),
        (p(20) + items(4), BREAK + items(*[4] * 30)),
        (f"<p>{sentence(50, '')}</p>", REST),
        (p(18) * 3, REST),
    ],
)
def test_a_fair_opening_is_not_given_up_for_the_summary(kept, dropped):
    content = f"<content:encoded>{escape(kept + dropped)}</content:encoded>"
    assert first(feed(lambda n: SUMMARY, 1, lambda n: content)) == kept + MORE


def test_mail_in_a_pre_ends_with_a_sentence():
    mail = f"Hi all,\n\n{sentence(25)} {sentence(25)}"
    assert excerpt(f"<pre>{mail} {sentence(60)}</pre>").html == f"<pre>{mail}</pre>"


@pytest.mark.parametrize("block", ["<pre><code>{}</code></pre>", "<pre>a = 1\n{}</pre>"])
def test_code_has_no_sentences(block):
    code = f"{sentence(20)}\n{sentence(15)} {sentence(60)}"
    assert "last15." not in excerpt(f"<p>{sentence(15, ':')}</p>{block.format(code)}").html


def test_a_wall_of_code_on_one_line_is_cut_within():
    lead_in = f"<p>{sentence(8, ':')}</p>"
    result = excerpt(f"{lead_in}<pre><code>{'ab' * 400}</code></pre>{REST}")
    assert result.html == f"{lead_in}<pre><code>{'ab' * 150}…</code></pre>"


@pytest.mark.parametrize(
    "text",
    [f"{sentence(48, ',')} a b c d e and, {sentence(60)}", f"{'字' * 96}，然而，{'字' * 120}。"],
)
def test_a_clause_does_not_end_on_a_conjunction(text):
    assert excerpt(f"<p>{text}</p>").html.endswith(("last48…</p>", "字…</p>"))


def test_a_sentence_that_needs_the_next_block_is_not_the_last():
    assert excerpt(f"{p(42)}<p>Run it like this to {sentence(12)}</p>{REST}").html == p(42)


@pytest.mark.parametrize("rank", ["Supt", "Det", "Cllr", "Drs"])
def test_a_rank_ends_no_sentence(rank):
    assert excerpt(f"<p>Ask {rank}. Jones. Then go.</p>", sentences=1).html.endswith("Jones.</p>")


@pytest.mark.parametrize(
    "page", ["gist.github.com/ann/1f", "asciinema.org/a/12", "gitlab.com/-/snippets/3"]
)
def test_a_script_that_shows_a_page_leaves_a_link_to_it(page):
    result = excerpt(f'<p>So.</p><script src="https://{page}.js?file=a"></script>')
    assert result.truncated
    assert f'href="https://{page}"' in result.html


@pytest.mark.parametrize("start", ["On the one hand we", "First, we"])
def test_the_first_of_two_points_is_not_the_last_sentence(start):
    html = f"<p>{sentence(42)} {start} {sentence(12)} {sentence(40)}</p>{REST}"
    assert excerpt(html).html == p(42)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("*Crossing Over* is on.", "<em>Crossing Over</em> is on."),
        ("So 2*a*b is a * b * c.", None),
        ("Remove *.log and *test* files.", None),
        ("Run find -name '*a b*' now.", None),
        ("So char *s is a b*c.", None),
        ("So x*a b* is it.", None),
    ],
)
def test_markdown_italics(text, shown):
    assert excerpt(f"<p>{text}</p>").html == f"<p>{shown or text}</p>"


@pytest.mark.parametrize(
    "advert",
    ['<p>Lire aussi : <a href="/a">Marées</a></p>', "<h2>Sponsoren</h2><ul><li>Boote</li></ul>"],
)
def test_labels_in_other_languages(advert):
    assert (
        excerpt(f"{p(20)}{advert}<h2>Sea</h2>{p(35)}{REST}").html == f"{p(20)}<h2>Sea</h2>{p(35)}"
    )


@pytest.mark.parametrize(
    "text", ["Es war im 19. Jahrhundert.", "Gut 9 Mio. Euro.", "Ask Acme Inc. (ACME) today."]
)
def test_an_ordinal_or_an_abbreviation_ends_no_sentence(text):
    assert excerpt(f"<p>{text} Then go.</p>", sentences=1).html == f"<p>{text}</p>"


@pytest.mark.parametrize("text", [sentence(12, "!👍🏽 "), "今日は新しい橋を見に行ってきました♪"])
def test_an_emoji_ends_a_sentence(text):
    assert excerpt(f"<p>{text * 20}</p>").html.endswith(f"{text.strip()}</p>")


def test_a_numbered_figure_has_a_caption():
    figure = f"{PICTURE}<div>Figure 1. {sentence(14)}</div>"
    assert "last16" in excerpt(p(40) + figure + p(16) + REST).html


SMILE = '<img src="/a.png" width="20" height="20">'


@pytest.mark.parametrize(
    ("start", "kept"),
    [
        (f"<p>{sentence(55)} {SMILE}{SMILE}</p>", None),
        (f"<p>{sentence(55)} {SMILE} {sentence(40)}</p>", p(55)),
        (f"{p(55)}<p>{SMILE}</p>", p(55)),
        (f"<p>{sentence(55)}<br>{SMILE}</p>", p(55)),
        (f'<p>{sentence(55)}<a class="anchor" href="#a">{SMILE}¶</a></p>', p(55)),
        (f"<p>{sentence(55, ':')}{SMILE}</p>{PICTURE}", None),
    ],
)
def test_an_emoji_or_a_formula_that_closes_the_last_line_stays(start, kept):
    assert excerpt(start + REST).html == (kept or start)


def test_a_symbol_within_a_japanese_sentence_ends_nothing():
    assert not excerpt(f"<p>{'字' * 100}は★4と{'字' * 100}。</p>").html.endswith("★</p>")


def test_endless_emoji_after_the_last_line_do_not_lift_the_ceiling():
    html = f"<p><b>{sentence(55)}</b>{f' {SMILE}' * 5000}</p>{REST}"
    assert len(excerpt(html).html) < 30_000


@pytest.mark.parametrize(
    ("text", "label", "is_rendered"),
    [
        ("See [this](https://a.example/).", "https://s.example/", True),
        ("See [this](https://a.example/).", "that", False),
        ("# Comments: 12", "https://s.example/", False),
    ],
)
def test_markdown_beside_a_link(text, label, is_rendered):
    html = f'<p>{text}</p><p><a href="https://s.example/">{label}</a></p>'
    assert (excerpt(html).html != html) == is_rendered


def test_a_question_in_brackets_ends_no_sentence_that_goes_on():
    text = f"{'港' * 100}（为什么？），{'船' * 24}。{'海' * 200}。"
    assert excerpt(text).html.endswith("船。")


def test_the_name_of_a_currency_ends_no_sentence_before_its_amount():
    kept = f"<p>{sentence(54, '')} Rs. 165 {sentence(12)}</p>"
    assert excerpt(kept + REST).html == kept


@pytest.mark.parametrize(
    ("first_file", "between", "second_file", "rest", "shown"),
    [
        ("/a.jpg", "", "/a.jpg", REST, 1),
        (f"/large/{'a' * 40}.jpg", "", f"/small/{'a' * 40}.jpg", REST, 1),
        ("/before/a.jpg", "", "/after/a.jpg", REST, 2),
        ("/a.jpg", "Or", "/a.jpg", REST, 2),
        ("/a.jpg", "", "/a.jpg", "", 2),
    ],
)
def test_a_cut_excerpt_shows_no_picture_twice_in_a_row(
    first_file, between, second_file, rest, shown
):
    pictures = f'<p><img src="{first_file}"></p>{between}<p><img src="{second_file}"></p>'
    assert excerpt(pictures + p(55) + rest).html.count("<img") == shown


@pytest.mark.parametrize(
    ("start", "second", "stays"),
    [
        ("I liked this", "", True),
        ("Get ropes at", "", False),
        ("I like", "See https://b.example/.", False),
    ],
)
def test_a_first_line_that_cites_the_posts_only_address_stays(start, second, stays):
    html = f"<p>{start} https://a.example/</p><p>{sentence(50)} {second}</p>{REST}"
    assert ("a.example" in excerpt(html).html) == stays


@pytest.mark.parametrize(
    "pictures",
    [
        "<p>{0}{0}</p>",
        "<p>{0}</p><figure>{0}<figcaption>The quay</figcaption></figure>",
        "<table><tr><th>A</th><th>B</th></tr><tr><td>{0}</td><td>{0}</td></tr></table>",
        "".join(f'<p><img src="/{folder}/1.jpg?{"q" * 40}"></p>' for folder in "ab"),
    ],
)
def test_a_picture_may_be_repeated_on_purpose(pictures):
    assert excerpt(pictures.format('<img src="/a.jpg">') + p(55) + REST).html.count("<img") == 2
