// The user's program beside the maze, with a mark on the line of each move. See code_panel.py.
const CHAR_WIDTH = 7.9; // In pixels, for the font of the code in player.css.

function codePanel({ lines, rows, stopRow }) {
  const nodes = lines.map(([number, text]) => {
    const node = element("div", {}, text);
    node.dataset.line = number || "";
    return node;
  });
  const box = element("div", { className: "gridmaze-lines", tabIndex: 0 }, element("div", {}, ...nodes));
  const remark = element("div", { className: "gridmaze-remark" });
  const node = element("div", { className: "gridmaze-code" }, withLabel(box, "Code", "group"), remark);
  const longest = (measure) => lines.reduce((most, line) => Math.max(most, measure(line)), 0);
  const digits = longest(([number]) => String(number).length);
  const width = Math.max(280, Math.min(640, CHAR_WIDTH * (longest(([, text]) => text.length) + digits) + 56));
  setStyles(node, { digits, lines: lines.length, "code-width": `${width}px` });
  let marked = [];

  function show(frame, isLast) {
    const [moved, stopped] = [nodes[rows[frame]], isLast ? nodes[stopRow] : undefined];
    for (const line of marked) line.removeAttribute("class");
    marked = [moved, stopped].filter(Boolean);
    moved?.classList.add("gridmaze-moved");
    stopped?.classList.add("gridmaze-stopped");
    remark.replaceChildren(
      moved ? element("span", { className: "gridmaze-moved" }, `Line ${moved.dataset.line} made this move.`) : "",
      stopped ? element("span", { className: "gridmaze-stopped" }, `It stopped at line ${stopped.dataset.line}.`) : "",
    );
    for (const line of marked) {
      // In a narrow panel, the box also scrolls sideways to the first words of an indented line.
      const x = CHAR_WIDTH * (digits + line.textContent.search(/\S|$/) + 10);
      keepInView(box, x, line.offsetTop + line.offsetHeight / 2, 2.5 * line.offsetHeight);
    }
    if (frame === 0 && !marked.length) box.scrollTop = 0;
  }
  return { node, show, width };
}
