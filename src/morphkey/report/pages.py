"""HTML pages that need no network. Templates lie in `templates/` and extend `base.html`; all values are escaped."""

from functools import cache

import jinja2


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("morphkey.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render_page(template: str, /, **values: object) -> bytes:
    # A page may list files whose names are not valid Unicode.
    return _environment().get_template(template).render(values).encode(errors="replace")
