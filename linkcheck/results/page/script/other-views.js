// The two plain lists: what was fixed, and what was not checked.

import { groupBy } from "./collections.js";
import { byId, element } from "./dom.js";
import { badge } from "./levels.js";
import { pageOrAddress } from "./links.js";
import { entryRow, nothingMatches, pagedList } from "./lists.js";
import { report } from "./report.js";
import { search } from "./search.js";
import { state } from "./state.js";
import { address } from "./typeset.js";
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

function showSkipped() {
  const found = search(report.skipped, state.q, ({ url, reason, page }) => [url, reason, page]);
  byId("skipped-status").textContent = countOf(found.length, report.skipped.length, "address");
  const reasons = [...groupBy(found, (each) => each.reason.raw)].sort(
    ([, one], [, other]) => other.length - one.length,
  );
  function row([reason, skipped]) {
    const heading = () => [
      element("span.what.subject", reason),
      element("span.size", count(skipped.length, "address")),
    ];
    const contents = () => pagedList(`skipped ${reason}`, skipped, skippedRow, { kind: "places", first: 20 });
    const entry = { key: reason, heading, contents, isOpened: reason === state.skipped };
    return entryRow("skipped", "skipped", entry, reasons.length === 1);
  }
  return found.length ? pagedList("skipped", reasons, row, { kind: "entries" }) : nothingMatches();
}

export const fixedView = { label: "Fixed", size: report.fixed.length, list: showFixed, isOptional: true };
export const skippedView = { label: "Not checked", size: report.skipped.length, list: showSkipped, isOptional: true };
