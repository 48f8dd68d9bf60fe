// The words below a maze: its caption, and a status that says what has just happened.
const HEADINGS = ["north", "east", "south", "west"];
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const withCommas = (value) => value.toLocaleString("en");
const ordinal = (value) => value + ORDINAL_ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(value)];
const rowAndCol = (panel, cell) => [Math.floor(cell / panel.stride), cell % panel.stride];
const unitOf = (data) => (data.unit === "line" ? "step" : data.unit);
const isCrowded = (data) => data.panels.length > 4; // Many mazes leave little space for words.
const isWalking = (state) => state.facing !== null && state.event !== "examine";

// Hidden copies of the longest texts keep the node's height, so nothing below it moves during play.
function withSteadyHeight(node, longestTexts) {
  const copies = longestTexts.map((parts) => element("div", { className: "gridmaze-longest" }, ...parts));
  return element("div", { className: "gridmaze-steady" }, node, ...copies);
}

// Until a run of a race ends, its caption has the counts so far in place of the result.
function captionOf(panel) {
  const [race, lastFrame] = [panel.race, panel.frames.event.length - 1];
  const [steps, examined] = race ? [race.steps, race.examined].map((changes) => runningTotals([0, ...changes])) : [];

  function countsAt(frame) {
    const looks = examined[lastFrame] ? `, ${withCommas(examined[frame])} examined` : "";
    return `${withCommas(steps[frame])} ${steps[frame] === 1 ? "step" : "steps"}${looks}`;
  }

  function partsAt(frame) {
    const isRunning = race && frame < lastFrame;
    const text = isRunning ? panel.caption.replace(race.summary, countsAt(frame)) : panel.caption;
    const place = !isRunning && race?.place ? element("b", { className: "gridmaze-place" }, ordinal(race.place)) : "";
    return [place, panel.title && element("b", {}, panel.title), panel.title && text && (race ? "\n" : ": "), text];
  }

  const line = element("div", { className: "gridmaze-caption" }, ...partsAt(lastFrame));
  if (!race) return { node: line, label: line.textContent, show() {} };
  return {
    node: withSteadyHeight(line, [partsAt(lastFrame)]),
    label: panel.title,
    show: (frame) => line.replaceChildren(...partsAt(frame)),
  };
}

// `extra` has the number of the line, and what changed in the program's variables.
function statusOf(data, panel) {
  function textOf(state, moves, hasEnded, { where: line, changes }) {
    if (hasEnded && panel.hasEnding) return `the end: it stopped${line && ` in ${line}`}${panel.reason && `: ${panel.reason}`}`;
    const cell = isWalking(state) ? state.at : state.current;
    const place = cell === null || !state.event ? "" : ` ${cellText(panel, cell)}`;
    const where = isWalking(state) ? `, at (${rowAndCol(panel, cell).join(", ")}) facing ${HEADINGS[state.facing]}` : place;
    const ended = hasEnded && panel.race && !panel.race.place ? " (ended)" : "";
    const count = `${unitOf(data)} ${withCommas(moves)}${data.unit === "line" && line ? `, ${line}` : ""}`;
    const event = [state.event && state.event + (isCrowded(data) ? "" : where), data.unit === "line" && changes].filter(Boolean);
    return `${count}${event.length ? `: ${event.join("; ")}` : isCrowded(data) ? "" : where}${ended}`;
  }

  // The longest status is that of a long event, at the last move and in the last cell.
  const lastCell = panel.rows * panel.stride - 2;
  const facing = panel.frames.facing.some((each) => each !== null) ? 0 : null;
  const longest = [...panel.events].sort((one, other) => other.length - one.length).slice(0, 10);
  const name = panel.names.reduce((one, other) => (other.length > one.length ? other : one), "");
  const extra = { where: "line 100", changes: `${cellText(panel, lastCell)} went into ${name}, ${cellText(panel, lastCell)}` };
  const states = longest.map((event) => ({ event, facing, at: lastCell, current: lastCell }));
  const line = element("output", { ariaLive: "off" });
  return {
    node: withSteadyHeight(line, states.flatMap((state) => [false, true].map((hasEnded) => [textOf(state, panel.length, hasEnded, extra)]))),
    line,
    show: (...parts) => (line.textContent = textOf(...parts)),
  };
}
