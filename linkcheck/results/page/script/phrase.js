// A text from the site, such as an address or a title: as it was written, as people read it, and as it is searched.

import { data } from "./data.js";

const ESCAPES = /(?:%[0-9a-f]{2})+/gi;
const NON_ASCII_ESCAPES = /(?:%[89a-f][0-9a-f])+/gi;
const ACCENTS = /[\u0300-\u036f]/g;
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

/** Only the upper case makes one letter of "ı" and "i", or of "ς" and "σ", and spells "ß" out. */
const folded = (text) => text.toLowerCase().normalize("NFKD").replace(ACCENTS, "").toUpperCase().normalize();

export const searchable = (text) => folded(withUnicodeHosts(text).replace(ESCAPES, decoded));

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

  get searchable() {
    this.#searchable ??= `${folded(this.raw)}\n${searchable(this.raw)}`;
    return this.#searchable;
  }

  /** One page is asked about the same word for each of its links, so the last answer is kept. */
  has(word) {
    if (word !== this.#lastWord) {
      this.#lastWord = word;
      this.#hadLastWord = this.searchable.includes(word);
    }
    return this.#hadLastWord;
  }
}
