// What a search matches. Every word must be found, each in any field.

import { searchable } from "./phrase.js";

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

function placeHas({ page, file, href, text }, word) {
  return page.name.has(word) || file.has(word) || href?.has(word) || text?.has(word) || anyHas(page.redirects, word);
}

/** Return each finding that matches, with its places that do. A search for a file thus shows no other file's places. */
export function searchFindings(findings, query) {
  let matches = findings.map((finding) => ({ finding, places: finding.places }));
  for (const word of wordsOf(query)) {
    for (const match of matches) {
      const { url, message, cause, redirects } = match.finding;
      if (!anyHas([url, message, cause.reason, ...redirects], word)) {
        match.places = match.places.filter((place) => placeHas(place, word));
      }
    }
    matches = matches.filter((match) => match.places.length);
  }
  return matches;
}

/** A finding may have more places than are listed. */
export const placesIn = ({ finding, places }) =>
  places.length === finding.places.length ? finding.count : places.length;
