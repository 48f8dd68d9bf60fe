// Paints one maze at any frame, as closeup.py and overview.py draw it, from what reel.py sends.
"use strict";

const DELTAS = [[-1, 0], [0, 1], [1, 0], [0, -1]];
const [OPEN, EAST_WALL, SOUTH_WALL] = [1, 2, 4];
const [EAST_SIDE, SOUTH_SIDE] = [2, 4];
const FONT = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";

// The shapes of shapes.py, by name.
function brushes(pen, inks) {
  const brush = {
    Boxes(ink, boxes) {
      pen.fillStyle = inks[ink];
      for (const [x, y, width, height] of boxes) pen.fillRect(Math.round(x), Math.round(y), width, height);
    },
    Strokes(ink, width, lines) {
      pen.beginPath();
      for (const [x0, y0, x1, y1] of lines) {
        pen.moveTo(x0, y0);
        pen.lineTo(x1 + 0.001, y1); // Not every browser draws a line of no length.
      }
      Object.assign(pen, { strokeStyle: inks[ink], lineWidth: width, lineCap: "round" });
      pen.stroke();
    },
    Polygons(ink, polygons) {
      pen.fillStyle = inks[ink];
      for (const points of polygons) {
        pen.beginPath();
        for (const point of points) pen.lineTo(...point);
        pen.fill();
      }
    },
    Labels(ink, size, bold, labels) {
      const font = `${bold ? "bold " : ""}${size}px ${FONT}`;
      Object.assign(pen, { fillStyle: inks[ink], font, textAlign: "center" });
      for (const [x, y, text] of labels) pen.fillText(text, x, y + 0.35 * size);
    },
    frames(ink, boxes, line) {
      for (const [x, y, w, h] of boxes) {
        brush.Boxes(ink, [[x, y, w, line], [x, y + h - line, w, line], [x, y, line, h], [x + w - line, y, line, h]]);
      }
    },
    shapes: (shapes) => shapes.forEach(([kind, ...parts]) => brush[kind](...parts)),
  };
  return brush;
}

// The state of a panel, moved from frame to frame. Going back begins again.
function reel(panel, dots) {
  const fromHex = (hex) => Uint8Array.from({ length: hex.length / 2 }, (_, n) => parseInt(hex.substr(2 * n, 2), 16));
  const first = (panel.layers ?? []).map(fromHex);
  const area = dots.length / panel.frames.length;
  let state;
  return (wanted) => {
    if (!state || wanted < state.frame) {
      const layers = [...first.map((layer) => layer.slice()), new Map(), new Map()];
      state = { frame: -1, at: 0, looked: 0, cell: 0, layers, dots: new Uint8Array(area) };
    }
    while (state.frame < wanted) {
      const frame = panel.frames[++state.frame];
      const [event, step, facing, look] = frame;
      Object.assign(state, { event, facing, at: state.at + step, looked: state.looked + look });
      state.current = look === null ? null : state.looked;
      for (let n = 4; n < frame.length; n += 3) {
        const [layer, value] = [state.layers[frame[n]], frame[n + 2]];
        state.cell += frame[n + 1];
        if (!(layer instanceof Map)) layer[state.cell] = value;
        else if (value) layer.set(state.cell, value);
        else layer.delete(state.cell);
      }
      for (let n = 0, from = state.frame * area; n < area; n++) state.dots[n] ^= dots[from + n];
    }
    return state;
  };
}

function painter(show, panel, canvas) {
  const { INK, MARK, SIZE } = show;
  const { origin, pitch, stride, zoom, fonts } = panel;
  const pen = canvas.getContext("2d");
  const brush = brushes(pen, show.inks);
  const place = (cell) => [Math.floor(cell / stride), cell % stride];
  const corner = (cell) => place(cell).reverse().map((n) => origin + n * pitch);
  const centre = (cell) => corner(cell).map((n) => n + pitch / 2);
  const turned = (outline, [x, y], down, across, size) =>
    outline.map(([ahead, right]) => [x + size * (ahead * across - right * down), y + size * (ahead * down + right * across)]);
  const labelled = new Set(panel.labelled);

  function having(layer, bits) {
    const found = [];
    for (let cell = 0; cell < panel.rows * stride; cell++) {
      if (layer[cell] & bits && cell % stride < stride - 1) found.push(cell);
    }
    return found;
  }

  function closeup({ layers: [cells, marks, shades, unknown] }, notes) {
    const [line, dash, side] = [origin, Math.round(pitch / 3), pitch - 2 * panel.inset];
    const boxes = (layer, bits, dx, dy, width, height) =>
      having(layer, bits).map(corner).map(([x, y]) => [x + dx, y + dy, width, height]);
    const edge = -(line >> 1);
    brush.Boxes(INK.FOG, boxes(unknown, 15, 0, 0, pitch, pitch));
    for (const cell of having(shades, 255)) brush.Boxes(shades[cell], [[...corner(cell), pitch, pitch]]);
    brush.Boxes(INK.FAINT, boxes(unknown, EAST_SIDE, pitch, dash, 1, dash));
    brush.Boxes(INK.FAINT, boxes(unknown, SOUTH_SIDE, dash, pitch, dash, 1));
    brush.shapes(panel.solid);
    brush.Boxes(INK.WALL, boxes(cells, EAST_WALL, edge + pitch, edge, line, pitch + line));
    brush.Boxes(INK.WALL, boxes(cells, SOUTH_WALL, edge, edge + pitch, pitch + line, line));
    brush.shapes(panel.outer);
    brush.Boxes(INK.EXAMINED, boxes(marks, MARK.SEEN, panel.inset, panel.inset, side, side));
    const frontier = notes ? boxes(marks, MARK.FRONTIER, panel.inset, panel.inset, side, side) : [];
    brush.Boxes(INK.DUE, frontier);
    if (panel.legible) brush.frames(INK.TRAIL, frontier, 1);
    brush.shapes(panel.ends);
    const passages = (east, south) => [
      ...having(marks, east).map((cell) => [...centre(cell), ...centre(cell + 1)]),
      ...having(marks, south).map((cell) => [...centre(cell), ...centre(cell + stride)]),
    ];
    brush.Strokes(INK.TRAIL, Math.max(1, SIZE.TRAIL_WIDTH * pitch), passages(MARK.WALKED_EAST, MARK.WALKED_SOUTH));
    brush.Strokes(INK.PATH, Math.max(2, SIZE.PATH_WIDTH * pitch), passages(MARK.LIVE_EAST, MARK.LIVE_SOUTH));
  }

  function dotsOf([cells, marks, shades, unknown], width, height, notes) {
    const [dots, each] = [new Uint8Array(width * height).fill(INK.WALL), panel.thin ? 2 : 1];
    for (let row = 0; row < panel.rows; row++) {
      for (let col = 0, cell = row * stride; col < stride - 1; col++, cell++) {
        const at = (each * row + 1) * width + each * col + 1;
        const under = cells[cell] & OPEN ? shades[cell] || (unknown[cell] && INK.FOG) : INK.SOLID;
        dots[at] = show.markInks[notes ? marks[cell] : marks[cell] & ~MARK.FRONTIER] || under;
        if (panel.thin && col < stride - 2 && !(cells[cell] & EAST_WALL)) dots[at + 1] = dots[at];
        if (panel.thin && row < panel.rows - 1 && !(cells[cell] & SOUTH_WALL)) dots[at + width] = dots[at];
      }
    }
    return dots;
  }

  function overview(state, notes) {
    const [width, height] = [panel.width / zoom, panel.height / zoom];
    const dots = panel.layers ? dotsOf(state.layers, width, height, notes) : state.dots;
    const colours = show.inks.map((ink) => [1, 3, 5].map((n) => parseInt(ink.substr(n, 2), 16)));
    const packed = new Uint32Array(Uint8Array.from(colours.flatMap((rgb) => [...rgb, 255])).buffer);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let n = 0; n < dots.length; n++) pixels[n] = packed[dots[n]];
    const small = Object.assign(document.createElement("canvas"), { width, height });
    small.getContext("2d").putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(small, 0, 0, panel.width, panel.height);
    brush.shapes(panel.ends);
  }

  function parents([, marks, , , cameFrom]) {
    const arrows = [...cameFrom].filter(([cell]) => !(marks[cell] & MARK.LIVE)).map(([cell, offset]) => {
      const [down, across] = place(cell + offset).map((n, axis) => n - place(cell)[axis]);
      const far = Math.max(Math.abs(down), Math.abs(across));
      return turned(SIZE.POINTER, centre(cell), down / far, across / far, pitch);
    });
    brush.Polygons(INK.MUTED, arrows);
  }

  function words({ layers: [cells, marks, shades, , , wordings], at, facing }, notes) {
    const span = (text) => [...text].reduce((sum, char) => sum + 1 + (char >= "\u2e80"), 0) * SIZE.CHAR_SHARE;
    const fitted = (text, size) => Math.min(size, Math.floor(fonts.room / span(text)));
    for (let [cell, [main, minor]] of wordings) {
      if (!notes && !labelled.has(cell)) continue;
      let [[x, y], mark, font] = [centre(cell), marks[cell], fitted(main, fonts.main)];
      let under = panel.endInks[cell] || show.markInks[mark] || (cells[cell] & OPEN ? shades[cell] : INK.SOLID);
      let plate = mark & (MARK.WALKED | MARK.LIVE) && Math.round(SIZE.PLATE * font);
      if (facing !== null && cell === at) {
        [font, minor, under] = [fitted(main, fonts.minor), "", INK.FLOOR];
        [x, y, plate] = [x + (font * span(main) - fonts.room) / 2, y + (font - fonts.room) / 2, font + 2];
      }
      const reach = Math.max(0, (font * span(main) + 5 - plate) / 2);
      if (plate) brush.Strokes(under, plate, [[x - reach, y, x + reach, y]]);
      if (minor && !panel.endInks[cell] && !plate) {
        const small = fitted(minor, fonts.minor);
        brush.Labels(show.textInks[under], small, false, [[x, y + font / 2 + 1, minor]]);
        y -= small / 2;
      }
      brush.Labels(show.textInks[under], font, mark & MARK.FRONTIER, [[x, y, main]]);
    }
  }

  return (state, notes) => {
    const scale = canvas.width / panel.width;
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    brush.Boxes(INK.FLOOR, [[0, 0, panel.width, panel.height]]);
    (zoom ? overview : closeup)(state, notes);
    if (state.current !== null) {
      const [[x, y], [side, line]] = [centre(state.current), panel.ring];
      brush.frames(INK.WALKER, [[x - side / 2, y - side / 2, side, side]], line);
    }
    if (panel.legible && notes) parents(state.layers);
    if (state.facing !== null) {
      const size = Math.max(pitch, SIZE.SMALLEST);
      const arrow = (scale) => [turned(SIZE.ARROW, centre(state.at), ...DELTAS[state.facing], scale)];
      brush.Polygons(INK.FLOOR, arrow(size * SIZE.HALO));
      brush.Polygons(INK.WALKER, arrow(size));
    }
    if (panel.legible) words(state, notes);
  };
}
