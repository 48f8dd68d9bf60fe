// Paints one maze at any frame. Python says what everything looks like: board.py explains tables,
// layers and stamps.

// The shapes of shapes.py, by name. `shapes` draws a list of them around each of some points.
function brushes(pen, inks) {
  const brush = {
    Boxes(points, ink, boxes) {
      pen.fillStyle = inks[ink];
      for (const [x, y] of points) {
        for (const [left, top, width, height] of boxes) pen.fillRect(Math.round(x + left), Math.round(y + top), width, height);
      }
    },
    Strokes(points, ink, width, lines) {
      pen.beginPath();
      for (const [x, y] of points) {
        for (const [x0, y0, x1, y1] of lines) {
          pen.moveTo(x + x0, y + y0);
          pen.lineTo(x + x1 + 0.001, y + y1); // Not every browser draws a line of no length.
        }
      }
      Object.assign(pen, { strokeStyle: inks[ink], lineWidth: width, lineCap: "round" });
      pen.stroke();
    },
    Dashes(points, ink, width, pattern, lines) {
      pen.setLineDash(pattern);
      brush.Strokes(points, ink, width, lines);
      pen.setLineDash([]);
    },
    Polygons(points, ink, outlines) {
      pen.fillStyle = inks[ink];
      for (const [x, y] of points) {
        for (const outline of outlines) {
          pen.beginPath();
          for (const [across, down] of outline) pen.lineTo(x + across, y + down);
          pen.fill();
        }
      }
    },
    Labels(points, ink, size, bold, labels) {
      const font = `${bold ? "bold " : ""}${size}px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace`;
      Object.assign(pen, { fillStyle: inks[ink], font, textAlign: "center" });
      for (const [x, y] of points) {
        for (const [across, down, text] of labels) pen.fillText(text, x + across, y + down + 0.35 * size);
      }
    },
    shapes: (shapes, points = [[0, 0]]) => shapes.forEach(([kind, ...parts]) => brush[kind](points, ...parts)),
  };
  return brush;
}

// Returns a function that paints a state on the canvas. `isShown` says which layers to paint.
function painter(data, panel, canvas) {
  const { origin, margin, pitch, rows, stride, zoom, dotsPerSide } = panel;
  const pen = canvas.getContext("2d");
  const brush = brushes(pen, data.inks);

  function paintLayer(table, bits, stamps) {
    const centresByCode = new Map();
    const add = (code, cell) => {
      const [row, col] = [Math.floor(cell / stride), cell % stride];
      if (row === rows || col === stride - 1) return; // This is padding, outside the maze.
      if (!centresByCode.has(code)) centresByCode.set(code, []);
      centresByCode.get(code).push([origin + (col + 0.5) * pitch, origin + (row + 0.5) * pitch]);
    };
    if (table instanceof Map) table.forEach(add);
    else table.forEach((byte, cell) => byte & bits && add(byte & bits, cell));
    centresByCode.forEach((centres, code) => brush.shapes(stamps[code] ?? [], centres));
  }

  function bitmapOf(tables, width, height, isShown) {
    const bitmap = new Uint8Array(width * height).fill(data.INK.WALL);
    for (let y = 1; y < height - 1; y++) bitmap.fill(data.INK.FLOOR, y * width + 1, (y + 1) * width - 1);
    for (const [number, inks, dots, isNote, owner] of panel.dotLayers) {
      const table = tables[number];
      for (const [down, across] of isShown(isNote, owner) ? dots : []) {
        if (Math.max(down, across) >= dotsPerSide) continue;
        for (let row = 0, y = 1 + down; y < height - 1; row++, y += dotsPerSide) {
          for (let cell = row * stride, x = 1 + across; x < width - 1; cell++, x += dotsPerSide) {
            if (inks[table[cell]]) bitmap[y * width + x] = inks[table[cell]];
          }
        }
      }
    }
    return bitmap;
  }

  function paintOverview(state, isShown) {
    const [width, height] = [panel.width, panel.height].map((side) => (side - 2 * margin) / zoom);
    const bitmap = panel.bytes ? state.bitmap : bitmapOf(state.tables, width, height, isShown);
    const colours = data.inks.flatMap((ink) => [...[1, 3, 5].map((n) => parseInt(ink.substr(n, 2), 16)), 255]);
    const palette = new Uint32Array(Uint8Array.from(colours).buffer);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let n = 0; n < bitmap.length; n++) pixels[n] = palette[bitmap[n]];
    const small = Object.assign(document.createElement("canvas"), { width, height });
    small.getContext("2d").putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(small, margin, margin, width * zoom, height * zoom);
  }

  // All cells but the lit ones are made pale, and those get an outline.
  function light(cells) {
    const [veil, outlines] = [new Path2D(), new Path2D()];
    for (const cell of cells) {
      const [y, x] = [Math.floor(cell / stride), cell % stride].map((n) => origin + n * pitch);
      outlines.rect(x, y, pitch, pitch);
    }
    veil.rect(0, 0, panel.width, panel.height);
    veil.addPath(outlines);
    Object.assign(pen, { fillStyle: data.inks[data.INK.FLOOR], strokeStyle: "#0072b2", lineWidth: 1.5, globalAlpha: 0.6 });
    pen.fill(veil, "evenodd");
    pen.globalAlpha = 1;
    pen.stroke(outlines);
  }

  return (state, isShown, litCells) => {
    const scale = canvas.width / panel.width;
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    brush.Boxes([[0, 0]], data.INK.FLOOR, [[0, 0, panel.width, panel.height]]);
    if (zoom) paintOverview(state, isShown);
    for (const [number, bits, isNote, stamps, owner] of panel.layers) {
      const hasStamps = Object.keys(stamps).length > 0;
      if (hasStamps && isShown(isNote, owner)) paintLayer(state.tables[number], bits, stamps);
    }
    if (litCells?.size) light(litCells);
  };
}
