"""Whether a reader would miss the text that was hidden."""

from feedtrim.markup import visibility
from feedtrim.markup.stack import Element

_END_TAG_OPTIONAL = ("p", "li", "dd", "dt", "td", "th", "tr")
_MOST_HIDDEN = 400  # characters; a label or a share box has fewer


class Hiding:
    def __init__(self) -> None:
        self.is_missed = False  # it is more, or less surely hidden, than a label or a box
        self.panels: set[str] = set()  # the ids of what a button opens
        self._length = 0  # of the text in the element that is now hidden
        self._hid_a_box = False

    def start(self, element: Element, text_before: str) -> None:
        self.is_missed |= element.attrs.get("id") in self.panels or (
            element.tag == "script" and visibility.is_missed_script(element.attrs, text_before)
        )

    def add(self, text: str) -> None:
        self._length += len(text.strip())
        self.is_missed |= self._length > _MOST_HIDDEN

    def end(self, element: Element, last_end_tag: str) -> None:
        if self._length:
            # One that was never closed hid whatever came after it.
            self.is_missed |= element.tag not in (last_end_tag, *_END_TAG_OPTIONAL)
            self._hid_a_box |= visibility.is_box(element.tag, element.attrs)
        self._length = 0

    def doubt_boxes(self) -> None:
        self.is_missed |= self._hid_a_box
