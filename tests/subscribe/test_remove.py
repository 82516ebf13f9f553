from pathlib import Path

import pytest

from tests.samples import post, rss


@pytest.fixture(autouse=True)
def source():
    Path("feed.xml").write_bytes(rss(post()))


def written():
    return sorted(path.name for path in Path("public").glob("*.xml"))


@pytest.mark.parametrize("keys", ["", "private = true"])
def test_the_table_and_the_file_go(keys, configure, cli, tables):
    configure(keys, a="feed.xml", b="feed.xml", c="feed.xml")
    cli()
    assert (
        cli("remove", "a", "c", "a").out == "Removed a, c from config.toml, and deleted 2 files\n"
    )
    assert (list(tables()), [name[0] for name in written()]) == (["b"], ["b"])
    assert cli() == (0, "", "")


def test_one_unknown_name_removes_nothing(configure, cli, tables):
    configure(garden="feed.xml")
    cli()
    assert "did you mean 'garden'" in cli("remove", "garden", "gardne").err
    assert (list(tables()), written()) == (["garden"], ["garden.xml"])


def test_a_file_whose_table_was_deleted_by_hand(configure, cli):
    configure(a="feed.xml", b="feed.xml")
    cli()
    configure(b="feed.xml")
    assert (cli("remove", "a").status, written()) == (0, ["b.xml"])


def test_a_file_that_is_not_ours_stays(configure, cli):
    configure(a="feed.xml")
    Path("public").mkdir()
    Path("public/a.xml").write_text("mine")
    assert (cli("remove", "a").status, written()) == (0, ["a.xml"])
