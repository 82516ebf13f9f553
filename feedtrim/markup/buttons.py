"""A button's text only serves the web page, unless it names the topic that it opens."""

from feedtrim.markup import tags
from feedtrim.markup.draft import Draft, Mark
from feedtrim.markup.stack import Element
from feedtrim.markup.units import weigh
from feedtrim.text import lazy_re

_ACTION = lazy_re(r"(?i)\W*(?:click|close|expand|hide|load|open|read|see|share|show|toggle|view)\b")


class Buttons:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._toggles: dict[Element, Mark] = {}  # open ones that stay if they name a topic

    def open(self, button: Element, parent: Element) -> bool:
        """False if its text is sure to go."""
        if parent.tag in tags.HEADINGS or parent.tag == "a":
            return True
        if "aria-controls" in button.attrs or "aria-expanded" in button.attrs:
            self._toggles[button] = self._draft.mark()
        return button in self._toggles

    def close(self, button: Element, parent: Element, is_seen: bool) -> None:
        draft, mark = self._draft, self._toggles.pop(button, None)
        has_picture = mark and draft.pictures and draft.pictures[-1].pieces > mark.pieces
        if mark and not has_picture and not _is_topic(draft.text(mark)):
            draft.erase(mark)
        elif (mark or is_seen) and parent.tag not in tags.HEADINGS:
            draft.add_space(" ", False)


def _is_topic(text: str) -> bool:
    """Whether it heads a part of an accordion. "Show more" does not."""
    return text.rstrip().endswith(("?", "？")) or (weigh(text) > 2 and not _ACTION.match(text))
