// Makes the shape of any pose, as phylosdf_nb.apps.morphs.Morphs.mesh does.
// A pose has `dots` (its code times each anchor's), `lengths` (the estimate first) and perhaps `variances`.

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const mixed = (a, b, share) => a.map((value, i) => value + share * (b[i] - value));

function addRows(sum, rows, weights) {
  rows.forEach((row, k) => {
    for (let i = 0, weight = weights[k]; i < sum.length; i++) sum[i] += weight * row[i];
  });
  return sum;
}

// The unit normal at each vertex, and the root-mean-square distance of the surface from its centre.
function measured(points, faces) {
  const normals = new Float32Array(points.length), centre = [0, 0, 0], edges = new Float64Array(6);
  let area = 0, squares = 0;
  for (let f = 0; f < faces.length; f += 3) {
    const a = 3 * faces[f], b = 3 * faces[f + 1], c = 3 * faces[f + 2];
    for (let k = 0; k < 3; k++) {
      edges[k] = points[b + k] - points[a + k];
      edges[3 + k] = points[c + k] - points[a + k];
    }
    let own = 0;
    for (let k = 0; k < 3; k++) {
      const i = (k + 1) % 3, j = (k + 2) % 3, cross = edges[i] * edges[3 + j] - edges[j] * edges[3 + i];
      normals[a + k] += cross, normals[b + k] += cross, normals[c + k] += cross, own += cross * cross;
    }
    area += own = Math.sqrt(own);
    for (let k = 0; k < 3; k++) {
      const middle = (points[a + k] + points[b + k] + points[c + k]) / 3;
      centre[k] += own * middle, squares += own * middle * middle;
    }
  }
  for (let i = 0; i < normals.length; i += 3) {
    const size = Math.sqrt(normals[i] ** 2 + normals[i + 1] ** 2 + normals[i + 2] ** 2) || 1;
    for (let k = 0; k < 3; k++) normals[i + k] /= size;
  }
  return {normals, radius: Math.sqrt(squares / area - dot(centre, centre) / area ** 2)};
}

function boxOf(points) {
  const low = Array(3).fill(Infinity), high = Array(3).fill(-Infinity);
  points.forEach((value, i) => {
    low[i % 3] = Math.min(low[i % 3], value), high[i % 3] = Math.max(high[i % 3], value);
  });
  return {middle: mixed(low, high, 0.5), sides: high.map((value, k) => value - low[k])};
}

// The greatest distance between two of `points`. Two boxes of points are opened only if they could hold a longer pair.
function caliperLength(points) {
  function boxed(some) {
    const low = [Infinity, Infinity, Infinity], high = [-Infinity, -Infinity, -Infinity];
    for (const i of some) for (let k = 0; k < 3; k++) {
      low[k] = Math.min(low[k], points[3 * i + k]), high[k] = Math.max(high[k], points[3 * i + k]);
    }
    const sides = high.map((value, k) => value - low[k]), side = Math.max(...sides);
    return {some, low, high, side, axis: sides.indexOf(side), halves: null};
  }
  function halves({some, low, side, axis}) {
    const parts = [[], []];
    for (const i of some) parts[+(points[3 * i + axis] > low[axis] + side / 2)].push(i);
    return parts.map(boxed);
  }
  const square = (a, b, k) => Math.max(a.high[k] - b.low[k], b.high[k] - a.low[k]) ** 2;
  const reach = (a, b) => Math.sqrt(square(a, b, 0) + square(a, b, 1) + square(a, b, 2));
  let best = 0;
  function search(a, b) {
    if (reach(a, b) <= best) return;
    if (a.side < b.side) return search(b, a);
    if (!a.side) return best = reach(a, b);
    const two = a.halves ??= halves(a), first = +(reach(two[1], b) > reach(two[0], b));
    search(two[first], b), search(two[1 - first], b);
  }
  const all = boxed(Uint32Array.from({length: points.length / 3}, (_, i) => i));
  return search(all, all), best;
}

// The shape is in the scans' units. Its `errors` are the standard errors of its surface, if they are known.
function shapeOf(mesh, pose) {
  const kernel = pose.dots.map(value => value + mesh.curvature * value ** 2);
  const framed = interleaved(addRows(mesh.base.slice(), mesh.moves, mesh.inverse.map(row => dot(row, kernel))));
  const length = mesh.calipers ? caliperLength(framed) : Math.max(...boxOf(framed).sides);
  const scale = pose.lengths[0] / length, points = framed.map(value => value * scale);
  const errors = pose.variances &&
    addRows(new Float32Array(points.length / 3), mesh.variances, pose.variances).map(v => scale * Math.sqrt(v));
  return {points, errors, ...boxOf(points), ...measured(points, mesh.faces)};
}

// The pose a `share` of the way from `a` to `b`.
function between(a, b, share) {
  const logs = pose => pose.lengths.map(Math.log);
  return {
    dots: mixed(a.dots, b.dots, share),
    scores: a.scores.map((scores, space) => mixed(scores, b.scores[space], share)),
    lengths: mixed(logs(a), logs(b), share).map(Math.exp),
    variances: a.variances && b.variances && mixed(a.variances, b.variances, share),
  };
}
