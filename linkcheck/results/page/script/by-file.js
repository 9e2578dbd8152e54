// The findings grouped by the file to edit: the author's source if it was traced, and otherwise the page.

import { element } from "./dom.js";
import { byLevel, gravest, tallyBadges, tallyOfPlaces } from "./levels.js";
import { linkOut, linkToPage } from "./links.js";
import { placesInFile } from "./places.js";
import { linksAt, pageNamed } from "./report.js";
import { state } from "./state.js";
import { address, words } from "./typeset.js";
import { count } from "./wording.js";

function fileEntry([file, places]) {
  const tally = tallyOfPlaces(places);
  const level = gravest(tally);
  const size = linksAt(places.filter((place) => place.level === level));
  const page = pageNamed(file.raw);
  const heading = () => [
    element(
      "span.what",
      element("span.subject", address(file.raw)),
      page?.title && element("span.why", words(page.title)),
    ),
    element("span.size", tallyBadges(tally), element("span.links", count(linksAt(places), "link"))),
  ];
  const contents = () => [
    placesInFile(`file ${file.raw}`, places),
    page && element("p.actions", linkOut(file, "Open the page"), linkToPage(page, "Show it in the Site tab")),
  ];
  return { key: file.raw, level, size, heading, contents, isOpened: file.raw === state.open };
}

export function entriesByFile(matches) {
  const files = new Map();
  for (const { places } of matches) {
    for (const place of places) {
      if (!files.has(place.file)) files.set(place.file, []);
      files.get(place.file).push(place);
    }
  }
  return [...files].map(fileEntry).sort((one, other) => byLevel(one, other) || other.size - one.size);
}
