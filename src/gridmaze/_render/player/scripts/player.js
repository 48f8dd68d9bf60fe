// Replaces each still image with a player. The script defines no global name and uses no network.
const KEYS = "Keys: \u2190 and \u2192 step, Shift skips to a change, Space plays, Home, End.";
const isOwnPage = document.body.classList.contains("gridmaze-page");

async function unpack(base64) {
  const packed = new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(10);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes.subarray(end + 1)];
}

function mount(root, data, dots) {
  const panels = data.panels.map((panel, index) => {
    const own = dots.subarray(0, panel.bytes ?? 0);
    dots = dots.subarray(own.length);
    return mazePanel(data, panel, own, data.code[index], (...parts) => goTo.jump(...parts));
  });
  const isRace = panels.length > 1;
  const [stops, switchedOff] = [changingFrames(data, panels), new Set()];
  let [position, timer, isShown] = [data.last, null, () => true];

  const control = (tag, label, properties, ...children) =>
    withLabel(element(tag, { title: label, ...properties }, ...children), label);
  const button = (text, label, onclick) => control("button", label, { type: "button", onclick }, text);
  const back = button("\u2039", "Step back", () => seek(position - 1));
  const play = button("Play", "Play or pause", toggle);
  const forward = button("\u203a", "Step forward", () => seek(position + 1));
  const changeAfter = (count) => stops[Math.min(stops.length - 1, placeAfter(stops, position) - 1 + count)];
  const changeBefore = () => stops[Math.max(0, placeAfter(stops, position - 1) - 1)];
  // Where nearly every frame changes the picture, the buttons that skip would only be in the way.
  const skips = stops.length < 0.9 * data.last;
  const skipBack = skips ? button("\u00ab", "Previous change", () => seek(changeBefore())) : "";
  const skipForward = skips ? button("\u00bb", "Next change", () => seek(changeAfter(1))) : "";
  const goTo = goToBox(data, { control, button, seek, position: () => position });
  goTo.use(panels[0]);
  const speeds = speedsOf(data, stops);
  const speed = control("select", "Speed", {}, ...speeds.options);
  const slider = control("input", "Move", { type: "range", min: 0, max: data.last });
  const notes = element("input", { type: "checkbox", checked: true, onchange: switchLayers });
  const fullScreen = button("", "Full screen", toggleFullScreen);
  play.className = "gridmaze-play";
  fullScreen.className = "gridmaze-corners";
  fullScreen.hidden = !document.fullscreenEnabled && !isOwnPage;
  slider.oninput = () => seek(Number(slider.value));

  function switchLayers() {
    isShown = (isNote, owner) => (notes.checked || !isNote) && !switchedOff.has(owner);
    draw(position);
  }

  function draw(wanted) {
    goTo.clear();
    slider.value = position = Math.max(0, Math.min(data.last, wanted));
    const move = Math.min(data.length, data.moves ? data.moves[position] : position);
    const [pose] = panels.map((panel) => panel.show(position, move, isShown));
    Object.assign(root.dataset, pose, { move, frame: position });
    root.classList.toggle("gridmaze-unfinished", position < data.last);
    root.classList.toggle("gridmaze-notes-off", !notes.checked);
    slider.setAttribute("aria-valuetext", `${unitOf(data)} ${withCommas(move)} of ${withCommas(data.length)}`);
  }

  function setTimer(value) {
    clearInterval(timer);
    timer = value;
    play.textContent = timer === null ? "Play" : "Pause";
    // A screen reader reads out single steps, but not every move of a run that is playing.
    panels[0].status.setAttribute("aria-live", timer === null && !isRace ? "polite" : "off");
  }

  function seek(wanted) {
    setTimer(null);
    draw(wanted);
  }

  function toggle() {
    if (timer !== null) return setTimer(null);
    if (position === data.last) draw(0);
    let [lastTick, framesDue] = [performance.now(), 0];
    function tick() {
      const now = performance.now();
      framesDue += ((now - lastTick) / 1000) * speeds.framesASecond(speed.value, position);
      lastTick = now;
      if (framesDue >= 1) draw(changeAfter(Math.floor(framesDue)));
      framesDue %= 1;
      if (position === data.last || !root.isConnected) setTimer(null);
    }
    setTimer(setInterval(tick, 16));
  }

  // The page gets every key that neither the player nor the focused control uses.
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const frames = event.shiftKey
      ? { ArrowLeft: changeBefore(), ArrowRight: changeAfter(1) }
      : { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: data.last };
    if (event.shiftKey || !isKeyOfControl(event)) {
      if (event.key in frames) seek(frames[event.key]);
      else if (event.key === " " && !event.shiftKey) toggle();
      else if (event.key === "Escape" && root.matches(".gridmaze-full-screen")) toggleFullScreen();
      else return;
      event.preventDefault();
    }
    event.stopPropagation();
  }
  // On a page of its own, the keys work before anything has the focus.
  (isOwnPage ? document.body : root).addEventListener("keydown", onKey);

  // After a click the focus goes to the player itself, where the keys of a notebook work too.
  // Someone who uses the keyboard keeps the focus where it is.
  let usesPointer = false;
  const focusPlayer = () => usesPointer && root.focus({ preventScroll: true });
  root.onpointerdown = () => void (usesPointer = true);
  root.onkeydown = () => void (usesPointer = false);
  root.onclick = (event) => {
    if (event.target.closest("select, [type=text]")) return;
    focusPlayer(); // A key may come before the timer runs.
    setTimeout(focusPlayer); // A label or the page may move the focus after this handler.
  };
  speed.onchange = focusPlayer;

  const grid = element("div", { className: "gridmaze-panels" }, ...panels.map((panel) => panel.node));
  const controls = element(
    "div",
    { className: "gridmaze-controls" },
    element("div", {}, skipBack, back, play, forward, skipForward),
    speed,
    element("div", { className: "gridmaze-slider" }, slider, data.hasNotes ? element("label", {}, notes, "Notes") : ""),
    element("div", { className: "gridmaze-places" }, goTo.node, fullScreen),
    goTo.answer,
  );
  const hint = `${KEYS} Click a cell${data.code.some(Boolean) ? " or a line" : ""} to go there; Shift goes back.`;
  const keyAndHint = [
    keyElement(data, switchedOff, switchLayers, panels[0].point),
    data.last ? element("div", { className: "gridmaze-keys" }, hint) : "",
  ];
  root.classList.toggle("gridmaze-program", panels[0].isAlone);
  if (panels[0].isAlone) panels[0].about.append(...keyAndHint.splice(0));
  root.replaceChildren(
    data.last ? controls : "",
    grid,
    data.footer && element("div", { className: "gridmaze-caption" }, data.footer),
    ...keyAndHint,
    data.table.length ? tableElement(data) : "",
  );
  withLabel(root, "Maze player", "group").tabIndex = 0;
  root.dataset.move = data.length;
  setStyles(root, { floor: data.inks[data.INK.FLOOR], ink: data.inks[data.INK.WALL] });

  // A browser that has no full screen, as on an iPhone, lets a saved page fill its window.
  function toggleFullScreen() {
    if (!document.fullscreenEnabled) showAsFullScreen(!root.matches(".gridmaze-full-screen"));
    else if (root.matches(":fullscreen")) document.exitFullscreen();
    else root.requestFullscreen();
  }
  function showAsFullScreen(isOn) {
    root.classList.toggle("gridmaze-full-screen", isOn);
    fullScreen.setAttribute("aria-pressed", isOn);
    layOut();
  }
  root.onfullscreenchange = () => showAsFullScreen(root.matches(":fullscreen"));

  let laidOutFor;
  const space = () => `${root.offsetWidth} ${innerHeight}`;
  function layOut() {
    fitToWindow(root, grid, data, panels);
    panels.forEach((panel) => panel.resize());
    draw(position);
    laidOutFor = space();
  }
  const onResize = () => root.isConnected && space() !== laidOutFor && layOut();
  draw(position); // The words must be there to be measured.
  layOut();
  new ResizeObserver(() => requestAnimationFrame(onResize)).observe(root);
  if (isOwnPage) addEventListener("resize", onResize);
}

// Whether the element that has the focus has its own use for this key.
function isKeyOfControl({ key, target }) {
  const vertical = ["ArrowUp", "ArrowDown", "PageUp", "PageDown"];
  const keysByControl = {
    "button, [type=checkbox]": [" ", "Enter"],
    select: [" ", "Enter", ...vertical],
    "[type=range], .gridmaze-lines, [role=list], .gridmaze-scrolls .gridmaze-maze": vertical,
  };
  const isTooWide = target.matches(".gridmaze-maze, pre") && target.scrollWidth > target.clientWidth;
  if (isTooWide && ["ArrowLeft", "ArrowRight"].includes(key)) return true;
  return Object.entries(keysByControl).some(([selector, keys]) => target.matches(selector) && keys.includes(key));
}

for (const root of document.querySelectorAll(".gridmaze-player[data-run]")) {
  const packed = root.dataset.run;
  delete root.dataset.run;
  if (window.DecompressionStream) unpack(packed).then((parts) => mount(root, ...parts));
}
