import pytest

from tests.feeds.test_excerpts import MORE, feed, first, long, own

FACTS = (
    "<pubDate>Sun, 18 Jul 2021 22:21:00 GMT</pubDate>"
    '<creator xmlns="http://purl.org/dc/elements/1.1/">Ann Lee</creator>'
)


def cut(html, facts=FACTS):
    return first(feed(lambda n: html, 1, lambda n: facts))


@pytest.mark.parametrize(
    "credit",
    [
        "<h2>Jul 18, 2021</h2>",
        "<p>Monday 19th July 2021</p>",
        "<ul><li>2021-07-17</li></ul>",
        "<p>2021年7月18日</p>",
        "<p>by ANN LEE for The Quay</p><p>18.07.2021</p>",
        "<p>作者：Ann Lee</p>",
    ],
)
def test_the_entrys_own_author_and_date_leave_a_cut_excerpt(credit):
    assert cut(credit + long(0)) == own(0) + MORE
    assert cut(credit + long(0), "").startswith(credit)
    assert cut(credit + own(0)) == credit + own(0)


@pytest.mark.parametrize(
    "line",
    [
        "<p>Jul 20, 2021</p>",
        "<p>2021-08-18</p>",
        "<p>18 August 2021</p>",
        "<p>Due 18 July 2021</p>",
        "<p>18 July 2021, 7pm</p>",
        "<p>Due: 18 July 2021</p>",
        "<p>Shut 2021-07-18</p>",
        "<p>Shut until 18 July 2021</p>",
        "<p>18 / 2021</p>",
        "<pre>2021-07-18</pre>",
        "<p>Low tide</p><p>2021-07-18</p>",
        "<p>By Bo Lind</p>",
        "<p>Ann Lee wins</p>",
        "<p>By noon Ann Lee had left.</p>",
        "<p>By Ann Lee:</p>",
        "<p>By the time that Ann Lee came to the quay</p>",
        "<h2>By Ann Lee</h2>",
    ],
)
def test_other_names_and_dates_stay(line):
    assert cut(line + long(0)).startswith(line)


def test_a_number_too_long_to_read_is_no_date():
    assert cut(f"<p>18 July {'2' * 5000}</p>{long(0)}").startswith("<p>18 July 22")


def test_a_date_under_the_title_goes_too():
    assert cut(f"<p>Sponsored by Acme.</p><p>2021-07-18</p>{long(0)}") == own(0) + MORE
