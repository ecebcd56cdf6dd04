import pytest
from browsing import Visitor, chromium, demo_model

import morphkey


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Export a page and open it. Any error on it, or any request but for the file itself, fails the test."""
    visitors = []

    def open_page(models=None, device=None, **settings):
        path = tmp_path / f"page {len(visitors)}.html"
        morphkey.export_web(models or demo_model(), path, **settings)
        visitors.append(Visitor(browser, path, **device or {}))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.leave()
