from contextlib import contextmanager

import pytest

from tests.web.needs import need

SMALL_WINDOW = {"width": 800, "height": 450}


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The folder of a fresh build."""
    need(programs=["npm"])
    from scripts.build_web import build

    return build(tmp_path_factory.mktemp("web"))


@pytest.fixture(scope="session")
def site(built_site):
    need(programs=["chromium"], libraries=["playwright"])
    from benchmarks.web import chromium_serving

    with chromium_serving(built_site) as browser_and_address:
        yield browser_and_address


@contextmanager
def new_profile(site, **device):
    """Yield a browser's profile that has never been to the page, and may not go to any other."""
    from tests.web.visitor import HOLD_FRAMES

    browser, address = site
    requests = []
    with browser.new_context(**device) as context:
        context.add_init_script(HOLD_FRAMES)
        context.on("request", lambda request: requests.append(request.url))
        yield context
    assert [url for url in requests if not url.removeprefix("blob:").startswith(address)] == []


@pytest.fixture
def profile(site):
    """A small window on a desktop."""
    with new_profile(site, viewport=SMALL_WINDOW) as context:
        yield context


@pytest.fixture
def open_tab(site, profile):
    from tests.web.visitor import Visitor

    tabs = []

    def open_tab(link=""):
        tabs.append(Visitor(profile, site[1] + link))
        return tabs[-1]

    yield open_tab
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture(scope="module")
def shared_desktop(site):
    """One tab on a desktop, which a module's tests share, as a tab takes seconds to load."""
    from tests.web.visitor import Visitor

    with new_profile(site, viewport=SMALL_WINDOW) as context:
        yield Visitor(context, site[1])


@pytest.fixture
def desktop(shared_desktop):
    """A small window on a desktop, at the title."""
    tab = shared_desktop
    yield tab
    tab.page.set_viewport_size(SMALL_WINDOW)
    tab.go_home()
    assert tab.errors == []


@pytest.fixture(scope="module")
def shared_phone(site):
    """One tab on a phone, which a module's tests share, as a tab takes seconds to load."""
    from tests.web.visitor import Visitor

    device = {"is_mobile": True, "has_touch": True, "device_scale_factor": 2}
    with new_profile(site, viewport={"width": 844, "height": 390}, **device) as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        tab = Visitor(context, site[1])
        tab.first_words = tab.words()
        yield tab


@pytest.fixture
def phone(shared_phone):
    """A phone that is held sideways, with no notch and no finger on it, at the title."""
    tab = shared_phone
    yield tab
    tab.page.set_viewport_size({"width": 844, "height": 390})
    tab.set_insets(left=0, top=0, right=0, bottom=0)
    tab.lift_all_fingers()
    tab.page.evaluate("document.querySelector('dialog').close()")
    tab.go_home()
    assert tab.errors == []
