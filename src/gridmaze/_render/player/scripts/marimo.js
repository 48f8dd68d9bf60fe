// All that relies on marimo's internals. It was tested on marimo 0.17.0 and 0.26.1.
// marimo shows each output in an iframe, and gives that iframe this handler.
const marimoFrame = window.frameElement?.matches("[onload*=__resizeIframe]") ? window.frameElement : null;

// By itself, marimo never makes the iframe shorter, shows only the first 610 pixels of an output,
// and gets no keys from inside the iframe.
function joinMarimo(frame) {
  const [id, textContent] = ["gridmaze-style", ".output-area:has(.gridmaze-frame) { max-height: none !important; }"];
  if (!parent.document.getElementById(id)) parent.document.head.append(element("style", { id, textContent }));
  frame.classList.add("gridmaze-frame");
  const fit = () => (frame.style.height = `${Math.ceil(document.documentElement.getBoundingClientRect().height)}px`);
  document.body.style.margin = 0;
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.documentElement);
  addEventListener("keydown", (event) => {
    const hasCommandKey = event.ctrlKey || event.metaKey;
    const savesOrRuns = event.key === "Enter" ? hasCommandKey || event.shiftKey : hasCommandKey && event.key === "s";
    if (savesOrRuns && !frame.dispatchEvent(new parent.KeyboardEvent("keydown", event))) event.preventDefault();
  });
}

if (marimoFrame) joinMarimo(marimoFrame);
