import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim import trim_feed
from feedtrim.feeds.dates import read_date
from tests.samples import post, rss, texts


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("mar, 05 nov 2024 10:00:00 +0100", "2024-11-05T10:00:00+01:00"),
        ("mar., 05 mars 2024 10:00:00 CET", "2024-03-05T10:00:00+01:00"),
        ("Di, 05 Mär 2024 10:00:00 MEZ", "2024-03-05T10:00:00+01:00"),
        ("Dienstag, 3. Dezember 2024 um 10:00 Uhr", "2024-12-03T10:00:00+00:00"),
        ("terça-feira, 3 de dezembro de 2024 às 10:00", "2024-12-03T10:00:00+00:00"),
        ("3 juillet 2024 à 10h30", "2024-07-03T10:30:00+00:00"),
        ("Tue, 3 декабря 2024 г. 10:00 MSK", "2024-12-03T10:00:00+03:00"),
        ("Mai 3, 2024 10:00 PM", "2024-05-03T22:00:00+00:00"),
        ("Sal, 03 Ara 2024 10:00:00 +0300", "2024-12-03T10:00:00+03:00"),
        ("Κυρ, 11 Ιούλ 2004 12:00:00 EST", "2004-07-11T12:00:00-05:00"),
        ("2024. november 3. 10:00", "2024-11-03T10:00:00+00:00"),
        ("2004-05-25 오후 11:23:17", "2004-05-25T23:23:17+00:00"),
        ("2024年7月1日 星期一 10:00", "2024-07-01T10:00:00+00:00"),
        ("Mi, 03.04.2024 - 15:26", "2024-04-03T15:26:00+00:00"),
        ("Wed, 04/17/2024 - 15:26", "2024-04-17T15:26:00+00:00"),
        ("niedziela, 3 listopada 2024", "2024-11-03T00:00:00+00:00"),
        ("3 listopada 2024", None),
        ("3 nonsense 2024", None),
        ("Thứ ba, 3 tháng 12 2024", None),
        ("vor 3 Tagen", None),
        ("yesterday", None),
        ("30 Jan 2024 12:00:00 America/Denver", "2024-01-30T12:00:00-07:00"),
        ("2024-07-01T12:00:00+02:00[Europe/Paris]", "2024-07-01T12:00:00+02:00"),
        ("1 Jul 2024 12:00 America/Argentina/Buenos_Aires", "2024-07-01T12:00:00-03:00"),
        ("1 Jul 2024 12:00 Mars/Olympus", None),
        ("Sat, 31 Dec 2016 23:59:60 GMT", "2016-12-31T23:59:59+00:00"),
        ("2016-12-31T23:59:60Z", "2016-12-31T23:59:59+00:00"),
        ("Tue Jul 02 2024 10:00:00 GMT-0700 (Pacific Daylight Time)", "2024-07-02T10:00:00-07:00"),
        ("Tue Jul 02 2024 10:00:00 GMT+0900 JST", "2024-07-02T10:00:00+09:00"),
        ("Tue Jul 2 10:00:00 UTC+0200 2024", "2024-07-02T10:00:00+02:00"),
        ("1 Jul 2024 12:00 +9900", None),
    ],
)
def test_dates(written, meant):
    when = read_date(written).when
    assert (when and when.isoformat()) == meant


@pytest.mark.parametrize(("language", "month"), [("pl-PL", "Nov"), ("hr", "Oct")])
def test_the_feeds_language_settles_a_month(language, month):
    item = "<guid>1</guid><pubDate>3 listopada 2024</pubDate>"
    (date,) = texts(trim_feed(rss(item, head=f"<language>{language}</language>")), "pubDate")
    assert f"03 {month} 2024" in date


PIECES = "3|31|2024|99999|Jul|mars|Mi,|10:00|25:61|+0200|-99|GMT|PM|Europe/Paris|.|/|T|年| "


@given(st.lists(st.sampled_from(PIECES.split("|")), min_size=1), st.sampled_from(["", " "]))
def test_any_text_gives_a_usable_date_or_none(pieces, gap):
    date = read_date(gap.join(pieces))
    assert not (date and date.when) or date.when.utcoffset() is not None


def test_a_date_in_a_time_element_is_read_from_its_attribute():
    date = '<time datetime="2019-05-03T19:21:28Z">Fri, 05/03/2019 - 15:21</time>'
    trimmed = trim_feed(rss(post(more=f"<pubDate>{date}</pubDate>")))
    assert texts(trimmed, "item/pubDate") == ["Fri, 03 May 2019 19:21:28 +0000"]
