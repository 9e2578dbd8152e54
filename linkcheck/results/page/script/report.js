// The report as objects that point at each other: causes have findings, findings have places, places are on pages.

import { sum } from "./collections.js";
import { data } from "./data.js";
import { tallyOfPlaces } from "./levels.js";
import { Phrase } from "./phrase.js";

const phrases = data.texts.map((text) => new Phrase(text));
const phrase = (index) => (index === null ? null : phrases[index]);

const UNKNOWN_SOURCE = new Phrase("Other files (source files are found only for the first 1,000 links to a URL)");

const pagesByName = new Map();

function addPage(name, details) {
  const page = {
    name,
    title: null,
    redirects: [],
    copies: [],
    places: [],
    linkNumbers: [],
    assetNumbers: [],
    ...details,
  };
  pagesByName.set(name.raw, page);
  return page;
}

function readPage(record) {
  const page = addPage(phrase(record.name), {
    onMap: true,
    title: phrase(record.title),
    depth: record.depth,
    isOrphan: record.isOrphan,
    noindex: record.noindex,
    parent: pagesByName.get(phrase(record.parent)?.raw), // A page always comes after its parent.
    redirects: record.redirects.map(phrase),
    linkNumbers: record.links,
    assetNumbers: record.assets,
    nameNumber: record.name,
  });
  // An alias that was read is a file of its own, and has its own findings.
  page.copies = record.copies.map(([name, title]) => addPage(phrase(name), { title: phrase(title), copyOf: page }));
}

/** Style sheets, sitemaps and pages that the map leaves out have findings too. */
const pageOfPlace = (name) => pagesByName.get(name.raw) ?? addPage(name, {});

function readPlace([page, file, href, text, suggestion, line, column, isNew, isCertain], finding) {
  return {
    finding,
    level: isNew ? finding.level : "old",
    page: pageOfPlace(phrase(page)),
    file: phrase(file),
    href: phrase(href),
    text: phrase(text),
    suggestion: phrase(suggestion),
    isCertain,
    line,
    column,
    links: 1,
  };
}

export const linksAt = (places) => sum(places, (place) => place.links);

export const position = ({ line, column }) => [line, column].filter(Boolean).join(":");

/** A page that has lost its URL is a finding, though no link to it is at fault. */
export const unitOf = (cause) => (cause.reason.raw === "removed-page" ? "page" : "link");

export const isTraced = (place) => place.file !== place.page.name;

const namedUrls = new Set();

/** What a shared link calls a finding. One URL may have several, and the gravest goes by the URL alone. */
function idOf(url, { severity, reason }) {
  const id = namedUrls.has(url) ? `${severity} ${reason.raw} ${url.raw}` : url.raw;
  namedUrls.add(url);
  return id;
}

function readFinding(record, cause) {
  const finding = {
    id: idOf(phrase(record.url), cause),
    redirectsToAdd: record.redirectsToAdd,
    cause,
    level: cause.level,
    url: phrase(record.url),
    message: phrase(record.message),
    redirects: record.redirects.map(phrase),
    lasting: new Phrase(record.lasting),
    count: record.count,
  };
  const listed = record.places.map((place) => readPlace(place, finding));
  // Past the listed places only the pages are known. A page that is built from a source is not the file to edit.
  const hasSources = listed.some(isTraced);
  const unlisted = record.unlisted.map(([name, links, isNew]) => {
    const page = pageOfPlace(phrase(name));
    return {
      finding,
      level: isNew ? finding.level : "old",
      page,
      file: hasSources ? UNKNOWN_SOURCE : page.name,
      links,
    };
  });
  finding.places = listed.concat(unlisted);
  for (const place of finding.places) place.page.places.push(place);
  return finding;
}

function readCause(record) {
  const cause = {
    level: record.level,
    severity: record.severity,
    redirectsToAdd: record.redirectsToAdd,
    reason: phrase(record.reason),
    subject: phrase(record.subject),
    message: phrase(record.message),
    lasting: record.lasting,
  };
  cause.findings = record.findings.map((finding) => readFinding(finding, cause));
  return cause;
}

data.pages.forEach(readPage);
data.otherFiles.map(phrase).forEach(pageOfPlace);

export const report = {
  targets: data.targets.map(phrase),
  notes: data.notes.map(phrase),
  findings: data.causes.map(readCause).flatMap((cause) => cause.findings),
  pages: [...pagesByName.values()],
  fixed: data.fixed.map(phrase),
  skipped: data.skipped.map(([url, reason, links, page]) => ({
    url: phrase(url),
    reason: phrase(reason),
    links,
    page: phrase(page),
  })),
  unread: data.unread.map(([description, names]) => ({ description: phrase(description), names: names.map(phrase) })),
};

for (const page of report.pages) page.tally = tallyOfPlaces(page.places);

export const pageNamed = (name) => pagesByName.get(name);

/** The page that a finding is about, if it is one of the site's and lacks only an anchor. */
export function targetPage({ cause, redirects, url }) {
  if (cause.reason.raw === "undefined-reference") return undefined; // It is named after its own page, and leads nowhere.
  return pageNamed((redirects.at(-1) ?? url).raw.split("#")[0]);
}

export const linksOf = (page) => page.linkNumbers.map(phrase);
export const assetsOf = (page) => page.assetNumbers.map(phrase);

export const backlinksOf = (page) =>
  report.pages.filter((other) => other.linkNumbers.includes(page.nameNumber)).map((other) => other.name);
