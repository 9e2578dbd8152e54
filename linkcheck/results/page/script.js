"use strict";

const { report, headline, remarks, view, pages, names, beyond, orphansAreCertain } =
  JSON.parse(document.getElementById("data").textContent);
const AT_A_TIME = 100;
const LEVELS = ["error", "warning", "notice", "old"];

const byId = (id) => document.getElementById(id);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Text from the site only ever goes through append(), which never reads it as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}
const code = (text, className = "") => element("code", className, text);
const quiet = (text) => text && element("span", "quiet", text);
const badge = (level, text = level) => element("span", `badge ${level}`, text);

function address(name) {
  if (!/^https?:\/\//.test(name)) return code(name);
  return Object.assign(element("a", "", code(name)), { href: name });
}

// A branch is built when it is first opened, and a list a part at a time, so a large site costs only what is shown.
function branch(heading, contents, open = false) {
  const details = element("details", "", element("summary", "", ...heading));
  const fill = () => details.children.length === 1 && details.append(element("div", "inside", ...contents()));
  details.addEventListener("toggle", fill);
  if (open) {
    fill();
    details.open = true;
  }
  return details;
}

function list(items, render, start = 0) {
  const shown = items.slice(start, start + AT_A_TIME).map(render);
  const left = items.length - start - shown.length;
  if (!left) return shown;
  const more = element("button", "more", `Show more (${left.toLocaleString("en")} left)`);
  more.addEventListener("click", () => {
    const next = list(items, render, start + AT_A_TIME);
    more.replaceWith(...next);
    (next[0].querySelector("summary, a") ?? next.at(-1)).focus();
  });
  return [...shown, more];
}

// Findings

const findings = report.findings.map((finding) => ({
  ...finding,
  level: finding.occurrences.some((place) => place.new) ? finding.severity : "old",
}));
findings.sort((one, other) => LEVELS.indexOf(one.level) - LEVELS.indexOf(other.level));

function wordsOf(finding) {
  const places = finding.occurrences.flatMap((place) => [place.page, place.href, place.source?.path]);
  return (finding.words ??= [finding.url, finding.reason, finding.message, ...places].join("\n").toLowerCase());
}

function placeRow(place) {
  const { path, line, column } = place.source ?? {};
  const where = path
    ? [code([path, line, column].filter(Boolean).join(":"))]
    : [address(place.page), quiet(place.line && `line ${place.line}`)];
  const suggestion = place.suggestion && code(`→ ${place.suggestion}`, "suggestion");
  return element("div", "row", ...where, code(place.href, "quiet"), suggestion, !place.new && badge("old"));
}

function findingBranch(finding, open = false) {
  const unlisted = finding.occurrence_count - finding.occurrences.length;
  const heading = [badge(finding.level), code(finding.url), quiet(`${finding.reason}, ${count(finding.occurrence_count, "place")}`)];
  return branch(heading, () => [
    element("p", "row", finding.message),
    ...finding.redirects.slice(0, 5).map((hop) => element("div", "row", quiet("redirects to"), code(hop))),
    ...list(finding.occurrences, placeRow),
    unlisted && element("p", "row quiet", `and ${count(unlisted, "more place")}`),
  ], open);
}

function groupBranch(members, open) {
  if (members.length === 1) return findingBranch(members[0], open);
  const [{ level, group, reason }] = members;
  const heading = [badge(level), code(group), quiet(`${reason}, ${members.length.toLocaleString("en")} addresses`)];
  return branch(heading, () => list(members, (finding) => findingBranch(finding)));
}

function showFindings(query) {
  const levels = [...byId("severities").querySelectorAll(":checked")].map((box) => box.value);
  const reason = byId("reason").value;
  const matching = findings.filter((finding) =>
    levels.includes(finding.level) && (!reason || finding.reason === reason) && (!query || wordsOf(finding).includes(query)));
  const groups = new Map();
  for (const finding of matching) {
    const key = [finding.level, finding.reason, finding.group ?? finding.url].join(" ");
    (groups.get(key) ?? groups.set(key, []).get(key)).push(finding);
  }
  byId("finding-count").textContent = `${matching.length.toLocaleString("en")} of ${count(findings.length, "finding")}`;
  byId("finding-list").replaceChildren(...list([...groups.values()], (members) => groupBranch(members, groups.size <= 5)));
}

// The site

const pageNamed = new Map();
pages.forEach((page, number) => {
  Object.assign(page, { name: names[number], children: [], faults: [], faultyBelow: 0 });
  for (const name of [page.name, ...page.aliases]) pageNamed.set(name, page);
  pages[page.parent]?.children.push(page);
});
for (const finding of findings) {
  for (const place of finding.occurrences) pageNamed.get(place.page)?.faults.push({ finding, place });
}
for (const page of [...pages].reverse()) {  // A page always comes after its parent.
  if (page.parent !== null) pages[page.parent].faultyBelow += page.faultyBelow + Boolean(page.faults.length);
}

function faultRow({ finding, place }) {
  const suggestion = place.suggestion && code(`→ ${place.suggestion}`, "suggestion");
  const said = quiet(`${place.line ? `line ${place.line}: ` : ""}${finding.message}`);
  return element("div", "row", badge(finding.level, finding.reason), code(place.href), suggestion, said);
}

function nameBranch(noun, numbers) {
  const row = (number) => element("div", "row", address(names[number]));
  return numbers.length && branch([quiet(count(numbers.length, noun))], () => list(numbers, row));
}

const isShown = (page) => !byId("only-faulty").checked || page.faults.length || page.faultyBelow;

function pageBranch(page, open = false) {
  const heading = [
    code(page.name),
    quiet(page.title),
    page.faults.length && badge(page.faults[0].finding.level, `${page.faults.length.toLocaleString("en")} here`),
    page.faultyBelow && badge("old", `${count(page.faultyBelow, "page")} with findings below`),
  ];
  return branch(heading, () => [
    page.aliases.length && element("div", "row", quiet("also at"), ...page.aliases.map((alias) => code(alias))),
    ...list(page.faults, faultRow),
    nameBranch("link", page.links),
    nameBranch("asset", page.assets),
    ...list(page.children.filter(isShown), (child) => pageBranch(child)),
  ], open);
}

function showSite(query) {
  const matches = (page) => `${page.name}\n${page.title ?? ""}`.toLowerCase().includes(query);
  const shown = pages.filter((page) => isShown(page) && matches(page));
  const orphans = shown.filter((page) => page.orphan);
  const roots = shown.filter((page) => page.parent === null && !page.orphan);
  const orphanHeading = `${count(orphans.length, orphansAreCertain ? "orphan" : "other page")}, which no click here leads to`;
  const branches = query ? list(shown, (page) => pageBranch(page)) : [
    ...roots.map((page) => pageBranch(page, true)),
    orphans.length && branch([orphanHeading], () => list(orphans, (page) => pageBranch(page))),
  ];
  byId("page-count").textContent = count(shown.length, "page") + (beyond ? `, and ${beyond.toLocaleString("en")} beyond the depth` : "");
  byId("tree").replaceChildren(...branches.filter(Boolean));
}

// The frame

const views = { findings: showFindings, site: showSite };
let current = view;

function show(name = current) {
  current = name;
  for (const each of Object.keys(views)) {
    byId(each).hidden = each !== name;
    byId(`${each}-tab`).setAttribute("aria-selected", each === name);
  }
  views[name](byId("search").value.trim().toLowerCase());
}

function moveInTree(event) {
  const summary = event.target.closest("summary");
  if (!summary || !event.key.startsWith("Arrow")) return;
  const details = summary.parentElement;
  const visible = [...byId(current).querySelectorAll("summary")].filter((each) => each.checkVisibility());
  const step = { ArrowDown: 1, ArrowUp: -1, ArrowRight: details.open && 1 }[event.key];
  if (step) visible[visible.indexOf(summary) + step]?.focus();
  else if (event.key === "ArrowRight" || details.open) details.open = !details.open;
  else details.parentElement.closest("details")?.firstChild.focus();
  event.preventDefault();
}

document.title = `linkcheck: ${headline}`;
byId("targets").append(report.targets.slice(0, 5).join(", ") + (report.targets.length > 5 ? ", …" : ""));
byId("headline").append(headline);
byId("remarks").append([...remarks, ...report.hints].join(" "));
byId("stopped").hidden = report.complete;
byId("stopped").append(report.stopped ? `The run is incomplete. ${report.stopped.message}` : "");
for (const level of LEVELS) {
  const number = findings.filter((finding) => finding.level === level).length;
  const box = Object.assign(element("input", ""), { type: "checkbox", value: level, checked: level !== "old" });
  if (number) byId("severities").append(element("label", level, box, ` ${count(number, level === "old" ? "old finding" : level)}`));
}
byId("reason").append(...[...new Set(findings.map((finding) => finding.reason))].sort().map((reason) => new Option(reason)));

for (const name of Object.keys(views)) {
  const tab = byId(`${name}-tab`);
  const other = byId(`${name === "site" ? "findings" : "site"}-tab`);
  tab.addEventListener("click", () => show(name));
  tab.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    other.focus();
    other.click();
  });
}
document.addEventListener("input", () => show());
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  } else {
    moveInTree(event);
  }
});
show();
