// What a search matches. Every word must be found, each in any field.

import { searchable } from "./phrase.js";
import { position } from "./report.js";

const wordsOf = (query) => query.split(/\s+/).filter(Boolean).map(searchable);
const anyHas = (fields, word) => fields.some((field) => field?.has(word));

export function search(items, query, fieldsOf) {
  return wordsOf(query).reduce((left, word) => left.filter((item) => anyHas(fieldsOf(item), word)), items);
}

export const aliasesOf = (page) => [...page.redirects, ...page.copies.map((copy) => copy.name)];

export const searchPages = (pages, query) =>
  search(pages, query, (page) => [
    page.name,
    page.title,
    ...aliasesOf(page),
    ...page.places.map((place) => place.file),
  ]);

function placeHas(place, word) {
  const { page, file, href, text, suggestion, line } = place;
  if (anyHas([page.name, file, href, text, suggestion, page.title], word) || anyHas(page.redirects, word)) return true;
  return line && /[\d:]$/.test(word) && `${file.searchable}:${position(place)}`.includes(word);
}

/** Return each finding that matches, with its places that do. A search for a file thus shows no other file's places. */
export function searchFindings(findings, query) {
  let matches = findings.map((finding) => ({ finding, places: finding.places }));
  for (const word of wordsOf(query)) {
    for (const match of matches) {
      const { url, message, lasting, cause, redirects } = match.finding;
      if (!anyHas([url, message, lasting, cause.reason, cause.subject, cause.message, ...redirects], word)) {
        match.places = match.places.filter((place) => placeHas(place, word));
      }
    }
    matches = matches.filter((match) => match.places.length);
  }
  return matches;
}
