// What the reader is looking at. It is kept in the address, so Back, a reload and a shared link all show it again.

import { data } from "./data.js";
import { byId, element, withAttributes } from "./dom.js";
import { report } from "./report.js";
import { focusBackOn, scrollBackTo, whereabouts } from "./whereabouts.js";

export const DEFAULTS = {
  view: data.isMap ? "site" : "findings",
  q: "",
  by: "cause",
  hide: "", // Levels, with commas between them.
  reason: "",
  open: "", // The finding, cause or file that was opened last.
  tree: report.pages[0]?.name.isWeb ? "clicks" : "folders",
  only: "",
  page: "",
  skipped: "", // The reason that was opened last under "Not checked".
};
const CHOICES = { by: ["cause", "file"], tree: ["clicks", "folders"], only: ["findings"] };
const SAVING_PAUSE = 250; // Safari refuses a page that rewrites its address too often.

export const state = { ...DEFAULTS };

// Which rows are open and how much of each list is shown. That is too much for an address, so the history keeps it.
let memory = new Map();
let pendingSave;
let listener;

function addressOf(wanted) {
  const changed = Object.entries(wanted).filter(([name, value]) => value !== DEFAULTS[name]);
  return `#${new URLSearchParams(changed).toString().replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

function save() {
  clearTimeout(pendingSave);
  history.replaceState({ memory, whereabouts: whereabouts() }, "", addressOf(state));
}

function saveSoon() {
  clearTimeout(pendingSave);
  pendingSave = setTimeout(save, SAVING_PAUSE);
}

function restore() {
  clearTimeout(pendingSave);
  const given = new URLSearchParams(location.hash.slice(1));
  for (const [name, fallback] of Object.entries(DEFAULTS)) {
    const value = given.get(name) ?? fallback;
    state[name] = CHOICES[name]?.includes(value) === false ? fallback : value;
  }
  memory = history.state?.memory ?? memory;
  const before = history.state?.whereabouts;
  listener({ arriving: !before && Boolean(state.open || state.page || state.skipped) });
  if (!before) return;
  scrollBackTo(before);
  focusBackOn(before);
}

/** `render` is told whether the reader is arriving at a page or a finding, and is to be taken to it. */
export function start(render) {
  listener = render;
  addEventListener("popstate", restore);
  // Back and a reload give no notice, so the history is kept current.
  for (const event of ["focusin", "scroll"]) addEventListener(event, saveSoon, { capture: true });
  restore();
}

/** Take a step that Back undoes. */
export function go(changes, { arriving = false } = {}) {
  save();
  if (changes.view) memory.set("left", { ...recall("left"), [state.view]: { q: state.q, ...whereabouts() } });
  Object.assign(state, changes);
  if (addressOf(state) !== (location.hash || "#")) history.pushState(null, "", addressOf(state));
  listener({ arriving });
  save();
}

/** Show a view as it was left, if it has been. Say whether it has. */
export function returnTo(view) {
  const left = view !== state.view && recall("left")?.[view];
  go({ view, q: left ? left.q : state.q });
  if (left) scrollBackTo(left);
  return Boolean(left);
}

/** The first letter of a search is a step, and the others amend it. */
export function type(query) {
  // On a narrow screen, a selected page would cover what is found.
  const isCovered = query && state.view === "site" && !byId("site-list").offsetParent;
  if (!state.q || !query || isCovered) {
    go({ q: query, page: isCovered ? "" : state.page });
  } else {
    state.q = query;
    listener({ arriving: false });
  }
  memory.delete("left"); // What is typed applies to every view.
  saveSoon();
}

export const recall = (key) => memory.get(key);

export function remember(keys, value) {
  for (const key of [keys].flat()) memory.set(key, value);
  queueMicrotask(save);
}

export const hrefFor = (changes) => addressOf({ ...state, ...changes });

export function link(changes, content, follow = () => go(changes, { arriving: true })) {
  const made = withAttributes(element("a", content), { href: hrefFor(changes) });
  made.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // It opens in a new tab.
    event.preventDefault();
    made.focus({ preventScroll: true });
    follow();
  });
  return made;
}
