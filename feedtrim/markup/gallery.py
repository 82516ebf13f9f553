"""Puts pictures and their kin into a draft, as far as `max_images` allows."""

from turbohtml import TokenType, tokenize

from feedtrim.markup import media
from feedtrim.markup.draft import Draft, Place
from feedtrim.markup.media import Kind
from feedtrim.markup.sanitise import start_tag
from feedtrim.markup.stack import Attributes, Element


class Gallery:
    def __init__(self, draft: Draft, base_url: str | None, max_images: int) -> None:
        # The draft's last content at each event: while it is still the last, nothing came since.
        self.dropped_at: Place | None = None
        self._kept_at: Place | None = None
        self._draft = draft
        self._base = base_url
        self._room = max_images

    def add_image(self, attrs: Attributes, element: Element) -> None:
        kind, attrs = media.image(attrs, self._base)
        if kind is Kind.GLYPH:
            self._draft.add_uncounted(start_tag("img", attrs), element)
        elif kind is Kind.PICTURE and self._room:
            self._room -= 1
            self._draft.add_uncounted(start_tag("img", attrs), element, budgeted=False)
            self._kept_at = self._draft.last
        elif kind is not Kind.NOTHING:
            self.dropped_at = self._draft.last

    def add_fallback(self, noscript: str, element: Element) -> None:
        """A lazy loader's fallback is needed only if the <img> before it gave nothing."""
        if self._kept_at is not self._draft.last:
            for token in tokenize(noscript):
                if token.tag == "img" and token.type is TokenType.START_TAG:
                    self.add_image(dict(token.attrs or ()), element)

    def add_picture_source(self, element: Element) -> None:
        if self._room and "srcset" in (attrs := media.source(element.attrs, self._base)):
            self._draft.add_optional_markup(start_tag("source", attrs))

    def add_player_source(self, element: Element) -> None:
        if "src" in (attrs := media.source(element.attrs, self._base)):
            self._draft.add_uncounted(start_tag(element.tag, attrs), element)
