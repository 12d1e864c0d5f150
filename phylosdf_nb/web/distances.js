// How far one shape lies outside another, as Model.difference measures it.

// A tree of boxes round the triangles numbered in `some`. `centres` has each triangle's centre.
function boxTree(points, faces, centres, some) {
  const box = new Float32Array([Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]);
  for (const face of some) for (let corner = 0; corner < 3; corner++) for (let k = 0; k < 3; k++) {
    const value = points[3 * faces[3 * face + corner] + k];
    box[k] = Math.min(box[k], value), box[3 + k] = Math.max(box[3 + k], value);
  }
  const sides = [0, 1, 2].map(k => box[3 + k] - box[k]), axis = sides.indexOf(Math.max(...sides));
  const middle = box[axis] + sides[axis] / 2, halves = [[], []];
  if (some.length > 6) for (const face of some) halves[+(centres[3 * face + axis] > middle)].push(face);
  if (!halves[0].length || !halves[1].length) return {box, some, halves: null};
  return {box, some: null, halves: halves.map(half => boxTree(points, faces, centres, half))};
}

function squareToBox(box, p) {
  let sum = 0;
  for (let k = 0; k < 3; k++) sum += Math.max(box[k] - p[k], 0, p[k] - box[3 + k]) ** 2;
  return sum;
}

// Keep in `best` the squared distance from `p` to a triangle, and the side that it is on, if it is the nearest yet.
function tryTriangle({points, normals}, faces, face, p, best) {
  const a = 3 * faces[3 * face], b = 3 * faces[3 * face + 1], c = 3 * faces[3 * face + 2];
  let uu = 0, uv = 0, vv = 0, pu = 0, pv = 0, pp = 0;
  for (let k = 0; k < 3; k++) {
    const u = points[b + k] - points[a + k], v = points[c + k] - points[a + k], q = p[k] - points[a + k];
    uu += u * u, uv += u * v, vv += v * v, pu += q * u, pv += q * v, pp += q * q;
  }
  const clamped = share => Math.min(1, Math.max(0, share || 0));
  const attempt = (s, t) => {  // the point a + s u + t v
    const square = pp - 2 * (s * pu + t * pv) + s * s * uu + 2 * s * t * uv + t * t * vv;
    if (square >= best.square) return;
    best.square = Math.max(square, 0), best.side = 0;
    for (let k = 0; k < 3; k++) {
      const at = all => (1 - s - t) * all[a + k] + s * all[b + k] + t * all[c + k];
      best.side += (p[k] - at(points)) * at(normals);
    }
  };
  const size = uu * vv - uv * uv, s = (pu * vv - pv * uv) / size, t = (pv * uu - pu * uv) / size;
  if (s >= 0 && t >= 0 && s + t <= 1) return attempt(s, t);
  const along = clamped((pv - pu + uu - uv) / (uu - 2 * uv + vv));
  attempt(clamped(pu / uu), 0), attempt(0, clamped(pv / vv)), attempt(1 - along, along);
}

// A function that gives, at each of some points, how far out (if negative, in) the surface of `shape` lies.
function outwardTo(shape, faces) {
  const corner = (i, which) => shape.points[3 * faces[i - i % 3 + which] + i % 3];
  const centres = Float32Array.from(faces, (_, i) => (corner(i, 0) + corner(i, 1) + corner(i, 2)) / 3);
  const root = boxTree(shape.points, faces, centres, [...Array(faces.length / 3).keys()]);
  function search({some, halves}, p, best) {
    if (some) return some.forEach(face => tryTriangle(shape, faces, face, p, best));
    const gaps = [squareToBox(halves[0].box, p), squareToBox(halves[1].box, p)], first = +(gaps[1] < gaps[0]);
    if (gaps[first] < best.square) search(halves[first], p, best);
    if (gaps[1 - first] < best.square) search(halves[1 - first], p, best);
  }
  return points => Float32Array.from({length: points.length / 3}, (_, i) => {
    const best = {square: Infinity, side: 0};
    search(root, points.subarray(3 * i, 3 * i + 3), best);
    return -Math.sign(best.side) * Math.sqrt(best.square);
  });
}
