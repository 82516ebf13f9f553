"""Templates to text, with every value escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from feedtrim.text import SIGNATURE, xml_safe

_environment = Environment(
    loader=PackageLoader("feedtrim.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def render(template: str, **values: object) -> str:
    return xml_safe(_environment.get_template(template).render(signature=SIGNATURE, **values))
