"""Text that is hidden from screen readers. It stays, unless it doubles what is beside it."""

from feedtrim.markup.draft import Draft, Mark, Place
from feedtrim.markup.stack import Element
from feedtrim.text import lazy_re

_ICON = lazy_re(r"(?:^|[\s_-])(?:icons?|symbols)(?:$|[\s_-])")


class Twins:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.element: Element | None = None  # the outermost one that is open
        self.at: Place | None = None  # where the last one's text ended
        self._mark: Mark | None = None
        self._text = ""

    def open(self, element: Element) -> bool:
        """False for an icon's name, and for the drawing of a formula that was just written."""
        last = self._draft.last.element
        follows_formula = last is not None and last.foreign and not self._draft.starts_block
        if element.tag in ("i", "span") and (
            follows_formula or _ICON.search(element.attrs.get("class", ""))
        ):
            return False
        if not self.element:
            self.element, self._mark = element, self._draft.mark()
        return True

    def close(self) -> None:
        draft, mark, self.element = self._draft, self._mark, None
        if not mark or not (text := draft.text(mark).strip()):
            return
        before = draft.runs[mark.runs - 1].text if mark.runs else ""
        if before.strip() == text:
            draft.erase(mark)
        else:
            self.at, self._text = draft.last, text

    def without_double(self, text: str) -> str:
        """For the text that comes next."""
        start = text.lstrip()
        rest = start.removeprefix(self._text)
        is_double = rest != start and len(self._text) > 1 and not rest[:1].isalnum()
        return (rest if rest.strip() else "") if is_double or start.rstrip() == self._text else text

    def give_way_to_formula(self) -> None:
        """MathJax draws a formula, and then gives the same as MathML."""
        if self._mark and self.at is self._draft.last and self._draft.has_no_tags_since(self._mark):
            self._draft.erase(self._mark)
