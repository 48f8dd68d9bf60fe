// All that relies on marimo's internals. It was tested on marimo 0.17.0 and 0.26.1.
// It runs in the hidden iframe that notebooks.py puts after a still.
const frame = window.frameElement;
const still = frame.closest(".gridmaze-output").firstElementChild;
[still.style.display, frame.style.display] = ["none", "block"];
// marimo may use the same element again for the cell's next output.
addEventListener("pagehide", () => (still.style.display = ""));

// By itself, marimo shows only the first 610 pixels of an output.
const [id, textContent] = ["gridmaze-style", ".output-area:has(.gridmaze-frame) { max-height: none !important; }"];
if (!parent.document.getElementById(id)) {
  parent.document.head.append(Object.assign(document.createElement("style"), { id, textContent }));
}
frame.classList.add("gridmaze-frame");

// The iframe is as tall as what it holds.
const fit = () => (frame.style.height = `${Math.ceil(document.documentElement.getBoundingClientRect().height)}px`);
document.body.style.margin = 0;
new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.documentElement);

// marimo gets no keys from inside an iframe, so those that save or run a cell are passed on.
addEventListener("keydown", (event) => {
  const hasCommandKey = event.ctrlKey || event.metaKey;
  const savesOrRuns = event.key === "Enter" ? hasCommandKey || event.shiftKey : hasCommandKey && event.key === "s";
  if (savesOrRuns && !frame.dispatchEvent(new parent.KeyboardEvent("keydown", event))) event.preventDefault();
});
