// The frame: it draws the view that the state names, and turns the controls into changes of state. Read this first.

import { byId, element } from "./dom.js";
import { findingsView } from "./findings-view.js";
import { moveAmongDisclosures } from "./lists.js";
import { fixedView, skippedView } from "./other-views.js";
import { report } from "./report.js";
import { siteView } from "./site-view.js";
import { DEFAULTS, go, hrefFor, link, returnTo, start, state, type } from "./state.js";
import { address, sentence } from "./typeset.js";
import { count, number } from "./wording.js";

const TARGETS_SHOWN = 3;

const views = new Map(
  Object.entries({ findings: findingsView, site: siteView, fixed: fixedView, skipped: skippedView }).filter(
    ([, view]) => view.size || !view.isOptional,
  ),
);
const tabs = new Map(
  [...views].map(([name, { label, size }]) => {
    const content = [label, " ", element("span.amount", number(size))];
    return [name, link({ view: name }, content, () => returnTo(name) || scrollToSelection())];
  }),
);
// Each is named after the part of the state that it sets.
const controls = [...document.querySelectorAll("input[name], select[name]")];

function showControls() {
  for (const control of controls) {
    const value = state[control.name];
    if (control.type === "radio" || control.type === "checkbox") control.checked = control.value === value;
    else if (control.value !== value) control.value = value;
  }
  for (const [name, tab] of tabs) {
    tab.href = hrefFor({ view: name });
    tab.setAttribute("aria-current", name === state.view ? "page" : "false");
    byId(name).hidden = name !== state.view;
  }
}

function arrive() {
  const section = byId(state.view);
  section.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "center" });
  const target = [...section.querySelectorAll("[data-arrival]")].at(-1) ?? tabs.get(state.view);
  // The page's panel stays in view by itself beside the tree.
  if (!section.querySelector("[aria-selected=true]")?.offsetParent) target.scrollIntoView();
  target.focus({ preventScroll: true });
}

function render({ arriving }) {
  if (!views.has(state.view)) state.view = DEFAULTS.view;
  showControls();
  byId(`${state.view}-list`).replaceChildren(views.get(state.view).list({ arriving }));
  if (arriving) arrive();
}

/** Another list starts at its top, wherever the last one was left. */
function scrollToList() {
  const main = document.querySelector("main");
  if (main.getBoundingClientRect().top < 0) main.scrollIntoView();
}

function scrollToSelection() {
  scrollToList();
  const row = byId(state.view).querySelector("[aria-selected=true]");
  if (!state.q && row?.getBoundingClientRect().bottom > innerHeight) row.scrollIntoView({ block: "center" });
}

function onInput({ target }) {
  if (target.type === "search") type(target.value);
  else go({ [target.name]: target.type === "checkbox" && !target.checked ? "" : target.value });
  if (target.type === "search") scrollToSelection();
  else scrollToList();
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
    byId("search").select();
  } else {
    moveAmongDisclosures(event);
  }
}

const otherTargets = report.targets.length - TARGETS_SHOWN;
byId("targets").append(
  ...report.targets.slice(0, TARGETS_SHOWN).map((target) => address(target.raw)),
  otherTargets > 0 ? `and ${number(otherTargets)} more` : "",
);
const [notesHeading, notesList] = byId("notes").children;
notesHeading.append(`${count(report.notes.length, "note")} about this run`);
notesList.append(...report.notes.map((note) => element("li", sentence(note))));
byId("notes").hidden = !report.notes.length;
byId("tabs").append(...tabs.values());
byId("toolbar").hidden = false;
for (const control of controls) control.addEventListener("input", onInput);
document.addEventListener("keydown", onKey);
start(render);
