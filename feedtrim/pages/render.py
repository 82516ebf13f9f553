"""Templates to text, with every value escaped."""

from datetime import UTC, datetime

from jinja2 import Environment, PackageLoader, StrictUndefined

from feedtrim.text import SIGNATURE, xml_safe


def render(template: str, **values: object) -> str:
    page = _environment.get_template(template).render(signature=SIGNATURE, **values)
    return xml_safe(page)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def _day(when: datetime) -> str:
    return f"{when.day} {when:%b %Y}"


def _minute(when: datetime) -> str:
    when = when.astimezone(UTC)
    return f"{_day(when)}, {when:%H:%M} UTC"


_environment = Environment(
    loader=PackageLoader("feedtrim.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_environment.filters.update(counted=counted, day=_day, minute=_minute)
