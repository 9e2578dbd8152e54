// The ways from one view into another, and out to the web.

import { element, withAttributes } from "./dom.js";
import { pageNamed } from "./report.js";
import { link, NO_FILTERS } from "./state.js";
import { address } from "./typeset.js";

export const linkToPage = (page, content = address(page.name.raw)) =>
  link({ ...NO_FILTERS, view: "site", page: page.name.raw }, content);

export const linkToFinding = (finding, content) =>
  link({ ...NO_FILTERS, view: "findings", by: "cause", open: finding.url.raw }, content);

export function pageOrAddress(name) {
  const page = pageNamed(name.raw);
  return page ? linkToPage(page) : address(name.raw);
}

/** Nothing but an http(s) address is ever made a link. */
export const linkOut = (name, label) =>
  name.isWeb && withAttributes(element("a.out", label), { href: name.raw, target: "_blank", rel: "noreferrer" });
