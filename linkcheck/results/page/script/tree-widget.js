// A tree as the ARIA Authoring Practices describe it: one stop for Tab, and arrow keys within.

import { element, withAttributes } from "./dom.js";
import { AT_A_TIME, firstOf, moreLabel } from "./lists.js";
import { recall, remember } from "./state.js";

const FEW_ROOTS = 3; // So few are shown open.

function pathTo(branch) {
  const path = new Set();
  for (let step = branch; step?.parent; step = step.parent) path.add(step);
  return path;
}

/** Open the branches above one, so that it is drawn. */
export function reveal(branch) {
  const above = [...pathTo(branch?.parent)].map((step) => `open ${step.key}`);
  remember(above, true);
}

export class TreeWidget {
  #options;
  #rows = [];

  /**
   * The options are the branches `root`, `selected` and `current`, which Tab stops at,
   * and the functions of a branch `childrenOf`, `content` and `onSelect`.
   */
  constructor(options) {
    this.#options = options;
    this.element = withAttributes(element("div.tree"), { role: "tree", "aria-label": "Pages" });
    this.element.addEventListener("click", (event) => this.#onClick(event));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#draw();
  }

  /** A branch's children as rows, and after them a row that shows more. */
  #rowsBelow(parent, children, level, path) {
    const limit = recall(`shown ${parent.key}`) ?? AT_A_TIME;
    const shown = firstOf(children, limit, (child) => path.has(child));
    const rows = shown.map((branch) => {
      const below = this.#options.childrenOf(branch);
      const byDefault = level === 1 && children.length <= FEW_ROOTS && !branch.isGroup;
      const open = below.length ? (recall(`open ${branch.key}`) ?? byDefault) : undefined;
      return { branch, level, below, open };
    });
    const left = children.length - shown.length;
    return left ? [...rows, { level, more: { parent, limit, left, next: children[limit] } }] : rows;
  }

  #draw() {
    const { root, current, childrenOf } = this.#options;
    const path = pathTo(current);
    // A chain of pages may be far deeper than the call stack.
    const pending = this.#rowsBelow(root, childrenOf(root), 1, path).reverse();
    this.#rows = [];
    while (pending.length) {
      const row = pending.pop();
      this.#rows.push(row);
      if (row.open) pending.push(...this.#rowsBelow(row.branch, row.below, row.level + 1, path).reverse());
    }
    for (const row of this.#rows) row.element = this.#item(row);
    this.element.replaceChildren(...this.#rows.map((row) => row.element));
    (this.#rowOf(current) ?? this.#rows[0]).element.tabIndex = 0;
  }

  #item({ branch, level, open, more }) {
    const content = more ? element("span.more", moreLabel(more.left)) : this.#options.content(branch);
    const item = withAttributes(element("div", element("span.twisty"), content), {
      role: "treeitem",
      tabindex: -1,
      "aria-level": level,
      "aria-expanded": open,
      "aria-selected": branch?.page && branch === this.#options.selected,
    });
    item.style.setProperty("--level", level);
    return item;
  }

  #rowOf(branch) {
    return branch && this.#rows.find((row) => row.branch === branch);
  }

  #focus(row) {
    if (!row) return;
    for (const each of this.#rows) each.element.tabIndex = each === row ? 0 : -1;
    row.element.focus();
  }

  #toggle({ branch, open }) {
    remember(`open ${branch.key}`, !open);
    this.#draw();
    this.#focus(this.#rowOf(branch));
  }

  #activate(row) {
    if (row.more) {
      remember(`shown ${row.more.parent.key}`, row.more.limit + AT_A_TIME);
      this.#draw();
      this.#focus(this.#rowOf(row.more.next));
    } else if (row.branch.page) {
      this.#options.onSelect(row.branch);
    } else {
      this.#toggle(row);
    }
  }

  #rowAt(target) {
    return this.#rows.find((row) => row.element.contains(target));
  }

  #onClick({ target }) {
    const row = this.#rowAt(target);
    if (row?.open !== undefined && target.matches(".twisty")) this.#toggle(row);
    else if (row) this.#activate(row);
  }

  #onKey(event) {
    const row = this.#rowAt(event.target);
    const index = this.#rows.indexOf(row);
    const parent = () => this.#rowOf(row.branch?.parent ?? row.more?.parent);
    const action = {
      ArrowDown: () => this.#focus(this.#rows[index + 1]),
      ArrowUp: () => this.#focus(this.#rows[index - 1]),
      ArrowRight: () => (row.open === false ? this.#toggle(row) : row.open && this.#focus(this.#rows[index + 1])),
      ArrowLeft: () => (row.open ? this.#toggle(row) : this.#focus(parent())),
      Home: () => this.#focus(this.#rows[0]),
      End: () => this.#focus(this.#rows.at(-1)),
      Enter: () => this.#activate(row),
      " ": () => this.#activate(row),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
