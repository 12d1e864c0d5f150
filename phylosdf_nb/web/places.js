// What the reader has chosen: a node, a place along a branch, or a point of a morphospace.
// Each has a `pose`, a `name`, words `about` it, and the nodes of its `lineage` from the root.
// Its `range` has the far poses that the same control leads to. They fix the view's scale, and the heat map's.

const STEPS = 20;  // of the slider, along each branch

function lineageOf(nodes, node) {
  return node < 0 ? [] : [...lineageOf(nodes, nodes[node].parent), node];
}

// The place `step` steps along the lineage of `tip`. A node's `poses` are evenly spaced from its parent to itself.
function placeOnLineage(nodes, tip, step) {
  const lineage = lineageOf(nodes, tip), below = lineage[Math.ceil(step / STEPS)], node = nodes[below];
  const range = lineage.map(number => nodes[number].poses.at(-1));
  if (step % STEPS === 0) return {...node, lineage, range, below, node: below, pose: node.poses.at(-1)};
  const parent = nodes[node.parent], share = step % STEPS / STEPS, poses = [parent.poses.at(-1), ...node.poses];
  const at = share * node.poses.length, age = parent.age + share * (node.age - parent.age);
  return {
    lineage, range, below, age, pose: between(poses[Math.floor(at)], poses[Math.ceil(at)], at % 1),
    name: `${Math.round(100 * share)}% along the branch to ${node.within}`,
    about: `Estimated on the lineage of ${nodes[tip].name}, at the time ${rounded(age)} before the latest tip.`,
  };
}

// Positive if the way from `a` through `b` to `c` turns left.
const leftTurn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

// The corners of the scans' convex hull on two `axes`, anticlockwise. With one axis it is a tall band.
function outlineOf(space, axes) {
  const points = space.scans.flatMap(({scores}) =>
    axes[1] in scores ? [axes.map(axis => scores[axis])] : [-1e3, 1e3].map(y => [scores[axes[0]], y]));
  const half = ordered => ordered.reduce((kept, point) => {
    while (kept.length > 1 && leftTurn(kept.at(-2), kept.at(-1), point) <= 0) kept.pop();
    return [...kept, point];
  }, []).slice(0, -1);
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(points), ...half(points.reverse())];
}

// The pose with these two `scores` on these two `axes` of a morphospace, and the average on all others.
function poseInSpace(spaces, which, axes, scores) {
  const space = spaces[which], all = space.axes.map((_, axis) => scores[axes.indexOf(axis)] ?? 0);
  const dots = space.centre.map((centre, k) => centre + dot(all, space.axes.map(axis => axis.dots[k])));
  return {dots, lengths: [space.length], scores: {[which]: all}};
}

function placeInSpace(spaces, which, axes, scores) {
  const space = spaces[which], outline = outlineOf(space, axes), poseAt = at => poseInSpace(spaces, which, axes, at);
  const beyond = outline.some((corner, k) => leftTurn(outline.at(k - 1), corner, scores) < 0);
  const name = axes.flatMap((axis, k) => axis in space.axes ? `PC${axis + 1} = ${rounded(scores[k], 2)}` : []).join(", ");
  return {
    lineage: [], range: outline.map(poseAt), pose: poseAt(scores), beyond,
    name: beyond ? `${name} (extrapolation)` : name,
    about: (beyond ? "An extrapolation beyond the scans" : "A point of the morphospace") +
      `, ${space.axes.length > 2 ? "average on the other axes and " : ""}at the scans' median length.`,
  };
}
