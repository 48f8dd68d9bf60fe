// What the maze says of the cell under the pointer, and of the cells that a frame changed.
const [MOST_CHANGES_IN_WORDS, MOST_HISTORY] = [3, 6];

// If the program's pairs are (x, y), the words say which number is which.
function cellText(panel, cell) {
  const [row, col] = rowAndCol(panel, cell);
  return panel.isXY ? `(x ${col}, y ${row})` : `(${row}, ${col})`;
}

// A tip is words, and perhaps the rows and columns to another cell. board.py explains them.
function tipText(panel, cell, tip) {
  return Array.isArray(tip) ? `${tip[0]} ${cellText(panel, cell + tip[1] * panel.stride + tip[2])}` : tip;
}

function tipsOf(panel, reader, cell) {
  const byOwner = new Map();
  panel.layers.forEach(([table, bits, , , owner, tips], index) => {
    const code = reader.codeAt(table, cell);
    const tip = tips[panel.tables[table] ? code & bits : code];
    // A later layer of one variable says more than an earlier one.
    if (tip) byOwner.set(owner ?? (panel.names.length ? "grid" : -1 - index), tipText(panel, cell, tip));
  });
  return [...new Set(byOwner.values())];
}

// Such as "(3, 4) went into queue". It is empty unless one of a program's variables changed.
function changesInWords(panel, reader, frame, onlyCell) {
  const byOwner = new Map();
  for (const [table, cell, code] of reader.changesIn(frame)) {
    const [, , , , owner, tips] = panel.layers.find((layer) => layer[0] === table) ?? [];
    if (!tips || (onlyCell ?? cell) !== cell || (owner === null && !(panel.names.length && tips[code]))) continue;
    const [name, place] = [panel.names[owner] ?? "the grid", cellText(panel, cell)];
    const cells = byOwner.get(name) ?? byOwner.set(name, new Map()).get(name);
    const tip = tips[code] && tipText(panel, cell, tips[code]);
    const isInside = onlyCell === undefined && panel.layers.some((layer) => layer[4] === owner && reader.codeAt(layer[0], cell));
    if (tip) cells.set(cell, tip === `in ${name}` ? `${place} went into ${name}` : `${place} ${tip}`);
    else if (!isInside && !code && !cells.has(cell)) cells.set(cell, `${place} left ${name}`);
  }
  const inWords = ([name, cells]) =>
    cells.size > MOST_CHANGES_IN_WORDS ? [`${withCommas(cells.size)} cells changed in ${name}`] : [...cells.values()];
  return [...byOwner].flatMap(inWords).slice(0, MOST_CHANGES_IN_WORDS).join("; ");
}

// When the variables of a program changed at a cell, such as "step 40: went into queue".
function historyOf(data, panel, reader, cell) {
  const lines = [];
  for (let frame = 1; panel.names.length && frame <= reader.lastFrame && lines.length <= MOST_HISTORY; frame++) {
    const words = reader.changesCell(frame, cell) && changesInWords(panel, reader, frame, cell);
    const when = `${unitOf(data)} ${withCommas(data.moves ? data.moves[frame] : frame)}`;
    if (words) lines.push(`${when}: ${words.replaceAll(`${cellText(panel, cell)} `, "")}`);
  }
  return lines.map((line, n) => (n < MOST_HISTORY ? line : "\u2026"));
}

// A box beside a cell, which stays inside the maze so that it never covers the code.
function tooltip(data, panel, reader, canvas) {
  const node = element("div", { className: "gridmaze-tip", role: "tooltip", hidden: true });
  const outline = element("div", { className: "gridmaze-pointed", hidden: true });
  let history = {};

  function cellAt({ clientX, clientY }) {
    const { left, top, width } = canvas.getBoundingClientRect();
    const [row, col] = [clientY - top, clientX - left].map((n) =>
      Math.floor(((n * panel.width) / width - panel.origin) / panel.pitch),
    );
    return row >= 0 && row < panel.rows && col >= 0 && col < panel.stride - 1 ? row * panel.stride + col : null;
  }

  function show(cell) {
    node.hidden = outline.hidden = cell === null;
    if (cell === null) return;
    const [row, col] = rowAndCol(panel, cell);
    const lines = tipsOf(panel, reader, cell).map((text) => element("div", {}, text));
    if (cell !== history.cell) history = { cell, lines: historyOf(data, panel, reader, cell) };
    const past = history.lines.map((text) => element("small", {}, text));
    node.replaceChildren(element("b", {}, `row ${row}, column ${col}`), ...lines, ...past);
    const scale = canvas.clientWidth / panel.width;
    const [y, x] = [row, col].map((n) => scale * (panel.origin + n * panel.pitch));
    const size = Math.max(4, scale * panel.pitch);
    const [spareWidth, spareHeight] = [canvas.clientWidth - node.offsetWidth, canvas.clientHeight - node.offsetHeight];
    const below = y + size + 8;
    const top = Math.max(0, below <= spareHeight ? below : y - 8 - node.offsetHeight);
    const left = Math.max(0, Math.min(spareWidth, x + size / 2 - node.offsetWidth / 2));
    const place = (left, top) => ({ left: px(canvas.offsetLeft + left), top: px(canvas.offsetTop + top) });
    Object.assign(node.style, place(left, top));
    Object.assign(outline.style, place(x, y), { width: px(size), height: px(size) });
  }
  return { nodes: [outline, node], cellAt, show };
}

// The cells of the variable with this name, or else the one cell that its text names.
function cellsOfVariable(panel, state, name, text) {
  const tables = panel.layers.filter((layer) => panel.names[layer[4]] === name).map(([table]) => state.tables[table]);
  const cells = new Set();
  for (const table of tables) table.forEach((code, cell) => code && cells.add(cell));
  const pair = /^[([](\d+), (\d+)[)\]]$/.exec(text ?? "")?.slice(1).map(Number);
  const [row, col] = (panel.isXY ? pair?.reverse() : pair) ?? [];
  if (!tables.length && row < panel.rows && col < panel.stride - 1) cells.add(row * panel.stride + col);
  return cells;
}
