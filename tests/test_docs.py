"""The reference says what the code does."""

import inspect
import json
import re

import pytest

import feedtrim
from feedtrim.cli import commands
from feedtrim.cli.reports import JSON_FIELDS
from feedtrim.config.load import JobOptions
from feedtrim.config.options import ExcerptOptions, FeedOptions, FetchOptions
from tests.samples import ROOT

REFERENCE = (ROOT / "docs/reference.md").read_text()
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def table(heading):
    section = REFERENCE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    return dict(re.findall(r"^\| `([^`]+)` \| (.*?) \|", section, re.MULTILINE))


def defaults(options):
    values = {name: field.default for name, field in options.__dataclass_fields__.items()}
    return {
        name: "none" if value in (None, ()) else f"`{json.dumps(value, ensure_ascii=False)}`"
        for name, value in values.items()
    }


def test_keys_and_defaults():
    assert table("Top-level keys") == defaults(JobOptions)
    assert table("Excerpt keys") == defaults(ExcerptOptions)
    assert table("Excerpt keys") | table("Feed keys") == defaults(FeedOptions) | {"url": "none"}
    assert table("Fetch keys") == defaults(FetchOptions)


def test_commands_and_flags():
    documented = {}
    for name, cell in table("Commands").items():
        keys = {
            key
            for group in ("excerpt", "feed", "fetch")
            if group in cell.partition(" the ")[2]
            for key in table(f"{group.title()} keys").keys() - {"url", "min_interval"}
        }
        flags = {"--" + key.replace("_", "-") for key in keys}
        documented[name] = flags | set(re.findall(r"`(--[\w-]+)`", cell))
    assert documented == {
        name: {flag for parameter in command.params for flag in parameter.opts if flag[:2] == "--"}
        for name, command in commands.commands.items()
    }


def test_python_names_and_json_fields():
    for name in (*feedtrim.__all__, *JSON_FIELDS):
        assert re.search(rf"`{name}[`(]", REFERENCE)
    for function in (feedtrim.excerpt, feedtrim.trim_feed):
        [line] = [line for line in table("Python") if line.startswith(function.__name__)]
        assert re.findall(r"(\w+)(?:=None)?[,)]", line) == list(
            inspect.signature(function).parameters
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_nginx_snippet_is_the_example_file():
    snippet = (ROOT / "examples/nginx.conf").read_text().partition("\n")[2]
    assert snippet in (ROOT / "docs/readers.md").read_text()
