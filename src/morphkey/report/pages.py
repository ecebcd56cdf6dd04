"""HTML pages that need no network. Templates lie in `templates/` and extend `base.html`; all values are escaped."""

from functools import cache

import jinja2

from morphkey.base.files import StrPath, write_whole


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("morphkey.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def write_page(path: StrPath, template: str, /, **values: object) -> None:
    # A page may list files whose names are not valid Unicode.
    write_whole(path, _environment().get_template(template).render(values).encode(errors="replace"))
