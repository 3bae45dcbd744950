// A live report is drawn again every second. Replacing its elements would lose the reader's
// selection, focus and scroll positions, so only what differs is changed.

import { el } from "#viewer/ui/dom.js";

/** @typedef {import("#viewer/ui/dom.js").Child} Child */

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element && node.getAttribute("data-key")) || node.nodeName;

/** @param {Node} node */
function isSelected(node) {
  const selection = getSelection();
  return selection?.type === "Range" && selection.getRangeAt(0).intersectsNode(node);
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function patchNode(node, model) {
  if (node.isEqualNode(model)) return;
  if (node instanceof Element && model instanceof Element) {
    for (const { name } of [...node.attributes]) {
      // Whether a <details> is open is the reader's choice.
      if (!model.hasAttribute(name) && name !== "open") node.removeAttribute(name);
    }
    for (const { name, value } of model.attributes) {
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    patchChildren(node, [...model.childNodes]);
  } else if (!isSelected(node)) {
    node.nodeValue = model.nodeValue;
  }
}

/**
 * @param {Element} parent
 * @param {Node[]} models
 */
function patchChildren(parent, models) {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const node of parent.childNodes) {
    const key = keyOf(node);
    if (!unused.get(key)?.push(node)) unused.set(key, [node]);
  }
  const nodes = models.map((model) => unused.get(keyOf(model))?.shift() ?? model);
  const gone = [...unused.values()].flat();
  if (gone.some(isSelected)) return;
  for (const node of gone) node.remove();

  let next = parent.firstChild;
  nodes.forEach((node, at) => {
    patchNode(node, models[at]);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/**
 * Gives `element` this content, but leaves selected text as it is. An old child is kept, with its
 * listeners, for a new one with the same `data-key`, or without one, the same tag.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export const patch = (element, ...children) =>
  patchChildren(element, [...el("div", {}, ...children).childNodes]);

/** For a change that the reader asked for, which selected text must not hold back. */
export const dropSelection = () => getSelection()?.removeAllRanges();
