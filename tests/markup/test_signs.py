"""What a reader sees that is no word: markers, permalinks, boxes, readings and fences."""

import pytest

from feedtrim import excerpt
from tests.feeds.test_excerpts import APPEAL, MORE, feed, first, long, own
from tests.markup.test_about import REST, p, sentence


@pytest.mark.parametrize(
    ("tag", "address", "label", "stays"),
    [
        ("h2", "/post/", "#", False),
        ("p", "/post/", "#", True),
        ("h2", "/post/", "C#", True),
        ("h2", "/other/", "🔗", True),
        ("h2", "/other/#tides", "🔗", True),
    ],
)
def test_a_headings_link_to_its_own_page_is_a_permalink(tag, address, label, stays):
    html = f'<{tag}>Tides <a href="{address}">{label}</a></{tag}>{p(9)}'
    assert (label in excerpt(html, base_url="https://site.example/post/").html) == stays


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("The harbour.<sup>1</sup>", "The harbour."),
        ('The harbour.<a href="#fn1"><sup>1</sup></a>', "The harbour."),
        ("The harbour<sup>2</sup>.", None),
        ("The harbour<sup>1</sup>.", "The harbour."),
        ("The harbour (Hull).<sup>1</sup>", "The harbour (Hull)."),
        ("Add flour,<sup>1</sup>/2 cup.", None),
        ("The space H<sup>1</sup>.", None),
        ("<code>The harbour<sup>1</sup></code>.", None),
        ("The harbour.</p><p><sup>14</sup>C", None),
        ("The harbour.<br><sup>1</sup>/2", None),
        ("Nine sq.<sup>2</sup>", None),
        ("The harbour.<sup>TM</sup>", None),
    ],
)
def test_a_raised_number_after_a_sentence_is_a_marker(written, shown):
    html = excerpt(f"<p>{written} {sentence(52)}</p>{REST}").html
    assert html == f"<p>{shown or written} {sentence(52)}</p>"


@pytest.mark.parametrize(
    "habit",
    [
        f'<ul><li><input type="checkbox" disabled checked> {APPEAL[3:-4]}</li></ul>',
        "<p>Sponsored by <ruby>潮<rt>しお</rt></ruby> ropes.</p>",
        f'<ul><li>{APPEAL[3:-4]}</li><li><a href="/x">X</a></li></ul>',
    ],
)
def test_furniture_takes_its_signs_with_it(habit):
    assert first(feed(lambda n: habit + long(n))) == own(0) + MORE


def test_a_box_stays_with_a_task_that_stays():
    task = '<ul><li><input type="checkbox" disabled> Moor boat {}.</li></ul>'
    assert "☐" in first(feed(lambda n: APPEAL + task.format(n) + long(n)))


@pytest.mark.parametrize("br", ["<br>", "<br />\n"])
def test_a_markdown_fence_becomes_code(br):
    html = excerpt(f"<p>Run it.</p><p>```sh{br}tide -a{br}tide **b**{br}```</p>").html
    assert html == "<p>Run it.</p><pre><code>tide -a\ntide **b**</code></pre>"


def test_with_no_page_to_compare_a_headings_link_sign_is_its_permalink():
    assert "🔗" not in excerpt(f'<h2>Tides <a href="/post/#tides">🔗</a></h2>{p(9)}').html


@pytest.mark.parametrize("mark", ['class="ln"', 'style="white-space:pre;user-select:none"'])
@pytest.mark.parametrize(
    ("tag", "sign", "shown"), [("pre", "1", "ls"), ("pre", "-", "-ls"), ("p", "1", "1ls")]
)
def test_a_line_number_goes(mark, tag, sign, shown):
    result = excerpt(f"<{tag}><span {mark}>{sign}</span>ls</{tag}>")
    assert (result.html, result.truncated) == (f"<{tag}>{shown}</{tag}>", False)
