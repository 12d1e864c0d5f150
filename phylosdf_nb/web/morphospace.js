// Draws two axes of a morphospace, pixel for pixel and at one scale, so that distances in it are true.

const MARGIN = {left: 54, bottom: 40, rest: 6};

// Each name takes the nearest free place round its spot that a clear line leads to, or else is left out.
function placeNames(layer, names, spots, [left, top, right, bottom]) {
  const square = ([x, y], half) => [x - half, y - half, x + half, y + half];
  const meets = (box, others) => others.some(it => box[0] < it[2] && it[0] < box[2] && box[1] < it[3] && it[1] < box[3]);
  const dots = spots.map(spot => square(spot, 5)), written = [], lines = [], waiting = new Set(names);
  const turns = [0, 6, 3, 9, 1, 5, 7, 11, 2, 4, 8, 10].map(twelfth => twelfth * Math.PI / 6);
  for (const gap of [8, 18, 30, 44, 60]) for (const name of waiting) for (const turn of turns) {
    const {spot, text, colour, node} = name, u = Math.cos(turn), v = Math.sin(turn), end = [spot[0] + gap * u, spot[1] + gap * v];
    const x = end[0] + name.width * (Math.sign(Math.round(4 * u)) - 1) / 2, y = end[1] + 7 * v;
    const box = [x - 1, y - 8, x + name.width + 1, y + 8];
    if (box[0] < left || box[1] < top || box[2] > right || box[3] > bottom) continue;
    if ([dots, written, lines].some(others => meets(box, others))) continue;
    const line = [0.2, 0.4, 0.6, 0.8].map(share => square(mixed(spot, end, share), 1));
    if (line.some(part => meets(part, written))) continue;
    if (gap > 8) add(layer, "path", {d: `M${spot}L${end}`, stroke: colour});
    add(layer, "text", {x, y: y + 4, class: "name", "data-name": node}, text).style.fill = colour;
    written.push(box), lines.push(...line), waiting.delete(name);
    break;
  }
}

// Shades the frame outside an `outline` of spots.
function shadeBeyond(svg, outline, [left, top, right, bottom]) {
  const within = outline.map(([x, y]) => [x, Math.min(bottom, Math.max(top, y))]);
  add(svg, "path", {d: `M${left},${top}H${right}V${bottom}H${left}ZM${within.join("L")}Z`, class: "beyond"});
}

function drawAxes(svg, titles, toSpot, toScores, [left, top, right, bottom]) {
  const low = toScores([left, bottom]), high = toScores([right, top]), step = roundLength((high[0] - low[0]) / 3);
  add(svg, "rect", {x: left, y: top, width: right - left, height: bottom - top, class: "frame"});
  for (const axis of [0, 1]) for (let tick = Math.ceil(low[axis] / step); tick * step <= high[axis]; tick++) {
    const [x, y] = toSpot([tick * step, tick * step]), text = rounded(tick * step);
    add(svg, "path", {d: axis ? `M${left},${y}H${right}` : `M${x},${top}V${bottom}`, class: "grid"});
    if (axis) add(svg, "text", {x: left - 4, y: y + 4, "text-anchor": "end"}, text);
    else if (x < right - 12) add(svg, "text", {x, y: bottom + 15, "text-anchor": "middle"}, text);
  }
  add(svg, "text", {x: (left + right) / 2, y: bottom + 34, "text-anchor": "middle"}, titles[0]);
  add(svg, "text", {transform: `translate(11,${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle"}, titles[1]);
}

// `axes` are two numbers of axes, of which the second may not exist. `choose` takes a node and `pick` two scores.
// Returns a function that marks a place, as the tree's does.
function drawMorphospace(svg, {nodes, spaces}, which, axes, choose, pick) {
  const space = spaces[which], on = scores => axes.map(axis => scores[axis] ?? 0), width = svg.clientWidth;
  const own = nodes.map(node => on(node.poses.at(-1).scores[which])), scans = space.scans.map(scan => on(scan.scores));
  const [xs, ys] = [0, 1].map(axis => [...own, ...scans].map(scores => scores[axis]));
  const middle = [xs, ys].map(all => (Math.min(...all) + Math.max(...all)) / 2);
  const [wide, tall] = [xs, ys].map(all => 1.2 * (Math.max(...all) - Math.min(...all)));
  const inner = width - MARGIN.left - MARGIN.rest, high = inner * Math.min(1.1, Math.max(0.75, tall / wide));
  const frame = [MARGIN.left, MARGIN.rest, MARGIN.left + inner, MARGIN.rest + high];
  const pixels = Math.min(inner / wide, high / tall), centre = [MARGIN.left + inner / 2, MARGIN.rest + high / 2];
  const toSpot = ([x, y]) => [centre[0] + pixels * (x - middle[0]), centre[1] - pixels * (y - middle[1])];
  const toScores = ([x, y]) => [middle[0] + (x - centre[0]) / pixels, middle[1] - (y - centre[1]) / pixels];
  const spots = own.map(toSpot), branch = number => `M${spots[nodes[number].parent]}L${spots[number]}`;

  clearChart(svg, width, frame[3] + MARGIN.bottom);
  drawAxes(svg, axes.map(axis => space.axes[axis]?.title ?? ""), toSpot, toScores, frame);
  shadeBeyond(svg, outlineOf(space, axes).map(toSpot), frame);
  const trail = add(svg, "path", {class: "trail"}), colour = (node, light = 45) => `hsl(${205 + 137.5 * node} 65% ${light}%)`;
  const dots = space.scans.map((scan, i) => {
    const [cx, cy] = toSpot(scans[i]), dot = add(svg, "circle", {cx, cy, r: 3, class: "scan", fill: colour(scan.node)});
    add(dot, "title", {}, nodes.length > 1 ? `${scan.file}: ${nodes[scan.node].name}` : scan.file);
    return dot;
  });
  nodes.forEach((node, number) => node.parent < 0 || add(svg, "path", {d: branch(number), class: "branch"}));
  const names = nodes.flatMap(({kind, short}, number) => kind === "ancestor" ? [] :
    {node: number, spot: spots[number], text: short, width: textWidth(short), colour: colour(number, 28)});
  placeNames(svg, names, spots, frame);
  nodes.forEach((node, number) => {
    const button = addNode(svg, node, number, spots[number]);
    if (node.kind === "scanned") button.lastChild.style.fill = colour(number);
  });
  const marker = add(svg, "circle", {r: 8, class: "marker"});

  let marked = centre;
  const pickAt = spot => pick(toScores(spot.map((at, axis) => Math.min(frame[2 + axis], Math.max(frame[axis], at)))));
  handle(svg, "click", event => {
    const spot = spotOf(event, svg), number = Number(event.target.dataset.name ?? nearestSpot(spots, spot, 6));
    number < 0 ? pickAt(spot) : choose(number);
  });
  // A hand that slips a little in a click is not dragging.
  let pressed = null;
  handle(svg, "mousedown", event => pressed = spotOf(event, svg));
  handle(svg, "mousemove", event => {
    const spot = spotOf(event, svg);
    if (event.buttons === 1 && !(pressed && nearestSpot([pressed], spot, 4) === 0)) pressed = null, pickAt(spot);
  });
  onArrows(svg, (right, down) => pickAt([marked[0] + 12 * right, marked[1] + 12 * down]));
  return place => {
    marker.setAttribute("transform", `translate(${marked = toSpot(on(place.pose.scores[which]))})`);
    trail.setAttribute("d", place.lineage.slice(1).map(branch).join(""));
    dots.forEach((dot, i) => dot.classList.toggle("chosen", space.scans[i].node === place.node));
  };
}
