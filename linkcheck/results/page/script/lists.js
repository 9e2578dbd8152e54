// Rows are built when they are first shown, so a large report costs only what is on the screen.

import { button, byId, element, focusables, withAttributes } from "./dom.js";
import { go, recall, remember, state } from "./state.js";
import { number } from "./wording.js";

export const AT_A_TIME = 50;

export const moreLabel = (left) => `Show ${left > AT_A_TIME ? `${AT_A_TIME} of ${number(left)}` : left} more`;

/** The item that the reader was sent to is shown wherever in the list it is. */
export function firstOf(items, limit, isWanted) {
  return [...items.slice(0, limit), ...(isWanted ? items.slice(limit).filter(isWanted) : [])];
}

export function pagedList(key, items, row, { kind = "rows", first = AT_A_TIME, isWanted } = {}) {
  const holder = element("div");
  function fill(limit) {
    const shown = firstOf(items, limit, isWanted);
    const list = element(
      `ul.${kind}`,
      shown.map((item) => element("li", row(item))),
    );
    const left = items.length - shown.length;
    const more = button(moreLabel(left), () => {
      remember(`shown ${key}`, limit + AT_A_TIME);
      const next = fill(limit + AT_A_TIME).children[limit];
      (focusables(next)[0] ?? withAttributes(next, { tabindex: -1 })).focus();
    });
    holder.replaceChildren(...(left ? [list, more] : [list]));
    return list;
  }
  fill(recall(`shown ${key}`) ?? first);
  return holder;
}

export function disclosure(key, heading, contents, { byDefault = false, forced = false, onToggle } = {}) {
  const summary = element("summary", heading);
  const details = element("details", summary);
  const fill = () => details.children.length === 1 && details.append(element("div.inside", contents()));
  details.open = forced || (recall(`open ${key}`) ?? byDefault);
  if (details.open) fill();
  // The toggle event would also fire for a row that is drawn open.
  summary.addEventListener("click", () => {
    fill();
    onToggle?.(!details.open);
    remember(`open ${key}`, !details.open);
  });
  return details;
}

/** A disclosure whose being open is in the address, as the part of the state that `field` names. */
export function entryRow(list, field, entry, byDefault) {
  const openedAs = entry.isOpened ? state[field] : entry.key; // It may have been opened for one of its findings.
  function onToggle(open) {
    if (open) state[field] = openedAs;
    else if (state[field] === openedAs) state[field] = "";
  }
  const row = disclosure(`${list} ${entry.key}`, entry.heading(), entry.contents, {
    byDefault,
    forced: entry.isOpened,
    onToggle,
  });
  row.firstChild.toggleAttribute("data-arrival", entry.isOpened);
  return row;
}

export function moveAmongDisclosures(event) {
  const summary = event.target;
  if (!summary.matches("section summary")) return;
  const all = [...summary.closest("section").querySelectorAll("summary")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) all[all.indexOf(summary) + step]?.focus();
  else if (event.key === (summary.parentElement.open ? "ArrowLeft" : "ArrowRight")) summary.click();
  else return;
  event.preventDefault();
}

export const emptyState = (title, ...rest) => element("div.empty", element("h2", title), rest);

export function nothingMatches() {
  const clear = button("Clear the search and filters", () => {
    go({ q: "", hide: "", reason: "", only: "" });
    byId("search").focus();
  });
  return emptyState(state.q ? "Nothing matches this search" : "Nothing matches these filters", clear);
}
