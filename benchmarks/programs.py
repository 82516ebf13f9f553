"""The command lines that are timed, and a folder for each to run in."""

import compileall
import sys
import tempfile
from pathlib import Path

import feedtrim


def versions(checkouts):
    """The command for this feedtrim and for each other checkout, by name."""
    script = str(Path(sys.executable).with_name("feedtrim"))
    roots = {"feedtrim": Path(feedtrim.__file__).parents[1]}
    roots |= {folder.name: folder.resolve() for folder in checkouts}
    for root in roots.values():
        compileall.compile_dir(root / "feedtrim", quiet=1)  # as installing does
    return {name: ["env", f"PYTHONPATH={root}", script] for name, root in roots.items()}


def baseline(name):
    return [sys.executable, "-P", "-Wignore", str(Path(__file__).with_name("baselines.py")), name]


def folder_for(sources, scratch, settings=""):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    (folder / "urls.txt").write_text("\n".join(sources))
    tables = (f'[feeds.f{number}]\nurl = "{url}"\n' for number, url in enumerate(sources))
    (folder / "config.toml").write_text(f'state_dir = "state"\n{settings}\n' + "".join(tables))
    return folder
