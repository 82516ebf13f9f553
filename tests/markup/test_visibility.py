import pytest

from feedtrim import excerpt
from feedtrim.markup.sanitise import sanitise

LIMITS = pytest.mark.parametrize("limit", [{}, {"words": 55}])
HIDDEN = '<span aria-hidden="true">{}</span>'.format
PICTURE = '<img src="/s.jpg">'
FORMULA = "<math><mi>x</mi></math>"


@LIMITS
@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"Low {HIDDEN('tide')}", "Low tide"),
        (f"<b>Tide</b>{HIDDEN('Tide')}", "<b>Tide</b>"),
        (f"{HIDDEN('Tide')}<span>Tide</span>", "Tide"),
        (f"So {FORMULA}{HIDDEN('x')}", f"So {FORMULA}"),
        (f"So {HIDDEN('x')}{FORMULA}", f"So {FORMULA}"),
        ('<i class="material-icons" aria-hidden="true">home</i>Home', "Home"),
        ('<p hidden="until-found">Folded</p>', "<p>Folded</p>"),
        ('<p style="text-decoration: line-through">Old</p>', "<p><s>Old</s></p>"),
        ("Low \u034f\u200c\xa0 \u034f\u200c\xa0 tide", "Low tide"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        (f'<a href="/o.jpg">{PICTURE}<div>1 KB</div></a>', f'<a href="/o.jpg">{PICTURE}</a>'),
        ('[x_row id="1"][x_text]Tide[/x_text] [my_var]', "Tide [my_var]"),
        ('<code>[x_row id="1"]</code>', '<code>[x_row id="1"]</code>'),
        (f"{HIDDEN('5 stars')} 5 stars here", "5 stars here"),
        (f"<p>{FORMULA}</p>{HIDDEN('Seen')}", f"<p>{FORMULA}</p>Seen"),
        ('<span class="lexicon" aria-hidden="true">Seen</span>', "Seen"),
        ('A <span role="tooltip">tip</span>word', "A word"),
        ('<pre style="white-space:pre-wrap"><code>ls</code></pre>', "<pre><code>ls</code></pre>"),
        ("<p>It starts at</p><div>0:42</div>", "<p>It starts at</p><div>0:42</div>"),
        ('<table role="presentation"><tr><td>A<td>B</table>', "<div>A</div><div>B</div>"),
        (f"<table><tr><td>{PICTURE}<td>B</table>", f"<div>{PICTURE}</div><div>B</div>"),
        ('<pre style="white-space:pre-wrap">A\nb\n\nC</pre>', "<p>A<br>b</p><p>C</p>"),
        ('<pre style="white-space:pre-wrap">a = 1;\nb = 2;</pre>', "<pre>a = 1;\nb = 2;</pre>"),
        ('<img class="avatar" src="/a" width="200">', '<img src="/a" height="32">'),
        ('<img src="/a" width="512" style="height:1em">', '<img src="/a" height="18">'),
    ],
)
def test_what_a_sighted_reader_sees(html, expected, limit):
    result = excerpt(html, **limit)
    assert (result.html, result.truncated) == (expected, False)


@pytest.mark.parametrize("cells", ["<td>A</td><td>B</td>", "<th>A</th>"])
def test_a_table_of_data_stays(cells):
    html = f"<table><tbody><tr>{cells}</tr></tbody></table>"
    assert excerpt(html).html == html


def test_a_players_clock_goes():
    assert "2024" in excerpt('<audio src="/a.mp3"></audio><h2><span>2024</span></h2>').html
    assert "0:42" not in excerpt('<audio src="/a.mp3"></audio><div>0:00</div>/0:42').html


def test_plain_text_keeps_the_stroke():
    result = excerpt("Costs <del>40</del> ten", plain=True)
    assert (result.html, result.truncated) == ("Costs 4\u03360\u0336 ten", False)


@pytest.mark.parametrize(
    "embed",
    [
        '<iframe src="https://p.example/1"></iframe>',
        '<object data="https://p.example/1"></object>',
        '<object><param name="movie" value="https://p.example/1"></object>',
        '<object><param name="movie" value="https://p.example/1"><embed src="https://p.example/1">'
        "</object>",
        '<object><param name="a"><embed src="https://p.example/1"></object>',
    ],
)
def test_a_dropped_embed_leaves_a_link_that_does_not_count(embed):
    expected = '<a href="https://p.example/1">Embedded content (p.example)</a><br>One…'
    assert excerpt(f"{embed}One two", words=1).html == expected


@LIMITS
@pytest.mark.parametrize(
    ("html", "truncated"),
    [
        ('One<div class="social-share"><p>The rest', True),
        (f"<div><nav>{'The rest. ' * 50}</div>One", True),
        ('<article>One<div class="social-share">The rest</article>', True),
        ('<div class="social-share">All of it</div>', True),
        ("One<button>Menu<p>The rest", True),
        ('One<div class="social-share">Share this</div>', False),
    ],
)
def test_text_hidden_by_mistake_is_missed(html, truncated, limit):
    assert excerpt(html, **limit).truncated == truncated


def test_the_last_pass_stops_what_the_walker_does_not_write():
    assert sanitise('<p onclick="run()">A<script>run()</script></p>') == "<p>A</p>"


@LIMITS
def test_every_excerpt_goes_through_the_last_pass(limit, monkeypatch):
    monkeypatch.setattr("feedtrim.markup.walker.start_tag", lambda *_: '<p onclick="run()">')
    assert excerpt('<p lang="en">A</p>', **limit).html == "<p>A</p>"


@pytest.mark.parametrize(("box_end", "truncated"), [("</div>", False), ("", True)])
def test_a_box_that_takes_its_parents_end_tag_may_have_hidden_text(box_end, truncated):
    html = f'<div><p>Low tide.</p><div class="sharedaddy">Share{box_end}<p>At six.</p></div>'
    assert excerpt(html).truncated is truncated


@pytest.mark.parametrize(
    ("html", "truncated"),
    [
        ('<p>The code:</p><script src="https://site.example/1.js"></script>', True),
        ('<p>The end.</p><script src="https://site.example/1.js"></script>', False),
        ('We have <script type="math/tex">x^2</script> here.', True),
        ('<p>Watch.</p><lite-youtube videoid="abc"></lite-youtube>', True),
        ("<p>Watch.</p><my-spacer></my-spacer>", False),
    ],
)
def test_what_a_script_would_show_is_missed(html, truncated):
    assert excerpt(html).truncated is truncated


def test_a_player_that_waits_for_its_script_stays():
    html = (
        '<audio controls style="visibility: hidden"><source src="https://p.example/a.mp3"></audio>'
    )
    assert "a.mp3" in excerpt(html).html


@pytest.mark.parametrize(
    "junk",
    [
        '<iframe src="https://www.facebook.com/plugins/like.php?href=x"></iframe>',
        '<img src="https://feeds.site.example/~a/site?i=1">',
        '<img src="https://feeds.site.example/site?g=12">',
        '<img src="https://imageads.googleadservices.com/pagead/ads">',
    ],
)
def test_like_buttons_and_feed_adverts_are_not_missed(junk):
    result = excerpt(f"One{junk}")
    assert (result.html, result.truncated) == ("One", False)


def test_a_wrapped_embed_is_known_by_its_real_address():
    src = "https://cdn.embedly.com/widgets/media.html?src=https%3A%2F%2Fwww.youtube.com%2Fembed%2Fa"
    assert 'src="https://www.youtube.com/embed/a"' in excerpt(f'<iframe src="{src}">').html


@pytest.mark.parametrize(("title", "label"), [("Map", "Map"), ("Map " * 20, "Embedded content")])
def test_an_embeds_link_has_its_title_if_that_is_short(title, label):
    html = excerpt(f'<iframe title="{title}" src="https://www.p.example/1"></iframe>').html
    assert f">{label} (p.example)</a>" in html


@pytest.mark.parametrize("hiding", ["hidden", 'style="display: none"'])
def test_a_player_that_is_truly_hidden_goes(hiding):
    assert (
        excerpt(f'One<video controls {hiding} src="https://p.example/a.mp4"></video>').html == "One"
    )


def test_a_home_directory_is_no_feed_advert():
    assert "cat.jpg" in excerpt('<img src="https://cs.example/~a/cat.jpg">').html


def test_highlighted_code_keeps_its_lines_and_loses_their_numbers():
    numbers = '<div class="gutter"><pre>1<br>2</pre></div>'
    code = '<pre class="shiki"><span class="line">cd a</span><span class="line">ls</span></pre>'
    assert excerpt(numbers + code).html == "<pre>cd a\nls</pre>"
    assert "Low" in excerpt('<div class="row gutter">Low</div>').html


def test_a_link_card_leaves_a_link_to_the_page_that_it_shows():
    frame = '<iframe src="https://hatenablog-parts.com/embed?url=https%3A%2F%2Ft.example%2Fa">'
    assert excerpt(frame).html == '<a href="https://t.example/a">Embedded content (t.example)</a>'


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ('<div class="spoiler-body" style="display:none">So.</div>', "So."),
        ('<div role="region" aria-labelledby="q" hidden>So.</div>', "So."),
        ('<div role="region" hidden>So.</div>', ""),
        ('<div role="dialog" aria-labelledby="q" hidden>So.</div>', ""),
        ('<div class="navbar-collapse" hidden>So.</div>', ""),
        ('<span style="position:absolute;left:-9999px">So.</span>', ""),
        ('<span style="position:relative;left:-9px">So.</span>', "So."),
        ('<span style="opacity:0;color:transparent;height:0">So.</span>', ""),
        ('<span style="opacity:0;color:transparent;line-height:0">So.</span>', "So."),
    ],
)
def test_collapsed_text_stays_and_a_preheader_goes(html, shown):
    assert excerpt(html, plain=True).html == shown


@pytest.mark.parametrize(
    ("box", "mark"),
    [
        ('type="checkbox" disabled checked', "☑"),
        ('type="checkbox" disabled', "☐"),
        ('type="checkbox"', ""),
        ('type="text" disabled', ""),
    ],
)
def test_a_task_keeps_its_state(box, mark):
    assert excerpt(f"<ul><li><input {box}>Fix</li></ul>").html == f"<ul><li>{mark}Fix</li></ul>"


@pytest.mark.parametrize(
    ("html", "address"),
    [
        ('<lite-youtube videoid="ab"></lite-youtube>', "https://youtu.be/ab"),
        ('<lite-vimeo src="https://v.example/1"></lite-vimeo>', "https://v.example/1"),
        ('<my-film videoid="ab" src="https://v.example/1"></my-film>', "https://v.example/1"),
    ],
)
def test_a_custom_player_leaves_a_link(html, address):
    assert f'href="{address}"' in excerpt(html).html


@pytest.mark.parametrize(
    ("cells", "is_layout"),
    [
        ("<th><p>Tide</p></th><th></th>", True),
        ("<th>Tide</th>", False),
        ("<th><p>Tide</p></th></tr><tr><td>Low</td>", False),
    ],
)
def test_mail_that_is_laid_out_in_heading_cells(cells, is_layout):
    assert ("<table" not in excerpt(f"<table><tr>{cells}</tr></table>").html) == is_layout


def test_a_table_with_a_caption_is_no_layout():
    assert "<table" in excerpt("<table><caption>Tides</caption><tr><td>Low</td></tr></table>").html


def test_a_players_controls_go_and_its_title_stays():
    html = '<div>Ep</div><div class="kg-audio-player"><span>0:00</span>/12.5</div>'
    assert excerpt(html).html == "<div>Ep</div>"


def test_plain_text_keeps_a_tasks_state():
    html = '<li><input type="checkbox" disabled checked> Fix<li><input type="checkbox" disabled> Go'
    assert excerpt(html, plain=True, words=2).html == "☑\xa0Fix ☐\xa0Go"


@pytest.mark.parametrize(("opens", "is_missed"), [("x answer", True), ("other", False)])
def test_what_a_button_opens_is_missed(opens, is_missed):
    html = f'<p>Why?</p><button aria-controls="{opens}">Show</button><p id="answer" hidden>So.</p>'
    result = excerpt(html)
    assert (result.html, result.truncated) == ("<p>Why?</p>", is_missed)


TWEET = "https://social.example/ann/1"
FRAME = '<iframe src="https://www.youtube.com/embed/ab"></iframe>'
LAZY_FRAME = '<div class="lazy-player" data-src="https://www.youtube.com/embed/ab"></div>'


@pytest.mark.parametrize(
    ("html", "links", "is_missed"),
    [
        (f'<div class="fb-post" data-href="{TWEET}"></div>', 1, True),
        (
            f"""<div class="x-embed" data-a='["https://a.example/a.png","{TWEET}"]'></div>""",
            1,
            True,
        ),
        (f'<blockquote class="twitter-tweet"><a href="{TWEET}"></a></blockquote>', 1, True),
        (f'<noscript><iframe src="{TWEET}"></iframe></noscript>', 0, False),
        (f'<div class="video" data-a="{TWEET}.jpg?w=8" data-b="{TWEET}"></div>', 1, True),
        ('<div class="video" data-url="https://a.example/admin-ajax.php"></div>', 0, True),
        ('<div class="ml-embedded" data-form="1"></div>', 0, False),
        (f'<video src="{TWEET}"></video><div class="video-overlay" data-id="1"></div>', 0, False),
        (f'<iframe src="{TWEET}"></iframe><div class="video" data-id="1"></div>', 1, True),
        ('<div class="native-video-embed" data-id="1"></div>', 0, True),
        ('<div class="video-box"></div>', 0, False),
        (f'<div class="spacer" data-href="{TWEET}"></div>', 0, False),
        (f'<div class="video-ad" data-href="{TWEET}"></div>', 0, False),
        (f'<div class="video"><a href="{TWEET}"></a></div>', 0, False),
        ('<button><div class="video" data-id="1"></div></button>', 0, False),
    ],
)
def test_what_a_script_would_have_filled_in_leaves_a_link(html, links, is_missed):
    result = excerpt(f"<p>Look.</p>{html}")
    assert (result.html.count(f'href="{TWEET}"'), result.truncated) == (links, is_missed)
    assert result.html.count("<a") == result.html.count("</a>") == links


@pytest.mark.parametrize("before", ["", FRAME, LAZY_FRAME, FRAME.replace("ab", "ab?rel=0")])
def test_a_lazy_player_and_its_fallback_show_once(before):
    result = excerpt(f"{before}<noscript>{FRAME}</noscript>")
    assert (result.html.count("<iframe"), result.truncated) == (1, False)


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ('<button aria-expanded="false">Dogs?</button>', "Dogs?"),
        ('<button aria-controls="a"><b>Dogs on the quay</b></button>', "Dogs on the quay"),
        ('<button aria-controls="a">Show all replies</button>', ""),
        ('<button aria-controls="a">Do <i>not</i> mix</button>', "Do not mix"),
        ('<button aria-controls="a">送料？</button>', "送料？"),
        ('A<button aria-controls="a"><b>Main</b> menu</button>.', "A."),
        ("<button>Was this of use?</button>", ""),
        ('<a href="/t"><button>Buy tickets</button></a>', "Buy tickets"),
        ('<a href="/t"><button>Buy</button><button>Sell</button></a>', "Buy Sell"),
        ('<div class="spoiler"><div style="display:none">So.</div></div>', "So."),
        ('<div class="spoiler"><span style="display:none">Less</span></div>', ""),
        ('<div class="tag-spoilers"><div style="display:none">Error</div></div>', ""),
    ],
)
def test_the_buttons_and_panels_that_are_text(html, shown):
    assert excerpt(html, plain=True).html == shown


def test_players_in_a_row_all_show():
    assert excerpt(LAZY_FRAME + LAZY_FRAME.replace("ab", "abc")).html.count("<iframe") == 2


def test_a_widget_that_names_the_posts_own_page_is_no_embed():
    html = f'<p>Look.</p><div class="video" data-src="{TWEET}"></div>'
    assert not excerpt(html, base_url=TWEET).truncated


def test_a_picture_stays_in_the_button_that_enlarges_it():
    picture = '<img src="https://a.example/a.png">'
    assert excerpt(f'<button aria-controls="a">{picture}</button>').html == picture


@pytest.mark.parametrize("inner", ["<button>", '<button aria-controls="b">'])
def test_a_button_within_a_button(inner):
    html = f'<button aria-controls="a"><b>Go<table><td>{inner}<i>on</i></table></button><p>So.</p>'
    assert excerpt(html, plain=True).html == "So."


def test_a_video_that_comes_again_later_shows_again():
    assert excerpt(f"{FRAME}<p>Again.</p>{LAZY_FRAME}").html.count("<iframe") == 2


def test_a_control_goes_after_a_picture():
    picture = '<img src="https://a.example/a.png">'
    assert excerpt(f'{picture}<button aria-controls="a">Zoom</button>').html == picture
