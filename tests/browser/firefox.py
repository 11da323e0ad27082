"""Firefox, driven by its own protocol."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette

QUIET = {
    "network.captive-portal-service.enabled": "false",
    "network.connectivity-service.enabled": "false",
    "datareporting.policy.dataSubmissionEnabled": "false",
    "browser.safebrowsing.downloads.enabled": "false",
}


class Tab:
    def __init__(self, driver):
        self.driver, self.open = driver, driver.navigate
        self.wait = Wait(driver, timeout=90, ignored_exceptions=MarionetteException)

    def find(self, selector, by=By.CSS_SELECTOR):
        return self.wait.until(lambda driver: driver.find_element(by, selector))

    def press(self, name):
        self.find(f"//button[normalize-space()='{name}']", By.XPATH).click()

    def click_plane(self):
        self.find("[data-testid=plane]").click()

    def expect(self, test_id, words):
        selector = f"[data-testid='{test_id}']"
        self.wait.until(lambda d: words in d.find_element(By.CSS_SELECTOR, selector).text)


@contextmanager
def firefox():
    program = os.environ.get("FIREFOX") or shutil.which("firefox") or shutil.which("firefox-esr")
    if not program and not os.environ.get("CI"):
        pytest.skip("Firefox is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = (QUIET | {"marionette.port": port}).items()
        Path(profile, "user.js").write_text(
            "".join(f'user_pref("{k}", {v});\n' for k, v in settings)
        )
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            driver = Marionette("127.0.0.1", port)
            driver.start_session()
            driver.set_window_rect(width=1366, height=850)
            yield Tab(driver)
            driver.delete_session()
        finally:
            process.terminate()
            process.wait()
