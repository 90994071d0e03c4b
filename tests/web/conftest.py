import os
import shutil
from importlib.util import find_spec

import pytest


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    missing = [name for name in ("chromium", "npm") if not shutil.which(name)]
    missing += [] if find_spec("playwright") else ["`python3 run.py add browser`"]
    if missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {missing}")
    from benchmarks.web import chromium_serving
    from scripts.build_web import build

    with chromium_serving(build(tmp_path_factory.mktemp("web"))) as browser_and_address:
        yield browser_and_address


@pytest.fixture
def profile(site):
    """A phone held sideways, which has never been to the page, and may not go to any other."""
    browser, address = site
    strays = []
    with browser.new_context(viewport={"width": 800, "height": 450}, has_touch=True) as context:
        context.on("request", lambda request: strays.append(request.url))
        yield context
    assert [url for url in strays if not url.removeprefix("blob:").startswith(address)] == []


@pytest.fixture
def open_tab(site, profile):
    from benchmarks.web import Tab

    tabs = []

    def open_tab(link=""):
        tabs.append(Tab(profile, site[1] + link))
        return tabs[-1]

    yield open_tab
    assert [error for tab in tabs for error in tab.errors] == []
