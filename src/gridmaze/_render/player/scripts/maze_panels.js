// The mazes of a player, with their captions and key, and how they share the space.
const PANEL_GAP = 16; // In pixels, as in player.css.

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
    const sample = element("canvas", { width: 28, height: 36 });
    const pen = sample.getContext("2d");
    pen.scale(2, 2);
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
  setStyles(box, { width: `${panel.width}px` });
  setStyles(node, { aspect: panel.width / panel.height });
  if (data.keepsSize) withLabel(box, "Maze", "group").classList.add("gridmaze-scrolls");

  function follow(state) {
    const cell = isWalking(state) ? state.at : state.current;
    if (!data.keepsSize || cell === null) return;
    const [y, x] = rowAndCol(panel, cell).map((n) => panel.origin + (n + 0.5) * panel.pitch);
    keepInView(box, x, y, 3 * panel.pitch);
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
    if (data.keepsSize) box.tabIndex = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight ? 0 : -1;
    shown = {};
  }
  return { node, status: status.line, show, resize, codeWidth: listing?.width ?? 0 };
}

// The least and the greatest width of a maze. Only those of a comparison may grow.
function widthLimits(data) {
  const [{ width, height, pitch, legible }] = data.panels;
  if (data.keepsSize) return [width, width];
  const growth = data.panels.length > 1 ? Math.min(44 / pitch, 640 / Math.max(width, height)) : 1;
  return [Math.min(width, Math.max(legible ? 190 : 125, 0.6 * width)), Math.floor(width * Math.max(1, growth))];
}

// Chooses the number of columns that shows all the mazes at once, and as large as possible.
// If they cannot all be seen at once, there are as many columns as fit, and the page scrolls.
function arrange(data, width, height) {
  const [count, [least, most]] = [data.panels.length, widthLimits(data)];
  const aspect = data.panels[0].width / data.panels[0].height;
  const hasCode = data.code.some(Boolean);
  const narrowest = Math.max(least, hasCode ? 280 : 125);
  const mostColumns = Math.max(1, Math.min(count, Math.floor((width + PANEL_GAP) / (narrowest + PANEL_GAP))));
  let best = null;
  for (let columns = mostColumns; columns >= 1; columns--) {
    const rows = Math.ceil(count / columns);
    const columnWidth = (width + PANEL_GAP) / columns - PANEL_GAP;
    // This is about the height of the caption, and of the code if that is below the maze.
    const below = (columnWidth < 330 ? 90 : 60) + (hasCode && columnWidth < least + 300 ? 230 : 0);
    const size = Math.min(most, columnWidth, (height / rows - below) * aspect);
    // More rows are worth it only if the mazes become much larger.
    const sizeToBeat = best ? best.size * (rows > best.rows ? 1.35 : 1) : least;
    if (size >= sizeToBeat) best = { columns, rows, size };
  }
  return count > 1 && best ? best : { columns: mostColumns, size: most };
}
