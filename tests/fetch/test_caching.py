from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim.fetch import caching

NOW = 1_800_000_000


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({}, None),
        ({"Cache-Control": "s-maxage=600"}, None),
        ({"Cache-Control": 'private, Max-Age="600"'}, 600),
        ({"Cache-Control": "max-age=600", "Age": "500"}, 100),
        ({"Cache-Control": "max-age=600, no-cache"}, 0),
        ({"Cache-Control": 'no-cache="Set-Cookie", max-age=600'}, 600),
        ({"Cache-Control": "max-age=0", "Expires": formatdate(NOW + 600)}, 0),
        ({"Expires": formatdate(NOW + 600)}, 600),
        ({"Expires": "0"}, 0),
    ],
)
def test_lifetime(headers, seconds):
    assert caching.lifetime(headers, NOW) == seconds


def test_a_retry_date_is_by_the_servers_clock():
    headers = {"Date": formatdate(10**9), "Retry-After": formatdate(10**9 + 90)}
    assert caching.retry_after(headers, NOW) == 90


NAMES = st.sampled_from("Cache-Control Expires Date Age Retry-After ETag Last-Modified".split())
PIECES = "max-age= nan inf -1 99999999999999999999 1e999 ² Mon, 01 Jan 0 99999 10:00:00 GMT +9999"
VALUES = st.lists(st.sampled_from(PIECES.split()), max_size=6).map(" ".join)


@given(st.dictionaries(NAMES, VALUES))
def test_any_headers_give_a_bounded_answer(headers):
    assert (caching.lifetime(headers, NOW) or 0) >= 0
    assert 0 <= (caching.retry_after(headers, NOW) or 0) <= 86_400
    assert set(caching.validators_in(headers, NOW).values()) <= set(headers.values())
