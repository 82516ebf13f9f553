import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim import excerpt
from tests.markup.judge import documents, leaves_nothing_open, soup, squeezed, text_of


def sentence(words, stop="."):
    return "Tide " + "word " * (words - 2) + f"last{words}{stop}"


def p(*lengths):
    return f"<p>{' '.join(map(sentence, lengths))}</p>"


def items(*lengths):
    return "<ul>" + "".join(f"<li>{sentence(n, '')}</li>" for n in lengths) + "</ul>"


REST = p(40, 40, 40)
PICTURE = '<img src="/a.jpg">'
SPONSOR = "<p>Sponsored by Acme.</p>"


@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        (p(50), p(30)),
        (p(34), p(40)),
        (p(30, 41), p(9)),
        (p(50), p(6, 30)),  # a paragraph's end is worth a few words
        (p(36) + p(20), p(30)),
        (p(45), "<h2>The next part of it begins here</h2>"),
        (p(45), "<p><b>The next part of it begins here</b></p>"),
        (p(45), "<h2>Next</h2>" + p(8)),
        (p(45), "<p>The steps to be taken are as follows.</p>"),
        (p(45), f"<p>{sentence(10, ':')}</p>" + items(30, 30)),
        (p(48), items(7, 30)),
        (p(35) + items(10, 11), ""),
        (p(50), "<pre>$ a b\nc d\n" + "e f g\n" * 20 + "</pre>"),
        (p(45), f"<figure>{PICTURE}<figcaption>{sentence(10)}</figcaption></figure>"),
        (p(45), f"{PICTURE}<p>{sentence(10)}</p>"),
        (f"<figure>{PICTURE}<figcaption>{sentence(30)}</figcaption></figure>{p(30)}{p(25)}", ""),
        (f"{PICTURE}<p>Photo by {sentence(20)}</p>{p(35)}{p(20)}", ""),
        (f"{p(20)}<p>{sentence(30, ':')}</p>{PICTURE}", ""),
        (p(25), "<!--more-->"),
        (f"<p>{sentence(50, ' :)')}</p>", "<p>Take:<br>Two eggs<br>Some flour</p>"),
        (p(25), f"<h2>Pins</h2><table>{'<tr><td>1</td><td>Earth</td></tr>' * 40}</table>"),
        (p(45), "<p><b>What comes next?</b></p>"),
        (p(45), "<p>* * *</p>"),
        (p(20) + "<p>Code: https://s.example/a</p><p>Docs: https://s.example/b</p>" + p(30), ""),
        (p(25), f"<p>{sentence(40, ':')}</p>{items(40)}"),
        (p(45), "<p>Skip to the end</p><h2>Next</h2>"),
        (p(25), f"<h2>Next</h2>{p(90)}"),
        (f"<p>{sentence(45, '')}</p>", items(16, 16)),
        (items(20, 20), f"<ul><li>{sentence(12, ':')}{items(3, 30)}</li></ul>"),
    ],
)
def test_where_it_ends(kept, dropped):
    result = excerpt(kept + dropped + REST)
    assert (result.html, result.truncated) == (kept, True)


def test_it_avoids_ending_within_a_quotation():
    html = f"<p>{sentence(44)} “{sentence(11)} {sentence(30)}”</p>{REST}"
    assert excerpt(html).html == p(44)


def test_a_table_ends_with_a_row():
    row = "<tr>" + f"<td>{sentence(5, '')}</td>" * 4 + "</tr>"
    assert excerpt(f"<table>{row * 9}</table>").html.count("<td>") == 12


@pytest.mark.parametrize(
    ("html", "ending"),
    [
        (f"{sentence(20)} {sentence(28, ',')} {'and on ' * 60}", "last28…"),
        ("and on " * 90, "on and…"),
        (f"{sentence(50)[:-7]}ends.Then {'and on ' * 60}", " ends."),
        ("<pre>" + "a b c d e f g h i j\n" * 20 + "</pre>", "i j…</pre>"),
        (
            "雨が降った。" * 16
            + "「今日もまた雨が降るのか？」と彼は窓の外を見ながら言った。"
            + "雨" * 99,
            "言った。",
        ),
        ("雨が降った。" * 40, "た。"),
        ("很长的一句话还没有说完，" * 30, "说完…"),
    ],
)
def test_with_no_end_in_range(html, ending):
    assert excerpt(html).html.endswith(ending)


@pytest.mark.parametrize(
    "html", [p(50, 21), p(68, 9), p(30) + "<!--more-->" + p(30), f"<p>{'雨が降った。' * 28}</p>"]
)
def test_a_post_near_the_target_stays_whole(html):
    result = excerpt(html)
    assert (result.html, result.truncated) == (html.replace("<!--more-->", ""), False)


def test_a_han_character_is_half_a_word():
    assert excerpt("雨雨雨雨雨雨雨雨雨雨。" * 40).html.count("雨") == 110


@pytest.mark.parametrize(
    "advert",
    [
        f"<p>Sponsored by {sentence(30)}</p>",
        f"<p>This episode is brought to you by {sentence(30)}</p>",
        f"<h3>Buy rope (Sponsor)</h3>{p(30)}{p(30)}",
        "<p>Advertisement</p>",
        '<p>Related: <a href="/r">Rope</a></p>',
        "<p>Disclaimer: I sell rope.</p>",
        f"<div><p>Advertisement</p>{p(12)}</div>",
        "<p>Posted on August 17, 2014</p>",
        "<p><em>This post was originally published elsewhere.</em></p><p>____</p>",
        '<p>Get a fifth off with code ROPE20 at <a href="/r">Rope</a>.</p>',
        "<p>Buy our rope!<br>https://rope.example/</p>",
        "<p>Contents</p><ul><li>Roots</li><li>Leaves</li></ul>",
        '<ul><li><a href="#a">The roots</a></li><li><a href="#b">The leaves</a></li></ul>',
    ],
)
def test_a_labelled_block_leaves_a_cut_excerpt(advert):
    post = "<h3>News</h3>" + p(54)
    assert excerpt(advert + post + REST).html == post
    assert excerpt(advert + post + REST, words=1).html != "<h3>News…</h3>"


@pytest.mark.parametrize(
    "start",
    [
        "Ad hoc rules fail.",
        "<em>Update: this post was wrong.</em>",
        "The bill is sponsored by a senator.",
        'Find the file at <a href="/f">this path</a>.',
        'It exits with code EPERM, see <a href="/f">this</a>.',
        "Sponsors left the club in May.",
        "<em>The tide came in early.</em>",
        "This post is about tides.",
        'A demo with code is <a href="/d">here</a>.',
    ],
)
def test_talk_of_adverts_is_content(start):
    assert start in excerpt(f"<p>{start}</p>{REST}").html


def test_a_post_that_is_all_advert_is_content():
    assert excerpt(f"<p>Sponsored by {sentence(53)} {sentence(40)}</p>").html.endswith("53.</p>")


def test_plain_text_leaves_furniture_out_too():
    assert excerpt(f"<p>Advertisement</p>{p(55)}{REST}", plain=True).html == sentence(55)


@given(st.lists(st.lists(st.integers(3, 24), min_size=1, max_size=5), min_size=1, max_size=9))
def test_prose_ends_on_a_sentence_in_range_and_saves_over_ten_words(paragraphs):
    total = sum(map(sum, paragraphs))
    result = excerpt("".join(p(*lengths) for lengths in paragraphs))
    kept = len(text_of(result.html.replace("</p>", " ")).split())
    assert result.html.endswith(".</p>")
    if result.truncated:
        assert 33 <= kept <= 71 < total and total - kept > 10
    else:
        assert kept == total <= 90


@given(documents | soup, st.integers(1, 20))
def test_any_markup_gives_a_balanced_start_of_the_text(html, about):
    result = excerpt(html, about=about, ellipsis="")
    assert leaves_nothing_open(result.html)
    whole = excerpt(html, words=10_000)
    assert (
        sorted(squeezed(text_of(result.html))) == sorted(squeezed(text_of(whole.html)))
        or result.truncated
    )


def test_a_list_of_bare_addresses_is_not_the_post():
    sites = "".join(f"<br>Site {n}: https://s{n}.example/us" for n in range(5))
    result = excerpt(f"{p(20)}<p>-----</p><p>Find us:{sites}</p><p>#tides</p>")
    assert (result.html, result.truncated) == (p(20), True)
    assert "https://s0" in excerpt(f"{p(20)}<p>Code: https://s0.example/</p>{REST}").html


def test_unrendered_markdown_is_rendered_unless_the_post_has_markup():
    text = "<p>## Tides</p><p>A **low** [one](https://s.example/), 2**3**4</p>"
    assert excerpt(text).html == (
        '<h3>Tides</h3><p>A <strong>low</strong> <a href="https://s.example/">one</a>, 2**3**4</p>'
    )
    assert "**low**" in excerpt(f"{text}<code>x</code>").html


@pytest.mark.parametrize("after", [1, 60])
def test_what_follows_a_run_of_addresses_is_a_sign_off(after):
    sites = "<p>https://a.example/<br>https://b.example/<br>https://c.example/</p>"
    assert excerpt(p(20) + sites + p(20) * after).html == p(20)


def test_an_advert_that_outweighs_a_short_post_goes():
    advert = f"<h4>This episode is sponsored by:</h4>{items(20)}"
    assert excerpt(p(18) + advert).html == p(18)


def test_long_words_do_not_defeat_the_limit():
    assert len(excerpt(f"{'A' * 100} {'a' * 100} end. " * 60).html) < 2100


def links(count):
    link = '<li><a href="https://s.example/">A page that we spoke of</a></li>'
    return f"<ul>{link * count}</ul>"


CODE = "<pre>" + "a b c d e\n" * 4 + "f g</pre>"


@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        (p(29), p(60)),  # a sentence end near the range beats a cut within a sentence
        (p(76), ""),
        (p(20), f"<h3>Show notes</h3>{links(20)}"),
        (p(30), "<p>01:20 We talk about the spring tide</p>" * 12),
        (p(30), "<p>Jo Quay</p>" * 30),
        (p(30), "<p>Rope maker: Jo Quay of Northport</p>" * 12),
        (p(34), f"<aside><h3>Tides</h3>{p(20)}</aside>"),
        (p(30), CODE),
        (p(36), items(10, 10, 30)),
        (p(36), f"<h2>Next</h2>{p(17)}"),
        (p(36), f"<p>1. Next</p>{p(12)}"),
        (p(36), f"<p><b>1) {sentence(16, '')}</b></p>"),
        (p(40), f"<p>{sentence(10, ':')}</p>{p(5)}"),
        (p(44), f"<p>Here is {sentence(9)}</p>"),
        (p(34), "<p>And so, after all of that talk, here are the tables of Dr. Quay.</p>"),
        (p(40), f"<p><b>{sentence(12, '?')}</b></p>"),
        (p(40), f"<p>“{sentence(14)} {sentence(40)}”</p>"),
        (p(36), f"<p>{sentence(18, ':')}</p>{PICTURE}{items(30)}"),
        (p(44), f"<p>{sentence(11)}</p>{items(40)}"),
        (p(44), f"<p>{sentence(7, '...')}</p>"),
        (p(40), f"<p>{sentence(15, '')}</p>"),
        (f"<p>{sentence(12, ':')}</p>{items(40)}", items(40)),
        (f"<p>“{sentence(52)}” — Jo Quay</p>", ""),
        (p(25), f"<figure>{PICTURE}<figcaption>Quay</figcaption></figure><!--more-->"),
        (f"<p>{sentence(15, '')}</p>{p(40)}", ""),
    ],
)
def test_running_text_ends_best(kept, dropped):
    assert excerpt(kept + dropped + REST).html == kept


@pytest.mark.parametrize(
    "goes_on",
    [
        f"{sentence(6, '?')} {sentence(30)}",
        f"{sentence(6, '...')} {sentence(30)}",
        f"{sentence(6, ' bspw.')} mit {sentence(30)}",
        f"{sentence(6, ' . . .')} And {sentence(30)}",
        f"{sentence(6, ' and P.')} J. Quay {sentence(30)}",
        f"Tide word<!--more--> {sentence(30)}",
    ],
)
def test_a_doubtful_stop_is_passed_over(goes_on):
    assert excerpt(f"<p>{sentence(48)} {goes_on}</p>{REST}").html == p(48)


def test_the_authors_break_is_not_taken_after_a_mere_subtitle():
    subtitle = f"<p>{sentence(15, '')}</p>"
    assert excerpt(f"{subtitle}<!--more-->{p(40)}{REST}").html == subtitle + p(40)


def test_a_late_break_does_not_make_chinese_long():
    html = "雨雨雨雨雨雨雨雨雨雨。" * 30
    assert excerpt(f"{html}<!--more-->{html}").html.count("雨") == 110


@pytest.mark.parametrize("mark", ["／", ","])
def test_chinese_and_japanese_clauses_end_at_their_own_marks(mark):
    assert excerpt(f"雨雨雨雨雨雨雨{mark}" * 40).html.rpartition(mark)[2] == "雨雨雨雨雨雨雨…"


@pytest.mark.parametrize(
    "html",
    [
        p(62, 13),
        f"<p>{sentence(50)} {sentence(30, ' […]')}</p>",
        p(80),
        p(22, 58),
        p(57, 33),
        p(57) + p(9) + p(9) + p(9),
    ],
)
def test_a_post_a_little_over_is_better_whole(html):
    assert excerpt(html).html == html


@pytest.mark.parametrize(
    "html",
    [
        p(55, 34),
        p(60, 31),
        p(55, 23) + SPONSOR,
        p(20, 71),
        p(40) + "<!--more-->" + p(34),
        f"<p>{sentence(60)} {sentence(13, '')}</p>",
    ],
)
def test_a_good_cut_that_saves_enough_is_made(html):
    assert excerpt(html).truncated


@pytest.mark.parametrize(
    "opening",
    [
        "<p>Posted by Jo Quay, Harbour Master</p>",
        "<p>By Jo Quay and Sam Rope (Harbour Office)</p>",
        "<p>#tides #rope</p>",
        "<p>Editor’s note: Jo has joined the Quay series.</p>",
        "<p><em>This is part 3 of a look at tides.</em></p>",
        '<ul><li><a href="#a">Roots</a></li><li><a href="#b">Leaves</a></li></ul>',
        "<p>11 minute reading time; 2120 words</p>",
        '<p><em>The tide tables are sponsored by <a href="/r">Rope</a></em></p>',
        "<blockquote>This is a translation of a post by Jo.</blockquote>",
        '<p>Filed under: <a href="/t">Tides</a></p>',
        '<h3>Tags:</h3><ul><li><a href="/t">tides</a></li></ul>',
        '<h3>Related posts</h3><ul><li><a href="/t">Tides</a></li></ul>',
        '<p>Join with my code ROPE20 at <a href="/r">Rope</a>.</p>',
        "".join(f"<p>{sentence(25, ':')} https://s.example/{n}</p>" for n in range(3)),
        f"<p>{sentence(12, '')} al</p>",
    ],
)
def test_more_openings_that_are_furniture(opening):
    post = f"<p>{sentence(12, '')} along {sentence(40)}</p>"
    assert excerpt(opening + post + REST).html == post


@pytest.mark.parametrize(
    "start",
    [
        "<p>By Monday Storm Ida will be here, and these quays close</p>",
        '<p>Category 5 storm <a href="/ida">Ida</a> is near</p>',
        '<p>Tags: <a href="https://other.example/">a history</a></p>',
        '<h3>Tide-related fixes</h3><ul><li><a href="/1">Low</a> is low again</li></ul>',
        '<p>Tide 2 is out: <a href="/t">https://t.example/</a></p>',
        '<p>Related articles were withdrawn:</p><ul><li><a href="/1">One</a> was false</li></ul>',
        "<h3>Related posts</h3><ul><li>None so far</li></ul>",
        '<p>Tags: <a href="/t">these</a> can now be renamed.</p>',
        f"<p>{sentence(12, '')}</p><p>{sentence(12, '')} and more.</p>",
        "<blockquote>This article is untrue, and we want it gone.</blockquote>",
        '<p>The bill, sponsored by <a href="/s">a senator</a>, failed.</p>',
        f"<p>{sentence(9, ':')}</p><p>https://a.example/</p><p>https://b.example/</p>",
        "<p>1. Open https://a.example/<br>2. Open https://b.example/<br>3. Open https://c.example/</p>",
    ],
)
def test_what_only_looks_like_furniture_is_content(start):
    assert start in excerpt(p(9) * ("://" in start[30:]) + start + REST).html


def test_a_rule_or_a_plea_goes_with_the_furniture_that_it_leads_into():
    advert = f"<p>Sponsored by {sentence(30)}</p>"
    for line in ("<p>=====</p>", "<p>Subscribe for more!</p>"):
        assert excerpt(p(20) + line + advert + p(35) + REST).html == p(20) + p(35)


def test_captions_go_with_the_pictures_past_the_limit():
    def shot(n):
        return f'<p><img src="/{n}.jpg"></p><p>The quay on day {n}.</p>'

    album = "".join(map(shot, range(5)))
    result = excerpt(album)
    assert (result.html, result.truncated) == ("".join(map(shot, range(3))), True)
    assert "day 4." in excerpt(album + "<p>Unplug it first.</p>").html


def test_markdown_code_is_rendered():
    assert excerpt("Call `tide()` first").html == "Call <code>tide()</code> first"


def test_a_first_link_is_what_a_blog_post_is_about():
    link = '<p><a href="https://t.example/">https://t.example/</a></p>'
    assert excerpt(link + p(54) + REST).html == link + p(54)


def test_a_hard_wrapped_sentence_goes_on_past_a_capital():
    line = "and so the tide came in over the sands below the"
    html = f"<p>{sentence(34)} Then<br>{line} quay<br>{line} old<br>Northport {line * 9}</p>"
    assert excerpt(html).html == p(34)


def test_one_sentence_over_a_directory_is_the_post():
    sites = "".join(f"<br>Our site: https://s{n}.example/" for n in range(5))
    assert excerpt(f"<p>Tides at last.</p><p>Find us:{sites}</p>").html == "<p>Tides at last.</p>"


def test_a_wall_of_markup_is_not_a_short_code_block():
    wall = "<pre>" + f"{'x' * 60} a b\n" * 12 + "</pre>"
    assert excerpt(p(12) + wall + p(20) + REST).html == p(12)
    assert excerpt(wall + p(90)).html.count("a b") == 9
    few_words = "<p>Here it is:</p><pre>" + f"{'x' * 50}\n" * 14 + "</pre>"
    assert excerpt(few_words + REST).html.endswith("x…</pre>")


def test_highlighted_code_is_cut_at_the_end_of_a_line():
    code = "<span>let tide be low</span>\n" * 30
    kept = excerpt(f"<p>{sentence(14, ':')}</p><pre>{code}</pre>{REST}").html
    assert kept.endswith("\nlet tide be low…</pre>")


def test_a_post_that_is_all_list_is_not_cut_to_its_first_items():
    assert excerpt(items(8, 8) + links(20)).html.count("<li>") > 6


def test_a_label_goes_with_its_addresses():
    plugs = "".join(f"<p>{sentence(12, ':')} https://s{n}.example/</p>" for n in range(3))
    assert excerpt(f"{p(20)}<p>{sentence(10, ':')}</p>{plugs}{p(35)}{REST}").html == p(20) + p(35)


def test_markdown_is_not_looked_for_inside_a_tag():
    html = '<abbr title="run `ls` now">ls</abbr>'
    assert excerpt(html).html == html


def test_a_teaser_ahead_of_its_own_text_goes():
    post = f"<p>{sentence(12)} {sentence(40)}</p>"
    assert excerpt(f"<p>{sentence(12)}...</p>{post}{REST}").html == post


@pytest.mark.parametrize(
    "label", ["*** Show notes and links ***", "【Links to a b c】", "▼ Links to a b c"]
)
def test_a_heading_in_ornaments_goes_with_the_addresses_under_it(label):
    sites = "".join(f"<p>Site {n}: https://s{n}.example/us</p>" for n in range(5))
    assert excerpt(f"{p(40)}<p>{label}</p>{sites}").html == p(40)


@pytest.mark.parametrize("label", ["1. 목차", "Contents (click to open)", "Sommaire"])
def test_a_list_of_contents_is_known_by_its_label(label):
    assert excerpt(f"<h2>{label}</h2>{items(3, 3)}{p(54)}{REST}").html == p(54)


@pytest.mark.parametrize(("linked", "stays"), [(3, False), (2, True)])
def test_an_unlinked_item_goes_with_a_list_of_contents(linked, stays):
    contents = "<ul><li>Letter</li>" + '<li><a href="#a">The roots</a></li>' * linked + "</ul>"
    assert ("Letter" in excerpt(contents + p(54) + REST).html) == stays


def test_a_sentence_in_a_list_of_contents_stays():
    contents = "<ul>" + '<li><a href="#a">The roots</a></li>' * 3 + "<li>Back up first.</li></ul>"
    assert "Back up" in excerpt(contents + p(54) + REST).html
    assert "last3" in excerpt(f"<p>Contents (per box):</p>{items(3, 3)}{p(45)}{REST}").html


def test_a_table_of_addresses_is_content():
    rows = "".join(f"<tr><td>Quay {n}</td><td>https://s.example/{n}</td></tr>" for n in range(5))
    assert "s.example/4" in excerpt(f"{p(20)}<table>{rows}</table>").html


@pytest.mark.parametrize(
    "standfirst",
    [
        "A look at the post-war quay.",
        "The story of a hit, originally sung here.",
        "In this post-war",
    ],
)
def test_a_standfirst_is_no_notice(standfirst):
    assert standfirst in excerpt(f"<p><em>{standfirst}</em></p>{p(45)}{REST}").html


SHEET = "table { border: 0; top: 0; } td, .low th {<br>color: red;<br>margin: 0; left: 0; }"


def test_a_style_sheet_that_lost_its_tags_goes():
    result = excerpt(f"{sentence(20)} {SHEET} $.")
    assert (result.html.strip(), result.truncated) == (sentence(20), True)


@pytest.mark.parametrize(
    "html",
    [
        f"{p(20)}<p><code>{SHEET.replace('<br>', ' ')}</code></p>",
        f"<p><em>It is low.</em> {SHEET}</p>",
        f"<p><em>Tides</em> are low. {SHEET} It works.</p>",
        f"{p(20)}<p>We tried a; b; c; d; e; and then we wrote {{this}}</p>",
        f"<p>You should never ever write {SHEET} on a page.</p>",
        f"{p(20)}<p>My reset is this:</p><p>{SHEET.replace('<br>', ' ')}</p>",
        "<p>It is low; so; very; low; now. img { max-width: 100%; } is all.</p>",
    ],
)
def test_styles_that_a_post_speaks_of_stay(html):
    assert text_of(excerpt(html).html).split() == text_of(html).split()
    assert excerpt(html).html.count("<p>") <= html.count("<p>") + ("this:" in html)


def test_a_picture_may_name_its_source_in_any_lazy_attribute():
    assert 'src="/a.jpg"' in excerpt('<img async-src="/a.jpg">').html
    assert "/b.jpg" not in excerpt('<img hover-src="/b.jpg" srcset="/a.jpg 1x">').html
    assert "/b.jpg" not in excerpt('<img hover-src="/b.jpg" src="/a.jpg">').html
    assert excerpt('<img ng-src="{{url}}">').html == ""


def test_a_hash_in_a_linked_text_is_no_heading():
    html = '<p><a href="https://t.example/">Tides</a></p><p># Comments: 4</p>'
    assert excerpt(html).html == html


@pytest.mark.parametrize(
    ("plea", "stays"),
    [
        ("Like the show? Then please give us a rating, as it helps.", False),
        (f"{sentence(20)} Please give us a rating.", True),
    ],
)
def test_a_plea_with_no_link_goes_if_it_is_short(plea, stays):
    advert = f"<p>Sponsored by {sentence(50)}</p>"
    assert ("rating" in excerpt(f"{p(30)}<p>{plea}</p>{advert}").html) == stays


def test_a_lead_in_to_an_embed_that_cannot_show_goes():
    script = '<script src="https://t.example/e.js"></script>'
    result = excerpt(f"{p(20)}<p>She posted this:</p>{script}")
    assert (result.html, result.truncated) == (p(20), True)
    assert "this:" in excerpt(f"{p(20)}<p>She posted this:</p>").html
    assert "this:" in excerpt(f"{p(20)}<p>She posted this:</p>{PICTURE * 5}").html
    assert "this:" in excerpt(f"<p>She posted this:</p>{script}").html
    assert "this:" in excerpt(f"{p(20)}<p>{sentence(9)} She posted this:</p>{script}").html
    assert "this." in excerpt(f"{PICTURE * 5}{p(20)}<p>She posted this.</p>").html


def test_a_post_with_furniture_is_cut_only_to_save_over_22_words():
    assert excerpt(p(55, 22) + SPONSOR).html == p(55, 22) + SPONSOR
    assert excerpt(p(55, 23) + SPONSOR).html == p(55)


@pytest.mark.parametrize(
    ("words", "is_shown"),
    [
        ("the following chart", True),
        ("the map below", True),
        ("what is shown below", True),
        ("the deck below", False),
    ],
)
def test_a_paragraph_takes_along_the_picture_that_it_speaks_of(words, is_shown):
    kept = f"<p>See {words} for it. {sentence(48)}</p>"
    assert excerpt(kept + PICTURE + REST).html == kept + PICTURE * is_shown


def test_the_sign_that_an_editor_leaves_for_a_lost_object_goes():
    assert excerpt(f"<p>\ufffc<br>{sentence(9)}</p>").html == p(9)


def test_a_sentence_that_goes_on_past_its_picture_does_not_end_there():
    html = f"<p>{sentence(48)} As the chart below shows,</p>{PICTURE}<p>it fell. {sentence(40)}</p>"
    assert excerpt(html + REST).html.endswith(".</p>")


def test_a_short_post_is_read_to_its_end_though_its_words_are_long():
    html = (p(57) + p(26) + p(6)).replace("word", "wordings")
    assert excerpt(html).html == html


def test_a_teaser_with_furniture_may_be_ten_words_over_whatever_a_cut_would_save():
    teaser = f"{p(50)}<p>{sentence(31, '…')}</p>"
    assert excerpt(SPONSOR + teaser).html.endswith("last31…</p>")
