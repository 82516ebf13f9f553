from html import escape

import pytest

from feedtrim import trim_feed
from tests.feeds.test_excerpts import MORE, first
from tests.samples import rss, texts

LEAD = (
    "We mend the old harbour crane, which has stood idle on the north quay since the "
    "great storm took its arm nine winters ago."
)
SHORT_LEAD = "We mend the old harbour crane that has stood idle for nine winters."
ON_THE_SUBJECT = "Mending the harbour crane took us a week"
THANKS = "Many thanks go to all of you who wrote in with such kind words after last week."
PLUG = "Our friends at Ropewalk sell good rope, so go to https://rope.example/yard and buy some."
RAFFLE = "Ropewalk paid for this one, and they have a fine new coil for one of you. Win it here:"
FOOTER = "<p>Shop: https://shop.example/<br>Chat: https://chat.example/</p>"
BODY = "<description>{0}</description>"
GROUP = "<media:group><media:description>{0}</media:description></media:group>"


def p(*paragraphs):
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)


def video(description, title="Mending the harbour crane", holder=GROUP):
    text = (description + FOOTER).replace("</p>", "\n\n").replace("<br>", "\n")
    held = holder.format(escape(text.replace("<p>", "").strip()))
    return rss(f"<title>{title}</title><link>https://site.example/0</link>{held}")


def channel(*args, **kwargs):
    return first(video(*args, **kwargs))


@pytest.mark.parametrize(
    "plug",
    [
        p(PLUG),
        p("Rope: https://rope.example/<br>It is strong and it never rots.<br>Post is free."),
        p("Hear about each new film as soon as it is out!<br>https://list.example/"),
        p("Ropewalk paid for this one, and you can win a coil here:", "https://rope.example/"),
        p(RAFFLE, "Coil: https://rope.example/<br>It is strong."),
        p("Go to https://rope.example/mending-the-harbour-crane-today and buy some rope."),
        p("Купите прочный канат в лавке https://rope.example/ до конца июля."),
    ],
)
def test_a_paragraph_with_an_address_goes_from_ahead_of_the_description(plug):
    assert channel(plug + p(LEAD, "It works.") + p(PLUG)) == p(LEAD, "It works.") + MORE


@pytest.mark.parametrize(
    "rest",
    [p(PLUG, THANKS), p("Filmed by the crew<br>Cut by the cook", PLUG), p("HC2104", PLUG, THANKS)],
)
def test_the_description_ends_where_its_plugs_begin(rest):
    assert channel(p(LEAD) + rest) == p(LEAD) + MORE


def test_a_short_description_goes_on_past_a_plug():
    assert channel(p(SHORT_LEAD, PLUG, THANKS, PLUG)) == p(SHORT_LEAD, THANKS) + MORE


def test_a_paragraph_that_is_more_about_the_title_stays():
    plans = f"{ON_THE_SUBJECT}, and https://plans.example/ has the plans."
    assert plans in channel(p(plans, THANKS))
    assert ON_THE_SUBJECT in channel(p(THANKS + " " + THANKS, PLUG, ON_THE_SUBJECT + "."))


def test_a_long_paragraph_with_an_address_stays():
    story = f"See https://boats.example/ first. {' '.join([THANKS] * 5)}"
    assert channel(p(story, LEAD)).startswith("<p>See https://boats.example/ first.")


def test_a_paragraph_with_an_address_stays_if_nothing_else_describes_the_video():
    assert PLUG in channel(p(PLUG, "Enjoy the film."))


def test_scraps_stay_unless_plugs_follow_them():
    assert "Oil<br>Patience" in channel(p(LEAD, "Oil<br>Patience", "It works.", PLUG))
    assert "Oil<br>Patience" in channel(p(SHORT_LEAD, "Oil<br>Patience", PLUG, PLUG))


def test_a_rule_parts_paragraphs():
    assert channel(p(f"{PLUG}<br>-----<br>{LEAD}", PLUG)) == p(LEAD) + MORE


@pytest.mark.parametrize(
    "holder", [BODY, BODY + GROUP, "<media:description>{0}</media:description>"]
)
def test_in_any_other_post_an_address_is_no_sign_of_a_plug(holder):
    assert PLUG in channel(p(PLUG, LEAD), holder=holder)


@pytest.mark.parametrize(
    "paragraph",
    [
        "Update: the show is off, and https://tickets.example/ will pay you back today.",
        "- Oil<br>- Rope from https://rope.example/ or any shop<br>- Two pulleys",
        "Our guest (https://guest.example) spent eleven winters drilling for ice in the south.",
    ],
)
def test_a_warning_a_list_or_a_source_is_no_plug(paragraph):
    assert paragraph in channel(p(paragraph, LEAD))


def test_unspaced_words_beside_an_address_are_compared_with_the_title():
    own = "港口起重机修复记录见https://a.example/crane，我们花了一周时间更换钢缆和齿轮。"
    thanks = "感谢大家上周的来信和留言，我们每一条都认真读过了，下周再见。"
    assert own in channel(p(own, thanks), "港口起重机修复记")


def test_a_title_over_nothing_but_plugs_is_all_that_stays():
    title = p("Mending the harbour crane")
    plugs = p("See all of our other films here: https://films.example/")
    assert channel(title + plugs) == title + MORE
    assert "films.example" in channel(title + plugs, holder=BODY)


def test_a_list_keeps_an_item_that_ends_in_an_address():
    items = (
        "- Oil the gears<br>- Ask the crew in our chat how they would do it: https://chat.example/"
    )
    assert items in channel(p(f"{LEAD}<br>{items}<br>- Paint the arm", PLUG))


@pytest.mark.parametrize("options", [{}, {"read_more": ""}])
def test_the_descriptions_own_field_has_the_text_of_the_excerpt(options):
    trimmed = trim_feed(video(p(PLUG, LEAD, "It works.", PLUG)), **options)
    assert texts(trimmed, "media:description") == [f"{LEAD}\n\nIt works."]


def test_a_field_that_repeats_a_body_with_markup_gains_no_pictures():
    html = escape('<p><img src="https://site.example/crane.jpg"></p>' + p(LEAD) * 6)
    body = f"<description>{html}</description><itunes:summary>{html}</itunes:summary>"
    trimmed = trim_feed(rss(f"<link>https://site.example/0</link>{body}"))
    assert texts(trimmed, "itunes:summary") == [p(LEAD) * 2]
