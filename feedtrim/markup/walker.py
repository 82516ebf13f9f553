"""Reads HTML a token at a time, and writes what a reader would see into a draft."""

from collections.abc import Iterator
from html import escape
from itertools import islice

from turbohtml import Token, TokenType, tokenize

from feedtrim.markup import (
    embeds,
    media,
    mending,
    shortcodes,
    spacing,
    tags,
    urls,
    visibility,
)
from feedtrim.markup.buttons import Buttons
from feedtrim.markup.draft import Draft, Mark, Place
from feedtrim.markup.gallery import Gallery
from feedtrim.markup.hiding import Hiding
from feedtrim.markup.post import Post
from feedtrim.markup.sanitise import HTML, MATHML, start_tag
from feedtrim.markup.signs import LONGEST_MARKER, Signs
from feedtrim.markup.stack import Attributes, Element, OpenElements
from feedtrim.markup.twins import Twins

_RENAMED = {"acronym": "abbr", "strike": "s", "tt": "code", "dir": "ul", "menu": "ul"}
_RENAMED |= dict.fromkeys(("listing", "plaintext", "xmp"), "pre")
_KEPT_WHEN_EMPTY = tags.CELLS | MATHML - {"math"}
_EMBEDS = tags.names("applet canvas embed iframe object svg")
_LEAVES = _EMBEDS | tags.VOID | tags.names("audio noscript video")
_DEEPEST = 48
_DEEPEST_WRAPPER = 16
_LONGEST_READING = 40


# What an element does to everything inside it.
_HIDDEN = 1
_SILENT = 2  # pictures show and text does not
_PLAYER = 4  # only its sources matter
_PREFORMATTED = 8
_READING = 16  # ruby text, shown but not counted
_RAISED = 32
_FRAGMENT_LINK = 64
_STRUCK = 128
_UNSEEN = _HIDDEN | _SILENT
_MODES = {"pre": _PREFORMATTED, "rp": _READING, "rt": _READING, "sup": _RAISED}


class Walker(OpenElements):
    def __init__(
        self,
        html: str,
        draft: Draft,
        gallery: Gallery,
        post: Post,
        *,
        plain: bool = False,
        hide_boxes: bool = True,
    ) -> None:
        super().__init__()
        self.draft = draft
        self.gallery = gallery
        self._base = post.base_url
        self._page = post.page_url or post.base_url
        self._title = post.title
        self.plain = plain
        self.html = html
        self._is_mended = False
        self._tokens: Iterator[tuple[int, Token]] = enumerate(tokenize(html))
        self._mode = 0
        self._depth = 0
        self._frames: list[tuple[int, Mark | None]] = []  # one for each open element
        self._at_rule: Place | None = None  # the content that the last <hr> or <wbr> followed
        self._signs = Signs(draft, self._page)
        self._twins = Twins(draft)
        self.hiding = Hiding(draft, gallery, hide_boxes)
        self._buttons = Buttons(draft)
        self._task_state = ""
        self._end_tag = ""  # the last one read

    @property
    def dropped_content(self) -> bool:
        gallery = self.gallery
        return self.hiding.is_missed or bool(gallery.pictures_dropped or gallery.embeds_dropped)

    def read(self, length: int) -> bool:
        """Go on until the draft has `length` of text, or text past a stop. False at the end."""
        draft = self.draft
        text, start, end = TokenType.TEXT, TokenType.START_TAG, TokenType.END_TAG
        for position, token in self._tokens:
            kind = token.type
            if kind is text:
                if self.interrupted:
                    self.reopen_formatting()
                if self._text(token.data or "") and (draft.length >= length or draft.stop):
                    # What may yet prove a footnote marker is read to its end.
                    unsettled = self._mode & (_RAISED | _FRAGMENT_LINK)
                    if not unsettled or draft.length > length + 2 * LONGEST_MARKER:
                        return True
            elif kind is start:
                tag, pairs = token.tag or "", token.attrs
                if tag in mending.SUSPECTS and not self._is_mended and mending.is_needed(token):
                    self._mend(position)
                    return self.read(length)
                self.start(tag, dict(pairs) if pairs else {}, token.self_closing)
            elif kind is end:
                tag = token.tag or ""
                if tag == "br" or (tag == "p" and not self.is_open("p")):
                    self.start(tag, {})  # as browsers do
                self._end_tag = tag
                self.end(tag)
            elif not self._mode & _HIDDEN and visibility.is_break_comment(token.data or ""):
                self.draft.add_author_break()
        self._end_tag = ""
        # A box that lacks its end tag takes its parent's, and leaves the parent open.
        if self.is_open("div"):
            self.hiding.doubt_boxes()
        self.close_all()
        if not draft.runs:
            self.hiding.doubt_boxes()
        return False

    def _mend(self, position: int) -> None:
        """Few posts need it, and it changes no token before this one."""
        html, self._is_mended = mending.mended(self.html), True
        self._tokens = islice(enumerate(tokenize(html)), position, None)

    def _text(self, text: str, may_hold_codes: bool = True) -> bool:
        mode, draft, top = self._mode, self.draft, self.top
        if mode & (_HIDDEN | _SILENT | _PLAYER):
            self._unseen_text(text, top)
            return False
        if mode & _PREFORMATTED:
            if top.attrs and visibility.is_line_number(text, top):
                return False
            text = spacing.preformatted(text)
        elif text.isspace() and text.isascii():  # as between most tags
            if not top.foreign:
                draft.add_space(" ", False)
            return False
        else:
            if "[" in text and may_hold_codes and top.tag not in ("code", "kbd", "tt"):
                return self._coded_text(text, top)
            text = spacing.collapsed(text)
        if not text.strip(spacing.BLANK):
            if not top.foreign:
                draft.add_space(text, bool(mode & _PREFORMATTED))
            return False
        if self.gallery.player_at is draft.last and visibility.is_clock(text, top):
            return False
        if self._twins.at is draft.last and not (text := self._twins.without_double(text)):
            return False
        if mode & _READING:
            draft.add_sign(escape(text[:_LONGEST_READING]), top)
            return False
        if self._task_state:
            text, self._task_state = self._task_state + text.lstrip(), ""
        if mode & _STRUCK:
            return self._struck_text(text, top)
        draft.add_text(text, top)
        return True

    def _coded_text(self, text: str, top: Element) -> bool:
        length = self.draft.length
        for part in shortcodes.parts(text):
            self._text(part.text or " ", may_hold_codes=False)
            if part.words:
                self.draft.end_line()
                self._text(part.words, may_hold_codes=False)
                self.draft.end_line()
            if part.embed is not None:
                self.gallery.add_embed(Element("iframe", {"src": part.embed}, top))
        return self.draft.length > length

    def _unseen_text(self, text: str, top: Element) -> None:
        if top.tag == "noscript" and not self._frames[-1][0] & (_HIDDEN | _PLAYER):
            self.gallery.add_fallback(text, top)
        elif self._mode & _UNSEEN and top.tag not in ("script", "style") and not top.foreign:
            self.hiding.add(text)

    def _struck_text(self, text: str, top: Element) -> bool:
        if self.plain:
            self.draft.add_text(spacing.struck_out(text), top)
            return True
        struck = Element("s", {}, top)
        struck.end_tag = "</s>"
        self.draft.add_markup("<s>")
        self.draft.add_text(text, struck)
        self.draft.add_markup(struck.end_tag)
        return True

    def opened(self, element: Element) -> None:
        mode, tag = self._mode, element.tag
        mark = None
        is_plain = tag not in visibility.TELLING_TAGS and visibility.TELLING.isdisjoint(
            element.attrs
        )
        if mode & _HIDDEN:
            pass
        elif not is_plain and self.hiding.hides(element, self.top):
            self._mode |= _HIDDEN
            self.hiding.start(element)
        elif mode & _PLAYER:
            if tag in ("source", "track"):
                self.gallery.add_player_source(element)
            elif self.is_open("object") and (tag == "embed" or embeds.names_movie(element.attrs)):
                self.gallery.add_embed(element)
        elif tag in _LEAVES:
            mark = self._open_leaf(element)
        else:
            if not is_plain:
                self._take_on_looks(element)
            mark = self._open_container(element)
        self._frames.append((mode, mark))

    def _take_on_looks(self, element: Element) -> None:
        tag, attrs = element.tag, element.attrs
        if tag in ("s", "strike", "del"):
            self._mode |= _STRUCK if self.plain else 0
            return
        if tag in ("a", "span") and visibility.is_break_anchor(attrs):
            self.draft.add_author_break()
        self.hiding.panels.update(attrs.get("aria-controls", "").split())
        if "style" in attrs and visibility.is_struck(attrs):
            self._mode |= _STRUCK
        if attrs.get("aria-hidden") == "true" and not self._twins.open(element):
            self._mode |= _SILENT

    def _open_container(self, element: Element) -> Mark | None:
        tag, attrs = _RENAMED.get(element.tag, element.tag), element.attrs
        if tag == "button":
            if self.hiding.hides_boxes and not self._buttons.open(element, self.top):
                self._mode |= _SILENT
        elif tag in _MODES:
            self._mode |= _MODES[tag]
        if element.foreign:
            if tag == "math":
                self._twins.give_way_to_formula()
            if tag not in MATHML:
                return None
        elif tag in tags.BLOCKS:
            return self._open_block(element, "div" if element.inert or tag not in HTML else tag)
        elif tag == "a":
            href = attrs.get("href", "")
            self._mode |= _FRAGMENT_LINK if "#" in href else 0
            self._signs.open_link(href, is_raised=bool(self._mode & _RAISED))
            if not (href := urls.link_url(href, self._page if href[:1] == "#" else self._base)):
                return None
            attrs = attrs | {"href": href}
        elif tag == "span" or tag not in HTML:
            if "-" in tag and ("src" in attrs or "videoid" in attrs):  # a custom element
                self.gallery.add_embed(element, embeds.video_page(tag, attrs))
            if self._end_tag == tag == "span" and visibility.is_part_of_card(element):
                self.draft.end_word()
            if "dir" not in attrs and "lang" not in attrs:
                return None
            tag = "span"
        return self._write(element, tag, attrs) if self._depth < _DEEPEST else None

    def _open_block(self, element: Element, tag: str) -> Mark | None:
        if self._depth >= (_DEEPEST_WRAPPER if tag == "div" else _DEEPEST):
            self.draft.end_line()
            return None
        mark = self._write(element, tag, element.attrs)
        self.draft.add_block_edge(margin=tag != "div")
        return mark

    def _open_leaf(self, element: Element) -> Mark | None:
        draft, tag, attrs = self.draft, element.tag, element.attrs
        if tag == "br":
            if self._mode & _PREFORMATTED:
                draft.add_space("\n", preformatted=True)
            else:
                draft.add_line_break()
        elif tag in ("img", "image"):
            self.gallery.add_image(attrs, element)
        elif tag in ("hr", "wbr"):
            if draft.last.pieces and self._at_rule is not draft.last:
                self._at_rule = draft.last
                draft.add_markup(f"<{tag}>")
            if tag == "hr":
                draft.add_block_edge(margin=True)
        elif tag == "input" and attrs.get("type") == "checkbox" and "disabled" in attrs:
            self._add_task_state("☑" if "checked" in attrs else "☐")
        elif tag == "source" and self.top.tag == "picture":
            self.gallery.add_picture_source(element)
        elif tag in ("audio", "video"):
            self._mode |= _PLAYER
            attrs = media.source(attrs, self._base) | {"controls": "", "preload": "none"}
            mark = self._write(element, tag, attrs)
            if "src" in attrs:
                self.gallery.add_player(element)
            return mark
        elif tag == "object" and "data" not in attrs:  # the <embed> within has the address
            self._mode |= _PLAYER
        else:
            if tag in _EMBEDS and not self._mode & _SILENT:
                self.gallery.add_embed(element)
            self._mode |= _HIDDEN
        return None

    def _add_task_state(self, box: str) -> None:
        if self.plain:  # which keeps only what counts, so it joins the next word
            self._task_state = f"{box}\xa0"
        else:
            self.draft.add_sign(box, self.top, of_next=True)

    def _write(self, element: Element, tag: str, attrs: Attributes) -> Mark:
        element.end_tag = f"</{tag}>"
        self._depth += 1
        return self.draft.open(start_tag(tag, attrs) if attrs else f"<{tag}>")

    def closed(self, element: Element) -> None:
        inner_mode = self._mode
        self._mode, mark = self._frames.pop()
        block = element.tag in tags.BLOCKS and not element.foreign
        if mark:
            self._close_written(element, mark, block)
        elif block and not inner_mode & (_HIDDEN | _PLAYER):
            self.draft.end_line()
        elif element.tag == "button":
            self._buttons.close(element, self.top, is_seen=not inner_mode & _UNSEEN)
        if inner_mode & _UNSEEN and not self._mode & _UNSEEN:
            self.hiding.end(element, self._end_tag)
        if element is self._twins.element:
            self._twins.close()

    def _close_written(self, element: Element, mark: Mark, block: bool) -> None:
        draft, tag = self.draft, element.tag
        self._depth -= 1
        if draft.last is mark.last and not (tag in _KEPT_WHEN_EMPTY and draft.has_room_for_markup):
            if block:
                draft.drop_block(mark)
            elif tag == "picture":
                draft.erase(mark)
            else:
                draft.drop_start_tag(mark)
            if element.attrs and not self._mode & _SILENT:
                self.gallery.add_placeholder(element)
            return
        draft.add_markup(element.end_tag)
        if block:
            draft.add_block_edge(margin=element.end_tag != "</div>")
            if tag in tags.HEADINGS and self._title:
                self._drop_repeated_title(mark)
        elif tag in ("audio", "video"):
            self.gallery.end_player(mark.last, element)
        elif tag in ("a", "sup") and not self._mode & _RAISED:
            self._signs.close(element, mark)

    def _drop_repeated_title(self, mark: Mark) -> None:
        title, self._title = self._title, ""
        text = self.draft.text()
        if text.casefold().split() == title.casefold().split() and not (
            self.draft.has_since(mark, "img")
        ):
            self.draft.erase(mark)
