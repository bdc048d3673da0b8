// One trace: a sequence diagram with its links, and beside it the source and the state of the chosen step.
// Position 0 is the start, and position n is after step n.

/* exported traceView */

/**
 * For each trace, a function that takes a key and says whether it meant anything.
 * @type {WeakMap<Element, (key: string) => boolean>}
 */
const steppers = new WeakMap();

/** @param {string} tag @param {Record<string, string | number>} attributes */
function svg(tag, attributes) {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/**
 * Places an element by lane numbers, which html.css turns into lengths.
 * @param {HTMLElement} element @param {number} first
 */
function onLanes(element, first, last = first) {
  element.style.setProperty("--first", String(Math.min(first, last)));
  element.style.setProperty("--last", String(Math.max(first, last)));
  return element;
}

/**
 * A call goes through the safeguard, an event is seen by it, and a step is seen by nobody.
 * @param {Step} step @param {string[]} lanes
 */
function stepMarks(step, lanes) {
  const own = lanes.indexOf(step.lane);
  const guard = lanes.indexOf("safeguard");
  /** @param {string} kind @param {number} from @param {number} to */
  const arrow = (kind, from, to) => onLanes(h(`span.arrow.${kind}.${to < from ? "left" : "right"}`), from, to);
  if (step.kind === "attempt") {
    const from = lanes.indexOf("orchestrator");
    const gate = step.accepted ? h("span.gate.good", "✓") : h("span.gate.bad", "✕");
    return { from, to: own, marks: [arrow("call", from, step.committed ? own : guard), onLanes(gate, guard)] };
  }
  const to = step.kind === "event" && guard >= 0 ? guard : own;
  return { from: own, to, marks: [to !== own && arrow("seen", own, to), onLanes(h(`span.dot.${step.kind}`), own)] };
}

/** @param {Step} step */
function outcomeText(step) {
  const parts = [];
  if (!step.accepted) parts.push(step.reason ? `rejected: ${step.reason}` : "rejected");
  if (!step.accepted && step.committed) parts.push("committed all the same");
  if (step.faulty) parts.push("faulty");
  return parts.join("; ");
}

/** @param {Step} step */
function changesView({ changes }) {
  const shown = changes.slice(0, 4).map((change) => change.text.replaceAll(" -> ", " → "));
  if (changes.length > shown.length) shown.push(`and ${changes.length - shown.length} more`);
  return shown.map((text, index) => h("span.change", text, index + 1 < shown.length && ","));
}

/** @param {Step} step @param {string[]} lanes */
function stepView(step, lanes) {
  const { from, to, marks } = stepMarks(step, lanes);
  const outcome = outcomeText(step);
  const side = Math.min(from, to) >= lanes.length / 2 ? "from-right" : "from-left";
  /** @param {...Content} content */
  const caption = (...content) => onLanes(h(`div.caption.${side}`, content), from, to);
  return [
    caption(h("span.label", step.text.replace(" -> ", " → "))),
    h("div.marks", marks),
    outcome && caption(h("span.outcome", outcome)),
    step.changes.length && caption(changesView(step)),
  ];
}

/** @param {number} loop @param {Step[]} steps */
function loopText(loop, steps) {
  if (loop >= steps.length) return "Then nothing more happens.";
  if (loop + 1 === steps.length) return `Step ${steps.length} repeats for ever.`;
  return `Steps ${loop + 1} to ${steps.length} repeat for ever.`;
}

/**
 * Edges between the same two steps share one line.
 * @param {Link[]} links
 */
function mergedLinks(links) {
  /** @type {Map<string, Link>} */
  const merged = new Map();
  for (const link of links) {
    const key = JSON.stringify([link.kind, link.from, link.to, link.holds, link.kind === "edge" || link.subject]);
    const earlier = merged.get(key);
    merged.set(key, earlier ? { ...earlier, subject: `${earlier.subject}, ${link.subject}` } : link);
  }
  return [...merged.values()];
}

/**
 * What is written at the start and at the end of a link.
 * @param {Link} link
 */
function linkWords({ kind, subject, from, to, holds }) {
  const name = `\`${subject}\``;
  if (kind === "witness") return [`${name} witnessed`, `${name} ${holds ? "not invalidated" : "invalidated"}`];
  if (kind === "grant") return [`${name} granted`, `${name} ${holds ? "not revoked" : "revoked"}`];
  if (kind === "member") return [`in ${subject}`];
  const relation = holds ? subject : `no ${subject}`;
  return from === to ? [`${relation} to itself`] : [`${relation} to ${to}`, `${relation} from ${from}`];
}

/**
 * Writes a note beside each end of a link. A click on one leads to the other.
 * @param {Link} link @param {HTMLElement[]} rows @param {(position: number) => void} select
 */
function noteLink(link, rows, select) {
  const ends = [link.from, link.to];
  const classes = [link.kind, link.holds ? "holds" : "fails"];
  const notes = linkWords(link).map((words, end) => {
    const note = button(prose(words), `Go to step ${ends[1 - end]}`, (event) => {
      event.stopPropagation();
      select(ends[1 - end]);
    });
    note.classList.add("note", ...classes);
    rows[ends[end]].lastElementChild?.append(note);
    return note;
  });
  return { ...link, notes, classes, rail: 0 };
}

/**
 * Gives each line the innermost rail that is free along its length, shortest first. Returns the number of rails.
 * @param {NotedLink[]} lines
 */
function assignRails(lines) {
  /** @param {Link} line */
  const span = (line) => [Math.min(line.from, line.to), Math.max(line.from, line.to)];
  /** @param {Link} a @param {Link} b */
  const overlap = (a, b) => span(a)[0] <= span(b)[1] && span(b)[0] <= span(a)[1];
  /** @type {Link[][]} */
  const rails = [];
  for (const line of [...lines].sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from))) {
    line.rail = rails.findIndex((rail) => !rail.some((other) => overlap(line, other)));
    if (line.rail < 0) line.rail = rails.push([]) - 1;
    rails[line.rail].push(line);
  }
  return rails.length;
}

/** @param {SVGElement} canvas @param {NotedLink[]} lines */
function drawLines(canvas, lines) {
  const origin = canvas.getBoundingClientRect();
  const shapes = lines.map(({ notes, rail, classes, from, to }) => {
    const boxes = notes.map((note) => note.getBoundingClientRect());
    const x = boxes[0].left - origin.left;
    const [start, end] = boxes.map((box) => box.top + box.height / 2 - origin.top);
    const bend = x - 12 - 9 * rail;
    const turn = Math.sign(end - start) * 6;
    const line = `M${x} ${start}H${bend}q-6 0 -6 ${turn}V${end - turn}q0 ${turn} 6 ${turn}H${x - 6}`;
    const shape = svg("g", { class: ["link", ...classes].join(" "), "data-from": from, "data-to": to });
    shape.append(svg("path", { class: "stroke", d: line }), svg("path", { d: `M${x} ${end}l-8 -4v8z` }));
    return shape;
  });
  canvas.replaceChildren(...shapes);
}

/** @param {Story} story @param {(position: number) => void} select */
function diagramView(story, select) {
  /** @param {number} position @param {Content} content */
  const row = (position, content) => {
    const number = h("span.number", position ? String(position) : "start");
    const element = h("div.step-row", number, h("div.lanes", content), h("div.ties"));
    element.classList.toggle("looping", story.loop !== null && position > story.loop);
    element.addEventListener("click", () => select(position));
    return element;
  };
  const rows = [row(0, []), ...story.steps.map((step, index) => row(index + 1, stepView(step, story.lanes)))];
  const links = mergedLinks(story.links).map((link) => noteLink(link, rows, select));
  const lines = links.filter((link) => link.notes.length === 2);
  const canvas = svg("svg", { class: "links", "aria-hidden": "true" });
  const head = h("div.head", h("span"), h("div.lane-names", story.lanes.map((lane) => h("span.lane", h("b", lane)))));
  const loop = story.loop !== null && h("p.loop", loopText(story.loop, story.steps));
  const sheet = h("div.sheet", head, rows, loop, canvas);
  sheet.classList.toggle("linked", links.length > 0);
  sheet.style.setProperty("--lanes", String(story.lanes.length || 1));
  sheet.style.setProperty("--rails", String(assignRails(lines)));
  return { element: h("div.diagram", sheet), sheet, head, rows, draw: () => drawLines(canvas, lines) };
}

/** @param {Place | null | undefined} place */
function sourceView(place) {
  if (!place) return [];
  const first = Math.max(1, place.line - 2);
  const lines = sources[place.file].slice(first - 1, place.line + 2).map((text, offset) => {
    const number = first + offset;
    return h(number === place.line ? "div.here" : "div", h("span.number", String(number)), h("code", text));
  });
  return [h("h4", placeText(place)), h("div.excerpt", lines)];
}

/**
 * A table of the cells by owner, and a function that shows a position in it and gives the first cell that changed.
 * @param {Story} story
 */
function stateView(story) {
  /** @type {Map<number, CellView>} */
  const cells = new Map();
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map();
  for (const { owner, cells: own } of story.variables) {
    if (!groups.has(owner)) groups.set(owner, h("div.group", h("h4", owner)));
    for (const { id, name, value } of own) {
      const element = h("div.cell", h("span.key", name), h("span.value"));
      cells.set(id, { element, history: [{ position: 0, value }] });
      groups.get(owner)?.append(element);
    }
  }
  story.steps.forEach(({ changes }, index) => {
    for (const { id, value } of changes) cells.get(id)?.history.push({ position: index + 1, value });
  });

  const element = h("div.state", groups.size ? [...groups.values()] : h("p.doc", "The model has no variables."));
  /** @param {number} position */
  const show = (position) => {
    for (const cell of cells.values()) {
      const index = cell.history.findLastIndex((entry) => entry.position <= position);
      const changed = index > 0 && cell.history[index].position === position;
      if (cell.index === index && cell.changed === changed) continue;
      Object.assign(cell, { index, changed });
      const before = changed ? [h("del", cell.history[index - 1].value), " → "] : [];
      cell.element.lastElementChild?.replaceChildren(...before, h("b", cell.history[index].value));
      cell.element.classList.toggle("changed", changed);
    }
    return element.querySelector(".changed");
  };
  return { element, show };
}

/**
 * Scrolls one box, and not the page, until the element is in sight below its top `inset` pixels.
 * @param {Element} box @param {Element | null} element
 */
function reveal(box, element, inset = 0) {
  if (!element) return;
  const frame = box.getBoundingClientRect();
  const { top, bottom } = element.getBoundingClientRect();
  const above = top - frame.top - inset;
  const below = bottom - frame.top - box.clientHeight;
  box.scrollTop += Math.min(above, Math.max(below, 0));
}

/** @param {Story} story */
function traceView(story) {
  const last = story.steps.length;
  let position = last;
  const diagram = diagramView(story, select);
  const state = stateView(story);
  const source = h("div.source");
  const counter = withAttributes(h("span.position"), { "aria-live": "polite" });
  const slider = /** @type {HTMLInputElement} */ (h("input"));
  withAttributes(slider, { type: "range", min: 0, max: last, "aria-label": "Step" });
  slider.addEventListener("input", () => select(slider.valueAsNumber));

  /** @param {number} wanted */
  function select(wanted) {
    diagram.rows[position].classList.remove("chosen");
    position = Math.max(0, Math.min(last, wanted));
    diagram.rows[position].classList.add("chosen");
    slider.value = String(position);
    counter.textContent = position ? `After step ${position} of ${last}` : "At the start";
    source.replaceChildren(...sourceView(story.steps[position - 1]?.place));
    reveal(state.element, state.show(position));
    reveal(diagram.element, diagram.rows[position], diagram.head.offsetHeight);
  }

  const linked = story.links.flatMap((link) => [link.from, link.to]).sort((a, b) => a - b);
  /** @type {Record<string, () => number>} */
  const targets = {
    ArrowLeft: () => position - 1,
    ArrowUp: () => position - 1,
    ArrowRight: () => position + 1,
    ArrowDown: () => position + 1,
    PageUp: () => position - 10,
    PageDown: () => position + 10,
    Home: () => 0,
    End: () => last,
    p: () => linked.findLast((step) => step < position) ?? position,
    n: () => linked.find((step) => step > position) ?? position,
  };
  /** @param {string} key */
  const press = (key) => {
    if (!(key in targets)) return false;
    select(targets[key]());
    trace.scrollIntoView({ block: "nearest" });
    return true;
  };
  /** @param {...string} names */
  const keys = (...names) => names.map((name) => h("kbd", name));
  const help = h("p.help", keys("←", "→"), " step ", keys("PgUp", "PgDn"), " by ten ");
  help.append(...keys("Home", "End"), " ends ");
  if (linked.length) help.append(...keys("p", "n"), " linked steps");
  const back = button("‹", "Previous step", () => press("ArrowLeft"));
  const forward = button("›", "Next step", () => press("ArrowRight"));
  const panel = h("aside", h("div.controls", back, forward, slider, counter), source, state.element);
  const trace = h("div.trace", h("div.drawing", diagram.element, help), panel);
  withAttributes(trace, { tabindex: 0, role: "group", "aria-label": `Trace of ${counted(last, "step")}` });
  steppers.set(trace, press);

  // Nothing can be measured until the trace is on the page, and text wraps anew when its width changes.
  select(position);
  new ResizeObserver(() => {
    diagram.draw();
    select(position);
  }).observe(diagram.sheet);
  return trace;
}
