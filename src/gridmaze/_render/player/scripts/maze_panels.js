// The mazes of a player, with their key and table.

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function withLabel(node, label, role) {
  node.setAttribute("aria-label", label);
  if (role) node.setAttribute("role", role);
  return node;
}

function setStyles(node, styles) {
  for (const [name, value] of Object.entries(styles)) node.style.setProperty(`--${name}`, value);
}

// Scrolls the box, and never the page, so that the point (x, y) is at least `margin` pixels inside.
function keepInView(box, x, y, margin) {
  const scrolled = (from, size, at) => {
    const least = Math.min(margin, size / 2);
    return Math.min(at - least, Math.max(from, at + least - size));
  };
  box.scrollLeft = scrolled(box.scrollLeft, box.clientWidth, x);
  box.scrollTop = scrolled(box.scrollTop, box.clientHeight, y);
}

function keyElement(data) {
  const entries = data.key.map(([name, shapes, isNote]) => {
    const sample = element("canvas", { width: 56, height: 72 });
    const pen = sample.getContext("2d");
    pen.scale(4, 4);
    brushes(pen, data.inks).shapes(shapes);
    return element("span", { className: isNote ? "gridmaze-note" : "" }, sample, name);
  });
  return element("div", { className: "gridmaze-key" }, ...entries);
}

// Each piece of a line takes its own number of columns, whatever the width of its characters.
function tableElement(data) {
  const piece = ([text, columns]) => element("span", { style: `width: ${columns}ch` }, text);
  return element("pre", {}, ...data.table.map((line) => element("div", {}, ...line.map(piece))));
}

// Builds one maze with its caption, and its code panel if `code` is not null.
function mazePanel(data, panel, dots, code) {
  const canvas = element("canvas");
  const [stateAt, paint] = [frameReader(panel, dots), painter(data, panel, canvas)];
  const [caption, status] = [captionOf(panel), statusOf(data, panel)];
  const box = element("div", { className: "gridmaze-maze" }, withLabel(canvas, caption.label || "A maze", "img"));
  const figure = element("div", { className: "gridmaze-figure" }, box, caption.node, status.node);
  const listing = code && codePanel(code);
  const node = element("div", { className: "gridmaze-panel" }, figure, listing ? listing.node : "");
  const lastFrame = panel.frames.length - 1;
  let shown = {};
  setStyles(node, { aspect: panel.width / panel.height });
  withLabel(box, "Maze", "group");

  function follow(state) {
    const cell = isWalking(state) ? state.at : state.current;
    if (!box.matches(".gridmaze-scrolls *") || cell === null) return;
    const scale = canvas.clientWidth / panel.width;
    const [y, x] = rowAndCol(panel, cell).map((n) => scale * (panel.origin + (n + 0.5) * panel.pitch));
    keepInView(box, x, y, 3 * scale * panel.pitch);
  }

  function poseOf(state) {
    const [[row, col], heading] = [rowAndCol(panel, state.at), HEADINGS[state.facing]];
    const current = state.current === null ? "" : `(${rowAndCol(panel, state.current).join(", ")})`;
    return heading ? { row, col, heading, current } : { current };
  }

  // Shows a frame, and returns the walker's pose. A run that has ended stays at its last frame.
  function show(position, moves, notes) {
    const frame = Math.min(position, lastFrame);
    if (frame !== shown.frame || notes !== shown.notes) {
      const state = stateAt(frame);
      paint(state, notes);
      follow(state);
      caption.show(frame);
      status.show(state, Math.min(moves, panel.length), frame === lastFrame);
      shown = { frame, notes, pose: poseOf(state) };
      node.classList.toggle("gridmaze-ended", frame === lastFrame);
      listing?.show(frame, frame === lastFrame);
    }
    return shown.pose;
  }

  // Gives the canvas enough pixels for its size on the screen. The next `show` paints it again.
  function resize() {
    const sharp = Math.max(2, Math.ceil((canvas.clientWidth * devicePixelRatio) / panel.width));
    const scale = Math.max(1, Math.min(sharp, Math.floor(2200 / Math.max(panel.width, panel.height))));
    const size = { width: panel.width * scale, height: panel.height * scale };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    box.tabIndex = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight ? 0 : -1;
    shown = {};
  }
  const wordsHeight = () => caption.node.offsetHeight + status.node.offsetHeight;
  // The height that the lines of code need below the maze, if they are not beside it.
  function heightOfCodeBelow() {
    node.classList.remove("gridmaze-code-below");
    const isBelow = Boolean(listing) && listing.node.offsetTop > figure.offsetTop;
    node.classList.toggle("gridmaze-code-below", isBelow);
    return isBelow ? listing.box.offsetHeight + PANEL_GAP : 0;
  }
  return { node, heightOfCodeBelow, status: status.line, show, resize, wordsHeight, codeWidth: listing?.width ?? 0 };
}
