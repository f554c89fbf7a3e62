// Cards in a corner of the page. Each has a key, so that a later one can replace it.
export function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

add(document.head, "link", { rel: "stylesheet", href: new URL("web.css", import.meta.url) });
const corner = add(document.body, "div", { className: "course-notices" });
const shown = new Map();

export function dismiss(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}

// `choices` maps a button's label to what it does. Any of them closes the card.
export function notify(key, title, words, choices = { OK: null }) {
  dismiss(key);
  const card = add(corner, "section", { className: "course-notice", role: "status" });
  card.dataset.key = key;
  add(card, "strong", { textContent: title });
  for (const textContent of [words].flat()) add(card, "p", { textContent });
  for (const [textContent, act] of Object.entries(choices)) {
    add(card, "button", { textContent, onclick: () => (dismiss(key), act?.()) });
  }
  shown.set(key, card);
  return card;
}

// Open notebooks and their kernels would otherwise go on with the files as they were.
export function reloadSaying(title, words) {
  sessionStorage.setItem(location.pathname, JSON.stringify([title, words]));
  location.reload();
}

const waiting = sessionStorage.getItem(location.pathname);
sessionStorage.removeItem(location.pathname);
if (waiting) notify("reloaded", ...JSON.parse(waiting));
