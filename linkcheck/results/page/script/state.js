// What the reader is looking at. It is kept in the address, so Back, a reload and a shared link all show it again.

import { data } from "./data.js";
import { element, focusables, withAttributes } from "./dom.js";
import { report } from "./report.js";

const DEFAULTS = {
  view: data.firstView,
  q: "",
  by: "cause",
  hide: "", // Levels, with commas between them.
  reason: "",
  open: "", // The finding, cause or file that was opened last.
  tree: report.pages[0]?.name.isWeb ? "clicks" : "folders",
  only: "",
  page: "",
};
const CHOICES = { by: ["cause", "file"], tree: ["clicks", "folders"], only: ["findings"] };
const TYPING_PAUSE = 250; // Safari refuses a page that rewrites its address too often.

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
  const focus = focusables(document.body).indexOf(document.activeElement);
  history.replaceState({ memory, focus }, "", addressOf(state));
}

function restore() {
  clearTimeout(pendingSave);
  const given = new URLSearchParams(location.hash.slice(1));
  for (const [name, fallback] of Object.entries(DEFAULTS)) {
    const value = given.get(name) ?? fallback;
    state[name] = CHOICES[name]?.includes(value) === false ? fallback : value;
  }
  memory = history.state?.memory ?? memory;
  listener({ arriving: !history.state && Boolean(state.open || state.page) });
  // The same state draws the same elements, so a position is enough to find the one that had the focus.
  focusables(document.body)[history.state?.focus]?.focus({ preventScroll: true });
}

/** `render` is told whether the reader is arriving at a page or a finding, and is to be taken to it. */
export function start(render) {
  listener = render;
  addEventListener("popstate", restore);
  restore();
}

/** Take a step that Back undoes. */
export function go(changes, { arriving = false } = {}) {
  save();
  Object.assign(state, changes);
  if (addressOf(state) !== (location.hash || "#")) history.pushState(null, "", addressOf(state));
  listener({ arriving });
  save();
}

/** The first letter of a search is a step, and the others amend it. */
export function type(query) {
  // On a narrow screen, a selected page would cover what is found.
  if (!state.q || !query || state.page) return go({ q: query, page: "" });
  state.q = query;
  listener({ arriving: false });
  clearTimeout(pendingSave);
  pendingSave = setTimeout(save, TYPING_PAUSE);
}

export const recall = (key) => memory.get(key);

export function remember(keys, value) {
  for (const key of [keys].flat()) memory.set(key, value);
  queueMicrotask(save);
}

export const hrefFor = (changes) => addressOf({ ...state, ...changes });

export function link(changes, content, options = { arriving: true }) {
  const made = withAttributes(element("a", content), { href: hrefFor(changes) });
  made.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // It opens in a new tab.
    event.preventDefault();
    made.focus({ preventScroll: true });
    go(changes, options);
  });
  return made;
}

export const NO_FILTERS = { q: "", hide: "", reason: "", only: "" };
