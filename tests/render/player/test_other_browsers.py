"""A saved player, stepped with real key presses in Firefox and in WebKit.

Each browser is driven through the standard protocol that it speaks, so nothing is downloaded.
"""

import json
import os
import shutil
import subprocess
from base64 import b64decode
from contextlib import contextmanager
from http.client import HTTPConnection
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from gridmaze import a_star, generate
from render.browsing import PLAYER, eventually, free_port, is_listening, running

KEYS = {"Space": " ", "End": "\ue010", "Home": "\ue011", "Left": "\ue012", "Right": "\ue014"}
# Firefox may look up no names, and so it reaches no other computer.
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


def key_press(name):
    actions = [{"type": kind, "value": KEYS[name]} for kind in ("keyDown", "keyUp")]
    return [{"type": "key", "id": "keyboard", "actions": actions}]


@contextmanager
def firefox(url, folder, env):
    """Opens the page through WebDriver BiDi. Gives functions to evaluate and to press a key."""
    path, port = program("firefox-esr", "firefox"), free_port()
    client = pytest.importorskip("websockets.sync.client")
    (folder / "user.js").write_text(
        "".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in FIREFOX_SETTINGS.items())
    )
    options = ["--headless", "--no-remote", "--profile", folder, f"--remote-debugging-port={port}"]
    with running([path, *options, "about:blank"], env=env):
        eventually((folder / "WebDriverBiDiServer.json").exists)
        with client.connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=90) as link:

            def send(method, **params):
                link.send(json.dumps({"id": 1, "method": method, "params": params}))
                answer = json.loads(link.recv(timeout=90))
                assert answer["type"] == "success", answer
                return answer["result"]

            def evaluate(expression):
                options = {"target": {"context": tab}, "awaitPromise": False}
                return send("script.evaluate", expression=expression, **options)["result"]["value"]

            send("session.new", capabilities={})
            tab = send("browsingContext.create", type="tab")["context"]
            send("browsingContext.navigate", context=tab, url=url, wait="complete")
            yield (
                evaluate,
                lambda key: send("input.performActions", context=tab, actions=key_press(key)),
            )


@contextmanager
def webkit(url, folder, env):
    """The same through WebDriver's HTTP protocol. WebKitGTK needs a screen."""
    driver, xvfb, port = program("WebKitWebDriver"), program("Xvfb"), free_port()

    def send(method, path, **body):
        connection = HTTPConnection("127.0.0.1", port, timeout=90)
        connection.request(method, path, json.dumps(body), {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            value = json.load(response)["value"]
            assert response.status == 200, value
            return value

    with running([xvfb, "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE) as screen:
        env = env | {"DISPLAY": f":{int(screen.stdout.readline())}", "NO_AT_BRIDGE": "1"}
        with running([driver, f"--port={port}"], env=env):
            eventually(lambda: is_listening(port))
            session = "/session/" + send("POST", "/session", capabilities={})["sessionId"]
            try:
                send("POST", f"{session}/url", url=url)
                yield (
                    lambda js: send(
                        "POST", f"{session}/execute/sync", script=f"return {js}", args=[]
                    ),
                    lambda key: send("POST", f"{session}/actions", actions=key_press(key)),
                )
            finally:
                send("DELETE", session)


@pytest.mark.browser
@pytest.mark.slow
@pytest.mark.parametrize("opened_in", [firefox, webkit])
def test_a_saved_player_steps_paints_and_plays(opened_in, tmp_path):
    run = a_star(generate(6, 7, seed=3, braid=0.2)).finish()
    run.draw().save(saved := tmp_path / "run.html")
    last, env = len(run.moves), os.environ | {"HOME": str(tmp_path)}

    with opened_in(saved.as_uri(), tmp_path, env) as (evaluate, press):

        def shown():
            player = f"document.querySelector('{PLAYER}')"
            return json.loads(evaluate(f"JSON.stringify({{...{player}?.dataset}})"))

        def check(count):
            eventually(lambda: shown().get("move") == str(count))
            walker, pose = run.after(count).walker, shown()
            assert (int(pose["row"]), int(pose["col"])) == walker.position
            assert pose["heading"] == walker.heading.value

            address = evaluate("document.querySelector('.gridmaze-panel canvas').toDataURL()")
            canvas = Image.open(BytesIO(b64decode(address.split(",")[1]))).convert("RGB")
            canvas = canvas.reduce(canvas.width // (7 * 44))
            still = Image.open(BytesIO(run.after(count).to_png())).convert("RGB")
            still = still.crop((10, 10, 10 + canvas.width, 10 + canvas.height))
            # Only the font and the smoothing of edges may differ.
            differences = ImageChops.difference(canvas, still).convert("L").histogram()
            assert sum(differences[12:]) < 0.07 * sum(differences)

        check(last)
        steps = [("Left", last - 1), ("Left", last - 2), ("Right", last - 1), ("End", last)]
        for key, count in [*steps, ("Home", 0), ("Right", 1), ("Right", 2), ("Left", 1)]:
            press(key)
            check(count)
        press("Space")
        check(last)
