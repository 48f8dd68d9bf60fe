// Turns each still picture of a run into a player. It defines nothing global, and fetches nothing.
(() => {
  "use strict";
  const HEADINGS = ["north", "east", "south", "west"];
  // A move's byte is its kind times four, plus the direction faced.
  const KINDS = ["forward", "retrace", "turn left", "turn right", "bump", "examine"];
  const SPEEDS = [2, 10, 50, 250, 2500]; // Positions of the slider a second.

  const bytes = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  const number = (value) => value.toLocaleString("en");

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function picture(base64, onload) {
    return element("img", { onload, src: "data:image/png;base64," + base64 });
  }

  function centre(run, cell) {
    const [row, col] = [Math.floor(cell / run.stride), cell % run.stride];
    return [run.origin + (col + 0.5) * run.pitch, run.origin + (row + 0.5) * run.pitch];
  }

  // A source has `last`, the slider's last position, and `paint(pen, position)`, which draws the
  // marks at that position and says where the walker is.
  function everyMove(run) {
    const codes = bytes(run.codes);
    const looks = new DataView(bytes(run.looks).buffer);
    const offsets = [-run.stride, 1, run.stride, -1];
    const ends = new Set(run.ends);
    let done, at, facing, looked, walked, path, live;

    function replay(count) {
      if (done === undefined || count < done) {
        [at, facing] = run.first;
        [done, looked, walked, path, live] = [0, 0, new Set(), [at], new Set([at])];
      }
      for (; done < count; done++) {
        const kind = KINDS[codes[done] >> 2];
        facing = codes[done] & 3;
        if (kind === "examine") looked++;
        if (kind !== "forward" && kind !== "retrace") continue;
        const next = at + offsets[facing];
        walked.add(2 * Math.min(at, next) + (facing % 2)); // Odd: a passage to the east.
        at = next;
        if (!live.has(at)) path.push(at);
        live.add(at);
        while (path[path.length - 1] !== at) live.delete(path.pop());
      }
    }

    function stroke(pen, name, least, lines) {
      pen.beginPath();
      for (const [first, ...rest] of lines) {
        pen.moveTo(...centre(run, first));
        for (const cell of rest) pen.lineTo(...centre(run, cell));
      }
      pen.strokeStyle = run.inks[name];
      pen.lineWidth = Math.max(least, run.pens[name] * run.pitch);
      pen.lineCap = pen.lineJoin = "round";
      pen.stroke();
    }

    function paint(pen, count) {
      replay(count);
      const side = run.pitch - 2 * run.inset;
      pen.fillStyle = run.inks.examined;
      for (let look = 0; look < looked; look++) {
        const cell = looks.getUint32(4 * look, true);
        const [x, y] = centre(run, cell);
        if (!ends.has(cell)) pen.fillRect(x - side / 2, y - side / 2, side, side);
      }
      const joined = (passage) => [passage >> 1, (passage >> 1) + (passage % 2 ? 1 : run.stride)];
      stroke(pen, "abandoned", 1, Array.from(walked, joined));
      stroke(pen, "path", 2, [path]);
      return { move: count, at, facing, action: count ? KINDS[codes[count - 1] >> 2] : "" };
    }

    return { last: codes.length, note: "", paint };
  }

  function flipBook(run, redraw) {
    const pictures = run.frames.map((frame) => picture(frame[2], redraw));

    function paint(pen, frame) {
      const [move, [at, facing]] = run.frames[frame];
      const { naturalWidth, naturalHeight } = pictures[frame];
      const size = run.block * run.pitch;
      pen.save();
      pen.imageSmoothingEnabled = false;
      pen.globalAlpha = 0.7; // The walls show through.
      pen.drawImage(pictures[frame], run.origin, run.origin, naturalWidth * size, naturalHeight * size);
      pen.restore();
      return { move, at, facing, action: "" };
    }

    return { last: pictures.length - 1, note: `; thinned to ${pictures.length} frames`, paint };
  }

  function paintWalker(pen, run, { at, facing }) {
    const size = Math.max(run.pitch, run.arrow.smallest);
    pen.translate(...centre(run, at));
    pen.rotate(((facing - 1) * Math.PI) / 2);
    for (const [ink, scale] of [["floor", size * run.arrow.halo], ["walker", size]]) {
      pen.beginPath();
      for (const [ahead, right] of run.arrow.points) pen.lineTo(ahead * scale, right * scale);
      pen.fillStyle = run.inks[ink];
      pen.fill();
    }
  }

  function key(run) {
    const entries = run.key.map((word) => {
      const sample = element("i", { className: `gridmaze-${word}` });
      sample.style.background = run.inks[word];
      return element("span", {}, sample, word);
    });
    return element("div", { className: "gridmaze-row gridmaze-key" }, ...entries);
  }

  function mount(root) {
    const run = JSON.parse(root.dataset.run);
    delete root.dataset.run;
    const source = run.frames ? flipBook(run, () => show(position)) : everyMove(run);
    const board = picture(run.board, () => show(position));
    let position = source.last;
    let timer = null;

    const scale = Math.max(run.width, run.height) > 1100 ? 1 : 2;
    const canvas = element("canvas", { width: run.width * scale, height: run.height * scale });
    const button = (text, name, onclick) =>
      element("button", { type: "button", title: name, ariaLabel: name, onclick }, text);
    const back = button("\u2039", "Step back", () => seek(position - 1));
    const play = button("Play", "Play or pause", toggle);
    const forward = button("\u203a", "Step forward", () => seek(position + 1));
    const slider = element("input", { type: "range", min: 0, max: source.last, ariaLabel: "Move" });
    const speed = element("select", { ariaLabel: "Speed", title: "Speed" });
    const [title, status] = [element("span"), element("span")];
    play.className = "gridmaze-play";
    slider.oninput = () => seek(Number(slider.value));
    speed.append(...SPEEDS.map((value) => element("option", { value }, `${value}/s`)));
    speed.value = SPEEDS.slice(1).find((value) => source.last / value < 30) ?? SPEEDS.at(-1);
    title.textContent =
      `${run.name}: ${number(run.length)} move${run.length === 1 ? "" : "s"}, ${run.outcome}` +
      run.note + source.note;

    function show(wanted) {
      slider.value = position = Math.max(0, Math.min(source.last, wanted));
      const pen = canvas.getContext("2d");
      pen.setTransform(scale, 0, 0, scale, 0, 0);
      pen.drawImage(board, 0, 0, run.width, run.height);
      const pose = source.paint(pen, position);
      paintWalker(pen, run, pose);
      const [row, col] = [Math.floor(pose.at / run.stride), pose.at % run.stride];
      const heading = HEADINGS[pose.facing];
      Object.assign(root.dataset, { move: pose.move, row, col, heading });
      const what = pose.action && `: ${pose.action}`;
      status.textContent = `move ${number(pose.move)}${what}, at (${row}, ${col}) facing ${heading}`;
    }

    function pause() {
      clearInterval(timer);
      timer = null;
      play.textContent = "Play";
    }

    function seek(wanted) {
      pause();
      show(wanted);
    }

    function toggle() {
      if (timer !== null) return pause();
      if (position === source.last) show(0);
      let [then, due] = [performance.now(), 0];
      play.textContent = "Pause";
      timer = setInterval(() => {
        const now = performance.now();
        due += ((now - then) / 1000) * speed.value;
        then = now;
        if (due >= 1) show(position + Math.floor(due));
        due %= 1;
        if (position === source.last || !root.isConnected) pause();
      }, 16);
    }

    root.onkeydown = (event) => {
      const keys = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: source.last };
      if (event.target === speed || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in keys) seek(keys[event.key]);
      else if (event.key === " " && event.target.tagName !== "BUTTON") toggle();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    canvas.onclick = () => root.focus();
    canvas.style.width = `${run.width}px`;
    canvas.setAttribute("role", "img");
    canvas.ariaLabel = root.querySelector("img").alt;
    root.style.width = `${Math.min(run.width, 900) + 2}px`;
    root.dataset.lmSuppressShortcuts = "true"; // JupyterLab leaves these keys to the player.
    root.tabIndex = 0;
    root.replaceChildren(
      canvas,
      element("div", { className: "gridmaze-row" }, back, play, forward, slider, speed),
      element("output", { ariaLive: "off" }, title, status),
      key(run),
    );
    show(position);
  }

  document.querySelectorAll(".gridmaze-player[data-run]").forEach(mount);
})();
