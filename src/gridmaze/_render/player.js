// Replaces each still image with a player. The script defines no global name and uses no network.
const HEADINGS = ["north", "east", "south", "west"];
const SPEEDS = [2, 10, 50, 250, 2500]; // Positions of the slider a second.
const withCommas = (value) => value.toLocaleString("en");

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function withLabel(node, name) {
  node.setAttribute("aria-label", (node.title = name));
  return node;
}

async function unpack(base64) {
  const packed = new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(10);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes.subarray(end + 1)];
}

function keyElement(data) {
  const entries = data.key.map(([name, shapes]) => {
    const sample = element("canvas", { width: 28, height: 36 });
    const pen = sample.getContext("2d");
    pen.scale(2, 2);
    brushes(pen, data.inks).shapes(shapes);
    return element("span", {}, sample, name);
  });
  return element("div", { className: "gridmaze-key" }, ...entries);
}

// Builds one maze with its caption. `seek` paints a frame, and says how many moves have been made.
function figure(data, panel, dots) {
  const scale = Math.max(panel.width, panel.height) > 1100 ? 1 : 2;
  const canvas = element("canvas", { width: panel.width * scale, height: panel.height * scale });
  const [stateAt, paint] = [reel(panel, dots), painter(data, panel, canvas)];
  const status = element("output", { ariaLive: "off" });
  const caption = [panel.title && element("b", {}, panel.title), panel.title && panel.caption && ": ", panel.caption];
  const node = element("div", { className: "gridmaze-panel" }, canvas, element("div", {}, ...caption), status);
  const place = (cell) => [Math.floor(cell / panel.stride), cell % panel.stride];
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", node.textContent || "A maze");
  node.style.setProperty("--width", `${panel.width}px`);
  node.style.setProperty("--aspect", panel.width / panel.height);

  function seek(frame, moves, notes) {
    const state = stateAt(Math.min(frame, panel.frames.length - 1));
    paint(state, notes);
    const [[row, col], heading] = [place(state.at), HEADINGS[state.facing]];
    const current = state.current === null ? "" : `(${place(state.current).join(", ")})`;
    const walks = heading && state.event !== "examine";
    const where = walks ? `, at (${row}, ${col}) facing ${heading}` : current && ` ${current}`;
    const count = withCommas(Math.min(moves, panel.length));
    status.textContent = `${data.unit} ${count}${state.event && `: ${state.event}`}${where}`;
    return heading ? { row, col, heading, current } : { current };
  }
  return { node, seek };
}

function mount(root, data, dots) {
  const figures = data.panels.map((panel) => {
    const own = dots.subarray(0, panel.bytes ?? 0);
    dots = dots.subarray(own.length);
    return figure(data, panel, own);
  });
  let [position, timer] = [data.last, null];

  const button = (text, name, onclick) => withLabel(element("button", { type: "button", onclick }, text), name);
  const back = button("\u2039", "Step back", () => seek(position - 1));
  const play = button("Play", "Play or pause", toggle);
  const forward = button("\u203a", "Step forward", () => seek(position + 1));
  const slider = withLabel(element("input", { type: "range", min: 0, max: data.last }), "Move");
  const speed = withLabel(element("select"), "Speed");
  const notes = element("input", { type: "checkbox", checked: true, onchange: () => draw(position) });
  play.className = "gridmaze-play";
  slider.oninput = () => seek(Number(slider.value));
  speed.append(...SPEEDS.map((value) => element("option", { value }, `${value}/s`)));
  speed.value = SPEEDS.slice(1).find((value) => data.last / value < 30) ?? SPEEDS.at(-1);

  function draw(wanted) {
    slider.value = position = Math.max(0, Math.min(data.last, wanted));
    const move = Math.floor((data.length * position) / data.last);
    const [pose] = figures.map((each) => each.seek(position, move, notes.checked));
    Object.assign(root.dataset, pose, { move });
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function seek(wanted) {
    pause();
    draw(wanted);
  }

  function toggle() {
    if (timer !== null) return pause();
    if (position === data.last) draw(0);
    let [lastTick, due] = [performance.now(), 0];
    play.textContent = "Pause";
    timer = setInterval(() => {
      const now = performance.now();
      due += ((now - lastTick) / 1000) * speed.value;
      lastTick = now;
      if (due >= 1) draw(position + Math.floor(due));
      due %= 1;
      if (position === data.last || !root.isConnected) pause();
    }, 16);
  }

  // The player handles these keys when the focus is inside it. The page gets all other keys.
  root.onkeydown = (event) => {
    const keys = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: data.last };
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key in keys) seek(keys[event.key]);
    else if (event.key === " ") event.target === notes ? notes.click() : toggle();
    else if (event.key === "Enter" && event.target.tagName === "BUTTON") event.target.click();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.onkeyup = (event) => void (event.key === " " && event.preventDefault());
  // After a click the focus goes to the player itself, where a notebook's own keys work too.
  const focusPlayer = () => root.focus({ preventScroll: true });
  root.onclick = (event) => void (event.detail && event.target !== speed && setTimeout(focusPlayer));
  speed.onchange = focusPlayer;

  const controls = element("div", { className: "gridmaze-controls" }, back, play, forward, slider, speed);
  if (data.hasNotes) controls.append(element("label", {}, notes, "Notes"));
  const panels = element("div", { className: "gridmaze-panels" }, ...figures.map((each) => each.node));
  const below = [data.footer && element("div", {}, data.footer), keyElement(data), data.table && element("pre", {}, data.table)];
  root.style.setProperty("--floor", data.inks[data.INK.FLOOR]);
  root.style.setProperty("--ink", data.inks[data.INK.WALL]);
  root.style.setProperty("--panels", figures.length);
  root.style.setProperty("--width", `${data.panels[0].width}px`);
  // An iframe grows to fit its content, so its height does not tell us how much space there is.
  if (window !== window.top) root.style.setProperty("--tallest", "560px");
  root.tabIndex = 0;
  root.replaceChildren(controls, panels, ...below);
  draw(position);
}

for (const root of document.querySelectorAll(".gridmaze-player[data-run]")) {
  const packed = root.dataset.run;
  delete root.dataset.run;
  if (window.DecompressionStream) unpack(packed).then((parts) => mount(root, ...parts));
}
