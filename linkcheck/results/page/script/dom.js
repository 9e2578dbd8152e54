// Making elements. Text from the site only ever goes through append(), which never reads it as markup.

export const byId = (id) => document.getElementById(id);

/** `kind` is a tag with its classes, such as "span.badge.error". Children that are empty, false or 0 are left out. */
export function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) target.setAttribute(name, value);
  }
  return target;
}

export function button(label, action) {
  const made = withAttributes(element("button", label), { type: "button" });
  made.addEventListener("click", action);
  return made;
}

export const focusables = (root) => [...root.querySelectorAll("a, button, input, select, summary, [tabindex]")];
