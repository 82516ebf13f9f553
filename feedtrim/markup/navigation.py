"""Links that lead around the site or act on the post, and say nothing themselves."""

import re
from collections.abc import Iterator, Sequence

from feedtrim.markup import urls
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.text import lazy_re

_RELATED = lazy_re(
    r"\W*(?:(?:possibly )?(?:related|similar)(?: (?:post|article|stor|entr|episode)|\W*$)|"
    r"you (?:may|might) also (?:like|enjoy)|\w+ (?:relacionad[oa]s|correlati|similaires)|"
    r"ähnliche (?:artikel|beiträge)|相关文章|関連記事|관련 ?글|похожие)",
    re.IGNORECASE,
)
_FILED = lazy_re(r"\W*(?:filed under|posted in|tag(?:s|ged)|categor(?:y|ies)|labels) ?:", re.I)
_ACTION = lazy_re(r"(?i)share|tweet|e-?mail|send|digg|bookmark|comment|facebook|twitter")
_COUNTER = lazy_re(r"(?i)\W*(?:comments?|trackbacks?) ?\(\d+\)")
_LONGEST_LABEL = 8  # words
_LONGEST_BAR = 12


def site_links(lines: Sequence[Line], post: Post) -> Iterator[Line]:
    """The post's categories, and a list of other posts under a label that says so."""
    label = None
    for line in lines:
        if label and line.addresses and (line.role is Role.ITEM or line.is_all_links):
            yield from (label, line)
            continue
        is_filed = _FILED.match(line.text) is not None
        if is_filed and _stays_on_site(line, post) and not has_final_stop(line.text):
            yield line
        is_label = line.words <= _LONGEST_LABEL and not line.addresses
        label = line if is_label and (_is_tag_list(line) or _RELATED.match(line.text)) else None


def _is_tag_list(line: Line) -> bool:
    return line.role is Role.HEADING and _FILED.fullmatch(line.text) is not None


def _stays_on_site(line: Line, post: Post) -> bool:
    hosts = {urls.host_and_path(url)[0] for url in line.addresses}
    return bool(hosts) and hosts <= {"", urls.host_and_path(post.page_url)[0]}


def action_bars(lines: Sequence[Line], post: Post) -> Iterator[Line]:
    """Lines of nothing but links, such as "Comments | Share"."""
    for line in lines:
        if line.words > _LONGEST_BAR or line.role is Role.HEADING or not line.is_all_links:
            continue
        acts = (
            urls.shares(url, post.page_url) or (len(line.runs) > 1 and _is_comments(url, post))
            for url in line.addresses
        )
        if _COUNTER.match(line.text) or (_ACTION.search(line.text) and any(acts)):
            yield line


def _is_comments(url: str, post: Post) -> bool:
    page, _, fragment = urls.link_url(url, post.base_url).partition("#")
    return fragment.startswith(("comment", "respond")) and urls.same_page(page, post.page_url)
