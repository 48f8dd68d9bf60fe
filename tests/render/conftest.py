import shutil

import pytest

# Chromium may reach only servers on this computer.
CHROMIUM_OPTIONS = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no Chromium on PATH")
    playwright.expect.set_options(timeout=90_000)  # A busy computer can be very slow.
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=CHROMIUM_OPTIONS)


@pytest.fixture
def new_page(browser):
    """Opens pages on which any error, or any use of the network, fails the test."""
    pages, faults = [], []

    def open_page(**options):
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith("data:") or faults.append(sent))
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
