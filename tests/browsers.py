"""Chromium and Firefox behind the same few methods. Keys and touches are real input events, not made by a script."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

# Chromium would start processes for its own toolbar, and a spare one. This list replaces Playwright's.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,"
    "WebUIReloadButton,SpareRendererForSitePerProcess,RenderDocument,PaintHolding,Translate,OptimizationHints,"
    "MediaRouter"
)
CHROMIUM_FLAGS = [
    "--disable-gpu", "--disable-software-rasterizer", f"--disable-features={UNUSED_FEATURES}",
    "--in-process-gpu", "--disable-site-isolation-trials", "--disable-smooth-scrolling",  # fewer processes and frames
]  # fmt: skip
WEBDRIVER_KEYS = {
    "Numpad1": "\ue01b", "Numpad3": "\ue01d", "Numpad7": "\ue021", "Numpad9": "\ue023", "Space": " ",
    "ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015",
}  # fmt: skip
# Marionette's own scripts cannot see a page's top-level constants, but a script element can.
IN_THE_PAGE = """
    const script = document.createElement("script");
    script.textContent = `document.currentScript.title = JSON.stringify([${arguments[0]}])`;
    document.head.append(script);
    script.remove();
    return script.title;
"""
LOCAL = ("file:", "data:", "blob:", "http://127.0.0.1:")
PATIENCE = 60  # seconds


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[-1]} is not installed")


@contextmanager
def launched_chromium():
    from playwright.sync_api import sync_playwright  # only one worker may need it

    program = installed("chromium-headless-shell", "chromium")  # the same engine, with no window around it
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


class Tab:
    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not self.read(f"Boolean({expression})"):
            assert not self.faults and time.monotonic() < deadline, expression
            time.sleep(0.01)


class ChromiumTab(Tab):
    def __init__(self, page):
        self._page = self._frame = page
        self._input = page.context.new_cdp_session(page)
        self.faults = []
        page.on("pageerror", self._fault)
        page.on("console", lambda message: message.type == "error" and self._fault(message.text))
        page.on("request", lambda request: request.url.startswith(LOCAL) or self._fault(request))

    def _fault(self, fault):
        self.faults.append(str(fault))

    def open(self, address):
        self._page.goto("about:blank")
        self._page.goto(address)
        self._frame = self._page

    def enter_frame(self):
        self._frame = self._page.frames[1]
        self._page.focus("iframe")

    def read(self, expression):
        return self._frame.evaluate(expression)

    def press(self, *keys):
        for key in keys:
            self._page.keyboard.press(key)

    def touch(self, *points):
        """One finger goes down on the first point, and through the others. They are in the outer page's pixels."""
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        self._input.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


class FirefoxTab(Tab):
    """Playwright drives only its own build of Firefox, so this speaks Marionette: JSON, after its length."""

    faults = ()

    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._receive()
        self.send("WebDriver:NewSession")

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **arguments):
        message = json.dumps([0, 1, command, arguments]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        error, result = self._receive()[2:]
        assert not error, error
        return result

    def open(self, address):
        self.send("WebDriver:Navigate", url="about:blank")
        self.send("WebDriver:Navigate", url=address)

    def enter_frame(self):
        self.read("document.querySelector('iframe').focus()")
        self.send("WebDriver:SwitchToFrame", id=0)

    def read(self, expression):
        return json.loads(self.send("WebDriver:ExecuteScript", script=IN_THE_PAGE, args=[expression])["value"])[0]

    def press(self, *keys):
        strokes = [
            {"type": kind, "value": WEBDRIVER_KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")
        ]
        self.send("WebDriver:PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def touch(self, *points):
        first, *others = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        steps = [first, {"type": "pointerDown", "button": 0}, *others, {"type": "pointerUp", "button": 0}]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": steps}
        self.send("WebDriver:PerformActions", actions=[finger])


@contextmanager
def chromium_tab(browser):
    with browser.new_page(has_touch=True, viewport={"width": 900, "height": 700}) as page:
        yield ChromiumTab(page)


@contextmanager
def firefox_tab(profile):
    """Firefox chooses a free port on the loopback address, and writes its number in the profile."""
    program, port_file = installed("firefox-esr", "firefox"), profile / "MarionetteActivePort"
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as firefox:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (port_file.exists() and port_file.read_text()):
                assert firefox.poll() is None and time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.05)
            with socket.create_connection(("127.0.0.1", int(port_file.read_text())), PATIENCE) as connection:
                yield FirefoxTab(connection)
        finally:
            firefox.terminate()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *words):
        pass


@contextmanager
def static_host(folder):
    """Serves the folder on the loopback address, and gives its URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
