"""Other languages' names for months, from dateparser's tables.

Its own parser takes a second to give up, reads "yesterday" from the clock, and settles
"listopad" (November in Polish, October in Croatian) without a sign.
"""

from collections import Counter, defaultdict
from functools import lru_cache

from dateparser.data import language_order
from dateparser.languages.loader import default_loader

_MONTHS = (
    "january february march april may june july august september october november december"
).split()
_DAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_COMMONEST = 60  # languages; the feed's own is always tried


@lru_cache(maxsize=8)
def _meanings(own_language: str) -> dict[str, dict[str, str]]:
    """Each word's English meaning, in each language that has the word."""
    languages = {*language_order[:_COMMONEST], own_language} & set(language_order)
    meanings: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for locale in default_loader.get_locales(languages=sorted(languages)):
        for meaning in ("am", "pm", *_DAYS, *_MONTHS):  # a month wins: "mar" is Tuesday too
            for word in locale.info.get(meaning, ()):
                meanings[word.lower().rstrip(".")][locale.shortname] = meaning
    return dict(meanings)


def in_english(words: list[str], weekday: str, language: str) -> list[str]:
    """Each word as a month, "am", "pm" or nothing, in the language that knows most of them."""
    language = language.lower().replace("_", "-").partition("-")[0]
    meanings = _meanings(language)
    known = [meanings.get(word.lower(), {}) for word in words]
    votes = Counter(name for found in known for name, m in found.items() if m in _MONTHS)
    votes = votes or Counter(name for found in known for name in found)
    for name in votes:
        votes[name] += (name in meanings.get(weekday.lower(), {})) + 2 * (name == language)
    best = max(votes.values(), default=0)
    readings = {
        tuple("" if found.get(name) in _DAYS else found.get(name, "") for found in known)
        for name in votes
        if votes[name] == best
    }
    if len({tuple(word for word in words if word in _MONTHS) for words in readings}) > 1:
        raise ValueError("languages disagree on the month")
    return list(max(readings, default=[""] * len(words)))
