// All that is known about one page.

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
  if (page.copyOf) return ["This is the same page as ", linkToPage(page.copyOf), "."];
  if (!page.onMap) return "This file has links, but is not shown as a page of the site.";
  if (page.depth === 0) return "This is the start page.";
  if (page.depth === 1) return ["The start page, ", linkToPage(page.parent), ", links here."];
  if (page.parent) return [`${count(page.depth, "click")} from the start page, through `, linkToPage(page.parent), "."];
  return page.isOrphan
    ? "This is an orphan page: no links lead here from the start page."
    : "No known links lead here from the start page. Readers may still come another way, such as by a generated menu.";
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
    section(page, "Findings in links to this page", missedAnchors, findingRow, true),
    section(page, "Other URLs of this page", aliasesOf(page), pageOrAddress, true),
    section(page, "Links to", linksOf(main), pageOrAddress),
    section(page, "Linked from", backlinksOf(main), pageOrAddress),
    section(page, "Images, scripts and other files", assetsOf(main), pageOrAddress),
  ];
}
