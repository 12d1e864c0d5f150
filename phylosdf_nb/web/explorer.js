// Ties the parts together. All that the reader has chosen is in `state`, which alone sets the controls and the
// pictures. It is kept after the # of the address, so Back, a reload or a bookmark brings back the same view.

const data = JSON.parse(byId("data").textContent), {nodes, spaces} = data;
const showStage = createStage(data, await unpackedMesh(data.mesh));
const tips = [...nodes.keys()].filter(number => nodes[number].kind !== "ancestor");
const lastStep = tip => STEPS * (lineageOf(nodes, tip).length - 1);
const deepest = tips.reduce((best, tip) => lastStep(tip) > lastStep(best) ? tip : best);
// Each of these is also the id of its control.
const START = {tip: deepest, step: 0, other: -1, space: 0, across: 0, up: 1, heatMap: 0, sameSize: 1, uncertainty: 1, stretch: 1};
let state, marks = [], drawn = "", playing = 0, waiting = false, written = 0, writing = 0;

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1)), point = given.get("point")?.split(",").map(Number);
  const read = (name, fits) => given.has(name) && fits(+given.get(name)) ? +given.get(name) : START[name];
  state = Object.fromEntries(Object.keys(START).map(name => [name, read(name, value => value === 0 || value === 1)]));
  state.tip = read("tip", tip => tips.includes(tip));
  state.step = read("step", step => Number.isInteger(step) && step >= 0 && step <= lastStep(state.tip));
  state.other = read("other", other => other in nodes);
  state.space = read("space", space => space in spaces);
  for (const name of ["across", "up"]) state[name] = read(name, axis => axis in (spaces[state.space]?.axes ?? []));
  if (state.up === state.across) state.up = Number(!state.across);
  state.point = spaces.length && point?.length === 2 && point.every(Number.isFinite) ? point : "";
}

// Browsers limit how often the address may change, so a run of changes is written now and then, and at its end.
function writeAddress() {
  const wait = written + 400 - Date.now();
  clearTimeout(writing);
  if (wait > 0) return writing = setTimeout(writeAddress, wait);
  written = Date.now();
  history.replaceState(null, "", `#${new URLSearchParams(state)}`);
}

function change(changes) {
  Object.assign(state, changes);
  if (Object.keys(changes).length) writeAddress();
  byId("explorer").setAttribute("aria-busy", true);
  if (!waiting) requestAnimationFrame(show);
  waiting = true;
}

function onNode(node) {
  const tip = [state.tip, ...tips].find(tip => lineageOf(nodes, tip).includes(node));
  return {tip, step: lastStep(node), point: ""};
}

function stop() {
  clearInterval(playing), playing = 0;
  byId("play").textContent = "Play";
}
const act = changes => (stop(), change(changes));
const choose = node => act(onNode(node));

function drawCharts() {
  const {stretch, space, across, up} = state, wanted = [byId("charts").clientWidth, stretch, space, across, up].join();
  if (wanted === drawn) return;
  drawn = wanted, marks = nodes.length > 1 ? [drawTree(byId("tree"), nodes, 0.75 * stretch, choose)] : [];
  if (!spaces.length) return;
  for (const id of ["across", "up"]) byId(id).replaceChildren(...spaces[space].axes.map((axis, k) => new Option(axis.title, k)));
  byId("up").hidden = spaces[space].axes.length < 2;
  marks.push(drawMorphospace(byId("morphospace"), data, space, [across, up], choose, point => act({point})));
}

function show() {
  waiting = false;
  drawCharts();
  const atNode = node => placeOnLineage(nodes, node, lastStep(node)), other = state.other < 0 ? null : atNode(state.other);
  const place = state.point ? placeInSpace(spaces, state.space, [state.across, state.up], state.point)
    : placeOnLineage(nodes, state.tip, state.step);
  byId("step").max = lastStep(state.tip);
  byId("step").setAttribute("aria-valuetext", place.name);
  for (const name of Object.keys(START)) byId(name)[byId(name).type === "checkbox" ? "checked" : "value"] = state[name];
  byId("choice").options[0].text = place.name, byId("choice").value = place.node ?? -1;
  byId("comparing").hidden = !other, byId("sizing").hidden = !state.heatMap;
  marks.forEach(mark => mark(place, state.other));
  showStage(place, other, state);
  byId("explorer").setAttribute("aria-busy", false);
}

const options = (numbers, key = "name") => numbers.map(number => new Option(nodes[number][key], number));
const all = [...tips, ...[...nodes.keys()].filter(number => nodes[number].kind === "ancestor")];
byId("choice").append(...options(all)), byId("other").append(...options(all)), byId("tip").append(...options(tips, "short"));
byId("space").append(...spaces.map((space, number) => new Option(space.name, number)));

// Changing one control can make others meaningless.
const FOLLOWS = {
  tip: tip => ({step: lastStep(tip), point: ""}),
  step: () => ({point: ""}),
  space: () => ({across: 0, up: 1, point: ""}),
  across: axis => ({up: axis === state.up ? state.across : state.up, point: ""}),
  up: axis => ({across: axis === state.across ? state.up : state.across, point: ""}),
};
for (const name of Object.keys(START)) handle(byId(name), "input", ({target}) => {
  const value = Number(target.type === "checkbox" ? target.checked : target.value);
  act({...FOLLOWS[name]?.(value), [name]: value});
});
handle(byId("choice"), "input", ({target}) => choose(Number(target.value)));
handle(byId("play"), "click", () => {
  if (playing) return stop();
  change({step: state.step < lastStep(state.tip) ? state.step : 0, point: ""});
  byId("play").textContent = "Stop";
  playing = setInterval(() => state.step < lastStep(state.tip) ? change({step: state.step + 1}) : stop(), 40);
});
addEventListener("hashchange", () => (readAddress(), act({})));
addEventListener("pageshow", () => change({}));
addEventListener("resize", () => change({}));
readAddress();
show();
