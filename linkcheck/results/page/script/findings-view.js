// The Findings view: the entries that the filters leave, gravest first and then largest first.

import { entriesByCause } from "./by-cause.js";
import { entriesByFile } from "./by-file.js";
import { data } from "./data.js";
import { byId, element, withAttributes } from "./dom.js";
import { countLevel, LEVELS, tallyOf } from "./levels.js";
import { emptyState, entryRow, nothingMatches, pagedList } from "./lists.js";
import { report } from "./report.js";
import { searchFindings } from "./search.js";
import { go, link, state } from "./state.js";
import { count, countOf } from "./wording.js";

const FEW_ENTRIES = 3; // So few are shown open.

const levelBoxes = () => [...byId("levels").querySelectorAll("input")];

function setUpFilters() {
  const tally = tallyOf(report.findings);
  for (const level of LEVELS.filter((each) => tally[each])) {
    const box = withAttributes(element("input"), { type: "checkbox", value: level });
    byId("levels").append(element(`label.chip.${level}`, box, countLevel(tally[level], level)));
  }
  byId("levels").addEventListener("change", () => {
    const unchecked = levelBoxes().filter((box) => !box.checked);
    go({ hide: unchecked.map((box) => box.value).join(",") });
  });
  const reasons = new Set(report.findings.map((finding) => finding.cause.reason.raw));
  byId("reason").append(...[...reasons].sort().map((reason) => new Option(reason)));
  byId("finding-filters").hidden = !report.findings.length;
}

function noFindings() {
  if (!data.complete) {
    return emptyState("No findings before the run stopped", element("p", "That does not mean that the links work."));
  }
  const skipped = link({ view: "skipped" }, count(report.skipped.length, "skipped address"));
  return emptyState(
    "No findings",
    element("p", "Every link that was checked works.", report.skipped.length && [" See the ", skipped, "."]),
  );
}

function showFindings() {
  if (byId("reason").selectedIndex < 0) byId("reason").value = ""; // The address came from another report.
  const reason = byId("reason").value;
  const hidden = state.hide.split(",");
  for (const box of levelBoxes()) box.checked = !hidden.includes(box.value);
  const isWanted = ({ level, cause }) => !hidden.includes(level) && (!reason || cause.reason.raw === reason);
  const matches = searchFindings(report.findings.filter(isWanted), state.q);
  const entries = state.by === "file" ? entriesByFile(matches) : entriesByCause(matches);

  const shown = countOf(matches.length, report.findings.length, "finding");
  byId("findings-status").textContent = `${shown}, ${count(entries.length, state.by)}`;
  if (!entries.length) return report.findings.length ? nothingMatches() : noFindings();
  const row = (entry) => entryRow(state.by, "open", entry, entries.length <= FEW_ENTRIES && entry.level !== "old");
  return pagedList(state.by, entries, row, { kind: "entries", isWanted: (entry) => entry.isOpened });
}

setUpFilters();

export const findingsView = { label: "Findings", size: report.findings.length, list: showFindings };
