"""What the tests in browsers share."""

import socket
import subprocess
import time
from contextlib import contextmanager

PLAYER = ".gridmaze-player[data-move]"

# A solver's cell as it is edited after an error, a normal end and a stop; and its number of moves.
EDITS = [
    ("for _col in range(3): mark(_col)", 3),
    ("while True: mark(0)", 50),
    ("while True: mark(1), mark(2)", 50),
    ("mark(1)", 1),
]

# The frames in which a box overlaps code, or in which part of the marked line cannot be seen.
COVERED = """(player) => {
  const slider = player.querySelector("[type=range]");
  const rects = (selector) =>
    [...player.querySelectorAll(selector)].flatMap((each) => [...each.getClientRects()]);
  const meet = (a, b) =>
    a.left + 1 < b.right && b.left + 1 < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
  return Array.from({length: Math.min(150, slider.max)}, (_, n) => n + 1).filter((frame) => {
    slider.value = frame;
    slider.dispatchEvent(new Event("input"));
    const [box] = rects(".gridmaze-lines"), [line] = rects("[aria-current]");
    const answers = rects(".gridmaze-answer:not(:empty)");
    const covers = answers.some((a) => rects(".gridmaze-lines code").some((b) => meet(a, b)));
    const others = rects(".gridmaze-maze canvas, .gridmaze-facts, .gridmaze-key, output");
    const isWhole = line.top >= box.top - 1 && line.bottom <= box.bottom + 1
      && [...rects("[aria-current] code"), ...answers].every((each) => each.right <= box.right + 1);
    return covers || others.some((each) => meet(each, box)) || !isWhole;
  });
}"""


def open_saved(page, thing):
    """Open the page that saving a picture as .html gives, and return its player."""
    page.set_content((thing.draw() if hasattr(thing, "draw") else thing).to_html())
    page.wait_for_selector(PLAYER)
    return page.locator(PLAYER)


def move_of(player):
    return int(player.get_attribute("data-move"))


def boxes(locator):
    return [each.bounding_box() for each in locator.all()]


def is_in_window(page, box):
    size = page.viewport_size
    return (0 <= box["x"] <= size["width"] - box["width"]) and (
        0 <= box["y"] <= size["height"] - box["height"]
    )


def marked_lines(part, frames=None):
    """The number and the text of each line of code that is marked as making the move.

    With `frames`, it sets the slider to each of them in turn, and gives a result for each.
    """
    script = """(part, frames) => {
      const marked = () => [...part.querySelectorAll(".gridmaze-lines .gridmaze-moved")]
        .map((line) => [Number(line.dataset.line),
          line.firstChild.textContent + line.querySelector("code").textContent]);
      const slider = part.querySelector("[type=range]");
      return frames?.map((frame) => {
        slider.value = frame;
        slider.dispatchEvent(new Event("input"));
        return marked();
      }) ?? marked();
    }"""
    return part.evaluate(script, frames)


def eventually(condition):
    """Wait until the condition gives a true value, and return that value."""
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, **options):
    quiet = {
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }
    with subprocess.Popen(command, **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()


def played(player, seconds):
    """Press Play, with a clock of the test's own. It gives the move at every tenth of a second."""
    script = """(player, seconds) => {
      let now = 0, tick;
      performance.now = () => now;
      window.setInterval = (action) => ((tick = action), 1);
      player.querySelector(".gridmaze-play").click();
      return Array.from({length: 10 * seconds}, () => ((now += 100), tick(), +player.dataset.move));
    }"""
    return player.evaluate(script, seconds)
