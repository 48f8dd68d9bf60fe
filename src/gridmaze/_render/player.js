// Turns each still picture into a player. It defines nothing global, and fetches nothing.
const HEADINGS = ["north", "east", "south", "west"];
const SPEEDS = [2, 10, 50, 250, 2500]; // Positions of the slider a second.
const number = (value) => value.toLocaleString("en");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function named(made, name) {
  made.setAttribute("aria-label", (made.title = name));
  return made;
}

async function unpack(base64) {
  const packed = new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(10);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes.subarray(end + 1)];
}

function key(show) {
  const entries = show.key.map(([name, shapes]) => {
    const sample = element("canvas", { width: 28, height: 36 });
    const pen = sample.getContext("2d");
    pen.scale(2, 2);
    brushes(pen, show.inks).shapes(shapes);
    return element("span", {}, sample, name);
  });
  return element("div", { className: "gridmaze-key" }, ...entries);
}

// One maze over its caption. `seek` shows it at a frame, which is so many moves in.
function figure(show, panel, dots) {
  const scale = Math.max(panel.width, panel.height) > 1100 ? 1 : 2;
  const canvas = element("canvas", { width: panel.width * scale, height: panel.height * scale });
  const [stateAt, paint] = [reel(panel, dots), painter(show, panel, canvas)];
  const status = element("output", { ariaLive: "off" });
  const caption = [panel.title && element("b", {}, panel.title), panel.title && panel.caption && ": ", panel.caption];
  const made = element("div", { className: "gridmaze-panel" }, canvas, element("div", {}, ...caption), status);
  const place = (cell) => [Math.floor(cell / panel.stride), cell % panel.stride];
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", made.textContent || "A maze");
  made.style.setProperty("--width", `${panel.width}px`);
  made.style.setProperty("--aspect", panel.width / panel.height);

  function seek(frame, moves, notes) {
    const state = stateAt(Math.min(frame, panel.frames.length - 1));
    paint(state, notes);
    const [[row, col], heading] = [place(state.at), HEADINGS[state.facing]];
    const current = state.current === null ? "" : `(${place(state.current).join(", ")})`;
    const walks = heading && state.event !== "examine";
    const where = walks ? `, at (${row}, ${col}) facing ${heading}` : current && ` ${current}`;
    const count = number(Math.min(moves, panel.length));
    status.textContent = `${show.unit} ${count}${state.event && `: ${state.event}`}${where}`;
    return heading ? { row, col, heading, current } : { current };
  }
  return { made, seek };
}

function mount(root, show, dots) {
  const figures = show.panels.map((panel) => {
    const own = dots.subarray(0, panel.bytes ?? 0);
    dots = dots.subarray(own.length);
    return figure(show, panel, own);
  });
  let [position, timer] = [show.last, null];

  const button = (text, name, onclick) => named(element("button", { type: "button", onclick }, text), name);
  const back = button("\u2039", "Step back", () => seek(position - 1));
  const play = button("Play", "Play or pause", toggle);
  const forward = button("\u203a", "Step forward", () => seek(position + 1));
  const slider = named(element("input", { type: "range", min: 0, max: show.last }), "Move");
  const speed = named(element("select"), "Speed");
  const notes = element("input", { type: "checkbox", checked: true, onchange: () => draw(position) });
  play.className = "gridmaze-play";
  slider.oninput = () => seek(Number(slider.value));
  speed.append(...SPEEDS.map((value) => element("option", { value }, `${value}/s`)));
  speed.value = SPEEDS.slice(1).find((value) => show.last / value < 30) ?? SPEEDS.at(-1);

  function draw(wanted) {
    slider.value = position = Math.max(0, Math.min(show.last, wanted));
    const move = Math.floor((show.length * position) / show.last);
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
    if (position === show.last) draw(0);
    let [then, due] = [performance.now(), 0];
    play.textContent = "Pause";
    timer = setInterval(() => {
      const now = performance.now();
      due += ((now - then) / 1000) * speed.value;
      then = now;
      if (due >= 1) draw(position + Math.floor(due));
      due %= 1;
      if (position === show.last || !root.isConnected) pause();
    }, 16);
  }

  // Wherever the focus is within it, the player takes these keys and leaves all others alone.
  root.onkeydown = (event) => {
    const keys = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: show.last };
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
  const rest = () => root.focus({ preventScroll: true });
  root.onclick = (event) => void (event.detail && event.target !== speed && setTimeout(rest));
  speed.onchange = rest;

  const controls = element("div", { className: "gridmaze-controls" }, back, play, forward, slider, speed);
  if (show.hasNotes) controls.append(element("label", {}, notes, "Notes"));
  const panels = element("div", { className: "gridmaze-panels" }, ...figures.map((each) => each.made));
  const below = [show.footer && element("div", {}, show.footer), key(show), show.table && element("pre", {}, show.table)];
  root.style.setProperty("--floor", show.inks[show.INK.FLOOR]);
  root.style.setProperty("--ink", show.inks[show.INK.WALL]);
  root.style.setProperty("--panels", figures.length);
  root.style.setProperty("--width", `${show.panels[0].width}px`);
  // A frame is as high as what it holds, so its height is no guide to the room there is.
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
