// Paints the frames that Python draws, and reports drags. Positions are canvas pixels, y upwards.
const REACH_CSS_PIXELS = 22;
const PATIENCE_MS = 1500;

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Reads what frames.py writes: runs of red, green, blue and length, which fill the tiles in turn.
function unpack(image, tiles, runs, side) {
  const pixels = new Uint32Array(image.data.buffer);
  const across = image.width / side;
  let [read, colour, remaining] = [0, 0, 0];
  for (const tile of tiles) {
    let row = (Math.floor(tile / across) * image.width + (tile % across)) * side;
    for (let rows = side; rows--; row += image.width) {
      for (let at = row; at < row + side; at++, remaining--) {
        if (!remaining) {
          const run = runs.getInt32(4 * read++, true);
          colour = run | 0xff000000;
          remaining = run >>> 24;
        }
        pixels[at] = colour;
      }
    }
  }
}

function boxAround(tiles, across, side) {
  const columns = tiles.map((tile) => tile % across);
  const rows = [tiles[0], tiles.at(-1)].map((tile) => Math.floor(tile / across));
  const [left, right] = [Math.min(...columns), Math.max(...columns)];
  return [left, rows[0], right - left + 1, rows[1] - rows[0] + 1].map((count) => count * side);
}

// ipywidgets gives a slider's handle no name, and a raw value such as 70.00000000000001.
function nameSliders(figure) {
  for (const slider of figure?.querySelectorAll(".widget-slider") ?? []) {
    const [label, readout] = [".widget-label", ".widget-readout"].map((s) => slider.querySelector(s));
    const handle = slider.querySelector("[role=slider]");
    if (!handle) continue;
    [handle.ariaLabel, handle.ariaValueText] = [label.textContent, readout.textContent];
  }
}

function render({ model, el }) {
  const opening = model.get("opening");
  const { width, height, side } = opening;
  const canvas = add(el, "canvas", { width, height, role: "img", ariaLabel: opening.alt });
  const caption = add(el, "p", { className: "course-caption", ariaLive: "polite" });
  const note = add(el, "p", {
    className: "course-asleep",
    hidden: true,
    textContent: "Waiting for Python. If this stays, run the notebook again from its first cell.",
  });
  const context = canvas.getContext("2d", { alpha: false });
  const image = new ImageData(width, height);
  let fullSize = null;
  let grips = [];
  let drag = null;
  let pending = null;
  let awaitingFrame = false;
  let watchdog = null;

  function paint(box) {
    if (canvas.width === width) return context.putImageData(image, 0, 0, ...box);
    fullSize ??= new OffscreenCanvas(width, height);
    fullSize.getContext("2d").putImageData(image, 0, 0, ...box);
    context.drawImage(fullSize, ...box, ...box.map((length) => length / 2));
  }

  // A browser drops thin lines if it shrinks a canvas far past half, so a small one is halved here.
  function fitCanvas() {
    const shown = canvas.getBoundingClientRect().width * devicePixelRatio;
    const scale = shown < 0.45 * width ? 0.5 : 1;
    if (!shown || canvas.width === width * scale) return;
    [canvas.width, canvas.height] = [width * scale, height * scale];
    paint([0, 0, width, height]);
  }

  function show(frame, runs) {
    if (frame.tiles.length) {
      unpack(image, frame.tiles, runs, side);
      paint(boxAround(frame.tiles, width / side, side));
    }
    caption.replaceChildren();
    frame.caption.split("**").forEach((words, index) => {
      add(caption, index % 2 ? "strong" : "span", { textContent: words });
    });
    grips = frame.grips;
    canvas.style.touchAction = grips.length ? "pinch-zoom" : "auto";
    canvas.dispatchEvent(new Event("course-frame", { bubbles: true }));
  }

  function locate(event) {
    const box = canvas.getBoundingClientRect();
    const scale = width / box.width;
    const at = [(event.clientX - box.left) * scale, (box.bottom - event.clientY) * scale];
    let nearest = null;
    let reach = REACH_CSS_PIXELS * scale;
    grips.forEach((places, grip) => {
      for (const [x, y] of places) {
        const distance = Math.hypot(x - at[0], y - at[1]);
        if (distance < reach) [nearest, reach] = [grip, distance];
      }
    });
    return { at, nearest };
  }

  // One position is in flight at a time, so the picture never trails behind a queue.
  function flush() {
    if (awaitingFrame || !pending) return;
    const { held, at } = pending;
    [awaitingFrame, pending] = [true, null];
    model.send({ event: "drag", grip: held.grip, first: !held.sent, at });
    held.sent = true;
  }

  canvas.onpointerdown = (event) => {
    const { nearest } = locate(event);
    if (nearest === null || event.button !== 0) return;
    [drag, awaitingFrame] = [{ grip: nearest }, false];
    canvas.setPointerCapture(event.pointerId);
    event.preventDefault();
  };
  // `pointermove` waits for the next screen refresh, so take raw updates too, where there are any.
  canvas.onpointerrawupdate = canvas.onpointermove = (event) => {
    const { at, nearest } = locate(event);
    canvas.style.cursor = drag ? "grabbing" : nearest === null ? "" : "grab";
    if (drag && !(Math.hypot(at[0] - drag.x, at[1] - drag.y) < 1)) {
      [drag.x, drag.y] = at;
      pending = { held: drag, at };
      flush();
    }
  };
  canvas.onlostpointercapture = () => (drag = null);

  function onFrame(frame, buffers) {
    clearTimeout(watchdog);
    [watchdog, note.hidden, awaitingFrame] = [null, true, false];
    flush();
    show(frame, buffers?.[0]);
  }

  function onTouch(event) {
    if (!el.closest(".course-live")?.contains(event.target)) return;
    // JupyterLab would take a menu's arrow keys and move to another cell.
    if (event.target.tagName === "SELECT" && event.key?.startsWith("Arrow")) event.stopPropagation();
    if (watchdog) return;
    // After a kernel restart the controls still move, so say why the picture does not.
    watchdog = setTimeout(() => {
      watchdog = setTimeout(() => (note.hidden = false), PATIENCE_MS);
      model.send({ event: "hello" });
    }, PATIENCE_MS);
  }

  const listening = new AbortController();
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, onTouch, { capture: true, signal: listening.signal });
  }
  const name = () => nameSliders(el.closest(".course-live"));
  for (const type of ["focusin", "keyup"]) {
    document.addEventListener(type, name, { capture: true, signal: listening.signal });
  }
  const resizes = new ResizeObserver(() => (fitCanvas(), name()));
  resizes.observe(canvas);
  addEventListener("resize", () => requestAnimationFrame(fitCanvas), { signal: listening.signal });
  model.on("msg:custom", onFrame);
  show(opening, opening.runs);
  model.send({ event: "hello" });
  return () => {
    listening.abort();
    resizes.disconnect();
    clearTimeout(watchdog);
    model.off("msg:custom", onFrame);
  };
}

export default { render };
