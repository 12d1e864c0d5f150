// Reads the arrays that phylosdf_nb.apps.exploring.pack_values wrote.

async function unpacked({text, shape, step}) {
  const deflated = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const count = bytes.length / 4, values = new Float32Array(count), [rows, ...rest] = shape;
  for (let i = 0, sum = 0; i < count; i++) {
    const folded = bytes[i] | bytes[count + i] << 8 | bytes[2 * count + i] << 16 | bytes[3 * count + i] << 24;
    values[i] = step * (sum += folded >>> 1 ^ -(folded & 1));
  }
  const width = rest.reduce((a, b) => a * b, 1);
  return Array.from({length: rows}, (_, row) => values.subarray(row * width, (row + 1) * width));
}

// From all x, all y and all z in turn, to the x, y and z of each item in turn.
function interleaved(planes) {
  const count = planes.length / 3;
  return planes.map((_, i) => planes[i % 3 * count + Math.floor(i / 3)]);
}

async function unpackedMesh(mesh) {
  const [[base], [faces], moves, variances] = await Promise.all(
    [mesh.base, mesh.faces, mesh.moves, mesh.variances].map(unpacked));
  return {...mesh, base, faces: Uint32Array.from(interleaved(faces)), moves, variances};
}
