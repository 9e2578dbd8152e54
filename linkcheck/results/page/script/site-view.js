// The Site view: a tree of the pages, and beside it the one that is selected.

import { sum } from "./collections.js";
import { data } from "./data.js";
import { button, byId, element } from "./dom.js";
import { countLevel, gravest, LEVELS, tallyBadges } from "./levels.js";
import { emptyState, nothingMatches } from "./lists.js";
import { pagePanel } from "./page-panel.js";
import { pageNamed, report } from "./report.js";
import { aliasesOf, search, searchPages } from "./search.js";
import { go, recall, remember, state } from "./state.js";
import { reveal, TreeWidget } from "./tree-widget.js";
import { treeOf } from "./trees.js";
import { address, words } from "./typeset.js";
import { count, number } from "./wording.js";

const hasFindings = (branch) => branch.page?.places.length || gravest(branch.below);

/** A folder has only what is below it. A page has findings of its own, which must not be mistaken for those. */
function branchBadges({ page, below }) {
  if (!page) return tallyBadges(below);
  const level = gravest(below);
  const amount = sum(LEVELS, (each) => below[each]);
  const what = amount === below[level] ? countLevel(amount, level) : count(amount, "finding");
  return [...tallyBadges(page.tally), level && element(`span.below.${level}`, `${what} below`)];
}

function branchContent(branch) {
  const { page, label, isGroup, alias } = branch;
  return [
    element(
      "span.what",
      isGroup ? `${label} (${number(branch.children.length)})` : address(label),
      page?.copyOf && element("span.tag", "duplicate"),
      page?.isOrphan && !branch.parent.isGroup && element("span.tag", "orphan"),
      alias
        ? element("span.title", "also at ", address(alias.raw))
        : page?.title && element("span.title", words(page.title)),
    ),
    element("span.size", branchBadges(branch)),
  ];
}

/** What a search finds is a tree of one level. */
function foundPages(pages) {
  const root = { key: "found" };
  const matching = (names) => search(names, state.q, (name) => [name]);
  root.children = pages.map((page) => {
    const [alias] = matching([page.name]).length ? [] : matching(aliasesOf(page));
    return { key: "", parent: root, label: page.name.raw, page, alias, children: [], below: {} };
  });
  return { root, branchOfPage: new Map(root.children.map((branch) => [branch.page, branch])) };
}

const treeStop = () => byId("site-list").querySelector("[tabindex='0']");

function selectPage({ page }) {
  go({ page: page.name.raw });
  // A narrow screen shows the page in place of the tree.
  (byId("site-list").offsetParent ? treeStop() : byId("page").querySelector("h2")).focus();
}

function backToTree() {
  go({ page: "" });
  treeStop()?.focus();
}

function showPanel(page) {
  const back = element("p.back", button("← All pages", backToTree));
  const absent = state.page ? "This report has no such page." : "Select a page to see its findings and links.";
  byId("page").replaceChildren(page ? element("div", back, pagePanel(page)) : element("p.quiet", absent));
  if (state.page !== recall("last page")) byId("page").scrollTop = 0;
  byId("site").classList.toggle("has-page", Boolean(page));
}

function showSite({ arriving }) {
  const page = pageNamed(state.page);
  showPanel(page);
  const pages = searchPages(state.only ? report.pages.filter((each) => each.places.length) : report.pages, state.q);
  byId("site-status").textContent = state.q || state.only ? `${count(pages.length, "page")} found` : "";
  if (!pages.length) return report.pages.length ? nothingMatches() : emptyState("No page was read");

  const { root, branchOfPage } = state.q.trim() ? foundPages(pages) : treeOf(state.tree);
  // Once for each selection, so that the reader may close those branches again.
  const selection = `${state.tree} ${state.page}`;
  if (page && !state.q.trim() && (arriving || recall("revealed") !== selection)) {
    reveal(branchOfPage.get(page));
    remember("revealed", selection);
  }
  if (page) remember("last page", state.page);
  return new TreeWidget({
    root,
    selected: branchOfPage.get(page),
    current: branchOfPage.get(page ?? pageNamed(recall("last page"))),
    childrenOf: (branch) => (state.only ? branch.children.filter(hasFindings) : branch.children),
    content: branchContent,
    onSelect: selectPage,
  }).element;
}

export const siteView = {
  label: "Site",
  size: data.pageCount,
  list: showSite,
};
