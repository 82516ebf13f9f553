"""Text that is hidden from screen readers. It stays, unless it doubles what is beside it."""

from feedtrim.markup.draft import Draft, Mark, Place
from feedtrim.markup.stack import Element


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
        if "icon" in element.attrs.get("class", "") or (last and last.foreign):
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

    def is_doubled_by(self, text: str) -> bool:
        return text.strip() == self._text

    def give_way_to_formula(self) -> None:
        """MathJax draws a formula, and then gives the same as MathML."""
        if self._mark and self.at is self._draft.last and self._draft.has_no_tags_since(self._mark):
            self._draft.erase(self._mark)
