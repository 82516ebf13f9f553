"""What a page's scripts and codes would have shown, and the player under a paragraph."""

import pytest

from feedtrim import excerpt
from tests.markup.test_about import PICTURE, REST, p, sentence
from tests.markup.test_visibility import FRAME

URL = "https://media.example/1"
LINK = f'<a href="{URL}">Embedded content (media.example)</a>'
VIDEO = '<video><source src="/a.mp4"><source src="/a.webm"></video>'


@pytest.mark.parametrize(
    ("code", "shown", "is_missed"),
    [
        (f"[et_pb_video src=”{URL}” _builder_version=”4″]", LINK, True),
        (f'[vc_video id="7" link="{URL}"]', LINK, True),
        (f'[et_pb_image src="{URL}"]', LINK, True),
        (f'[advanced_iframe src="{URL}"]', LINK, True),
        (f'[sc_embed_player fileurl="{URL}"]', LINK, True),
        ('[fusion_youtube id="ab"]', "", True),
        ('[vc_single_image image="7"]', "", True),
        ('[x_video_list width="7"]', "", False),
        (f'[x_row link="{URL}"][/x_image]', "", False),
        ('[fusion_toggle title="Dogs?" open="no"]', "Dogs?", False),
    ],
)
def test_a_page_builders_code_leaves_what_it_holds(code, shown, is_missed):
    result = excerpt(f"<p>Before. {code} After.</p>")
    lines = [" ".join(line.split()) for line in result.html[3:-4].split("<br>")]
    assert lines == (["Before.", shown, "After."] if shown else ["Before. After."])
    assert result.truncated == is_missed


@pytest.mark.parametrize(
    ("fallback", "links"),
    [
        (f'<a href="{URL}">Take our poll</a>', 1),
        (f'<a href="{URL}">{PICTURE}<br>Watch this video</a>', 1),
        (f'<a href="{URL}">{PICTURE}</a>', 0),
        (f'Enable JavaScript to see the <a href="{URL}">comments</a>.', 0),
        (f'<a href="{URL}">View the discussion thread.</a>', 0),
        (f'<a href="#a">Up</a> <a href="{URL}">Take our poll</a>', 1),
        (f'{FRAME}<a href="{URL}">Watch this video</a>', 0),
    ],
)
def test_a_link_for_readers_with_no_scripts_stays(fallback, links):
    assert excerpt(f"<p>Look.</p><noscript>{fallback}</noscript>").html.count(LINK) == links


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ('<a href="/a"><div>{}</div></a>', "Quay Jo"),
        ('<a href="/a">{}</a>', "QuayJo"),
        ("<div>{}</div>", "QuayJo"),
    ],
)
def test_the_names_on_a_card_stay_apart(html, shown):
    names = '<span class="site">Quay</span><span class="author">Jo</span>'
    assert shown in excerpt(html.format(names)).html


@pytest.mark.parametrize("player", [FRAME, VIDEO, f"<figure><div>{FRAME}</div></figure>"])
@pytest.mark.parametrize("stop", [".", ":"])
def test_a_last_paragraph_takes_the_player_under_it(player, stop):
    kept = f"<p>{sentence(55, stop)}</p>{player}"
    assert excerpt(kept + FRAME + REST).html == excerpt(kept).html


@pytest.mark.parametrize(
    ("html", "options"),
    [
        (p(55) + FRAME, {"max_images": 0}),
        (p(55) + FRAME, {"words": 55}),
        (p(55, 30) + FRAME, {}),
        (p(55) + PICTURE + FRAME, {}),
        (p(55) + "<h2>Next.</h2>" + FRAME, {}),
        (f"{p(40)}<p>{sentence(15, ',')}</p>{FRAME}", {}),
        (f'{p(55)}<button aria-controls="a">Show {FRAME}</button>', {}),
    ],
)
def test_a_player_past_the_cut_goes(html, options):
    assert "<iframe" not in excerpt(html + REST, **options).html


def test_a_tooltip_does_not_split_its_sentence():
    html = '<p>We use a [su_tooltip title="A flat boat"]punt[/su_tooltip] here.</p>'
    result = excerpt(html)
    assert (result.html, result.truncated) == ("<p>We use a punt here.</p>", True)


def test_a_caption_that_is_a_setting_of_its_code_is_missed():
    result = excerpt('[caption id="a" caption="The quay at dawn"]<img src="/a.jpg">[/caption]')
    assert (result.html, result.truncated) == ('<img src="/a.jpg">', True)


def test_a_codes_heading_stays_though_its_caption_is_missed():
    assert "Low tide" in excerpt('[av_heading heading="Low tide" caption="Sale"]').html


def test_a_price_on_a_card_stays_in_one_piece():
    price = "".join(f'<span class="part">{part}</span>' for part in ("$", "19", ".99"))
    assert "$19.99" in excerpt(f'<a href="/a"><div>{price}</div></a>').html
