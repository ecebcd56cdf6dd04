from functools import cache

import pytest
from browsing import Visitor, chromium, demo_model

import morphkey
from morphkey.export.web.page import render_page


@cache
def _usual_page():
    return render_page(demo_model())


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
        if models or settings:
            morphkey.export_web(models or demo_model(), path, **settings)
        else:
            path.write_bytes(_usual_page())
        visitors.append(Visitor(browser, path, **device or {}))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.leave()
