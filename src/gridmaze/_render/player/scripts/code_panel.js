// The user's program beside the maze: the line of each frame, and what that line was told.
// code_panel.py makes the data.
const CHAR_WIDTH = 7.9; // In pixels, for the font of the code in code_panel.css before it is scaled.
const RECENT_LINES = 12; // So many lines before the marked one are tinted, back to the last change.

// Returns a function that gives, by row, what the sensors said or the move did in a frame.
function answerReader({ answers, answerOf, answerFrames }) {
  const frames = runningTotals(answerFrames);
  return (frame) => {
    const byRow = new Map();
    for (let n = placeAfter(frames, frame - 1); frames[n] === frame; n++) {
      const [row, text] = answers[answerOf[n]];
      const [name, answer] = text.split(": ");
      const said = byRow.get(row) ?? byRow.set(row, new Map()).get(row);
      const first = said.get(name)?.[0] ?? answer;
      said.set(name, first === answer ? [answer] : [first, answer]);
    }
    const inWords = (said) => [...said].map(([name, list]) => (list[0] ? `${name}: ${list.join(", then ")}` : name));
    return new Map([...byRow].map(([row, said]) => [row, inWords(said).join("; ")]));
  };
}

// Each answer has room of its own after its line, so it covers nothing and nothing moves.
function lineElement([number, text], longestAnswer) {
  const [indent, rest] = /^(\s*)(.*)/s.exec(text).slice(1);
  const answer = element("span", { className: "gridmaze-answer" });
  const room = longestAnswer ? element("span", { className: "gridmaze-room" }, answer) : "";
  if (room) room.dataset.longest = longestAnswer;
  const node = element("div", {}, element("span", {}, indent), element("span", {}, element("code", {}, rest), room));
  node.dataset.line = number || "";
  return { node, answer };
}

function codePanel(data, code, { changesPicture, jumpToRow, point }) {
  const { lines, places, placeOf, hasEnding } = code;
  const [facts, answersIn] = [factReader(code), answerReader(code)];
  const rowAt = (frame) => places[placeOf[frame]][0];
  const returnRowAt = (frame) => places[placeOf[frame]][5];
  const longest = new Map();
  const answerFrames = new Set(runningTotals(code.answerFrames));
  for (const frame of [...answerFrames].filter((_, n) => n < 3000 || n >= answerFrames.size - 2)) {
    for (const [row, text] of answersIn(frame)) if (text.length > (longest.get(row)?.length ?? 0)) longest.set(row, text);
  }
  for (const [row, text] of code.answers) if (text.length > (longest.get(row)?.length ?? 0)) longest.set(row, text);
  const parts = lines.map((line, row) => lineElement(line, longest.get(row)));
  const box = element("div", { className: "gridmaze-lines", tabIndex: 0 }, ...parts.map(({ node }) => node));
  const panel = factsPanel(code, facts, point);
  const digits = lines.reduce((most, [number]) => Math.max(most, String(number).length), 0);
  const widest = lines.reduce((most, [, text], row) => Math.max(most, text.length + (longest.get(row)?.length ?? -3) + 3), 0);
  setStyles(withLabel(box, "Code", "group"), { digits });
  parts.forEach(({ node }, row) => (node.onclick = (event) => getSelection().isCollapsed || event.shiftKey ? jumpToRow(row, event) : null));
  box.onmousedown = (event) => event.shiftKey && event.preventDefault(); // Shift would select text.
  let marked = [];

  function mark(row, name) {
    if (!(row >= 0)) return;
    marked.push(row);
    parts[row].node.className = `gridmaze-${name}`;
  }

  function show(frame) {
    for (const row of marked) {
      parts[row].node.removeAttribute("class");
      parts[row].node.removeAttribute("aria-current");
      parts[row].answer.textContent = "";
    }
    marked = [];
    const isEnding = hasEnding && frame === placeOf.length - 1;
    for (let back = 1; data.unit === "line" && !data.moves && back <= RECENT_LINES && back < frame; back++) {
      if (changesPicture(frame - back)) break;
      mark(rowAt(frame - back), "recent");
    }
    mark(returnRowAt(frame), "recent");
    for (const { place } of facts.callersAt(frame).slice(0, 50)) mark(place[0], "calling");
    mark(rowAt(frame), isEnding ? "stopped" : "moved");
    parts[rowAt(frame)]?.node.setAttribute("aria-current", "step");
    const answers = answersIn(frame);
    for (const [row, text] of answers) {
      marked.push(row);
      parts[row].answer.textContent = text;
    }
    panel.show(frame);
    // The marked line comes last, so it is in view even if the others do not fit.
    for (const { node } of [...answers.keys(), rowAt(frame)].filter((row) => row >= 0).map((row) => parts[row])) {
      keepInView(box, 0, node.offsetTop + node.offsetHeight / 2, node.offsetHeight / 2 + 24);
    }
    if (!marked.length) box.scrollTop = frame ? box.scrollTop : 0;
  }

  // A line that only calls other functions is found in the frames of those.
  function finderOf(isWanted) {
    const isOwn = (frame) => isWanted(rowAt(frame)) || isWanted(returnRowAt(frame));
    const hasOwn = places.some(([row, , , , , other], place) => (isWanted(row) || isWanted(other)) && placeOf.includes(place));
    return hasOwn ? isOwn : (frame) => facts.callersAt(frame).some(({ place }) => isWanted(place[0]));
  }
  const whereAt = (frame) => (rowAt(frame) < 0 ? "" : `line ${lines[rowAt(frame)][0]}`);
  const width = Math.max(340, Math.min(760, CHAR_WIDTH * (widest + digits) + 48));
  return { nodes: [box, panel.node], box, fit: panel.fit, show, finderOf, whereAt, width };
}
