// The lines to edit, listed under their finding or under their file.

import { groupBy } from "./collections.js";
import { data } from "./data.js";
import { element } from "./dom.js";
import { badge, byLevel } from "./levels.js";
import { linkToFinding, linkToPage } from "./links.js";
import { pagedList } from "./lists.js";
import { redirectsToPaste } from "./redirects.js";
import { isTraced, position } from "./report.js";
import { address, compared, sentence, words } from "./typeset.js";
import { count } from "./wording.js";

/** A template's line is one edit, however many pages repeat it. Return the places of each edit. */
function editsAmong(places) {
  const lineOf = ({ file, line, column, href, level, finding }) =>
    [file.raw, line, column, (href ?? finding.url).raw, level].join("\n");
  return [...groupBy(places, (place) => (isTraced(place) ? lineOf(place) : place)).values()];
}

function lineLabel(place) {
  if (!place.href)
    return element(
      "span.position",
      place.links > 1 ? `${count(place.links, "link")}, lines not listed` : "line not listed",
    );
  return place.line && element("span.position", `line ${position(place)}`);
}

const linkText = ({ text }) => text && element("q", words(text));

function change({ href, suggestion, isCertain }) {
  if (!suggestion) return [href && element("div.href", address(href.raw))];
  const [before, after] = compared(href, suggestion);
  const byTheTool = !data.isMap && element("span.tag", "--fix does this");
  const advice = isCertain
    ? element("div.write.certain.good", element("span.verb", "Write "), after, byTheTool)
    : element("div.write.guess", element("span.verb", "Did you mean "), after, element("span.verb", "?"));
  return [element("div.href", before), advice];
}

function builtPages(key, edit) {
  if (!isTraced(edit[0])) return null;
  const pages = [...new Set(edit.map((place) => place.page))];
  const label = element("span.quiet", pages.length === 1 ? "On" : `On ${count(pages.length, "page")}:`);
  const editKey = `${key} ${edit[0].file.raw} ${position(edit[0])}`;
  return element(
    "div.built",
    label,
    pagedList(editKey, pages, (page) => linkToPage(page), { kind: "inline", first: 2 }),
  );
}

export function placesOfFinding(finding, places, first) {
  const key = `places ${finding.id}`;
  function row(edit) {
    const [place] = edit;
    // An editor opens "path:line:column". After a URL it would read as a port.
    const where = address(place.file.raw, !place.file.isWeb && place.line && `:${position(place)}`);
    const heading = element(
      "div.line",
      isTraced(place) ? where : linkToPage(place.page, where),
      (place.file.isWeb || !place.href) && lineLabel(place),
      linkText(place),
      place.level !== finding.level && badge(place.level),
    );
    return [heading, ...change(place), builtPages(key, edit)];
  }
  return pagedList(key, editsAmong(places), row, { kind: "places", first });
}

/** `showsFile` is for a page, whose links may come from several sources. */
export function placesInFile(key, places, { showsFile = false } = {}) {
  function row(edit) {
    const [place] = edit;
    const { finding, href, line } = place;
    const inSource = showsFile && href && isTraced(place);
    const heading = element(
      "div.line",
      badge(place.level),
      inSource ? address(place.file.raw, line && `:${position(place)}`) : lineLabel(place),
      linkText(place),
    );
    const why = element(
      "div.why",
      linkToFinding(finding, finding.cause.reason.raw),
      " ",
      sentence(finding.message),
      finding.lasting.raw && ` ${finding.lasting.raw}`,
    );
    const written = change({ ...place, href: href ?? finding.url });
    return [heading, ...written, why, ...redirectsToPaste(finding), !showsFile && builtPages(key, edit)];
  }
  const byLine = (one, other) => (one.line ?? Infinity) - (other.line ?? Infinity) || one.column - other.column || 0;
  const edits = editsAmong(places).sort(([one], [other]) => byLevel(one, other) || byLine(one, other));
  return pagedList(key, edits, row, { kind: "places", first: 20 });
}
