// Two ways to arrange the pages. A branch has a label and children, may be a page, and tallies the findings below it.

import { emptyTally } from "./levels.js";
import { report } from "./report.js";

const NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

class Tree {
  root = { children: [], below: emptyTally() };
  branchOfPage = new Map();

  add(parent, details) {
    const branch = { parent, children: [], below: emptyTally(), ...details };
    parent.children.push(branch);
    if (branch.page) this.branchOfPage.set(branch.page, branch);
    return branch;
  }

  tallied() {
    for (const finding of report.findings) {
      for (const { page, level } of finding.places) {
        // Each finding counts once for a branch, however many pages below it have it.
        for (
          let above = this.branchOfPage.get(page).parent;
          above && above.lastCounted !== finding;
          above = above.parent
        ) {
          above.lastCounted = finding;
          above.below[level] += 1;
        }
      }
    }
    return this;
  }
}

/** Cut a name after each folder. A URL's origin is its first folder, and its query belongs to its last part. */
function partsOf(name) {
  const [, origin, path, query] = name.isWeb
    ? name.raw.match(/^(\w+:\/\/[^/]*\/?)([^?]*)(.*)$/s)
    : ["", "", name.raw, ""];
  const parts = path.split("/");
  const leaf = parts.pop() + query;
  return { folders: [origin, ...parts.map((part) => `${part}/`)].filter(Boolean), leaf: leaf || "./" };
}

/** A folder that holds nothing but another is shown as one row with it. */
function joinLoneFolders(folder) {
  while (folder.children.length === 1 && !folder.children[0].page) {
    const [inner] = folder.children;
    folder.label += inner.label;
    folder.children = inner.children;
    for (const child of inner.children) child.parent = folder;
    inner.children = [];
  }
}

function folderTree() {
  const tree = new Tree();
  const folders = new Map();
  for (const page of report.pages) {
    const parts = partsOf(page.name);
    let [parent, key] = [tree.root, "folder "];
    for (const label of parts.folders) {
      key += label;
      if (!folders.has(key)) folders.set(key, tree.add(parent, { key, label }));
      parent = folders.get(key);
    }
    tree.add(parent, { key: `file ${page.name.raw}`, label: parts.leaf, page });
  }
  tree.tallied();
  for (const folder of folders.values()) joinLoneFolders(folder);
  const foldersFirst = (one, other) =>
    Number("page" in one) - Number("page" in other) || NATURAL_ORDER.compare(one.label, other.label);
  for (const folder of [tree.root, ...folders.values()]) folder.children.sort(foldersFirst);
  return tree;
}

function clickTree() {
  const tree = new Tree();
  const groups = new Map();
  function group(label) {
    if (!groups.has(label)) groups.set(label, tree.add(tree.root, { key: label, label, isGroup: true }));
    return groups.get(label);
  }
  function parentOf(page) {
    if (page.copyOf || page.parent) return tree.branchOfPage.get(page.copyOf ?? page.parent);
    if (page.depth === 0) return tree.root;
    if (page.isOrphan) return group("Orphan pages, which no links lead to");
    return group(page.onMap ? "Pages that readers may reach another way" : "Menus, style sheets and other files");
  }
  const [site = ""] = report.pages.length ? partsOf(report.pages[0].name).folders : [];
  for (const page of report.pages) {
    const { raw, isWeb } = page.name;
    const isInside = page.depth !== 0 && site && raw.startsWith(site);
    const label = isInside ? raw.slice(isWeb ? site.length - 1 : site.length) : raw;
    tree.add(parentOf(page), { key: `page ${raw}`, label, page });
  }
  return tree.tallied();
}

const builtTrees = {};

export function treeOf(kind) {
  builtTrees[kind] ??= kind === "folders" ? folderTree() : clickTree();
  return builtTrees[kind];
}
