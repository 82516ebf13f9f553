"""Puts pictures and their kin into a draft, as far as `max_images` allows."""

import sys
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from turbohtml import TokenType, tokenize

from feedtrim.markup import embeds, media, urls
from feedtrim.markup.draft import Draft, Place
from feedtrim.markup.media import Kind
from feedtrim.markup.post import Post
from feedtrim.markup.sanitise import start_tag
from feedtrim.markup.stack import Attributes, Element
from feedtrim.text import lazy_re

_LIKE_BUTTON = lazy_re(r"facebook\.com/plugins/(?:like|share_button)\.php")
_LONGEST_NAME = 60  # characters
_LONGEST_USUAL_FILE = 40  # a longer name is no other picture's


class Gallery:
    def __init__(self, draft: Draft, base_url: str | None, max_images: int) -> None:
        # The draft's last content at each event: while it is still the last, nothing came since.
        self.dropped_at: Place | None = None
        self.player_at: Place | None = None
        self._kept_at: Place | None = None
        self._embed_at: Place | None = None
        self.pictures_dropped = 0
        self.embeds_dropped = 0
        self._last_embed = ""
        self._kept: dict[Place, str] = {}  # each picture's address
        self._draft = draft
        self._base = base_url
        self._room = max_images
        self._wants_pictures = max_images > 0

    def add_image(self, attrs: Attributes, element: Element) -> None:
        kind, attrs = media.image(attrs, self._base)
        if kind is Kind.GLYPH:
            self._draft.add_glyph(start_tag("img", attrs), element)
        elif kind is Kind.PICTURE and self._room:
            self._room -= 1
            self._draft.add_picture(start_tag("img", attrs), element)
            self._kept_at = self._draft.last
            self._kept[self._kept_at] = attrs["src"]
        elif kind is not Kind.NOTHING:
            self.dropped_at = self._draft.last
            self._draft.lost_pictures.add(len(self._draft.runs))
            self.pictures_dropped += 1

    @property
    def follows_picture(self) -> bool:
        return self._draft.last in (self._kept_at, self.dropped_at)

    def add_embed(self, element: Element, page: str = "") -> None:
        """A known video host's frame stays. Any other leaves a link, to `page` if it is given."""
        draft, attrs = self._draft, {"src": page} if page else element.attrs
        if element.tag == "iframe" and (frame := embeds.video_frame(attrs, self._base)):
            before = draft.last
            draft.add_uncounted(start_tag("iframe", frame) + "</iframe>", element)
            self.end_player(before, element)
            self._embed_at, self._last_embed = draft.last, frame["src"]
        elif not media.is_decoration(attrs):
            url = embeds.embed_address(attrs, self._base)
            # An <object> names its address twice.
            if url and (url == self._last_embed or _LIKE_BUTTON.search(url)):
                return
            self._last_embed = url
            self.embeds_dropped += 1
            if not url or element.within(("a",)):
                self.dropped_at = draft.last
                return
            host = urls.host_and_path(url)[0].rpartition("@")[2]
            title = attrs.get("title", "").strip()
            name = title if 0 < len(title) <= _LONGEST_NAME else "Embedded content"
            label = escape(f"{name} ({host.removeprefix('www.')[:100]})" if host else name)
            draft.end_line()
            draft.add_uncounted(f"{start_tag('a', {'href': url})}{label}</a>", element)
            draft.end_line()
            self._embed_at = draft.last

    def end_player(self, before: Place, player: Element) -> None:
        """A paragraph may take the player under it along, unless no pictures are wanted."""
        if self._wants_pictures:
            self._draft.end_player(before, player.parent)

    def add_placeholder(self, element: Element) -> None:
        """For an empty element, which a script on the page may have filled with an embed."""
        if embeds.is_placeholder(element):
            page = embeds.placeholder_page(element.attrs)
            if page != self._base and not self._has_just_added(page):
                self.add_embed(Element("iframe", element.attrs, element.parent), page)

    def _has_just_added(self, address: str) -> bool:
        """An embed with no address of its own is taken for a part of the one before it."""
        last = self._draft.last
        if not address:
            return last in (self._embed_at, self.player_at)
        shorter, longer = sorted((address, self._last_embed), key=len)
        return self._embed_at is last and shorter in (longer, longer.partition("?")[0])

    def spare_pictures(self, post: Post, is_cut: bool) -> list[int]:
        """The pieces of the pictures that are badges, or the feed's and not this post's.

        With no link to the rest, only a share button can be spared.
        """
        most = max(2, len(post.neighbours) / 2)
        spare = (at for at in self._draft.pictures if is_cut or _is_share_button(at, post))
        pieces = [
            at.pieces - 1
            for at in spare
            if post.sharers(self._kept[at]) >= most or _is_linked_badge(at, self._kept[at])
        ]
        return [*pieces, *self._doubles()] if is_cut else pieces

    def _doubles(self) -> Iterator[int]:
        """A theme may give a picture twice, and hide one of them by its style sheet."""
        for first, second in pairwise(self._draft.pictures):
            is_next = second.length - first.length <= 1 and _stands_alone(second, first)
            if is_next and _is_same_file(self._kept[first], self._kept[second]):
                yield second.pieces - 1

    def shows_picture(self, excerpt: str) -> bool:
        return any(escape(url[:60], quote=False) in excerpt for url in self._kept.values())

    def lift_limit(self) -> None:
        self._room = sys.maxsize

    def add_fallback(self, noscript: str, element: Element) -> None:
        """A lazy loader's fallback is needed only if what stands before it gave nothing."""
        if self._kept_at is not self._draft.last:
            for token in tokenize(noscript):
                if token.tag == "img" and token.type is TokenType.START_TAG:
                    self.add_image(dict(token.attrs or ()), element)
                elif token.tag == "iframe" and token.attrs:
                    video = embeds.video_frame(dict(token.attrs), self._base)  # others are adverts
                    if video and not self._has_just_added(video["src"]):
                        self.add_embed(Element("iframe", video, element))
        page = embeds.fallback_page(noscript)
        if page and self._embed_at is not self._draft.last:
            self.add_embed(Element("iframe", {}, element), page)

    def add_picture_source(self, element: Element) -> None:
        if self._room and "srcset" in (attrs := media.source(element.attrs, self._base)):
            self._draft.add_optional_markup(start_tag("source", attrs))

    def add_player_source(self, element: Element) -> None:
        if "src" in (attrs := media.source(element.attrs, self._base)):
            self._draft.add_uncounted(start_tag(element.tag, attrs), element)
            self.player_at = self._draft.last

    def add_player(self, element: Element) -> None:
        """For one that names its own source."""
        self._draft.add_uncounted("", element)
        self.player_at = self._draft.last


def _stands_alone(picture: Place, before: Place) -> bool:
    """It is not one of a row of stars, a value in a table, or the subject of a caption."""
    element, other = picture.element, before.element
    is_apart = element and other and element.parent is not other.parent
    return bool(element and is_apart and not element.within(("figure", "table")))


def _is_same_file(first: str, second: str) -> bool:
    name, other = (url.partition("?")[0].rpartition("/")[2] for url in (first, second))
    return first == second or (len(name) > _LONGEST_USUAL_FILE and name == other)


def _is_linked_badge(picture: Place, address: str) -> bool:
    return media.is_badge(address) and bool(picture.element and picture.element.within(("a",)))


def _is_share_button(picture: Place, post: Post) -> bool:
    link = picture.element and picture.element.within(("a",))
    return link is not None and urls.shares(link.attrs.get("href", ""), post.page_url)
