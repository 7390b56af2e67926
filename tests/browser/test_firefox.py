"""The main flow in Firefox. Playwright drives only its own build, so this uses Mozilla's Marionette."""

import json
import shutil
import subprocess

import pytest
from browsing import EXAMPLE, chosen, example_pdf
from needs import program
from processes import wait_until

marionette = pytest.importorskip("marionette_driver.marionette")

# Port 0 takes a free one. Firefox would call its maker's services as it starts, so it may look up no name.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}


@pytest.fixture
def firefox(tmp_path):
    profile = tmp_path / "profile"
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    path = shutil.which("firefox-esr") or program("firefox")
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announced = profile / "MarionetteActivePort"
            client = marionette.Marionette(
                port=int(wait_until(lambda: announced.exists() and announced.read_text()))
            )
            client.start_session({"strictFileInteractability": False})
            client.timeout.implicit = 60
            client.set_window_rect(width=1300, height=900)
            yield client
            client.delete_session()
        finally:
            process.terminate()


def test_the_main_flow(firefox, address, tmp_path):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def texts(selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        return firefox.execute_script(script, [selector])

    name, content = paper = example_pdf()
    (tmp_path / name).write_bytes(content)
    firefox.navigate(address)
    find("#model:not([hidden])")
    find("#file").send_keys(str(tmp_path / name))
    wait_until(lambda: texts(".ns-summary a") == chosen(paper))
    find("#query").send_keys("road salt")
    steered = chosen(paper, query="road salt")
    wait_until(lambda: texts(".ns-query") == ["road salt"])
    assert texts(".ns-summary a") == steered != []
    find(".ns-summary a").click()
    assert find(".marks .chosen.visited").rect["width"] > 0

    find("#to-table").click()
    find("#file").send_keys(str(EXAMPLE))
    wait_until(lambda: len(texts("#rows .more")) == 2)
    firefox.refresh()
    find("#rows .title").click()
    wait_until(lambda: texts(".ns-summary a") == steered)
