// Putting the server's parts in place without disturbing the reader: an element that is still
// there stays the same element, so it keeps its focus, its scroll, and whether it is open.

/** Parse markup that the server drew. It has escaped all text, and nothing parsed here can run. */
export function parsed(markup) {
  return new DOMParser().parseFromString(markup, "text/html").body.firstElementChild;
}

/** Make `old` look like `fresh`, whose nodes may be used up. */
export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const unused = new Set(old.childNodes);
  const pairs = [...fresh.childNodes].map((child) => {
    const twin = [...unused].find((it) => it.nodeName === child.nodeName && it.id === child.id);
    unused.delete(twin);
    return [twin, child];
  });
  for (const child of unused) child.remove();
  let previous = null;
  for (const [twin, child] of pairs) {
    const node = twin ?? child;
    const due = previous ? previous.nextSibling : old.firstChild;
    // Moving an element would blur it, so loose text in its way is what moves.
    if (node !== due && !(twin && skipsOnlyText(due, twin))) old.insertBefore(node, due);
    if (twin) morph(twin, child);
    previous = node;
  }
}

function skipsOnlyText(from, to) {
  const between = [];
  for (let node = from; node !== to; node = node.nextSibling) {
    if (node?.nodeType !== Node.TEXT_NODE) return false;
    between.push(node);
  }
  to.after(...between);
  return true;
}
