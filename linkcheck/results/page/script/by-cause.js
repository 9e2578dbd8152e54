// The findings grouped by what is wrong, such as 77 links into one missing folder.

import { groupBy, sum } from "./collections.js";
import { element, withAttributes } from "./dom.js";
import { badge, byLevel } from "./levels.js";
import { linkOut, linkToPage } from "./links.js";
import { pagedList } from "./lists.js";
import { placesOfFinding } from "./places.js";
import { redirectsToPaste } from "./redirects.js";
import { linksAt, pageNamed, targetPage, unitOf } from "./report.js";
import { state } from "./state.js";
import { address, sentence } from "./typeset.js";
import { countOf } from "./wording.js";

const lastingTag = (text) => text && element("span.lasting", text);
const placesIn = (match) => linksAt(match.places);
const isOpened = ({ finding }) => finding.id === state.open;

function findingDetails({ finding, places }, first) {
  return [
    finding.redirects.length &&
      element(
        "div.redirects",
        element("span.quiet", "Redirects to"),
        pagedList(`hops ${finding.id}`, finding.redirects, (hop) => address(hop.raw), { first: 3 }),
      ),
    placesOfFinding(finding, places, first),
  ];
}

function actions(finding) {
  const page = targetPage(finding);
  const links = [linkOut(finding.url, "Open the URL"), page && linkToPage(page, "Show the page it leads to")];
  return links.some(Boolean) && element("p.actions", links);
}

function memberOfGroup(match) {
  const { finding } = match;
  const member = element(
    "div.member",
    element(
      "div.heading",
      element("span.what.subject", address(finding.url.raw), " ", linkOut(finding.url, "Open")),
      element("span.size", countOf(placesIn(match), finding.count, unitOf(finding.cause))),
    ),
    element("div.why", sentence(finding.message), " ", lastingTag(finding.lasting.raw)),
    findingDetails(match, 3),
  );
  return isOpened(match) ? withAttributes(member, { tabindex: -1, "data-arrival": "" }) : member;
}

function causeEntry([cause, matches]) {
  const isGroup = cause.findings.length > 1;
  const key = isGroup ? `all with ${cause.findings[0].id}` : cause.findings[0].id;
  const size = sum(matches, placesIn);
  const whole = sum(cause.findings, (finding) => finding.count);
  const heading = () => [
    badge(cause.level),
    element(
      "span.what",
      element("span.subject", address(cause.subject.raw)),
      element(
        "span.why",
        element("span.reason", cause.reason.raw),
        " ",
        sentence(cause.message),
        " ",
        lastingTag(cause.lasting),
      ),
    ),
    element("span.size", countOf(size, whole, unitOf(cause))),
  ];
  function contents() {
    if (!isGroup) return [...redirectsToPaste(cause), ...findingDetails(matches[0], 10), actions(matches[0].finding)];
    const largestFirst = [...matches].sort((one, other) => placesIn(other) - placesIn(one));
    const page = pageNamed(cause.subject.raw);
    return [
      ...redirectsToPaste(cause),
      pagedList(key, largestFirst, memberOfGroup, { kind: "members", first: 5, isWanted: isOpened }),
      page && element("p.actions", linkToPage(page, "Show the page they lead to")),
    ];
  }
  return { key, level: cause.level, size, heading, contents, isOpened: key === state.open || matches.some(isOpened) };
}

export function entriesByCause(matches) {
  const entries = [...groupBy(matches, (match) => match.finding.cause)].map(causeEntry);
  return entries.sort((one, other) => byLevel(one, other) || other.size - one.size);
}
