// Builds the page from the JSON that html.cpp writes. Text only ever becomes a text node.

/** @type {ReportData} */
const report = JSON.parse(/** @type {HTMLElement} */ (document.getElementById("report")).textContent);
const sources = report.files.map((file) => file.text.split("\n"));

/**
 * `h("p.note", "text", child)`. Children may be arrays; those that are false, null or empty are left out.
 * @param {string} selector @param {...Content} children
 */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  // The type checker cannot follow `flat` through a recursive type.
  const leaves = /** @type {Leaf[]} */ (children).flat(Infinity);
  for (const child of leaves) if (child) element.append(child);
  return element;
}

/** @template {Element} E @param {E} element @param {Record<string, string | number>} attributes */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {Content} label @param {string} title @param {(event: MouseEvent) => void} action */
function button(label, title, action) {
  const element = withAttributes(h("button", label), { type: "button", title });
  element.addEventListener("click", action);
  return element;
}

/**
 * Sets what is between backticks as code.
 * @param {string} text
 */
function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", part) : part));
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Place} place */
function placeText(place) {
  return `${report.files[place.file].path}:${place.line}`;
}

/** @param {Place} place */
function sourceLine(place) {
  return h("div.source-line", h("span.place", placeText(place)), h("code", sources[place.file][place.line - 1].trim()));
}

/** @param {Remark} remark */
function remarkView({ text, doc, place }) {
  return h("div.remark", text && h("p", prose(text)), doc && h("p.doc", doc), place && sourceLine(place));
}

const tones = ["bad", "known", "open", "good"];
/** @param {Row[]} rows */
const byTone = (rows) => tones.flatMap((tone) => rows.filter((row) => row.tone === tone));

/** @param {Row[]} rows */
function tally(rows) {
  /** @type {Map<string, Row[]>} */
  const groups = new Map();
  for (const row of byTone(rows)) {
    if (!groups.has(row.verdict)) groups.set(row.verdict, []);
    groups.get(row.verdict)?.push(row);
  }
  const badges = [...groups].map(([verdict, { length, 0: first }]) => {
    const isNoun = verdict === "warning" || verdict === "error";
    return h(`span.badge.${first.tone}`, isNoun ? counted(length, verdict) : `${length} ${verdict}`);
  });
  return h("span.tally", badges.length ? badges : h("span.badge.open", "nothing to check"));
}

/** @param {Row} row @param {Story} story @param {number} index */
function storyView(row, story, index) {
  const number = row.stories.length > 1 ? `Trace ${index + 1} of ${row.stories.length}. ` : "";
  const headline = story.headline.charAt(0).toUpperCase() + story.headline.slice(1);
  const titled = number || story.headline !== row.text;
  return h("div.story", titled && h("h3", number, prose(headline)), story.remarks.map(remarkView), traceView(story));
}

/**
 * What is below the line is built when it is first opened, so that a page of many long traces loads at once.
 * @param {Row} row @param {boolean} open
 */
function rowView(row, open) {
  const steps = row.stories.length === 1 ? counted(row.stories[0].steps.length, "step") : "";
  const line = [
    h("span.verdict", h(`span.badge.${row.tone}`, row.verdict)),
    h("span.name", row.name),
    h("span.text", prose(row.text)),
    h("span.size", row.stories.length > 1 ? counted(row.stories.length, "trace") : steps),
  ];
  if (!row.stories.length && !row.remarks.length) return h("div.row", h("div.line", line));

  const body = h("div.body");
  const details = /** @type {HTMLDetailsElement} */ (h("details.row", h("summary.line", line), body));
  const fill = () => {
    if (!details.open || body.firstChild) return;
    body.append(...row.remarks.map(remarkView), ...row.stories.map((story, index) => storyView(row, story, index)));
  };
  details.addEventListener("toggle", fill);
  details.open = open;
  fill();
  return details;
}

/** @param {Section} section @param {Row | undefined} opened */
function sectionView(section, opened) {
  return h(
    "section",
    h("h2", h("span.path", section.title), tally(section.rows)),
    section.notes.length && h("p.notes", prose(section.notes.join(" "))),
    h("div.rows", byTone(section.rows).map((row) => rowView(row, row === opened || row.verdict === "error"))),
  );
}

function switchTheme() {
  const root = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
}

/**
 * Keys go to the trace that has the focus. If none has, the arrows sideways go to the first one in sight.
 * @param {KeyboardEvent} event
 */
function routeKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  /** @param {Element} trace */
  const inSight = (trace) => {
    const box = trace.getBoundingClientRect();
    return trace.closest("details")?.open && box.bottom > 0 && box.top < innerHeight;
  };
  const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const focused = /** @type {Element} */ (event.target).closest(".trace");
  const trace = focused ?? (sideways && [...document.querySelectorAll(".trace")].find(inSight));
  if (trace && steppers.get(trace)?.(event.key)) event.preventDefault();
}

function showPage() {
  /** @param {Section} section */
  const worst = (section) => Math.min(tones.length, ...section.rows.map((row) => tones.indexOf(row.tone)));
  const sections = [...report.sections].sort((a, b) => worst(a) - worst(b));
  const rows = sections.flatMap((section) => section.rows);
  const opened = byTone(rows).find((row) => row.stories.length && row.tone !== "good");
  if (sections.length === 1) document.title = `${sections[0].title} - orcheck`;
  document.body.append(
    h("header", h("h1", "orcheck"), sections.length !== 1 && tally(rows), button("Light / dark", "", switchTheme)),
    h("main", sections.map((section) => sectionView(section, opened))),
  );
  document.addEventListener("keydown", routeKey);
}

showPage();
