"""Blocks as one HTML page that loads nothing: pictures, styles and the sorting script are in it."""

from base64 import b64encode
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from harness.report.document import Block
from harness.report.escape import one_line, printable


def render_html(blocks: Sequence[Block]) -> str:
    environment = Environment(
        loader=PackageLoader("harness.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "line": one_line,
        "lines": printable,
        "kind": lambda block: type(block).__name__,
        "base64": lambda data: b64encode(data).decode(),
    }
    return environment.get_template("report.html").render(blocks=blocks)
