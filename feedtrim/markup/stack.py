"""The stack of open elements, kept as an HTML5 parser would keep it, but with no tree."""

from collections import defaultdict
from collections.abc import Container, Iterable

from feedtrim.markup import tags

Attributes = dict[str, str]
IMPLIED: Attributes = {}  # marks a <tbody>, <tr> or <colgroup> that the source left out

# Formatting left open is reopened in each later block; a cap keeps that linear.
_MOST_REOPENED = 12
_LONGEST_LINEAGE = 16
_RUBY_PARTS = ("rb", "rp", "rt")
_ENDED_BY = {
    "a": ("a",),
    "body": ("head",),
    "button": ("button",),
    "input": ("select",),
    "nobr": ("nobr",),
    "optgroup": ("option", "optgroup"),
    "option": ("option",),
    "textarea": ("select",),
} | dict.fromkeys(_RUBY_PARTS, _RUBY_PARTS)
_LIST_ITEMS = {"li": ("li",), "dd": ("dd", "dt"), "dt": ("dd", "dt")}
_NARROWER_SCOPES = {"p": ("button",), "li": ("ol", "ul")}
_HAS_RULES = tags.ENDS_PARAGRAPH | tags.TABLE_PARTS | tags.DOCUMENT | tags.VOID | {*_ENDED_BY}
_HAS_RULES |= {"select", "svg", "math"}


class Element:
    """An element that a start tag opened. Its parents stay reachable after the stack moves on."""

    end_tag = ""  # what closes it in the output, set by the stack's owner
    foreign = False  # SVG or MathML
    html_depth = 0  # where a foreign element's nearest HTML ancestor is
    inert = False  # parsers ignore it, as they do a <td> outside a table
    ended = False  # its end tag came while something inside it was still open

    def __init__(self, tag: str, attrs: Attributes, parent: "Element | None") -> None:
        self.tag = tag
        self.attrs = attrs
        self.parent = parent

    def lineage(self) -> list["Element"]:
        """Itself and its nearest ancestors, innermost first."""
        found: list[Element] = []
        element = self
        while element.parent and len(found) < _LONGEST_LINEAGE:
            found.append(element)
            element = element.parent
        return found

    def within(self, names: Container[str]) -> "Element | None":
        """The first of its lineage that has one of these names."""
        element, depth = self, 0
        while element.parent and depth < _LONGEST_LINEAGE:
            if element.tag in names:
                return element
            element, depth = element.parent, depth + 1
        return None


def end_tags(element: Element | None) -> str:
    """Close an element and all that is open around it, innermost first."""
    closing = []
    while element:
        closing.append(element.end_tag)
        element = element.parent
    return "".join(closing)


class OpenElements:
    """Takes tags as found, and reports them properly nested to `opened` and `closed`.

    Positions are indexed by name and by kind, so no step searches the stack.
    """

    def __init__(self) -> None:
        self.top = Element("", {}, None)
        self.interrupted: list[Element] = []  # formatting that a block's end cut short
        self._stack = [self.top]
        self._positions: defaultdict[str, list[int]] = defaultdict(list)
        self._specials = [0]
        self._scopes = [0]
        self._list_barriers = [0]
        self._outer_interrupted: list[list[Element]] = []

    def opened(self, element: Element) -> None:
        """Called before the element becomes `top`."""

    def closed(self, element: Element) -> None:
        """Called once its parent is `top` again."""

    def start(self, tag: str, attrs: Attributes, self_closing: bool = False) -> None:
        if self.top.foreign and not _holds_html(self.top):
            if tag not in tags.ENDS_FOREIGN:
                self._push(tag, attrs, foreign=True, empty=self_closing)
                return
            self._leave_foreign()
        if tag not in _HAS_RULES and not self.interrupted:  # as for most inline elements
            self._push(tag, attrs)
            return
        inert = tag in tags.DOCUMENT
        if tag in tags.ENDS_PARAGRAPH:
            inert = tag == "form" and bool(self._positions["form"])
            if not inert:
                self._make_room_for_block(tag)
        elif tag in tags.TABLE_PARTS:
            inert = not self._make_room_in_table(tag)
        elif tag == "select" and self._positions["select"]:
            self.end("select")
            return
        else:
            for other in _ENDED_BY.get(tag, ()):
                if other in _RUBY_PARTS and not self._positions["ruby"]:
                    break
                if self.interrupted or self._positions[other]:
                    self.end(other)
            if self.interrupted and tag not in tags.RAW_TEXT:
                self.reopen_formatting()
        foreign = tag in ("svg", "math")
        self._push(tag, attrs, foreign, self_closing if foreign else tag in tags.VOID, inert)

    def end(self, tag: str) -> None:
        if tag == self.top.tag and not self.interrupted:
            self._pop_to(len(self._stack) - 1)
            return
        if tag in ("p", "br"):
            self._leave_foreign()
        for waiting in reversed(self.interrupted):
            if waiting.tag == tag:
                self.interrupted.remove(waiting)
                return
        position = self._last(tags.HEADINGS if tag in tags.HEADINGS else (tag,))
        if not position:
            return
        element = self._stack[position]
        if element.inert:
            self._end_alone(position)
        elif element.foreign:
            if self.top.foreign and position > self.top.html_depth:
                self._close(position)
        elif tag in tags.TABLE_PARTS or tag in ("table", "template"):
            if tag == "template" or position >= self._last(("table", "template")):
                self._close(position)
        elif position >= max(self._scopes[-1], self._last(_NARROWER_SCOPES.get(tag, ()))):
            self._end_in_scope(tag, position)

    def reopen_formatting(self) -> None:
        """Call before text: as in a browser, `<p><b>one<p>two` is bold throughout."""
        if self.top.foreign or self.top.tag in tags.RAW_TEXT:
            return
        waiting, self.interrupted = self.interrupted, []
        for element in waiting:
            self._push(element.tag, element.attrs)

    def is_open(self, tag: str) -> bool:
        return bool(self._positions[tag])

    def close_all(self) -> None:
        self._pop_to(1)

    def _end_in_scope(self, tag: str, position: int) -> None:
        if tag == "form":
            while self.top.tag in ("p", "li", "dd", "dt"):
                self._close(len(self._stack) - 1)
            self._end_alone(position)
        elif tag in tags.SPECIAL or tag == "dialog" or position > self._specials[-1]:
            self._close(position)
        elif tag in tags.FORMATTING:
            # <b><p>one</b>two: the bold ends and the paragraph goes on.
            self._close(self._specials[-1] + 1, inclusive=True)
            self._end_alone(position)

    def _make_room_for_block(self, tag: str) -> None:
        if tag in _LIST_ITEMS and self._stack[self._list_barriers[-1]].tag in _LIST_ITEMS[tag]:
            self._close(self._list_barriers[-1])
        elif tag == "table" and self._stack[self._scopes[-1]].tag == "table":
            self._close(self._scopes[-1])
        if self._positions["p"]:
            self.end("p")
        if tag in tags.HEADINGS and self.top.tag in tags.HEADINGS:
            self._pop_to(len(self._stack) - 1)

    def _make_room_in_table(self, tag: str) -> bool:
        table = self._last(("table",))
        if table <= self._last(("template",)):
            for sibling in ("td", "th", "tr") if tag == "tr" else tags.CELLS:
                self.end(sibling)
            return False
        parents: list[tuple[Iterable[str], str]] = []
        if tag == "tr" or tag in tags.CELLS:
            parents.append((tags.ROW_GROUPS, "tbody"))
        if tag in tags.CELLS:
            parents.append((("tr",), "tr"))
        if tag == "col":
            parents.append((("colgroup",), "colgroup"))
        position = table
        for candidates, implied in parents:
            if (found := self._last(candidates)) > position:
                position = found
            else:
                self._close(position + 1, inclusive=True)
                self._push(implied, IMPLIED)
                position = len(self._stack) - 1
        self._close(position + 1, inclusive=True)
        return True

    def _leave_foreign(self) -> None:
        while self.top.foreign and not _holds_html(self.top):
            self._pop_to(len(self._stack) - 1)

    def _last(self, names: Iterable[str]) -> int:
        last = 0
        for name in names:
            if (positions := self._positions.get(name)) and positions[-1] > last:
                last = positions[-1]
        return last

    def _push(
        self,
        tag: str,
        attrs: Attributes,
        foreign: bool = False,
        empty: bool = False,
        inert: bool = False,
    ) -> None:
        parent, position = self.top, len(self._stack)
        element = Element(tag, attrs, parent)
        if inert:
            element.inert = True
        elif foreign:
            element.foreign = True
            element.html_depth = parent.html_depth if parent.foreign else position - 1
        self.opened(element)
        if empty:
            self.closed(element)
            return
        self.top = element
        self._stack.append(element)
        self._positions[tag].append(position)
        if _holds_html(element) if foreign else tag in tags.SPECIAL and not inert:
            self._specials.append(position)
            if tag not in ("p", "div", "address"):
                self._list_barriers.append(position)
            if foreign or tag in tags.SCOPES:
                self._scopes.append(position)
            if tag in tags.MARKERS:
                self._outer_interrupted.append(self.interrupted)
                self.interrupted = []

    def _end_alone(self, position: int) -> None:
        element = self._stack[position]
        if element is self.top:
            self._pop_to(position)
        else:
            element.ended = True
            self._positions[element.tag].pop()

    def _close(self, position: int, inclusive: bool = False) -> None:
        """Pop down to `position`, remembering the formatting that had no end tag of its own."""
        cut_short = []
        for depth in range(position, len(self._stack)):
            element = self._stack[depth]
            if element.tag in tags.MARKERS and not (element.inert or element.foreign):
                break
            unclosed = element.tag in tags.FORMATTING and not (element.ended or element.foreign)
            if unclosed and (inclusive or depth > position):
                cut_short.append(element)
        self._pop_to(position)
        if cut_short:
            self.interrupted = (cut_short + self.interrupted)[-_MOST_REOPENED:]

    def _pop_to(self, position: int) -> None:
        stack = self._stack
        while len(stack) > position or self.top.ended:
            element = stack.pop()
            self.top = stack[-1]
            if not element.ended:
                self._positions[element.tag].pop()
            if self._specials[-1] == (depth := len(stack)):
                self._specials.pop()
                if self._list_barriers[-1] == depth:
                    self._list_barriers.pop()
                if self._scopes[-1] == depth:
                    self._scopes.pop()
                if element.tag in tags.MARKERS:
                    self.interrupted = self._outer_interrupted.pop()
            self.closed(element)


def _holds_html(element: Element) -> bool:
    if element.tag == "annotation-xml":
        return element.attrs.get("encoding", "").lower() in ("text/html", "application/xhtml+xml")
    return element.tag in tags.INTEGRATION_POINTS
