// What the charts share. Names are only ever set as text, never as markup.

const byId = id => document.getElementById(id);
const rounded = (value, digits = 3) => String(Number(value.toPrecision(digits)));

// Sets the one handler of an event. Its value is dropped, as a browser takes `false` to cancel the event.
function handle(element, type, handler) {
  element[`on${type}`] = event => void handler(event);
}

function add(parent, tag, attributes = {}, text = "") {
  const made = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.textContent = text;
  return made;
}

// The largest of 1, 2 or 5 times a power of ten that is no more than `most`.
function roundLength(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find(step => step * power <= most) ?? 1);
}

// The width of `text` in an italic label of the charts.
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), {font: "italic 12px system-ui, sans-serif"});
const textWidth = text => ruler.measureText(text).width;

// Empties a chart, and gives it a size in pixels. On paper it is scaled as a whole.
function clearChart(svg, width, height) {
  svg.replaceChildren();
  svg.setAttribute("height", height), svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
}

function addNode(parent, node, number, [x, y]) {
  const button = add(parent, "g", {"data-node": number, class: node.kind, role: "button", transform: `translate(${x},${y})`});
  add(button, "title", {}, node.name);
  add(button, "circle", {r: 4.5});
  return button;
}

// `move` takes the steps to the right and down, and the event. Every other key is left to the browser.
function onArrows(element, move) {
  const arrows = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
  handle(element, "keydown", event => {
    if (!(event.key in arrows) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault(), move(...arrows[event.key], event);
  });
}

// Where an event happened, in an SVG that is drawn pixel for pixel.
function spotOf(event, svg) {
  const {left, top} = svg.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

// The number of the nearest of `spots` within `reach` pixels of `spot`, or -1.
function nearestSpot(spots, [x, y], reach) {
  const gaps = spots.map(([u, v]) => Math.hypot(u - x, v - y));
  return gaps.indexOf(Math.min(reach, ...gaps));
}
