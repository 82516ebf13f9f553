"""Which elements are left out, and whether a reader would miss their text."""

from feedtrim.markup import embeds, tags, visibility
from feedtrim.markup.draft import Draft
from feedtrim.markup.gallery import Gallery
from feedtrim.markup.stack import Element

_END_TAG_OPTIONAL = ("p", "li", "dd", "dt", "td", "th", "tr")
_MOST_HIDDEN = 400  # characters; a label or a share box has fewer


class Hiding:
    def __init__(self, draft: Draft, gallery: Gallery, hides_boxes: bool) -> None:
        self._draft = draft
        self._gallery = gallery
        self.hides_boxes = hides_boxes
        self.is_missed = False  # it is more, or less surely hidden, than a label or a box
        self.panels: set[str] = set()  # the ids of what a button opens
        self._length = 0  # of the text in the element that is now hidden
        self._hid_a_box = False

    def hides(self, element: Element, parent: Element) -> bool:
        tag, attrs, gallery = element.tag, element.attrs, self._gallery
        is_panel = (not self.hides_boxes and attrs.get("id") in self.panels) or (
            tag in tags.BLOCKS and visibility.holds_spoiler(parent.attrs)
        )
        return (
            visibility.is_hidden(tag, attrs, is_panel)
            or (self.hides_boxes and visibility.is_box(tag, attrs))
            or (gallery.dropped_at is self._draft.last and visibility.is_caption(tag, attrs))
            or (tag == "div" and visibility.is_hover_label(element) and gallery.follows_picture)
        )

    def start(self, element: Element) -> None:
        draft, attrs = self._draft, element.attrs
        self.is_missed |= attrs.get("id") in self.panels
        if element.tag == "script":
            before = draft.runs[-1].text if draft.runs else ""
            self.is_missed |= visibility.is_missed_script(attrs, before)
            if page := embeds.scripted_page(attrs):
                self._gallery.add_embed(element, page)
        elif element.tag in tags.BLOCKS:
            draft.end_line()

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
