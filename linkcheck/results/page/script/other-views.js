// The two plain lists: what was fixed, and what was not checked.

import { groupBy, sum } from "./collections.js";
import { data } from "./data.js";
import { byId, element } from "./dom.js";
import { badge } from "./levels.js";
import { pageOrAddress } from "./links.js";
import { entryRow, nothingMatches, pagedList } from "./lists.js";
import { report } from "./report.js";
import { search } from "./search.js";
import { state } from "./state.js";
import { address, sentence } from "./typeset.js";
import { count, countOf } from "./wording.js";

function showFixed() {
  const found = search(report.fixed, state.q, (url) => [url]);
  byId("fixed-status").textContent = countOf(found.length, report.fixed.length, "finding");
  const row = (url) => element("div.plain", badge("good", "fixed"), address(url.raw));
  return found.length ? pagedList("fixed", found, row, { kind: "entries" }) : nothingMatches();
}

function skippedRow({ url, links, page }) {
  const where = links === 1 ? "On " : `${count(links, "link")}, the first on `;
  return [address(url.raw), element("div.why", where, pageOrAddress(page))];
}

function skippedEntries(found) {
  const reasons = [...groupBy(found, (each) => each.reason.raw)];
  reasons.sort(([, one], [, other]) => other.length - one.length);
  return reasons.map(([reason, skipped]) => ({
    key: reason,
    heading: () => [
      element("span.what", element("span.subject", "Skipped: ", data.whySkipped[reason]), element("span.why", reason)),
      element("span.size", count(skipped.length, "URL")),
    ],
    contents: () => pagedList(`skipped ${reason}`, skipped, skippedRow, { kind: "places", first: 20 }),
  }));
}

function unreadEntry({ description, names }, index) {
  const key = `unread-${index + 1}`;
  const found = search(names, state.q, (name) => [name, description]);
  const heading = () => [
    element("span.what", element("span.subject", "Not read"), element("span.why", sentence(description))),
    element("span.size", countOf(found.length, names.length, "file")),
  ];
  const contents = () => pagedList(key, found, (name) => address(name.raw), { first: 20 });
  return { key, heading, contents, size: found.length };
}

const unreadCount = sum(report.unread, (group) => group.names.length);

function showSkipped() {
  const found = search(report.skipped, state.q, ({ url, reason, page }) => [url, reason, page]);
  const unread = report.unread.map(unreadEntry).filter((entry) => entry.size);
  const unreadFound = sum(unread, (entry) => entry.size);
  const amounts = [
    report.skipped.length && countOf(found.length, report.skipped.length, "URL"),
    unreadCount && countOf(unreadFound, unreadCount, "file"),
  ];
  byId("skipped-status").textContent = amounts.filter(Boolean).join(" and ");
  const entries = [...skippedEntries(found), ...unread];
  const row = (entry) =>
    entryRow("skipped", "skipped", { ...entry, isOpened: entry.key === state.skipped }, entries.length === 1);
  return entries.length ? pagedList("skipped", entries, row, { kind: "entries" }) : nothingMatches();
}

export const fixedView = { label: "Fixed", size: report.fixed.length, list: showFixed, isOptional: true };
export const skippedView = {
  label: "Not checked",
  size: report.skipped.length + unreadCount,
  list: showSkipped,
  isOptional: true,
};
