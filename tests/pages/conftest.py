import os
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest
from selenium import webdriver

from tests.job.test_processes import wait_for

FLAGS = """headless disable-gpu disable-quic no-first-run disable-background-networking
disable-component-update disable-sync no-proxy-server"""


@pytest.fixture(scope="session")
def chromium():
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not binary or not driver:
        pytest.skip("needs Chromium and its driver")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    for flag in FLAGS.split():
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        # No page may need a script. The driver's own still run.
        chrome.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        yield chrome


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, place, width=1200, scheme="light"):
        """`place` is an address on loopback, or a file."""
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        self.driver.get(place if "://" in place else Path(place).resolve().as_uri())

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def shown(self, selector):
        return [element for element in self.all(selector) if element.is_displayed()]

    def one(self, selector):
        (element,) = self.shown(selector)
        return element

    def loaded(self, selector):
        """A picture, which loads only once it is in view."""
        wait_for(lambda: any(each.get_property("naturalWidth") for each in self.shown(selector)))
        return self.one(selector)

    def texts(self, selector):
        return [element.text for element in self.shown(selector)]

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        return self.driver.switch_to.active_element

    @property
    def width(self):
        return self.driver.execute_script("return document.documentElement.scrollWidth")


@pytest.fixture
def browser(chromium):
    yield Browser(chromium)
    chromium.get("about:blank")


class Serving:
    def __init__(self, host):
        self.host, self.url = host, f"http://{host}"

    def get(self, path, **headers):
        connection = HTTPConnection(self.host)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()


@pytest.fixture
def serve():
    """Starts `feedtrim serve`, whose stderr goes to ./errors."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "feedtrim", "serve", "--port", "0", *arguments]
        with open("errors", "w") as errors:
            started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors))
        host = started[-1].stdout.readline().decode().rpartition("//")[2].strip("/\n")
        assert host.startswith("127.0.0.1:")
        return Serving(host)

    yield start
    for process in started:
        process.terminate()
        process.communicate(timeout=10)
