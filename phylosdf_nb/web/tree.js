// Draws the tree, pixel for pixel. Each node has a row of its own, so that none can cover another.

const ROW = 12;

// A function from an age to a share of the width. `stretch` gives more room to times with many nodes.
function timeAxis(nodes, stretch) {
  const oldest = nodes[0].age || 1, ages = [...new Set(nodes.map(node => +(node.age / oldest).toFixed(3)))];
  ages.sort((a, b) => a - b);
  return age => {
    const share = age / oldest, above = ages.findIndex(other => other >= share);
    const rank = above < 0 ? ages.length - 1 : above && above - (ages[above] - share) / (ages[above] - ages[above - 1]);
    return 1 - (1 - stretch) * share - stretch * rank / Math.max(1, ages.length - 1);
  };
}

function drawAges(svg, oldest, across, height) {
  const taken = [], step = roundLength(oldest / 3);
  const ages = [0, 1, 2, 3, 4, 5, 6, 7].map(count => count * step).concat([2, 5, 10, 20].map(part => roundLength(step / part)));
  for (const age of ages.filter(age => age <= oldest)) {
    const x = across(age);
    if (taken.some(other => Math.abs(other - x) < 8 * rounded(age).length + 18)) continue;
    taken.push(x);
    add(svg, "path", {d: `M${x},0V${height}`, class: "grid"});
    add(svg, "text", {x, y: height + 14, "text-anchor": "middle"}, rounded(age));
  }
}

// Returns a function that marks a lineage (its nodes from the root), a place along it, and another node.
function drawTree(svg, nodes, stretch, choose) {
  const width = svg.clientWidth, branched = nodes.some(node => node.parent >= 0);
  const tips = nodes.filter(node => node.kind !== "ancestor"), widest = key => Math.max(...tips.map(tip => textWidth(tip[key])));
  const key = !branched || widest("name") < 0.42 * width ? "name" : "short", axis = timeAxis(nodes, stretch);
  const span = branched ? Math.max(0.35 * width, width - widest(key) - 28) : 0, across = age => 12 + span * axis(age);
  const spots = nodes.map(node => [across(node.age), ROW * (node.row + 1)]);
  const height = Math.max(...spots.map(spot => spot[1])) + ROW;
  const branch = number => `M${spots[nodes[number].parent]}V${spots[number][1]}H${spots[number][0]}`;
  clearChart(svg, width, height + 20 * branched);
  if (branched && nodes[0].age) drawAges(svg, nodes[0].age, across, height);
  const trail = add(svg, "path", {class: "trail"});
  nodes.forEach((node, number) => node.parent < 0 || add(svg, "path", {d: branch(number), class: node.apart ? "branch apart" : "branch"}));
  const buttons = nodes.map((node, number) => {
    const button = addNode(svg, node, number, spots[number]);
    if (node.kind !== "ancestor") add(button, "text", {x: 11, y: 4, class: "name"}, node[key]);
    return button;
  });
  const marker = add(svg, "circle", {r: 8, class: "marker"});
  handle(svg, "click", event => {
    const number = event.target.closest("[data-node]")?.dataset.node ?? nearestSpot(spots, spotOf(event, svg), 20);
    if (number >= 0) choose(Number(number));
  });
  // However many nodes it has, Tab stops at the tree once. The arrow keys go from row to row.
  const rows = [...nodes.keys()].sort((a, b) => nodes[a].row - nodes[b].row);
  buttons.forEach((button, number) => {
    onArrows(button, (right, down) => {
      const next = rows[rows.indexOf(number) + right + down] ?? number;
      buttons[next].focus(), choose(next);
    });
    handle(button, "keypress", event => ["Enter", " "].includes(event.key) && (event.preventDefault(), choose(number)));
  });
  return (place, other) => {
    buttons.forEach((button, number) => {
      button.setAttribute("tabindex", number === (place.below ?? 0) ? 0 : -1);
      button.setAttribute("aria-pressed", number === place.node);
      button.classList.toggle("other", number === other);
    });
    trail.setAttribute("d", place.lineage.slice(1).map(branch).join(""));
    marker.toggleAttribute("hidden", !place.lineage.length);
    if (place.lineage.length) marker.setAttribute("transform", `translate(${across(place.age)},${spots[place.below][1]})`);
  };
}
