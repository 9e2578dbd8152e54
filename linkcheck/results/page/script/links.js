// The ways from one view into another, and out to the web.

import { element, withAttributes } from "./dom.js";
import { pageNamed } from "./report.js";
import { link } from "./state.js";
import { address } from "./typeset.js";

// Each lifts the filters that could hide where it leads, and leaves those of the other view.
export const linkToPage = (page, content = address(page.name.raw)) =>
  link({ view: "site", q: "", only: "", page: page.name.raw }, content);

export const linkToFinding = (finding, content) =>
  link({ view: "findings", q: "", hide: "", reason: "", by: "cause", open: finding.id }, content);

export function pageOrAddress(name) {
  const page = pageNamed(name.raw);
  return page ? linkToPage(page) : address(name.raw);
}

/** Nothing but an http(s) address is ever made a link. */
export const linkOut = (name, label) =>
  name.isWeb && withAttributes(element("a.out", label), { href: name.raw, target: "_blank", rel: "noreferrer" });
