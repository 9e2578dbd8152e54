// A text from the site, such as an address or a title: as it was written, as people read it, and as it is searched.

import { data } from "./data.js";

const ESCAPES = /(?:%[0-9a-f]{2})+/gi;
const NON_ASCII_ESCAPES = /(?:%[89a-f][0-9a-f])+/gi;
const INVISIBLE = /[\p{C}\p{Z}]/u;
const REORDERING = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const LOOKALIKES = /[\p{Script=Cyrillic}\p{Script=Greek}]/u;

function decoded(escapes) {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes; // They are not UTF-8.
  }
}

function decodedIfVisible(escapes) {
  const text = decoded(escapes);
  return INVISIBLE.test(text) ? escapes : text;
}

function unicodeLabel(label) {
  const text = data.punycode[label] ?? label;
  // A Cyrillic letter among Latin ones may be the very fault, and would not show.
  return /[a-z]/.test(text) && LOOKALIKES.test(text) ? label : text;
}

const withUnicodeHosts = (text) => text.replace(/\bxn--[a-z0-9-]+/g, unicodeLabel);
const spelledOut = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const readable = (text) =>
  withUnicodeHosts(text).replace(NON_ASCII_ESCAPES, decodedIfVisible).replace(REORDERING, spelledOut);

export const searchable = (text) => withUnicodeHosts(text).replace(ESCAPES, decoded).normalize().toLowerCase();

export class Phrase {
  #searchable;
  #lastWord;
  #hadLastWord;

  constructor(raw) {
    this.raw = raw;
  }

  get isWeb() {
    return /^https?:\/\//.test(this.raw);
  }

  /** One page is asked about the same word for each of its links, so the last answer is kept. */
  has(word) {
    if (word !== this.#lastWord) {
      this.#searchable ??= `${searchable(this.raw)}\n${this.raw.toLowerCase()}`;
      this.#lastWord = word;
      this.#hadLastWord = this.#searchable.includes(word);
    }
    return this.#hadLastWord;
  }
}
