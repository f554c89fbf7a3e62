// Paints the frames that Python draws, and reports drags. Positions are canvas pixels, y upwards.
const REACH_CSS_PIXELS = 22;
const PATIENCE_MS = 1500;

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// A data URL is the quickest way in: a Blob makes a round trip to the browser's main process.
function load(base64) {
  return new Promise((resolve) => {
    const image = Object.assign(new Image(), { src: `data:image/jpeg;base64,${base64}` });
    image.onload = () => resolve(image);
  });
}

function render({ model, el }) {
  const opening = model.get("opening");
  const { width, height } = opening;
  const canvas = add(el, "canvas", { width, height, role: "img", ariaLabel: opening.alt });
  const caption = add(el, "p", { className: "course-caption", ariaLive: "polite" });
  const note = add(el, "p", {
    className: "course-asleep",
    hidden: true,
    textContent: "Waiting for Python. If this stays, run the notebook again from its first cell.",
  });
  const context = canvas.getContext("2d", { alpha: false });
  let grips = [];
  let painting = Promise.resolve();
  let drag = null;
  let pending = null;
  let awaitingFrame = false;
  let watchdog = null;

  // Patches are loaded first and painted together, in order, so nothing flickers.
  function show(frame) {
    const loading = Promise.all(frame.patches.map(load));
    painting = painting.then(async () => {
      (await loading).forEach((patch, index) => {
        context.drawImage(patch, frame.boxes[index][0], frame.boxes[index][1]);
      });
      caption.replaceChildren();
      frame.caption.split("**").forEach((words, index) => {
        add(caption, index % 2 ? "strong" : "span", { textContent: words });
      });
      grips = frame.grips;
      canvas.style.touchAction = grips.length ? "pinch-zoom" : "auto";
      canvas.dispatchEvent(new Event("course-frame", { bubbles: true }));
    });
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

  function onFrame(frame) {
    clearTimeout(watchdog);
    [watchdog, note.hidden, awaitingFrame] = [null, true, false];
    flush();
    show(frame);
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
  model.on("msg:custom", onFrame);
  show({ ...opening, boxes: [[0, 0]] });
  model.send({ event: "hello" });
  return () => {
    listening.abort();
    clearTimeout(watchdog);
    model.off("msg:custom", onFrame);
  };
}

export default { render };
