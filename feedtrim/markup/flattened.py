"""What is left of a page's markup in a text whose publisher stripped the tags."""

from feedtrim.text import lazy_re

_RULE = r"\{(?:\s|<br>)*+(?:-?[a-z][a-z-]{0,40}: ?[^{};<]{1,120};(?:\s|<br>)*+){1,40}+\}"
_SELECTOR = r"(?:[.#]?[a-z][\w:.#-]{0,40}+,? ?){1,4}"
STYLE_SHEET = lazy_re(rf"(?<![^\s>])(?:{_SELECTOR}{_RULE}(?:\s|<br>)*+)++")
_PERMALINK = lazy_re(r"(^|<br>|(?<=[.!?] ))([^.!?<>]{1,80}) (?:Link to heading |🔗)")
_UNSTRIPPED = lazy_re(r"<(?!/?p>|br>)")


def with_blocks_restored(html: str) -> str:
    """A style sheet becomes a block of its own, and what stood before a permalink a heading."""
    has_rule, has_permalink = "{" in html, "🔗" in html or "Link to heading" in html
    if not (has_rule or has_permalink) or _UNSTRIPPED.search(html):
        return html
    html = STYLE_SHEET.sub(lambda sheet: f"<p>{sheet[0].replace('<br>', ' ')}</p>", html)
    return _PERMALINK.sub(r"<h3>\2</h3>", html)
