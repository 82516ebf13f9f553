import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.samples import ROOT, attributes, texts

SENTENCE = "The tide went out past the second groyne at six. "


@pytest.mark.skipif(not shutil.which("hugo"), reason="needs hugo")
def test_the_documented_recipe_on_a_new_site():
    recipe = (ROOT / "docs/publishing.md").read_text().partition("### Hugo")[2]
    settings, template, build = re.findall(r"```\w+\n(.*?)```", recipe, re.DOTALL)[:3]
    for folder in ("content", "layouts"):
        os.mkdir(folder)
    Path("config.toml").write_text('baseURL = "https://example.org/"\ntitle = "Q & A"\n')
    body = f"*Low* water. ![A crab](crab.png)\n\n{SENTENCE * 40}THE-END"
    Path("content/tide.md").write_text(f"---\ntitle: Eels & <b>\ndate: 2020-03-01\n---\n{body}")
    subprocess.run(["hugo"], check=True, capture_output=True)
    stock = Path("public/index.xml").read_bytes()

    Path("config.toml").write_text(Path("config.toml").read_text() + settings)
    Path("layouts/home.full.xml").write_text(template)
    build = build.replace("feedtrim", f"'{sys.executable}' -m feedtrim")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run(build, shell=True, check=True, capture_output=True, env=environment)

    output = Path("public/index.xml").read_bytes()
    for path in ("guid", "pubDate", "item/title"):
        assert texts(output, path) == texts(stock, path) != []
    [excerpt] = texts(output, "item/description")
    assert "<em>Low</em>" in excerpt
    assert "https://example.org/tide/crab.png" in excerpt
    assert excerpt.endswith('<p><a href="https://example.org/tide/">Read more</a></p>')
    assert b"THE-END" not in output
    assert attributes(output, "atom:link")[0]["href"] == "https://example.org/index.xml"
    assert not Path("public/full.xml").exists()
