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

// The entries of a program's variables are switches. `point` lights the cells of one.
function keyElement(data, switchedOff, redraw, point) {
  const entries = data.key.map(([name, shapes, isNote, owner]) => {
    const sample = element("canvas", { width: 56, height: 72, hidden: !shapes.length });
    const pen = sample.getContext("2d");
    pen.scale(4, 4);
    brushes(pen, data.inks).shapes(shapes);
    if (owner === null) return element("span", { className: isNote ? "gridmaze-note" : "" }, sample, name);
    const entry = element("button", { type: "button", title: "Show or hide" }, sample, name);
    const light = (name) => () => point(name);
    entry.onpointerenter = entry.onfocus = light(data.panels[0].names[owner]);
    entry.onpointerleave = entry.onblur = light(null);
    entry.onclick = () => {
      if (!switchedOff.delete(owner)) switchedOff.add(owner);
      entries.forEach((each, n) => data.key[n][3] === owner && each.setAttribute("aria-pressed", !switchedOff.has(owner)));
      point(null);
      redraw();
    };
    entry.setAttribute("aria-pressed", true);
    return entry;
  });
  return withLabel(element("div", { className: "gridmaze-key" }, ...entries), "Key", "group");
}

// Each piece of a line takes its own number of columns, whatever the width of its characters.
function tableElement(data) {
  const piece = ([text, columns]) => element("span", { style: `width: ${columns}ch` }, text);
  return element("pre", {}, ...data.table.map((line) => element("div", {}, ...line.map(piece))));
}

// Builds one maze with its caption, and its code panel if `code` is not null.
// `jump` is called with this panel, the words for a cell or a line, the line's row, and the click.
function mazePanel(data, panel, dots, code, jump) {
  const canvas = element("canvas");
  const [reader, paint] = [frameReader(panel, dots), painter(data, panel, canvas)];
  const [caption, status, tip] = [captionOf(panel), statusOf(data, panel), tooltip(data, panel, reader, canvas)];
  const box = element("div", { className: "gridmaze-maze" }, withLabel(canvas, caption.label || "A maze", "img"), ...tip.nodes);
  const { lastFrame } = reader;
  const changesPicture = (frame) => frame <= lastFrame && reader.changesPicture(frame);
  const jumpToRow = (row, event) => code.lines[row][0] && jump(self, `line ${code.lines[row][0]}`, row, event);
  const listing = code && codePanel(data, code, { changesPicture, jumpToRow, point });
  // A program that is alone has its words beside the maze, which can then be as tall as the window.
  const isAlone = Boolean(listing) && data.panels.length === 1;
  const words = isAlone ? [] : [caption.node, status.node];
  const figure = element("div", { className: "gridmaze-figure" }, box, ...words);
  const about = isAlone ? element("div", { className: "gridmaze-about" }, caption.node) : null;
  const sideParts = isAlone ? [status.node, ...listing.nodes, about] : (listing?.nodes ?? []);
  const side = listing ? element("div", { className: "gridmaze-code" }, ...sideParts) : "";
  const node = element("div", { className: "gridmaze-panel" }, figure, side);
  let [shown, pointedAt, pinned, lit] = [{}, null, null, null];
  setStyles(node, { aspect: panel.width / panel.height });
  withLabel(box, "Maze", "group");

  const showTip = () => tip.show(pointedAt ?? pinned);
  canvas.onpointermove = (event) => {
    pointedAt = event.pointerType === "touch" ? null : tip.cellAt(event);
    showTip();
  };
  canvas.onpointerleave = () => {
    pointedAt = null;
    showTip();
  };
  canvas.onclick = (event) => {
    const cell = tip.cellAt(event);
    if (cell !== null && data.last) jump(self, `cell ${rowAndCol(panel, cell).join(" ")}`, null, event);
    if (event.pointerType === "mouse") pin(null); // A mouse shows a tip only while it points.
  };

  function pin(cell) {
    pinned = cell;
    showTip();
  }

  // Lights the cells of a variable, or of none if the name is null.
  function point(name, text) {
    lit = name === null ? null : [name, text];
    if (shown.state) repaint();
  }
  const repaint = () => paint(shown.state, shown.isShown, lit && cellsOfVariable(panel, shown.state, ...lit));

  function cellTarget(row, col) {
    if (row >= panel.rows || col >= panel.stride - 1) return { ifNone: `(${row}, ${col}) is outside the maze.` };
    const cell = row * panel.stride + col;
    pin(cell);
    return { isWanted: (frame) => reader.touches(frame, cell), ifNone: `Nothing happens at (${row}, ${col}).` };
  }

  // Lines of different files may have one number. `onlyRow` is the one that was clicked, if any.
  function lineTarget(number, onlyRow) {
    const isWanted = listing?.finderOf((row) => (onlyRow === null ? code.lines[row]?.[0] === number : row === onlyRow));
    return { isWanted, ifNone: `Line ${number} ${data.unit === "line" ? "never ran" : "made no move"}.` };
  }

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
  function show(position, moves, isShown) {
    const frame = Math.min(position, lastFrame);
    if (frame !== shown.frame || isShown !== shown.isShown) {
      const state = reader.stateAt(frame);
      if (frame !== shown.frame) lit = null;
      shown = { frame, isShown, state, pose: poseOf(state) };
      repaint();
      follow(state);
      caption.show(frame);
      const extra = { where: listing?.whereAt(frame) ?? "", changes: changesInWords(panel, reader, frame) };
      status.show(state, Math.min(moves, panel.length), frame === lastFrame, extra);
      node.classList.toggle("gridmaze-ended", frame === lastFrame);
      listing?.show(frame);
      showTip();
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
  const self = {
    ...{ node, figure, side, about, isAlone, status: status.line, codeWidth: listing?.width ?? 0, lines: listing?.box, fitFacts: listing?.fit, lastFrame },
    ...{ show, resize, wordsHeight, changesPicture, cellTarget, lineTarget, pin, point },
  };
  return self;
}
