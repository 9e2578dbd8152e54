// Where the reader is within a view. Its elements are drawn anew on a return, so they are known by what they say.

import { byId, focusables } from "./dom.js";

const labelOf = (each) => `${each.tagName} ${each.id || each.textContent}`;
const isDrawn = (each) => !each.closest("[hidden], details:not([open]) > .inside");
const labelled = (label) => focusables(document.body).filter((each) => labelOf(each) === label && isDrawn(each));

export function whereabouts() {
  const focused = document.activeElement;
  const label = focused === document.body ? "" : labelOf(focused);
  return { label, nth: labelled(label).indexOf(focused), top: scrollY, panelTop: byId("page").scrollTop };
}

export function scrollBackTo({ top, panelTop }) {
  scrollTo(0, top);
  byId("page").scrollTop = panelTop;
}

export function focusBackOn({ label, nth }) {
  const target = labelled(label)[nth];
  // Tab enters and leaves the tree at one row.
  if (target?.role === "treeitem") {
    for (const row of target.parentElement.children) row.tabIndex = row === target ? 0 : -1;
  }
  target?.focus({ preventScroll: true });
}
