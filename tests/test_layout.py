import re

import pytest

from tests.samples import ROOT

PACKAGES = re.findall(r"^\| `(\w+)/` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)


def test_the_docs_name_every_package():
    assert set(PACKAGES) == {path.parent.name for path in ROOT.glob("feedtrim/*/__init__.py")}


@pytest.mark.parametrize("package", PACKAGES)
def test_imports_run_one_way(package):
    source = "".join(path.read_text() for path in ROOT.glob(f"feedtrim/{package}/**/*.py"))
    imported = set(re.findall(r"(?:from|import) feedtrim\.(\w+)", source))
    assert imported <= {"errors", "text", *PACKAGES[: PACKAGES.index(package) + 1]}
