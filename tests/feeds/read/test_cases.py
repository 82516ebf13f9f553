"""Small feeds that are modelled on bug reports. The expected values are model-labelled."""

import base64
import json
from pathlib import Path

import pytest

from feedtrim import trim_feed

LINES = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda c: c["name"])
def test_case(case):
    data = base64.b64decode(case["feed_b64"]) if "feed_b64" in case else case["feed"].encode()
    trimmed = trim_feed(data, **case["args"]).decode()
    assert [text for text in case["has"] if text not in trimmed] == [], case["why"]
    assert [text for text in case["lacks"] if text in trimmed] == [], case["why"]
