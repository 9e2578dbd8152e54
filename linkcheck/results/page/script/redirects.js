// The lines that keep a removed page's URL working, ready to paste.

import { button, element, withAttributes } from "./dom.js";
import { address } from "./typeset.js";

function copyButton(block) {
  const copy = button("Copy", async () => {
    getSelection().selectAllChildren(block);
    try {
      await navigator.clipboard.writeText(block.textContent);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected, ready to copy"; // A page that is served over http has no clipboard.
    }
  });
  return withAttributes(copy, { "aria-live": "polite" });
}

export const redirectsToPaste = ({ redirectsToAdd }) =>
  redirectsToAdd.map(([path, lines]) => {
    const block = element("pre", element("code", lines));
    const advice = element("p", "To keep links from other sites working, add this to ", address(path), ":");
    return element("div.paste", advice, block, copyButton(block));
  });
