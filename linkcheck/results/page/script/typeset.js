// Showing text from the site so that it cannot break its row, however long it is and whichever way it runs.

import { element, withAttributes } from "./dom.js";
import { readable } from "./phrase.js";

const LONGEST = 240;
const KEPT_AT_THE_END = 60;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const SEPARATOR = /([/#?&=.:])/;
const PIECE_BOUNDARY = /(&#?\w+;|\\?[/#?&=.:"'<>()])/;
const ENTITY = /^&#?\w+;$/;

/** A suggestion is spelled for its file, while an href has its entities and backslashes undone. */
function unescaped(piece) {
  return ENTITY.test(piece)
    ? new DOMParser().parseFromString(piece, "text/html").body.textContent
    : piece.replace(/^\\/, "");
}

const isSamePiece = (ofHref, ofSuggestion) => ofHref === ofSuggestion || ofHref === unescaped(ofSuggestion);

function shortened(text) {
  if (text.length <= LONGEST) return text;
  return `${text.slice(0, LONGEST - KEPT_AT_THE_END)}…${text.slice(-KEPT_AT_THE_END)}`;
}

/** Two right-to-left folders in a row would swap places, so each is set apart. */
function leftToRight(text) {
  if (!RIGHT_TO_LEFT.test(text)) return [text];
  return text.split(SEPARATOR).map((part) => (RIGHT_TO_LEFT.test(part) ? element("bdi", part) : part));
}

export function address(raw, suffix = "") {
  const shown = shortened(readable(raw));
  return withAttributes(element("code", leftToRight(shown), suffix), { title: shown === raw ? undefined : raw });
}

/** A title or a link's text, in any language. */
export const words = (phrase) => phrase && element("bdi", shortened(readable(phrase.raw)));

/** One of linkcheck's own sentences, which may quote the site. */
export const sentence = (phrase) => element("span", leftToRight(readable(phrase.raw)));

/** Show an address and its suggestion whole, since that is there to be copied, and mark where they differ. */
export function compared(href, suggestion) {
  const [before, after] = [href, suggestion].map(({ raw }) => readable(raw).split(PIECE_BOUNDARY));
  const shared = Math.min(before.length, after.length);
  let start = 0;
  while (start < shared && isSamePiece(before[start], after[start])) start += 1;
  let end = 0;
  while (start + end < shared && isSamePiece(before.at(-1 - end), after.at(-1 - end))) end += 1;
  function marked(kind, parts) {
    const text = (from, to) => leftToRight(parts.slice(from, to).join(""));
    return element(kind, text(0, start), element("mark", text(start, parts.length - end)), text(parts.length - end));
  }
  return [marked("code.error", before), marked("code.suggestion", after)];
}
