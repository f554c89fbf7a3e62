export function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(parent.ownerDocument.createElement(tag), properties));
}

export function addStyles(page) {
  add(page.head, "link", { rel: "stylesheet", href: new URL("slides.css", import.meta.url) });
}
