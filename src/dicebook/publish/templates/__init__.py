"""The HTML and code that are filled in at build time."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template


@cache
def template(name: str) -> Template:
    """Every value is escaped unless the template marks it safe."""
    jinja = Environment(
        loader=PackageLoader("dicebook.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return jinja.get_template(f"{name}.html.jinja")
