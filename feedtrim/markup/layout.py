"""Markup that was chosen for its looks, and looks wrong without its style sheet."""

import re

from turbohtml import Element, parse_fragment

_WRAPPING_PRE = re.compile(
    r"<pre\s[^<>]*white-space\s*:\s*(?:pre-wrap|pre-line|normal)[^<>]*>(.*?)(?:</pre>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_MARKUP = re.compile(r"<[^<>]*>|&#?\w+;")
_CODE_LINE = re.compile(r"^(?:\t| {4}|\$ )|[{};]\s*$|\w   +\w| = ", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n\s*\n")
# After a full line, a break only wraps the text, unless a list item follows.
_WRAP = re.compile(r"(?<=[^\n]{55})\n(?!\s*(?:[-*•#]|\d+[.)])\s|[\w-]+: )")
_PARTS = "tbody, thead, tfoot, tr, td, th, caption, colgroup, col"


def with_paragraphs(html: str) -> str:
    """Prose in a <pre> that wrapped by style would be one line that scrolls sideways."""
    return _WRAPPING_PRE.sub(_paragraphs, html) if "<pre " in html else html


def _paragraphs(pre: re.Match[str]) -> str:
    text = _MARKUP.sub("", pre[1])
    if "<code" in pre[1] or len(_CODE_LINE.findall(text)) > text.count("\n") / 5 + len(text) / 400:
        return pre[0]
    paragraphs = (_WRAP.sub(" ", part) for part in _BLANK_LINE.split(pre[1].strip()))
    return "".join("<p>{}</p>".format(part.replace("\n", "<br>")) for part in paragraphs)


def without_layout_tables(html: str) -> str:
    """Readers draw a box around every cell. `html` is a draft's, so it is short and shallow."""
    if "<table" not in html:
        return html
    fragment = parse_fragment(html)
    owned: dict[Element, list[Element]] = {table: [] for table in fragment.select("table")}
    for part in fragment.select(_PARTS):
        if table := part.closest("table"):
            owned[table].append(part)
    for table in [table for table, parts in owned.items() if _is_layout(table, parts)]:
        for part in owned[table]:
            if part.tag in ("td", "th", "caption"):
                part.wrap_children(Element("div"))
            part.unwrap()
        table.unwrap()
    return fragment.inner_html


def _is_layout(table: Element, parts: list[Element]) -> bool:
    if table.attr("role") in ("presentation", "none"):
        return True
    if any(part.tag in ("th", "caption") for part in parts):
        return False
    if table.select_one("table") or (table.select_one("img") and table.select_one("p, div")):
        return True
    if any(part.attr("colspan") for part in parts) and not table.select_one("p, div, img"):
        return False
    rows = (part.children for part in parts if part.tag == "tr")
    return all(sum(bool(cell.text.strip()) for cell in row) < 2 for row in rows)
