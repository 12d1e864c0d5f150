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

// The shape is in the scans' units. Its `errors` are the standard errors of its surface, if they are known.
function shapeOf(mesh, pose) {
  const kernel = pose.dots.map(value => value + mesh.curvature * value ** 2);
  const framed = interleaved(addRows(mesh.base.slice(), mesh.moves, mesh.inverse.map(row => dot(row, kernel))));
  const scale = pose.lengths[0] / Math.max(...boxOf(framed).sides), points = framed.map(value => value * scale);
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
