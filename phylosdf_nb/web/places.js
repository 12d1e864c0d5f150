// What the reader has chosen: a node, a place along a branch, or a point of a morphospace.
// Each has a `pose`, a `name`, words `about` it, and the nodes of its `lineage` from the root.

const STEPS = 20;  // of the slider, along each branch

function lineageOf(nodes, node) {
  return node < 0 ? [] : [...lineageOf(nodes, nodes[node].parent), node];
}

// The place `step` steps along the lineage of `tip`. A node's `poses` are evenly spaced from its parent to itself.
function placeOnLineage(nodes, tip, step) {
  const lineage = lineageOf(nodes, tip), below = lineage[Math.ceil(step / STEPS)], node = nodes[below];
  if (step % STEPS === 0) return {...node, lineage, below, node: below, pose: node.poses.at(-1)};
  const parent = nodes[node.parent], share = step % STEPS / STEPS, poses = [parent.poses.at(-1), ...node.poses];
  const at = share * node.poses.length, age = parent.age + share * (node.age - parent.age);
  return {
    lineage, below, age, pose: between(poses[Math.floor(at)], poses[Math.ceil(at)], at % 1),
    name: `${Math.round(100 * share)}% along the branch to ${node.within}`,
    about: `Estimated on the lineage of ${nodes[tip].name}, at the time ${rounded(age)} before the latest tip.`,
  };
}

// The shape with these two `scores` on these two `axes` of a morphospace, and the average on all others.
function placeInSpace(spaces, which, axes, scores) {
  const space = spaces[which], all = space.axes.map((_, axis) => scores[axes.indexOf(axis)] ?? 0);
  const dots = space.centre.map((centre, k) => centre + dot(all, space.axes.map(axis => axis.dots[k])));
  const used = [...new Set(axes)].filter(axis => axis < all.length);
  const beyond = used.some(axis => [1, -1].some(sign => space.scans.every(scan => sign * all[axis] > sign * scan.scores[axis])));
  return {
    lineage: [], pose: {dots, lengths: [space.length], scores: {[which]: all}},
    name: used.map(axis => `PC${axis + 1} = ${rounded(all[axis], 2)}`).join(", "),
    about: "A point of the morphospace, average on the other axes and at the scans' median length." +
      (beyond ? " It lies beyond every scan, so the shape is an extrapolation." : ""),
  };
}
