// Builds the page from the JSON that html.cpp writes. Text only ever becomes a text node.

const report = JSON.parse(document.getElementById("report").textContent);
const sources = report.files.map((file) => file.text.split("\n"));

/** `h("p.note", "text", child)`. Children may be arrays; those that are false, null or empty are left out. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function button(label, title, action) {
  const element = withAttributes(h("button", label), { type: "button", title });
  element.addEventListener("click", action);
  return element;
}

/** Sets what is between backticks as code. */
function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", part) : part));
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function placeText(place) {
  return `${report.files[place.file].path}:${place.line}`;
}

function sourceLine(place) {
  return h("div.source-line", h("span.place", placeText(place)), h("code", sources[place.file][place.line - 1].trim()));
}

function remarkView({ text, doc, place }) {
  return h("div.remark", text && h("p", prose(text)), doc && h("p.doc", doc), place && sourceLine(place));
}

const tones = ["bad", "known", "open", "good"];
const byTone = (rows) => tones.flatMap((tone) => rows.filter((row) => row.tone === tone));

function tally(rows) {
  const groups = new Map();
  for (const row of byTone(rows)) {
    if (!groups.has(row.verdict)) groups.set(row.verdict, []);
    groups.get(row.verdict).push(row);
  }
  const badges = [...groups].map(([verdict, { length, 0: first }]) => {
    const isNoun = verdict === "warning" || verdict === "error";
    return h(`span.badge.${first.tone}`, isNoun ? counted(length, verdict) : `${length} ${verdict}`);
  });
  return h("span.tally", badges.length ? badges : h("span.badge.open", "nothing to check"));
}

function storyView(row, story, index) {
  const number = row.stories.length > 1 ? `Trace ${index + 1} of ${row.stories.length}. ` : "";
  const headline = story.headline.charAt(0).toUpperCase() + story.headline.slice(1);
  const titled = number || story.headline !== row.text;
  return h("div.story", titled && h("h3", number, prose(headline)), story.remarks.map(remarkView), traceView(story));
}

/** What is below the line is built when it is first opened, so that a page of many long traces loads at once. */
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
  const details = h("details.row", h("summary.line", line), body);
  const fill = () => {
    if (!details.open || body.firstChild) return;
    body.append(...row.remarks.map(remarkView), ...row.stories.map((story, index) => storyView(row, story, index)));
  };
  details.addEventListener("toggle", fill);
  details.open = open;
  fill();
  return details;
}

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

/** Keys go to the trace that has the focus. If none has, the arrows sideways go to the first one in sight. */
function routeKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const inSight = (trace) => {
    const box = trace.getBoundingClientRect();
    return trace.closest("details").open && box.bottom > 0 && box.top < innerHeight;
  };
  const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const trace = event.target.closest(".trace") ?? (sideways && [...document.querySelectorAll(".trace")].find(inSight));
  if (trace && steppers.get(trace)(event.key)) event.preventDefault();
}

function showPage() {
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
