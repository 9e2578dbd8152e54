// The Findings view: the entries that the filters leave, gravest first and then largest first.

import { entriesByCause } from "./by-cause.js";
import { entriesByFile } from "./by-file.js";
import { data } from "./data.js";
import { byId, element, withAttributes } from "./dom.js";
import { countLevel, LEVELS, tallyOf } from "./levels.js";
import { emptyState, entryRow, nothingMatches, pagedList } from "./lists.js";
import { skippedView } from "./other-views.js";
import { report } from "./report.js";
import { searchFindings } from "./search.js";
import { go, link, state } from "./state.js";
import { count, countOf } from "./wording.js";

const FEW_ENTRIES = 3; // So few are shown open.

const isNew = (finding) => finding.level !== "old";
const newFindings = report.findings.filter(isNew);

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
    return emptyState(
      "No broken link was found before the run stopped",
      element("p", "The links that it did not reach may be broken."),
    );
  }
  const notChecked = link({ view: "skipped" }, "what was not checked");
  return emptyState(
    "No broken links",
    element("p", "Every link that was checked works.", skippedView.size && element("span", " See ", notChecked, ".")),
  );
}

/** Like the headline and the tab, it counts old findings apart. */
function amountShown(matches) {
  const shown = matches.filter((match) => isNew(match.finding)).length;
  if (newFindings.length === report.findings.length) return countOf(shown, newFindings.length, "finding");
  const old = matches.length > shown ? ` and ${countLevel(matches.length - shown, "old")}` : "";
  return countOf(shown, newFindings.length, "new finding") + old;
}

function showFindings() {
  if (byId("reason").selectedIndex < 0) byId("reason").value = ""; // The address came from another report.
  const reason = byId("reason").value;
  const hidden = state.hide.split(",");
  for (const box of levelBoxes()) box.checked = !hidden.includes(box.value);
  const isWanted = ({ level, cause }) => !hidden.includes(level) && (!reason || cause.reason.raw === reason);
  const matches = searchFindings(report.findings.filter(isWanted), state.q);
  const entries = state.by === "file" ? entriesByFile(matches) : entriesByCause(matches);

  byId("findings-status").textContent = `${amountShown(matches)}, ${count(entries.length, state.by)}`;
  if (!entries.length) return report.findings.length ? nothingMatches() : noFindings();
  const row = (entry) => entryRow(state.by, "open", entry, entries.length <= FEW_ENTRIES && entry.level !== "old");
  return pagedList(state.by, entries, row, { kind: "entries", isWanted: (entry) => entry.isOpened });
}

setUpFilters();

export const findingsView = { label: "Findings", size: newFindings.length, list: showFindings };
