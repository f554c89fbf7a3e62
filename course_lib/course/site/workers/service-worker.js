// Keeps Python's files for later visits, and reports their download. JupyterLite's own worker,
// which joins Python to the student's files, takes the requests that this leaves.
const HOME = registration.scope;
const SHELF = `lm-course ${HOME}`;
const news = new BroadcastChannel(SHELF);

// A file under python/ never changes: its name holds its version.
async function kept(event) {
  const { url } = event.request;
  const name = decodeURIComponent(url.split("/").pop());
  const shelf = await caches.open(SHELF).catch(() => null);
  const found = await shelf?.match(url);
  if (found) {
    news.postMessage({ name, isDone: true });
    return found;
  }
  try {
    news.postMessage({ name, bytes: 0 });
    const response = await download(url, name);
    // With the disk full, Python still runs.
    event.waitUntil(shelf?.put(url, response.clone()).catch(() => {}));
    news.postMessage({ name, isDone: true });
    return response;
  } catch {
    news.postMessage({ name, hasFailed: true });
    return Response.error();
  }
}

async function download(url, name) {
  const response = await fetch(url, { cache: "no-store" });
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error("Not the file, but an error or a page that asks to sign in");
  }
  const reader = response.body.getReader();
  const pieces = [];
  let bytes = 0;
  for (let next; !(next = await reader.read()).done; ) {
    pieces.push(next.value);
    news.postMessage({ name, bytes: (bytes += next.value.length) });
  }
  const type = { js: "text/javascript", wasm: "application/wasm" }[name.split(".").pop()];
  return new Response(new Blob(pieces, { type: type ?? "application/octet-stream" }));
}

// A page's replies about files do not say which of its kernels asked, so the kernels take turns.
// `broadcastOne` is JupyterLite's, and would give two that asked at once the same reply.
const PATIENCE_MS = 30_000;
const turns = new Map();

async function inTurn(request) {
  const { browsingContextId: page } = await request.clone().json();
  const ask = () =>
    new Promise((resolve) => {
      broadcastOne(request, new URL(request.url)).then(resolve);
      setTimeout(() => resolve(new Response("", { status: 504 })), PATIENCE_MS);
    });
  turns.set(page, Promise.resolve(turns.get(page)).then(ask));
  return turns.get(page);
}

addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (url === `${HOME}api/drive`) return event.respondWith(inTurn(event.request));
  if (method !== "GET" || !url.startsWith(HOME)) return;
  if (url.startsWith(`${HOME}python/`)) event.respondWith(kept(event));
  else if (!url.startsWith(`${HOME}build/`)) {
    // Always asks whether it has changed, so that a page never mixes two versions of the site.
    const fresh = fetch(event.request, { cache: "no-cache" });
    // JupyterLite asks for the original of a student's copy too, and must not fail for want of it.
    const isOriginal = url.startsWith(`${HOME}files/`);
    event.respondWith(isOriginal ? fresh.catch(() => new Response("", { status: 503 })) : fresh);
  }
});

// A forced reload gives a page no worker until it asks.
addEventListener("message", (event) => event.waitUntil(clients.claim()));

importScripts("lite-service-worker.js");
