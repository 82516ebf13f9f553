"""The excerpt as it is being written: markup and its plain text, side by side."""

from bisect import bisect_left
from dataclasses import dataclass
from html import escape
from operator import attrgetter

from feedtrim.markup.sentences import BLOCK_END
from feedtrim.markup.stack import Element

# How much markup may pile up between one piece of content and the next.
_MOST_IDLE_PIECES = 120
_GAPS = " \n" + BLOCK_END
_offset, _pieces = attrgetter("offset"), attrgetter("pieces")


@dataclass(slots=True, eq=False)
class Place:
    """The end of a piece of content: a place where the excerpt can stop."""

    pieces: int
    length: int
    element: Element | None


@dataclass(slots=True, eq=False)
class Run(Place):
    """Counted text."""

    element: Element
    offset: int
    text: str
    piece: int
    glyph: Place | None = None  # the last emoji or formula that follows it in its line
    player: Place | None = None  # the end of one that comes straight after it


@dataclass(slots=True)
class Mark:
    """How a draft stood before an element was opened."""

    pieces: int
    texts: int
    runs: int
    length: int
    budget: int
    newlines: int
    margin: bool
    last: Place

    @property
    def text_touched(self) -> str:
        """What stands before the element, with no break between them."""
        last = self.last
        return last.text if isinstance(last, Run) and last.length == self.length else ""


class Draft:
    """Takes well-nested markup, and keeps no empty element and no run of blank lines."""

    def __init__(self, markup_budget: int) -> None:
        self.length = 0
        self.runs: list[Run] = []
        self.pictures: list[Place] = []  # where each picture ends
        self.lost_pictures: set[int] = set()  # how many runs came before each
        self.last = Place(0, 0, None)
        self.stop: Place | None = None  # where the budget ran out
        self.author_break: Place | None = None
        self.pieces: list[str] = []
        self._text: list[str] = []
        self._budget = markup_budget
        self._reserve = markup_budget // 2
        self.footnote_markers: list[range] = []
        self.signs: list[tuple[int, int]] = []  # each one's piece, and the number of its run
        self._line_breaks: list[int] = []  # the <br> pieces since the last content
        self._newlines = 2  # how many a reader sees since the last content
        self._margin = False  # whether a block's margin already separates what comes next

    def mark(self) -> Mark:
        return Mark(
            len(self.pieces),
            len(self._text),
            len(self.runs),
            self.length,
            self._budget,
            self._newlines,
            self._margin,
            self.last,
        )

    def open(self, start_tag: str) -> Mark:
        """Returns how things stood before, in case the element proves unwanted."""
        mark = self.mark()
        self.pieces.append(start_tag)
        self._budget -= len(start_tag)
        return mark

    def text(self, since: Mark | None = None) -> str:
        return "".join(self._text[since.texts :] if since else self._text)

    @property
    def first_stop(self) -> Place | None:
        """The author's break or the budget's end, once there is content past it."""
        stop = self.author_break or self.stop
        if stop and self.stop and self.stop.pieces < stop.pieces:
            stop = self.stop
        return stop if stop and stop.pieces < self.last.pieces else None

    @property
    def starts_block(self) -> bool:
        return self._text[-1:] == [BLOCK_END]

    @property
    def has_media(self) -> bool:
        return any(p.startswith(("<img", "<audio", "<video", "<iframe")) for p in self.pieces)

    def has_since(self, mark: Mark, tag: str) -> bool:
        return any(piece.startswith(f"<{tag}") for piece in self.pieces[mark.pieces + 1 :])

    def has_no_tags_since(self, mark: Mark) -> bool:
        return not any(piece.startswith("<") for piece in self.pieces[mark.pieces :])

    @property
    def has_room_for_markup(self) -> bool:
        return len(self.pieces) - self.last.pieces < _MOST_IDLE_PIECES

    def add_markup(self, markup: str) -> None:
        self.pieces.append(markup)
        self._budget -= len(markup)

    def add_optional_markup(self, markup: str) -> None:
        """Left out once half of the budget is spent, so that it never costs any text."""
        if len(markup) < self._budget - self._reserve:
            self.add_markup(markup)

    def add_text(self, text: str, element: Element) -> None:
        piece, offset = len(self.pieces), self.length
        self.length += len(text)
        self.runs.append(run := Run(piece + 1, self.length, element, offset, text, piece))
        self._text.append(text)
        self._add_content(escape(text, quote=False) if "&" in text or "<" in text else text, run)

    def add_uncounted(self, markup: str, element: Element | None) -> None:
        """Content that is not counted: an emoji, a player or a ruby reading."""
        self._budget -= len(markup)
        self._add_content(markup, Place(len(self.pieces) + 1, self.length, element))

    def add_sign(self, text: str, element: Element, *, of_next: bool = False) -> None:
        """Uncounted text that goes if its run does: a ruby reading, or the box of a task."""
        self.signs.append((len(self.pieces), len(self.runs) - 1 + of_next))
        self.add_uncounted(text, element)

    def add_glyph(self, markup: str, element: Element) -> None:
        self.add_uncounted(markup, element)
        if self.runs and not self.stop and self._text[-1] not in ("\n", BLOCK_END):
            self.runs[-1].glyph = self.last

    def add_picture(self, markup: str, element: Element) -> None:
        """It is not charged to the budget, as `max_images` limits these."""
        self._add_content(markup, Place(len(self.pieces) + 1, self.length, element))
        self.pictures.append(self.last)

    def end_player(self, before: Place, parent: Element | None) -> None:
        """For a player that has just been written, with `before` as the content ahead of it."""
        if isinstance(before, Run) and not self.stop:
            before.player = Place(len(self.pieces), self.length, parent)

    def add_space(self, space: str, preformatted: bool) -> None:
        is_wanted = preformatted or (self.last.pieces and self.pieces[-1] != space)
        if is_wanted and self.has_room_for_markup:
            self.add_markup(space)
        if self._text and (self._text[-1][-1] not in _GAPS or space[0] == "\xa0"):
            is_break = preformatted and "\n" in space  # as between the lines of highlighted code
            self._separate("\n" if is_break else space[0] if space[0] == "\xa0" else " ")

    def add_line_break(self) -> None:
        if self._newlines < 2:
            self._newlines += 1
            self._line_breaks.append(len(self.pieces))
            self.pieces.append("<br>")
        # Many editors write a new paragraph as two breaks.
        self._separate(BLOCK_END if self._newlines == 2 else "\n")

    def end_word(self) -> None:
        """Only after a letter, as a price is often set in parts."""
        if self._text and self._text[-1][-1].isalpha():
            self.add_space(" ", False)

    def end_line(self) -> None:
        """Stands in for a block that is not written, so that its neighbours stay apart."""
        if not self._newlines:
            self.add_line_break()
        self._separate(BLOCK_END)

    def add_block_edge(self, margin: bool) -> None:
        self._newlines = 2 if margin else self._newlines or 1
        self._margin |= margin
        self._separate(BLOCK_END)

    def add_author_break(self) -> None:
        if self.last.pieces and not self.author_break:
            self.author_break = self.last

    def drop_start_tag(self, mark: Mark) -> None:
        """For an empty inline element: a space or break inside it still separates words."""
        self._budget += len(self.pieces[mark.pieces])
        if len(self.pieces) == mark.pieces + 1:
            self.pieces.pop()
        else:
            self.pieces[mark.pieces] = ""

    def drop_block(self, mark: Mark) -> None:
        """For an empty block. Some editors leave a blank line as <div><br></div>."""
        spacer = self.pieces[mark.pieces].startswith("<div") and self.has_since(mark, "br")
        self.erase(mark)
        if spacer:
            self.add_line_break()
        self.end_line()

    def erase(self, mark: Mark) -> None:
        self._uncount(mark)
        self._budget, self._newlines, self._margin = mark.budget, mark.newlines, mark.margin
        self.last, pieces = mark.last, mark.pieces
        del self.pieces[pieces:]
        self._line_breaks = [piece for piece in self._line_breaks if piece < pieces]
        while self.pictures and self.pictures[-1].pieces > pieces:
            self.pictures.pop()
        while self.signs and self.signs[-1][0] >= pieces:
            self.signs.pop()
        while self.footnote_markers and self.footnote_markers[-1].start >= pieces:
            self.footnote_markers.pop()
        if self.runs and (glyph := self.runs[-1].glyph) and glyph.pieces > pieces:
            self.runs[-1].glyph = None
        if self.runs and (player := self.runs[-1].player) and player.pieces > pieces:
            self.runs[-1].player = None
        if self.stop and self.stop.pieces > pieces:
            self.stop = None
        if self.author_break and self.author_break.pieces > pieces:
            self.author_break = None

    def set_aside_footnote_marker(self, mark: Mark, parent: Element | None) -> None:
        """What came since `mark` no longer counts, and stays only if nothing is cut."""
        self._uncount(mark)
        self.footnote_markers.append(range(mark.pieces, len(self.pieces)))
        self.last = Place(len(self.pieces), self.length, parent)

    def run_before(self, offset: int) -> Run | None:
        index = bisect_left(self.runs, offset, key=_offset)
        return self.runs[index - 1] if index else None

    def runs_between(self, start: int, end: int) -> list[Run]:
        first = bisect_left(self.runs, start, key=_offset)
        return self.runs[first : bisect_left(self.runs, end, first, key=_offset)]

    def follows_picture(self, run: Run) -> bool:
        index = bisect_left(self.pictures, run.piece + 1, key=_pieces)
        previous = self.run_before(run.offset) if index else None
        return bool(index) and self.pictures[index - 1].pieces > (previous.piece if previous else 0)

    def follows_lost_picture(self, run: Run) -> bool:
        lost = self.lost_pictures
        return bool(lost) and bisect_left(self.runs, run.offset, key=_offset) in lost

    def picture_after(self, run: Run) -> Place | None:
        """The end of the last picture between this text and the next."""
        index = bisect_left(self.runs, run.offset + 1, key=_offset)
        following = self.runs[index].piece if index < len(self.runs) else 0
        index = bisect_left(self.pictures, following + 1, key=_pieces)
        picture = self.pictures[index - 1] if index else None
        return picture if picture and picture.pieces > run.piece else None

    def _add_content(self, markup: str, end: Place) -> None:
        if self._budget < 0 and self.last.pieces and not self.stop:
            self.stop = self.last
        if self._line_breaks:
            if self._margin:
                for piece in self._line_breaks:
                    self.pieces[piece] = ""
            self._line_breaks = []
        self._newlines = 0
        self._margin = False
        self.pieces.append(markup)
        self.last = end

    def _separate(self, separator: str) -> None:
        if self._text and self._text[-1] not in (separator, BLOCK_END):
            self._text.append(separator)
            self.length += 1

    def _uncount(self, mark: Mark) -> None:
        self.length = mark.length
        del self._text[mark.texts :], self.runs[mark.runs :]
