"""Tables that only place things on the page."""

from turbohtml import Element, parse_fragment

_PARTS = "tbody, thead, tfoot, tr, td, th, caption, colgroup, col"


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
    names = {part.tag for part in parts}
    # Some mail is laid out in <th> alone, which then heads nothing.
    heads_nothing = "td" not in names and table.select_one("p, table") is not None
    if "caption" in names or ("th" in names and not heads_nothing):
        return False
    if table.select_one("table") or (table.select_one("img") and table.select_one("p, div")):
        return True
    if any(part.attr("colspan") for part in parts) and not table.select_one("p, div, img"):
        return False
    rows = (part.children for part in parts if part.tag == "tr")
    return all(sum(bool(cell.text.strip()) for cell in row) < 2 for row in rows)
