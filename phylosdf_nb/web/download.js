// Saves a shape as a binary PLY file, whose name and header say that it is synthetic.

// `heat` may have the `name` and `values` of a heat map, and the `colours` that show them.
function download({points}, faces, name, notes, heat) {
  const count = points.length / 3, values = heat ? [heat.name, "quality"] : [];  // MeshLab reads only "quality"
  const header = [
    "ply", "format binary_little_endian 1.0",
    ...notes.map(note => `comment ${note.replace(/[µμ]/g, "u").replace(/[^ -~]/gu, encodeURIComponent)}`),  // in ASCII
    `comment shape=${encodeURIComponent(name)}`,
    `element vertex ${count}`, ...["x", "y", "z", ...values].map(field => `property float ${field}`),
    ...(heat ? ["red", "green", "blue"] : []).map(field => `property uchar ${field}`),
    `element face ${faces.length / 3}`, "property list uchar int vertex_indices", "end_header\n",
  ];
  const body = new DataView(new ArrayBuffer(count * (heat ? 23 : 12) + faces.length / 3 * 13));
  let at = 0;
  const float = value => body.setFloat32((at += 4) - 4, value, true), byte = value => body.setUint8(at++, value);
  for (let i = 0; i < count; i++) {
    points.subarray(3 * i, 3 * i + 3).forEach(float);
    values.forEach(() => float(heat.values[i]));
    heat?.colours.subarray(3 * i, 3 * i + 3).forEach(share => byte(Math.round(255 * share)));
  }
  faces.forEach((vertex, i) => (i % 3 || byte(3), body.setInt32((at += 4) - 4, vertex, true)));

  const link = document.createElement("a"), stem = name.replace(/[^\p{L}\p{N}.-]+/gu, "_").replace(/^[_.-]+/, "");
  link.href = URL.createObjectURL(new Blob([header.join("\n"), body]));
  link.download = `${stem.slice(0, 80)}_synthetic.ply`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
