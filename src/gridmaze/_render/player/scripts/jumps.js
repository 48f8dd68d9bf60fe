// Going to a frame, to the next frame that touches a cell or runs a line, and to the next change.

// The frames at which the picture changes, with the first and the last. Play goes by these.
function changingFrames(data, panels) {
  const frames = Array.from({ length: data.last + 1 }, (_, frame) => frame);
  const changing = frames.filter((frame) => frame && panels.some((panel) => panel.changesPicture(frame)));
  const stops = [0, ...changing, ...data.panels.flatMap((panel) => panel.stops), ...panels.map((panel) => panel.lastFrame)];
  return changing.length > 1 ? [...new Set(stops)].sort((one, other) => one - other) : frames;
}

// A box that takes a number, a cell or a line, with buttons for the frames before and after.
// A click on a cell or a line fills it in, so a finger and a keyboard can do all that a mouse can.
function goToBox(data, { control, button, seek, position }) {
  const hasCode = data.code.some(Boolean);
  const examples = `${unitOf(data)} 25, cell 3 4${hasCode ? ", line 7" : ""}`;
  const kinds = hasCode ? "a number, a row and a column, or a line" : "a number, or a row and a column";
  const input = control("input", `Go to ${kinds}`, { type: "text", placeholder: `Go to ${examples}`, autocomplete: "off" });
  const [before, after] = [button("\u2191", "Go to the one before", () => go(-1)), button("\u2193", "Go to the next one", () => go(1))];
  const answer = element("div", { className: "gridmaze-no-match", role: "alert" });
  const count = element("small", { role: "status" });
  let [panel, clickedRow] = [null, null];

  function targetOf(text) {
    const [, line] = /^li?n?e?\s*(\d+)$/i.exec(text) ?? [];
    const [, row, col] = /^\(?(\d+)(?:,\s+|\s+|,(?!\d{3}$))(\d+)\)?$/.exec(text) ?? [];
    if (line) return panel.lineTarget(Number(line), clickedRow);
    return row ? panel.cellTarget(Number(row), Number(col)) : null;
  }

  function go(direction) {
    const text = input.value.trim().replace(/^(cell|step|move|change|frame)\s*/i, "");
    panel.pin(null);
    const target = targetOf(text);
    answer.textContent = "";
    if (!target && /^\d[\d,]*$/.test(text)) {
      const number = Number(text.replaceAll(",", ""));
      return seek(data.moves ? placeAfter(data.moves, number) - 1 : Math.min(number, data.length));
    }
    const frames = [];
    for (let frame = 1; target?.isWanted && frame <= panel.lastFrame; frame++) if (target.isWanted(frame)) frames.push(frame);
    if (!frames.length) return void (answer.textContent = target?.ifNone ?? `Type one of these: ${examples}.`);
    // After one end it goes on at the other.
    const from = Math.min(position(), panel.lastFrame);
    const place = (direction > 0 ? placeAfter(frames, from) : placeAfter(frames, from - 1) - 1 + frames.length) % frames.length;
    seek(frames[place]);
    count.textContent = `${withCommas(place + 1)} of ${withCommas(frames.length)}`;
  }

  input.oninput = () => {
    [clickedRow, answer.textContent] = [null, ""];
    panel.pin(null);
  };
  input.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (event.key !== "Enter") return;
    event.preventDefault();
    go(event.shiftKey ? -1 : 1);
  };

  function jump(clicked, text, row, event) {
    panel.pin(null);
    [panel, clickedRow, input.value] = [clicked, row, text];
    go(event.shiftKey ? -1 : 1);
  }
  const node = element("div", { className: "gridmaze-go" }, input, count, before, after);
  return { node, answer, jump, use: (first) => (panel = first), clear: () => (answer.textContent = count.textContent = "") };
}
