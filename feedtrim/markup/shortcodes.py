"""A page builder's [fusion_text id="1"], which its site expands and its feed does not."""

from collections.abc import Iterator
from typing import NamedTuple

from feedtrim.text import lazy_re

_CODE = lazy_re(
    r"""\[(?:[a-z]+_\w+|caption)(?: +[\w-]+=["”“″][^"”“″\[\]]*["”“″])+ */?\]|"""
    r"\[/(?:[a-z]+_\w+|caption)\]|(?<=\])\[[a-z]+_\w+\]"
)
_SETTING = lazy_re(r""" ([\w-]+)=["”“″]([^"”“″]*)["”“″]""")
_PLAYER = lazy_re(r"\[\w*(?:video|audio|youtube|vimeo|player|embed|iframe|document)")
_PICTURE = lazy_re(r"\[\w*(?:image|gallery)")
_SOURCES = ("src", "link", "url", "audio", "fileurl", "id")
_WORDS = ("title", "heading", "text", "subhead")


class Part(NamedTuple):
    """Text, and what the code that follows it would have shown."""

    text: str
    words: str = ""
    embed: str | None = None  # its address, which is empty if only its site knows it


def parts(text: str) -> Iterator[Part]:
    start, before = 0, []
    for code in _CODE.finditer(text):
        settings = dict(_SETTING.findall(code[0]))
        sources = [settings[name] for name in _SOURCES if settings.get(name)]
        embed = None
        if _PLAYER.match(code[0]) and sources:
            embed = next((source for source in sources if source.startswith("http")), "")
        elif _PICTURE.match(code[0]):
            embed = settings.get("src", "") if settings else None
        before.append(text[start : code.start()])
        words = " ".join(settings[name] for name in _WORDS if settings.get(name))
        if words and before[-1].rstrip()[-1:].isalpha():  # a tooltip would split its sentence
            words, embed = "", embed or ""
        if settings.get("caption"):
            embed = embed or ""
        start = code.end()
        if words or embed is not None:
            yield Part("".join(before), words, embed)
            before = []
    yield Part("".join(before) + text[start:])
