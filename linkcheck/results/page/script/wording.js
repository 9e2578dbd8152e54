// Numbers in English.

const NUMBERS = new Intl.NumberFormat("en");

export const number = (amount) => NUMBERS.format(amount);

export function count(amount, noun) {
  const ending = noun.endsWith("s") ? "es" : "s";
  return `${number(amount)} ${noun}${amount === 1 ? "" : ending}`;
}

/** "12 pages", or "3 of 12 pages". */
export const countOf = (part, whole, noun) => `${part === whole ? "" : `${number(part)} of `}${count(whole, noun)}`;
