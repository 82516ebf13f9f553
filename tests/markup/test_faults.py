import pytest

from feedtrim import excerpt
from tests.markup.test_about import PICTURE, REST, items, p, sentence


def says(last_words, words=20):
    return f"<p>Tide {'word ' * (words - 1 - len(last_words.split()))}{last_words}</p>"


def quote(html):
    return f"<blockquote>{html}</blockquote>"


LINK = '<a href="https://t.example/">{}</a>'
TABLE = "<table>" + "<tr><td>Tide a b c d</td><td>Tide a b c d e</td></tr>" * 9 + "</table>"


# What is dropped holds an end that is nearer the target, and has only this against it.
@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        pytest.param(p(43), says("end", 15), id="no stop"),
        pytest.param(p(43), f"<h2>{sentence(15)}</h2>", id="large heading"),
        pytest.param(p(46), says("end.", 15) + says("end.", 40).lower(), id="doubtful stop"),
        pytest.param(p(46), says("why?", 15), id="trails off"),
        pytest.param(p(43), f"<p>12:30 {sentence(14)}</p>", id="pointer"),
        pytest.param(p(38), says("so let me explain."), id="announces"),
        pytest.param(p(38), says("les points suivants."), id="announces in French"),
        pytest.param(p(38), says("아래 코드를 보자."), id="announces in Korean"),
        pytest.param(p(38), says("has three parts.") + "<h2>One</h2>", id="counts"),
        pytest.param(p(38), says("so see below. " + sentence(30), 48), id="points mid-line"),
        pytest.param(p(33), says("so let me explain.", 22) + "<h2>One</h2>", id="at a block"),
        pytest.param(p(46), p(15) + quote(p(60)), id="before a quotation"),
        pytest.param(p(46), p(15) + "<pre>" + "a " * 60 + "</pre>", id="before code"),
        pytest.param(p(43), says("end.”", 15) + f"<p>— Jo {'Quay ' * 8}:</p>", id="attribution"),
        pytest.param(p(38), f"<p>“{sentence(17)} {sentence(40)}”</p>", id="in quotes"),
        pytest.param(p(38), f'<p>"{sentence(17)} {sentence(40)}"</p>', id="in straight quotes"),
        pytest.param(p(38), f"<p>{LINK.format(f'{sentence(17)} {sentence(40)}')}</p>", id="link"),
        pytest.param(p(43), quote(p(15) + p(60)), id="in a quotation"),
        pytest.param(p(43), f"<ul><li>{sentence(15)}</li><li>{sentence(60)}</li></ul>", id="list"),
        pytest.param(p(28), TABLE, id="table"),
        pytest.param(p(46), says("end:", 3) + p(15), id="scrap after a colon"),
        pytest.param(p(46), "<h2>Next</h2>" + p(15), id="scrap of a section"),
    ],
)
def test_an_end_with_a_fault_loses_to_a_farther_one(kept, dropped):
    assert excerpt(kept + dropped + REST).html == kept


@pytest.mark.parametrize(
    "end",
    [
        says("end."),
        says("has three parts."),
        says("so let me explain:") + PICTURE,
        f"<p>“{sentence(10)}” ({sentence(10)})</p>",
        f"<p>{sentence(20)[:-7]}{LINK.format('end.')}</p>",
        quote(p(20)),
        f"<ul><li>{sentence(20)}</li></ul>",
        f"<h4>{sentence(20)}</h4>",
    ],
)
def test_a_sound_end_near_the_target_wins(end):
    assert excerpt(p(35) + end + REST).html == p(35) + end


@pytest.mark.parametrize(
    "continuation", [items(40, 40).lower(), "<p>\\[ x = y \\]</p>", "<p>$$ x $$</p>"]
)
def test_it_never_ends_where_the_sentence_goes_on(continuation):
    assert not excerpt(p(12) + says("such that", 43) + continuation + REST).html.endswith(
        "that</p>"
    )


def test_a_cut_within_a_sentence_hides_more_than_its_last_words():
    assert excerpt(says("a b c d:", 56) + f"<pre>{'x' * 700}</pre>" + REST).html.endswith(
        "word…</p>"
    )


def test_a_dot_in_a_short_cell_does_not_end_its_row():
    row = "<tr><td>git add .</td><td>Adds all of the files here</td></tr>"
    assert excerpt(f"<table>{row * 20}</table>").html.count("<td>") % 2 == 0


def test_verse_in_bold_is_no_stack_of_headings():
    verse = "<p>" + "<br>".join(["<b>Low lies the tide tonight</b>"] * 10) + "</p>"
    assert excerpt(verse * 3).html == verse


def test_a_scrap_after_a_colon_is_worse_than_a_scrap():
    assert excerpt(p(35) + says("this:", 5) + p(15) + REST).html == p(35)
    assert excerpt(p(35) + p(5) + p(15) + REST).html == p(35) + p(5) + p(15)


@pytest.mark.parametrize("lengths", [(400,), (30, 400)])
def test_long_words_that_fit_the_count_do_not_stay_whole(lengths):
    html = "".join(f"<p>{('a' * 60 + ' ') * 30}{'b' * length}.</p>" for length in lengths)
    assert len(excerpt(html).html) < 2100
