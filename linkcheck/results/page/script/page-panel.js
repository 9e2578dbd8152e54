// All that is known about one page.

import { data } from "./data.js";
import { element, withAttributes } from "./dom.js";
import { badge } from "./levels.js";
import { linkOut, linkToFinding, linkToPage, pageOrAddress } from "./links.js";
import { disclosure, pagedList } from "./lists.js";
import { placesInFile } from "./places.js";
import { assetsOf, backlinksOf, linksOf, report, targetPage } from "./report.js";
import { aliasesOf } from "./search.js";
import { address, words } from "./typeset.js";
import { count, number } from "./wording.js";

function whereItIs(page) {
  if (page.copyOf) return ["The map counts it as the same page as ", linkToPage(page.copyOf), "."];
  if (!page.onMap) return "It is not one of the map's pages.";
  if (page.depth === 0) return "This is the start page.";
  if (page.parent) return [`${count(page.depth, "click")} from the start, by way of `, linkToPage(page.parent), "."];
  return data.orphansAreCertain ? "An orphan: no click leads here from the start." : "No click in this map leads here.";
}

function section(page, title, items, row, byDefault = false) {
  const heading = [element("span.what", title), element("span.size", number(items.length))];
  const contents = () => pagedList(`${title} ${page.name.raw}`, items, row, { first: 20 });
  // Its key does not name the page, so that a section stays open from one page to the next.
  return items.length && disclosure(`section ${title}`, heading, contents, { byDefault });
}

export function pagePanel(page) {
  const main = page.copyOf ?? page;
  const missedAnchors = report.findings.filter((finding) => targetPage(finding) === page);
  const findingRow = (finding) => [badge(finding.level), " ", linkToFinding(finding, address(finding.url.raw))];
  return [
    withAttributes(element("h2", address(page.name.raw)), { tabindex: -1, "data-arrival": "" }),
    page.title && element("p.title", words(page.title)),
    element(
      "p.quiet",
      whereItIs(page),
      page.noindex && " It is marked noindex.",
      " ",
      linkOut(page.name, "Open the page"),
    ),
    element("h3", page.places.length ? "Findings on this page" : "No findings on this page"),
    page.places.length && placesInFile(`page ${page.name.raw}`, page.places, { showsFile: true }),
    section(page, "Findings that lead here", missedAnchors, findingRow, true),
    section(page, "Other addresses", aliasesOf(page), pageOrAddress, true),
    section(page, "Links to", linksOf(main), pageOrAddress),
    section(page, "Linked from", backlinksOf(main), pageOrAddress),
    section(page, "Assets", assetsOf(main), pageOrAddress),
  ];
}
