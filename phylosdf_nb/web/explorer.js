// Shows the mesh of the chosen node in explorer.html. Names are only ever set as text, never as markup.
const byId = id => document.getElementById(id), data = JSON.parse(byId("shapes").textContent);
const buttons = document.querySelectorAll("[data-node]");

// Arrays arrive as base64 of 16-bit integers: all x, then all y, then all z, each from 0 to 65535.
const unpack = text => new Uint16Array(Uint8Array.from(atob(text), c => c.charCodeAt(0)).buffer);
const thirds = all => [0, 1, 2].map(part => all.slice(part * all.length / 3, (part + 1) * all.length / 3));
const scaled = (packed, top) => Float32Array.from(packed, value => value * top / 65535);

// One box and one scale bar serve every node. The projection is parallel, so the bar holds at any depth.
const longest = Math.max(...data.sides), pad = 0.12 * longest, scene = {
  aspectmode: "manual", aspectratio: {}, dragmode: "orbit",
  camera: {eye: {x: 0, y: -2, z: 0.3}, projection: {type: "orthographic"}},
};
const zoom = Math.min(1.9 / longest, byId("view").clientWidth / 330 / longest, 1.9 / (data.sides[2] + 2 * pad));
[..."xyz"].forEach((axis, i) => {
  scene[axis + "axis"] = {visible: false, range: [-pad, data.sides[i] + pad]};
  scene.aspectratio[axis] = (data.sides[i] + 2 * pad) * zoom;
});
const layout = {scene, margin: {l: 0, r: 0, t: 0, b: 0}, showlegend: false, uirevision: "kept"};
const level = Array(3).fill(-pad / 2), bar = {
  type: "scatter3d", mode: "lines+text", hoverinfo: "skip", line: {color: "black", width: 6},
  x: [-0.5, 0, 0.5].map(step => data.sides[0] / 2 + step * data.bar), y: Array(3).fill(data.sides[1] / 2), z: level,
  text: ["", data.barLabel, ""], textposition: "bottom center", textfont: {size: 14, color: "black"},
};

function show(number) {
  const node = data.nodes[number], [i, j, k] = thirds(unpack(node.faces));
  const [x, y, z] = thirds(unpack(node.points)).map((packed, axis) => scaled(packed, data.sides[axis]));
  const mesh = {
    type: "mesh3d", x, y, z, i, j, k, color: data.colour, hoverinfo: "skip", lightposition: {x: -2, y: 3, z: -5},
    lighting: {ambient: 0.55, diffuse: 0.6, specular: 0.05, facenormalsepsilon: 0, vertexnormalsepsilon: 0},
  };
  if (byId("heat").checked && node.values) Object.assign(mesh, {
    intensity: scaled(unpack(node.values), data.top), cmin: 0, cmax: data.scale.high,
    colorscale: data.scale.colours.map((colour, step, all) => [step / (all.length - 1), colour]),
    colorbar: {title: {text: "standard error", side: "right"}, len: 0.6, thickness: 12},
    hoverinfo: "all", hovertemplate: "± %{intensity:.2g}<extra></extra>",
  });
  byId("choice").value = number;
  byId("caption").textContent = node.caption;
  buttons.forEach(button => button.setAttribute("aria-pressed", button.dataset.node == number));
  Plotly.react("view", [mesh, bar], layout, {displaylogo: false, responsive: true});
}

data.nodes.forEach((node, number) => byId("choice").add(new Option(node.label, number)));
byId("choice").onchange = byId("heat").onchange = () => show(byId("choice").value);
buttons.forEach(button => {
  button.onclick = () => show(button.dataset.node);
  button.onkeydown = event => ["Enter", " "].includes(event.key) && (event.preventDefault(), button.onclick());
});
show(0);
