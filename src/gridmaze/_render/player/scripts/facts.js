// The calls in progress and the variables, below the code. code_panel.py makes the data.
const [INNERMOST_CALLS, FIRST_VARIABLES, MOST_FACT_ROWS] = [3, 12, 8];

// Returns functions that give the calls and the variables of any frame.
function factReader(code) {
  const callerOf = runningTotals(code.callerOf);
  const histories = code.variables.map(([name, steps, values]) => ({ name, frames: runningTotals(steps), values }));
  const valueAt = (variable, frame) => {
    const { frames, values } = histories[variable];
    return code.texts[values[placeAfter(frames, frame) - 1] ?? 0];
  };

  // Innermost first. Each has its text and its place.
  function callersAt(frame) {
    const callers = [];
    for (let number = callerOf[frame]; number >= 0; number -= code.calls[number][2]) {
      callers.push({ text: code.calls[number][0], place: code.places[code.calls[number][1]] });
    }
    return callers;
  }

  function callsAt(frame) {
    const place = code.places[code.placeOf[frame]];
    const [, name, parameters] = place;
    const texts = parameters.map((each) => valueAt(each, frame)).filter(([, isSimple]) => isSimple);
    const text = name.includes(" ") ? name : name && `${name}(${texts.map(([text]) => text).join(", ")})`;
    const calls = [{ text, place }, ...callersAt(frame)];
    // A comprehension has no call of its own, so its line is that of the function around it.
    return calls.filter(({ text }) => text).map(({ text, place }) => ({ text, row: place[0] })).reverse();
  }

  // A comprehension shows the variables of the function around it too.
  function variablesAt(frame) {
    const [, name, , own, onLine] = code.places[code.placeOf[frame]];
    const around = name ? [] : (callersAt(frame).find(({ text }) => text)?.place[3] ?? []);
    const shown = new Map();
    [...own, ...around].forEach((variable, index) => {
      const [{ name }, [text]] = [histories[variable], valueAt(variable, frame)];
      if (text && !shown.has(name)) shown.set(name, { name, text, isOnLine: index < onLine });
    });
    return [...shown.values()];
  }
  return { callersAt, callsAt, variablesAt };
}

// It keeps one size in all frames, and scrolls if a fold is opened.
function factsPanel(code, reader, point) {
  const [calls, variables] = [element("div"), element("div")];
  const titled = (title, list) => element("section", {}, element("header", {}, title), withLabel(list, title, "list"));
  const node = element("div", { className: "gridmaze-facts" }, titled("Calls", calls), titled("Variables", variables));
  const depths = [];
  code.calls.forEach(([, , back], number) => depths.push(1 + (depths[number - back] ?? 0)));
  const mostCalls = Math.min(INNERMOST_CALLS + 2, depths.reduce((most, depth) => Math.max(most, depth), 0) + 1);
  const mostVariables = code.places.reduce((most, place) => Math.max(most, place[3].length), 0);
  setStyles(node, { calls: mostCalls });
  variables.parentNode.hidden = !mostVariables;
  const isOpen = { calls: false, variables: false };
  const item = (...parts) => element("div", { role: "listitem" }, ...parts);

  function fold(what, text, frame) {
    function onclick() {
      isOpen[what] = !isOpen[what];
      show(frame);
      node.querySelector(`[data-fold=${what}]`)?.focus({ preventScroll: true });
    }
    const button = element("button", { type: "button", onclick }, isOpen[what] ? `show fewer ${what}` : text);
    button.dataset.fold = what;
    button.setAttribute("aria-expanded", isOpen[what]);
    return item(button);
  }

  function callItem({ text, row }) {
    return item(text, row < 0 ? "" : element("small", {}, ` line\u00a0${code.lines[row][0]}`));
  }

  function variableItem({ name, text, isOnLine }) {
    const node = item(element(isOnLine ? "b" : "span", {}, name), ` = ${text}`);
    return Object.assign(node, { onpointerenter: () => point(name, text), onpointerleave: () => point(null) });
  }

  function show(frame) {
    const [stack, values] = [reader.callsAt(frame), reader.variablesAt(frame)];
    const folded = stack.length - INNERMOST_CALLS - 1;
    const shownCalls = folded > 1 && !isOpen.calls ? [stack[0], ...stack.slice(-INNERMOST_CALLS)] : stack;
    const callItems = shownCalls.map(callItem);
    if (folded > 1) callItems.splice(1, 0, fold("calls", `\u2026 ${withCommas(folded)} more calls`, frame));
    calls.replaceChildren(...callItems);
    const more = values.length - FIRST_VARIABLES;
    const shownValues = more > 1 && !isOpen.variables ? values.slice(0, FIRST_VARIABLES) : values;
    variables.replaceChildren(...shownValues.map(variableItem), more > 1 ? fold("variables", `\u2026 ${more} more`, frame) : "");
  }

  // Gives each list as much height as some frames from all over the run need.
  function fit() {
    const [count, lists] = [code.placeOf.length, [calls, variables]];
    const line = parseFloat(getComputedStyle(calls).lineHeight);
    for (const list of lists) list.style.height = "auto";
    const heights = Array.from({ length: Math.min(count, 60) }, (_, n) => {
      show(count - 1 - (count > 60 ? Math.floor((n * count) / 60) : n));
      return lists.map((list) => list.offsetHeight);
    });
    lists.forEach((list, n) => {
      const needed = Math.max(line * (n ? 1 : mostCalls), ...heights.map((both) => both[n]));
      list.style.height = px(Math.min(MOST_FACT_ROWS * line, needed) + 1);
    });
  }
  return { node, show, fit };
}
