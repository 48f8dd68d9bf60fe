// The user's program beside the maze: the line of each move, what was tested, and where we are.
// code_panel.py makes the data.
const CHAR_WIDTH = 7.9; // In pixels, for the font of the code in code_panel.css before it is scaled.
const MOST_FACT_ROWS = 6;

// The calls in progress and the variables. It keeps one size in all frames.
function factsPanel(explanations) {
  const most = (name) => explanations.reduce((count, each) => Math.max(count, each?.[name].length ?? 0), 0);
  const [mostCalls, mostVariables] = [most("calls"), most("variables")];
  const [calls, variables] = [element("div"), element("div")];
  const titled = (title, list) => element("section", {}, element("header", {}, title), withLabel(list, title, "list"));
  const note = element("i");
  const node = element("div", { className: "gridmaze-facts" }, note, titled("Calls", calls));
  if (mostVariables) node.append(titled("Variables", variables));
  setStyles(node, { rows: Math.min(MOST_FACT_ROWS, Math.max(mostCalls, mostVariables)) });
  const item = (text) => element("div", { title: text, role: "listitem" }, text);

  function show(explanation, whyNone) {
    note.textContent = explanation ? "" : whyNone;
    calls.replaceChildren(...(explanation?.calls.map(item) ?? []));
    variables.replaceChildren(...(explanation?.variables.map(item) ?? []));
  }
  return { node: mostCalls ? node : "", show };
}

// By row, the answers in a frame. In the last frame they are followed by those after the last move.
function answersIn({ rows, values, explanations, ending }, frame) {
  const byRow = new Map();
  const later = frame === rows.length - 1 ? (ending?.answers ?? []) : [];
  for (const [row, sensor, answer] of [...(explanations[frame]?.answers ?? []), ...later]) {
    const sensors = byRow.get(row) ?? new Map();
    const before = sensors.get(sensor);
    byRow.set(row, sensors.set(sensor, before && before !== answer ? `${before}, then ${answer}` : answer));
  }
  const texts = [...byRow].map(([row, sensors]) => ({
    row,
    whole: [...sensors].map(([sensor, answer]) => `${sensor}: ${answer}`).join("; "),
    brief: [...sensors.values()].join("; "),
  }));
  return values[frame] && rows[frame] >= 0 ? [{ row: rows[frame], whole: values[frame], brief: values[frame] }] : texts;
}

// The width that shows each line with its answers, in characters.
function widestLine(code) {
  let widest = code.lines.reduce((most, [, text]) => Math.max(most, text.length), 0);
  for (let frame = 0; frame < code.rows.length; frame++) {
    for (const { row, whole } of answersIn(code, frame)) {
      widest = Math.max(widest, code.lines[row][1].length + whole.length + 3);
    }
  }
  return widest;
}

function codePanel(code) {
  const { lines, rows, stopRow, explanations, ending } = code;
  const nodes = lines.map(([number, text]) => {
    const node = element("div", {}, text);
    node.dataset.line = number || "";
    return node;
  });
  const answers = element("aside");
  const box = element("div", { className: "gridmaze-lines", tabIndex: 0 }, element("div", {}, ...nodes, answers));
  const remark = element("div", { className: "gridmaze-remark" });
  const facts = factsPanel([...explanations, ending]);
  const node = element("div", { className: "gridmaze-code" }, withLabel(box, "Code", "group"), remark, facts.node);
  const digits = lines.reduce((most, [number]) => Math.max(most, String(number).length), 0);
  const width = Math.max(320, Math.min(720, CHAR_WIDTH * (widestLine(code) + digits) + 48));
  const remarks = Number(rows.length > 1) + Number(stopRow >= 0);
  setStyles(node, { digits, remarks, lines: lines.length, "code-width": `${width}px` });
  const nameOf = (row) => `${lines[row][0]} of ${lines[row][2]}${lines[row][2].includes(" ") ? "" : "()"}`;
  const charWidth = () => (CHAR_WIDTH * parseFloat(getComputedStyle(box).fontSize)) / 13;
  let [marked, shownAnswers] = [[], []];

  // An answer follows the text of its line. If it would be out of view there, it covers the end.
  function placeAnswers() {
    const [char, right] = [charWidth(), box.scrollLeft + box.clientWidth];
    answers.replaceChildren(
      ...shownAnswers.map(({ row, whole, brief }) => {
        const end = char * (digits + lines[row][1].replaceAll("\t", "    ").length + 3);
        const text = end + char * (whole.length + 1) <= right ? whole : brief;
        const left = Math.max(box.scrollLeft, Math.min(end, right - char * (text.length + 1) - 2));
        const answer = element("span", { className: "gridmaze-answer", title: whole }, text);
        answer.dataset.beside = lines[row][0];
        Object.assign(answer.style, { left: `${left}px`, top: `${nodes[row].offsetTop}px` });
        return answer;
      }),
    );
  }
  box.onscroll = placeAnswers;

  function show(frame, isLast) {
    const [moved, stopped] = [nodes[rows[frame]], isLast ? nodes[stopRow] : undefined];
    for (const line of marked) line.removeAttribute("class");
    marked = [moved, stopped].filter(Boolean);
    moved?.classList.add("gridmaze-moved");
    stopped?.classList.add("gridmaze-stopped");
    remark.replaceChildren(
      moved ? element("span", { className: "gridmaze-moved" }, `Line ${nameOf(rows[frame])} made this move.`) : "",
      stopped ? element("span", { className: "gridmaze-stopped" }, `It stopped at line ${nameOf(stopRow)}.`) : "",
    );
    const isPastTheEnd = frame >= explanations.length;
    const whyNone = isPastTheEnd ? `Calls and variables are kept only up to move ${withCommas(code.explainedMoves)}.` : "";
    facts.show(isLast && ending?.calls.length ? ending : explanations[frame], whyNone);

    // The marked lines come last, so they are in view even if the others do not fit.
    shownAnswers = answersIn(code, frame);
    for (const line of [...shownAnswers.map(({ row }) => nodes[row]), ...marked]) {
      // In a narrow panel, the box also scrolls sideways to the first words of an indented line.
      const x = charWidth() * (digits + line.textContent.search(/\S|$/) + 10);
      keepInView(box, x, line.offsetTop + line.offsetHeight / 2, 1.5 * line.offsetHeight);
    }
    if (frame === 0 && !marked.length && !shownAnswers.length) box.scrollTop = 0;
    placeAnswers();
  }
  return { node, box, show, width };
}
