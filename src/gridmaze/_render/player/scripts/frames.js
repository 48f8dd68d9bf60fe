// The state of one maze at any frame. frame_deltas.py explains how the frames are sent.

function runningTotals(changes) {
  let total = 0;
  return changes.map((change) => (total += change));
}

// The first place in a sorted list whose item is greater than the value.
function placeAfter(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = sorted[middle] > value ? [low, middle] : [middle + 1, high];
  }
  return low;
}

// Each change keeps the code that it replaced, so a step back is as quick as a step forward.
function frameReader(panel, bitmaps) {
  const { event, step, facing, current, changed, changes } = panel.frames;
  const fromHex = (hex) => Uint8Array.from({ length: hex.length / 2 }, (_, n) => parseInt(hex.substr(2 * n, 2), 16));
  const tables = panel.tables.map((hex) => (hex ? fromHex(hex) : new Map()));
  const [walkerAt, currentAt, ends] = [step, current, changed].map(runningTotals);
  const replaced = new Int32Array(changes.length / 3);
  for (let n = 4; n < changes.length; n += 3) changes[n] += changes[n - 3];
  const bitmap = new Uint8Array(bitmaps.length / event.length);
  const codeAt = (table, cell) => (tables[table] instanceof Map ? (tables[table].get(cell) ?? 0) : tables[table][cell]);
  const currentOf = (frame) => (current[frame] === null ? null : currentAt[frame]);
  let shown = -1;

  function put(change, code) {
    const [table, cell] = [tables[changes[3 * change]], changes[3 * change + 1]];
    if (!(table instanceof Map)) table[cell] = code;
    else if (code) table.set(cell, code);
    else table.delete(cell);
  }

  function flipBitmap(frame) {
    for (let n = 0, from = frame * bitmap.length; n < bitmap.length; n++) bitmap[n] ^= bitmaps[from + n];
  }

  function stateAt(frame) {
    while (shown < frame) {
      for (let n = ends[shown] ?? 0; n < ends[shown + 1]; n++) {
        replaced[n] = codeAt(changes[3 * n], changes[3 * n + 1]);
        put(n, changes[3 * n + 2]);
      }
      flipBitmap(++shown);
    }
    while (shown > frame) {
      for (let n = ends[shown] - 1; n >= ends[shown - 1]; n--) put(n, replaced[n]);
      flipBitmap(shown--);
    }
    const cell = currentOf(frame);
    tables[panel.currentTable] = new Map(cell === null ? [] : [[cell, 1]]);
    const head = { event: panel.events[event[frame]], facing: facing[frame], at: walkerAt[frame], current: cell };
    return { ...head, frame, tables, bitmap };
  }

  // Each is a table, a cell and the cell's new code.
  function changesIn(frame) {
    const first = frame ? ends[frame - 1] : ends[0];
    return Array.from({ length: ends[frame] - first }, (_, n) => changes.slice(3 * (first + n), 3 * (first + n + 1)));
  }

  function changesCell(frame, cell) {
    for (let n = ends[frame - 1]; n < ends[frame]; n++) if (changes[3 * n + 1] === cell) return true;
    return false;
  }
  const touches = (frame, cell) => (currentOf(frame) === cell && !panel.quiet[frame]) || changesCell(frame, cell);
  const changesPicture = (frame) => changed[frame] > 0 || bitmap.length > 0;
  return { stateAt, codeAt, changesIn, changesCell, touches, changesPicture, lastFrame: event.length - 1 };
}
