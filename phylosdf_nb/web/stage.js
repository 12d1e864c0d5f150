// Shows the chosen place in 3D, alone or against another, with its words, scale bar, colour bar and downloads.

function createStage({units, unit, ruler, notes, scales}, mesh) {
  const view = createView(byId("view"), mesh.faces, pixels => {
    const length = roundLength(110 / pixels);
    byId("bar").style.width = `${100 * length * pixels / byId("view").clientWidth}%`;  // so that it holds on paper
    byId("bar").textContent = `${rounded(length)} ${units}`;
  }, lost => byId("lost-view").hidden = !lost);
  byId("no-view").hidden = Boolean(view);
  for (const button of document.querySelectorAll("[data-side], [data-zoom]")) {
    handle(button, "click", () => button.dataset.side ? view?.lookFrom(button.dataset.side) : view?.zoomBy(button.dataset.zoom));
  }
  const sorted = values => values.map(Math.abs).sort(), quantile = (values, q) => sorted(values)[Math.floor(q * values.length)];
  let compared = {};  // the other shape, kept while the first one moves

  function caption({name, about, pose: {lengths: [length, low, high]}}, {errors}) {
    return `${about} Length ${rounded(length)} ${units}` + (high ? ` (95%: ${rounded(low)} to ${rounded(high)}).` : ".") +
      (errors ? ` The surface's median standard error is ${rounded(quantile(errors, 0.5), 2)} ${units}.` : "");
  }

  // How far out the other shape lies from every `stride`th vertex of `shape`.
  function gaps(shape, sameSize, stride = 1) {
    compared.outward ??= outwardTo(compared.shape, mesh.faces);
    const factor = sameSize ? compared.shape.radius / shape.radius : 1;
    const points = shape.points.filter((_, i) => Math.floor(i / 3) % stride === 0);
    return compared.outward(points.map(value => value * factor)).map(value => value / factor);
  }

  // The colours span the largest difference in the place's `range`, so they fade as the shape nears the other.
  function difference({range}, shape, other, sameSize) {
    const key = JSON.stringify([sameSize, range.map(pose => pose.dots)]), stride = Math.ceil(shape.points.length / 3000);
    if (compared.key !== key) {
      const some = range.filter((_, k) => !k || (range.length - 1 - k) % Math.ceil(range.length / 16) === 0);
      const highs = some.map(pose => quantile(gaps(shapeOf(mesh, pose), sameSize, stride), 0.99));
      compared.key = key, compared.high = Math.max(...highs, 1e-4 * compared.shape.radius);
    }
    const title = `${other.name} lies inside (−) or outside (+)`, {high} = compared;
    const meaning = `how far outside this shape the other lies, ${sameSize ? "once scaled to this size" : "at its own size"}`;
    return {name: "difference", title, meaning, values: gaps(shape, sameSize), colours: scales.difference, low: -high, high};
  }

  // What a downloaded file says of itself.
  function comments({pose, lineage, beyond}, heat) {
    const size = `${lineage.length ? "true size" : "the scans' median length"}, not normalised`;
    return [
      ...notes, `unit=${unit}`, `scaling=${size}`, `length=${rounded(pose.lengths[0], 6)}, ${ruler}`,
      ...(beyond ? ["EXTRAPOLATION: beyond the scans"] : []),
      ...(heat ? [`${heat.name}=${heat.meaning}, in the same unit`, `colours=from ${rounded(heat.low)} to ${rounded(heat.high)}`] : []),
    ];
  }

  function showKey(heat) {
    byId("key").hidden = !heat;
    if (!heat) return;
    byId("key-title").textContent = `${heat.title}, ${units}`;
    byId("key-colours").style.background = `linear-gradient(to right, ${heat.colours})`;
    byId("key-ends").replaceChildren();
    [heat.low, (heat.low + heat.high) / 2, heat.high].forEach(end => add(byId("key-ends"), "span", {}, rounded(end, 2)));
  }

  return (place, other, {heatMap, sameSize, uncertainty}) => {
    const shape = shapeOf(mesh, place.pose);
    if (other && compared.pose !== other.pose) compared = {pose: other.pose, shape: shapeOf(mesh, other.pose)};
    const shown = [{place, shape}, ...(other ? [{place: other, shape: compared.shape}] : [])];
    const mapped = other && heatMap, panes = mapped ? shown.slice(0, 1) : shown;
    for (const pane of panes) {
      const values = uncertainty && pane.shape.errors, blank = new Float32Array(shape.points.length / 3);
      if (mapped) pane.heat = difference(place, shape, other, sameSize);
      else if (values) pane.heat = {...scales.uncertainty, title: "Standard error of the surface", meaning: "standard error", values};
      pane.colours = coloured(pane.heat?.values ?? blank, pane.heat ?? {colours: [scales.plain], low: 0, high: 1});
    }
    showKey(panes.find(pane => pane.heat)?.heat);
    byId("uncertainty").disabled = Boolean(mapped) || !panes.some(pane => pane.shape.errors);
    ["titles", "caption", "downloads"].forEach(id => byId(id).replaceChildren());
    for (const {place, shape} of shown) add(byId("caption"), "p", {}, caption(place, shape));
    panes.forEach(({place, shape, heat, colours}, side) => {
      add(byId("titles"), "span", {title: place.name}, place.name);
      const which = panes.length > 1 ? ["the left", "the right"][side] : "this";
      const name = mapped ? `${place.name} against ${other.name}` : place.name;
      const save = () => download(shape, mesh.faces, name, comments(place, heat), heat && {...heat, colours});
      handle(add(byId("downloads"), "button", {}, `Download ${which} shape`), "click", save);
    });
    const size = Math.max(...[...place.range, ...panes.map(pane => pane.place.pose)].map(pose => pose.lengths[0]));
    view?.show(panes, [1.1 * size, 1.25 * size * Math.max(0.55, mesh.height)]);
  };
}
