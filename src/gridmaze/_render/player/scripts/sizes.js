// How large the mazes and the text are, and how the mazes share the space. Sizes are in pixels.
const [PANEL_GAP, PADDING] = [16, 10]; // As in player.css.
const SMALLEST_MAZE = 110; // The mazes of a race shrink to this width, if they can then all be seen.
const LARGEST_CELL = 100;
const READABLE_CELL = 32; // The numbers in a cell of this size are 10 pixels high.
const [NARROWEST_CODE, NARROWEST_MAZE] = [330, 240]; // With less space, the code goes below the maze.
const CODE_SHARE = 0.36; // However large the maze is, long lines of code may take this share of the width.
const px = (value) => `${Math.floor(value)}px`;

// Sets the variables and classes for sizes that player.css reads.
function fitToWindow(root, grid, data, panels) {
  const [{ width, height, pitch, legible }] = data.panels;
  const isFullScreen = root.matches(".gridmaze-full-screen");
  // An iframe may grow to fit its content, so its height does not say how much space there is.
  const isFramed = window !== window.top && !isFullScreen;
  const fills = isFullScreen || (isOwnPage && !isFramed);
  const windowHeight = isFramed ? 800 : innerHeight - (fills ? 0 : 130); // A notebook has toolbars.

  // The text grows with the window, but less if many mazes need the space.
  const spare = fills ? Math.max(0, Math.min(innerWidth / 1100, innerHeight / 650, 2.5) - 1) : 0;
  const textScale = 1 + spare / (isCrowded(data) ? 3 : 1);
  const codeWidth = Math.max(...panels.map((panel) => panel.codeWidth && textScale * panel.codeWidth + PANEL_GAP));
  // In a notebook, only the mazes of a race grow.
  const growthInNotebook = panels.length > 1 ? Math.min(44 / pitch, 640 / Math.max(width, height)) : 1;
  const growth = fills ? (LARGEST_CELL * textScale) / pitch : growthInNotebook;
  const most = data.keepsSize ? width : width * Math.max(1, growth);

  // The height that the controls, the key and other words leave for the grid. The table may scroll.
  function gridHeight() {
    const last = [...root.children].filter((child) => !child.matches("pre")).at(-1);
    const used = last.getBoundingClientRect().bottom - root.getBoundingClientRect().top + root.scrollTop;
    return windowHeight - (used - grid.offsetHeight) - PADDING - 2;
  }

  function fillWithOneMaze() {
    const size = Math.min(most, Math.max(width, root.clientWidth - 2 * PADDING));
    setStyles(root, { size: px(size) });
    // A narrower maze may have more lines of words below it, so they are measured again.
    for (let pass = 0; pass < 3; pass++) {
      const tallest = Math.max(200, gridHeight() - panels[0].wordsHeight() - 4);
      const shown = data.keepsSize ? size : Math.min(size, (tallest * width) / height);
      setStyles(root, { tallest: px(tallest), widest: px(Math.max(560 * textScale, shown)) });
    }
    // On a small full screen, the maze is large enough for its numbers, and scrolls.
    const readable = width * Math.min(1, READABLE_CELL / pitch);
    const hasNumbers = legible && data.hasNotes;
    if (isFullScreen && hasNumbers && grid.querySelector("canvas").clientWidth < 0.8 * readable) {
      setStyles(root, { size: px(readable) });
      root.classList.add("gridmaze-scrolls");
    }
  }

  // The maze gets as much as it can use, and the code gets the rest, beside it or below it.
  function arrangeProgram([{ figure, side, about, lines, fitFacts }]) {
    setStyles(root, { widest: fills ? "100%" : "100vw" });
    const space = root.clientWidth - 2 * PADDING;
    const above = grid.getBoundingClientRect().top - root.getBoundingClientRect().top + root.scrollTop;
    const tallest = Math.max(260, windowHeight - above - PADDING - 2);
    const isBeside = space >= NARROWEST_CODE + NARROWEST_MAZE + PANEL_GAP;
    root.classList.toggle("gridmaze-beside", isBeside);
    // A small maze leaves long lines more room than a large one does.
    const wanted = Math.min((width * READABLE_CELL * textScale) / pitch, (tallest * width) / height, 0.64 * space);
    const leastCode = Math.min(codeWidth, Math.max(NARROWEST_CODE + PANEL_GAP, CODE_SHARE * space, space - wanted), Math.max(NARROWEST_CODE + PANEL_GAP, 0.55 * space));
    const mazeHeight = isBeside ? tallest : Math.max(130, 0.55 * tallest);
    const size = Math.min(isBeside ? Math.max(NARROWEST_MAZE, space - leastCode) : space, (mazeHeight * width) / height, most);
    const widest = isBeside ? Math.min(space, size + Math.max(codeWidth, 440 * textScale)) : space;
    setStyles(root, { size: px(data.keepsSize ? width : size), figure: px(size), tallest: px(mazeHeight), widest: px(widest) });
    fitFacts();
    // The caption and the key go below the maze if there is room, which leaves more for the code.
    figure.append(about);
    if (!isBeside || figure.offsetHeight > tallest) side.append(about);
    // The lines get the height that the other parts leave, and never less than a few lines need.
    lines.style.height = "auto";
    const others = isBeside ? side.offsetHeight - lines.offsetHeight : lines.getBoundingClientRect().top - grid.getBoundingClientRect().top;
    lines.style.height = px(Math.min(lines.offsetHeight + 1, Math.max(150, tallest - others)));
  }

  // The largest size at which all the mazes are seen at once in so many columns, or 0.
  function largestSize(columns) {
    const least = data.keepsSize ? width : Math.min(width, columns > 1 ? SMALLEST_MAZE : 2 * SMALLEST_MAZE);
    const tallest = gridHeight();
    const columnWidth = (grid.clientWidth + PANEL_GAP) / columns - PANEL_GAP;
    function fits(size) {
      setStyles(root, { columns, size: px(size) });
      return grid.offsetHeight <= tallest;
    }
    if (columnWidth < Math.max(least, codeWidth ? 280 : SMALLEST_MAZE) || !fits(least)) return 0;
    let [low, high] = [least, Math.min(most, columnWidth)];
    if (fits(high)) return high;
    while (high - low > 2) {
      const middle = (low + high) / 2;
      [low, high] = fits(middle) ? [middle, high] : [low, middle];
    }
    return low;
  }

  // If the mazes cannot all be seen at once, there are as many columns as fit, and the page scrolls.
  function arrangeRace() {
    let best = { size: 0 };
    for (const columns of new Set(panels.map((_, index) => Math.ceil(panels.length / (index + 1))))) {
      const size = largestSize(columns);
      // More rows are worth it only if the mazes become much larger.
      if (size > 1.2 * best.size) best = { columns, size };
    }
    if (!best.size) {
      const least = data.keepsSize ? width : Math.min(width, Math.max(legible ? 190 : 125, 0.6 * width));
      const across = (grid.clientWidth + PANEL_GAP) / (Math.max(least, codeWidth ? 280 : 125) + PANEL_GAP);
      best = { columns: Math.max(1, Math.min(panels.length, Math.floor(across))), size: most };
    }
    setStyles(root, { columns: best.columns, size: px(best.size) });
  }

  root.classList.toggle("gridmaze-fills", fills);
  root.classList.toggle("gridmaze-scrolls", data.keepsSize);
  setStyles(root, {
    "text-scale": textScale,
    size: px(most),
    shrink: data.keepsSize ? 1 : 0.6,
    tallest: isFramed ? "560px" : `max(300px, 100vh - ${px(fills ? 190 : 320)})`,
    widest: px(panels.length * (Math.max(200, most) + codeWidth + PANEL_GAP)),
  });
  if (panels.length > 1) arrangeRace();
  else if (panels[0].isAlone) arrangeProgram(panels);
  else if (fills) fillWithOneMaze();
}
