"""A script error, a dialog or a load from elsewhere fails any test."""

import pytest
from needs import program
from processes import Faults

ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PATIENCE_MS = 60_000


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program("chromium"), args=[ONLY_LOOPBACK])


@pytest.fixture(scope="package")
def faults(tmp_path_factory):
    return Faults(tmp_path_factory.mktemp("faults"))


@pytest.fixture(scope="package")
def address(faults):
    pytest.importorskip("fastapi")
    with faults.serving("--model", "fast", "--model", "lead", "--workers", 2, "--max-upload", 1) as (_, url):
        yield url


@pytest.fixture
def held_up(faults):
    """Until `faults.release()`, a document that says HANG is not read."""
    (faults.folder / "release").unlink(missing_ok=True)
    (faults.folder / "reads").unlink(missing_ok=True)
    yield faults
    faults.release()


@pytest.fixture
def visit(browser):
    wrongs = []

    def visit(address, width=1280, height=800, dialogs=wrongs, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: wrongs.append(error))
        page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
        page.on("console", lambda note: "Content Security Policy" in note.text and wrongs.append(note.text))
        page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or wrongs.append(sent.url))
        page.goto(address)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert wrongs == []


@pytest.fixture
def page(visit, address):
    return visit(address, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def phone(visit, address):
    return visit(address, 320, 640, is_mobile=True, has_touch=True)
