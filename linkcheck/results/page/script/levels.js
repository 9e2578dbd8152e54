// How grave something is. What was there before the baseline or revision is "old", whatever its severity.

import { element } from "./dom.js";
import { count, number } from "./wording.js";

export const LEVELS = ["error", "warning", "notice", "old"];

export const emptyTally = () => ({ error: 0, warning: 0, notice: 0, old: 0 });

export function tallyOf(items) {
  const tally = emptyTally();
  for (const item of items) tally[item.level] += 1;
  return tally;
}

/** Count findings, as the headline does, and not links. A finding's places stand together, the new ones first. */
export const tallyOfPlaces = (places) =>
  tallyOf(places.filter((place, index) => place.finding !== places[index - 1]?.finding));

export const gravest = (tally) => LEVELS.find((level) => tally[level]);

export const byLevel = (one, other) => LEVELS.indexOf(one.level) - LEVELS.indexOf(other.level);

export const badge = (level, text = level) => element(`span.badge.${level}`, text);

export const countLevel = (amount, level) => (level === "old" ? `${number(amount)} old` : count(amount, level));

export const tallyBadges = (tally) =>
  LEVELS.filter((level) => tally[level]).map((level) => badge(level, countLevel(tally[level], level)));
