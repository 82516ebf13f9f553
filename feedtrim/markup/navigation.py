"""Links that lead around the site or act on the post, and say nothing themselves."""

import re
from collections.abc import Iterator, Sequence

from feedtrim.markup import urls
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.text import lazy_re

_RELATED = lazy_re(
    r"\W*(?:(?:possibly )?(?:related|similar)(?: (?:posts?|articles?|stories|entries|episodes))?"
    r"(?: (?:at|by) \w+)?|you (?:may|might) also (?:like|enjoy)|"
    r"\w+ (?:relacionad[oa]s|correlati|similaires)|ähnliche (?:artikel|beiträge)|"
    r"相关文章|関連記事|(?:관련|연관) ?(?:글|포스트)|похожие \w+)\W*",
    re.IGNORECASE,
)
_FILED = lazy_re(r"\W*(?:filed under|posted in|tag(?:s|ged)|categor(?:y|ies)|labels) ?:", re.I)
_SHARE = lazy_re(r"(?i)share|tweet|digg|bookmark|facebook|twitter")
_STEP = "(?:prev(?:ious)?|next|up|home|index)"
_LEADS_NOWHERE = lazy_re(
    rf"(?i)\s*(?:no related (?:posts|articles)(?: found)?\.?|{_STEP}(?: \| {_STEP})+)"
)
_LONGEST_STAMP = 6  # words
_COUNTER = lazy_re(r"(?i)\W*(?:comments?|trackbacks?) ?\(\d+\)\W*")


def site_links(lines: Sequence[Line], post: Post) -> Iterator[Line]:
    """The post's address, its categories, and other posts under a label that says so."""
    yield from (line for line in lines[:1] if _is_stamp(line, post))
    label = None
    for line in lines:
        if label and line.addresses and (line.role is Role.ITEM or line.is_all_links):
            yield from (label, line)
            continue
        if _FILED.match(line.text) and stays_on_site(line, post) and not has_final_stop(line.text):
            yield line
        label = line if _RELATED.fullmatch(line.text) or _FILED.fullmatch(line.text) else None


def tag_list(lines: Sequence[Line]) -> Sequence[Line]:
    """A first line that says "Tags:", with the tags as plain text in it or under it."""
    if not lines or not _FILED.match(lines[0].text):
        return ()
    found = lines[:2] if _FILED.fullmatch(lines[0].text) else lines[:1]
    return found if "," in found[-1].text and not has_final_stop(found[-1].text) else ()


def stays_on_site(line: Line, post: Post) -> bool:
    hosts = {urls.host_and_path(url)[0] for url in line.addresses}
    return bool(hosts) and hosts <= {"", urls.host_and_path(post.page_url)[0]}


def action_bars(lines: Sequence[Line], post: Post) -> Iterator[Line]:
    """Lines of nothing but links, such as "Comments | Share"."""
    for line in lines:
        is_bar = line.is_all_links and (_COUNTER.fullmatch(line.text) or _acts_on_post(line, post))
        is_at_edge = line.role is Role.PROSE and line in (lines[0], lines[-1])
        if is_bar or (is_at_edge and _LEADS_NOWHERE.fullmatch(line.text)):
            yield line


def _is_stamp(line: Line, post: Post) -> bool:
    """The post's own address as text, which some themes put beside the site's name."""
    is_bare = line.words <= _LONGEST_STAMP and not line.addresses
    return is_bare and post.page_url in line.text.split()


def _acts_on_post(line: Line, post: Post) -> bool:
    links = set(line.addresses)
    if len(links) > 1 and any(_is_comments(url, post) for url in links):
        return True
    return any(urls.shares(url, post.page_url) for url in links) and bool(_SHARE.search(line.text))


def _is_comments(url: str, post: Post) -> bool:
    page, _, fragment = urls.link_url(url, post.base_url).partition("#")
    return fragment in ("comments", "respond") and urls.same_page(page, post.page_url)
