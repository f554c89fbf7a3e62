// What the build says of this site, and the service worker that must be running before Python is.
export const HOME = new URL("../../", import.meta.url).href;
export const SHELF = `lm-course ${HOME}`;

export const course = await (await fetch(`${HOME}course.json`, { cache: "no-cache" })).json();

// Whether a file is kept in this browser, rather than being the site's own.
export const isOwn = (file) => Date.parse(file.last_modified) !== course.built * 1000;

export function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`${SHELF} ${key}`, value);
    return localStorage.getItem(`${SHELF} ${key}`);
  } catch {
    return null; // The browser allows no storage.
  }
}

async function startWorker() {
  const { serviceWorker } = navigator;
  const address = `${HOME}service-worker.js?enableCache=false`;
  // Without this mark, JupyterLite removes the worker of every other site on the same host.
  const { appVersion } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  localStorage.setItem(`${address}-version`, appVersion);
  const registration = await serviceWorker.register(address);
  while (serviceWorker.controller?.scriptURL !== address) {
    registration.active?.postMessage("claim");
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

async function dropOldPackages() {
  const shelf = await caches.open(SHELF);
  const current = Object.keys(course.python.sizes).map((name) => `${course.python.folder}/${name}`);
  for (const { url } of await shelf.keys()) {
    if (!current.includes(decodeURIComponent(url.slice(HOME.length)))) await shelf.delete(url);
  }
}

const giveUp = new Promise((_, reject) => setTimeout(reject, 20_000));
export const hasWorker = await Promise.race([startWorker(), giveUp]).then(
  () => true,
  () => false,
);
if (hasWorker) dropOldPackages();
