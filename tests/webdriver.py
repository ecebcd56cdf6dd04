"""Firefox and WebKit, which Playwright cannot drive as Debian builds them.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket, with no geckodriver.
`Tab` gives them the few methods of a Playwright page that a `Person` uses.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import psutil
from browsing import Person
from needs import program

PATIENCE = 30
KEYS = {"Backspace": "\ue003", "\n": "\ue006", "Control": "\ue009", "Alt": "\ue00a", "Escape": "\ue00c"}
# Each command's route, and its name in Marionette.
COMMANDS = {
    "url": "WebDriver:Navigate",
    "refresh": "WebDriver:Refresh",
    "execute/sync": "WebDriver:ExecuteScript",
    "actions": "WebDriver:PerformActions",
    "window/new": "WebDriver:NewWindow",
    "window": "WebDriver:SwitchToWindow",
}


@contextmanager
def _running(command, **settings):
    process = psutil.Popen(command, stderr=subprocess.DEVNULL, **{"stdout": subprocess.DEVNULL} | settings)
    try:
        yield process
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.communicate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _connect(port):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port), PATIENCE)
        except ConnectionRefusedError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _home(folder):
    return {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {"HOME": str(folder)}


@contextmanager
def firefox(folder):
    """Gives a function that sends one command."""
    path, port = program("firefox-esr", "firefox"), _free_port()
    settings = {
        "marionette.port": port,
        # With no names to look up and no proxy, the browser can call nobody.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "fission.autostart": False,
        "dom.ipc.processPrelaunch.enabled": False,
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with _running(command, env=_home(folder)), _connect(port) as connection, connection.makefile("rb") as stream:

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def send(route, body):
            message = json.dumps([0, 0, COMMANDS.get(route, route), body]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return (result or {}).get("value", result)

        receive()
        send("WebDriver:NewSession", {})
        yield send


@contextmanager
def webkit(folder):
    """Gives a function that sends one command. WebKitGTK has no headless mode, so it gets a screen of its own."""
    driver, screen, port = program("WebKitWebDriver"), program("Xvfb"), _free_port()
    with _running([screen, "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        display = {"DISPLAY": f":{int(server.stdout.readline())}", "GDK_BACKEND": "x11"}
        plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with _running([driver, f"--port={port}"], env=_home(folder) | display | plain):
            _connect(port).close()

            def post(route, body):
                connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
                connection.request("POST", route, json.dumps(body))
                with connection.getresponse() as response:
                    value = json.load(response)["value"]
                connection.close()
                assert response.status == 200, value
                return value

            session = post("/session", {"capabilities": {}})["sessionId"]
            yield lambda route, body: post(f"/session/{session}/{route}", body)


class Tab:
    def __init__(self, send):
        self.send = send
        self.keyboard = self

    def evaluate(self, function, argument=None):
        return self.send("execute/sync", {"script": f"return ({function})(arguments[0])", "args": [argument]})

    def click(self, x, y, times=1):
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": [move, *press * times]}]})

    def type(self, text):
        self._strike([(kind, key) for key in text for kind in ("keyDown", "keyUp")])

    def press(self, chord):
        keys = chord.split("+")
        self._strike([("keyDown", key) for key in keys] + [("keyUp", key) for key in reversed(keys)])

    def _strike(self, strokes):
        actions = [{"type": kind, "value": KEYS.get(key, key)} for kind, key in strokes]
        self.send("actions", {"actions": [{"type": "key", "id": "keys", "actions": actions}]})


class Driven(Person):
    """A person at a page. They note each error that comes after the page has opened."""

    def __init__(self, send, path):
        self.page, self.address = Tab(send), path.as_uri()
        self.point = self.page.click
        self._go("url", {"url": self.address})

    def _go(self, route, body):
        self.page.send(route, body)
        started = "() => { window.errors = []; onerror = (error) => { errors.push(error); }; return !window.loading; }"
        assert self.page.evaluate(started)

    def centre(self, selector, name):
        """Once it holds still. In WebKit, a dialog's contents can move just after it opens."""
        earlier, deadline = None, time.monotonic() + PATIENCE
        while (point := super().centre(selector, name)) != earlier:
            assert time.monotonic() < deadline, f"{name} keeps moving"
            earlier = point
            self.page.evaluate("() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        return point

    def check(self):
        assert self.page.evaluate("() => window.errors") == []

    def reload(self):
        self.check()
        self._go("refresh", {})

    def open_in_a_new_window(self):
        """WebKit's driver hangs on a click in a second tab of the same window."""
        self.check()
        self.page.send("window", {"handle": self.page.send("window/new", {"type": "window"})["handle"]})
        self._go("url", {"url": self.address})
