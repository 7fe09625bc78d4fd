
// Details on hover, and lighting up on a click. The page can be read without this. Text is only ever set as text.
"use strict";
const { nodes, edges, order } = JSON.parse(document.getElementById("data").textContent);
const picture = document.querySelector("figure > svg");
const tip = document.getElementById("tip");
const MARGIN = 2;
const GAP = 14;

function add(parent, tag, attributes) {
  const element = document.createElementNS(picture.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function addBox(parent, [x, y, width, height], attributes) {
  const place = { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  return add(parent, "rect", { ...place, rx: 8, ...attributes });
}

const uppers = nodes.map(() => []);
const lowers = nodes.map(() => []);
for (const [upper, lower] of [...order, ...edges.map(edge => [edge.upper, edge.lower])]) {
  uppers[lower].push(upper);
  lowers[upper].push(lower);
}

function reached(start, neighbours) {
  const found = new Set([start]);
  for (const node of found) neighbours[node].forEach(next => found.add(next));
  return found;
}

// A veil of paper covers the picture, with a hole for each lit node.
const light = add(picture, "g", {});
let chosen = null;

function choose(node) {
  chosen = node === chosen ? null : node;
  light.replaceChildren();
  targets.forEach((target, number) => target.classList.toggle("chosen", number === chosen));
  for (const row of rows) row.classList.toggle("chosen", Number(row.dataset.node) === chosen);
  if (chosen === null) return;

  const above = reached(chosen, uppers);
  const below = reached(chosen, lowers);
  const { x, y, width, height } = picture.viewBox.baseVal;
  const mask = add(light, "mask", { id: "holes", maskUnits: "userSpaceOnUse", x, y, width, height });
  add(mask, "rect", { x, y, width, height, fill: "white" });
  for (const lit of new Set([...above, ...below])) {
    for (const box of nodes[lit].boxes) addBox(mask, box, { fill: "black", "data-lit": lit });
  }
  const outside = add(light, "g", { mask: "url(#holes)" });
  add(outside, "rect", { x, y, width, height, class: "veil" });
  for (const { upper, lower, points } of edges) {
    if (above.has(lower) || below.has(upper)) add(outside, "polyline", { points: points.join(" "), class: "lit" });
  }
}

function showTip(node, x, y) {
  tip.replaceChildren(...nodes[node].details.map(line => Object.assign(document.createElement("div"), { textContent: line })));
  tip.hidden = false;
  tip.style.left = "0";
  tip.style.left = `${Math.max(0, Math.min(x + GAP, innerWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${y + GAP + tip.offsetHeight > innerHeight ? y - GAP - tip.offsetHeight : y + GAP}px`;
}

function onPress(element, act) {
  element.addEventListener("click", act);
  element.addEventListener("keydown", event => event.key === "Enter" && act(event));
}

const targets = nodes.map(({ boxes, details }, node) => {
  const target = addBox(picture, boxes[0], { class: "node", tabindex: 0, role: "button", "aria-label": details.join(". ") });
  target.addEventListener("pointermove", event => showTip(node, event.clientX, event.clientY));
  target.addEventListener("focus", () => {
    const { left, bottom } = target.getBoundingClientRect();
    showTip(node, left, bottom);
  });
  for (const leaving of ["pointerleave", "blur"]) target.addEventListener(leaving, () => (tip.hidden = true));
  onPress(target, event => {
    event.stopPropagation();
    choose(node);
  });
  return target;
});

const rows = document.querySelectorAll("[data-node]");
for (const row of rows) {
  onPress(row, event => {
    if (event.target.closest("details") || String(getSelection())) return;
    choose(Number(row.dataset.node));
    if (chosen !== null) targets[chosen].scrollIntoView({ block: "center", inline: "center", behavior: "smooth" });
  });
}
picture.setAttribute("role", "group");
picture.addEventListener("click", () => choose(null));
document.addEventListener("keydown", event => event.key === "Escape" && choose(null));
