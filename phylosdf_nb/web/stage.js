// Shows the chosen place in 3D, alone or against another, with its words, scale bar, colour bar and downloads.

function createStage({units, notes, scales}, mesh) {
  const view = createView(byId("view"), mesh.faces, pixels => {
    const length = roundLength(110 / pixels);
    byId("bar").style.width = `${length * pixels}px`;
    byId("bar").textContent = `${rounded(length)} ${units}`;
  });
  byId("no-view").hidden = Boolean(view);
  document.querySelectorAll("[data-side]").forEach(button => button.onclick = () => view?.lookFrom(button.dataset.side));
  document.querySelectorAll("[data-zoom]").forEach(button => button.onclick = () => view?.zoomBy(button.dataset.zoom));
  const sorted = values => values.map(Math.abs).sort(), quantile = (values, q) => sorted(values)[Math.floor(q * values.length)];
  let compared = {};  // the other shape, kept while the first one moves

  function caption({name, about, pose: {lengths: [length, low, high]}}, {errors}) {
    return `${about} Length ${rounded(length)} ${units}` + (high ? ` (95%: ${rounded(low)} to ${rounded(high)}).` : ".") +
      (errors ? ` The surface's median standard error is ${rounded(quantile(errors, 0.5), 2)} ${units}.` : "");
  }

  function difference(shape, other, sameSize) {
    compared.outward ??= outwardTo(compared.shape, mesh.faces);
    const factor = sameSize ? compared.shape.radius / shape.radius : 1;
    const values = compared.outward(shape.points.map(value => value * factor)).map(value => value / factor);
    const high = Math.max(quantile(values, 0.99), 1e-4 * shape.radius);
    const title = `${other.name} lies inside (−) or outside (+)`;
    return {name: "difference", title, values, colours: scales.difference, low: -high, high};
  }

  function showKey(heat) {
    byId("key").hidden = !heat;
    if (!heat) return;
    byId("key-title").textContent = `${heat.title}, ${units}`;
    byId("key-colours").style.background = `linear-gradient(to right, ${heat.colours})`;
    byId("key-ends").replaceChildren();
    [heat.low, (heat.low + heat.high) / 2, heat.high].forEach(end => add(byId("key-ends"), "span", {}, rounded(end, 2)));
  }

  // `longest` is the length that the view must have room for, so that it stays still while the slider moves.
  return (place, other, {heatMap, sameSize, uncertainty}, longest) => {
    const shape = shapeOf(mesh, place.pose);
    if (other && compared.pose !== other.pose) compared = {pose: other.pose, shape: shapeOf(mesh, other.pose)};
    const shown = [{place, shape}, ...(other ? [{place: other, shape: compared.shape}] : [])];
    const mapped = other && heatMap, panes = mapped ? shown.slice(0, 1) : shown;
    for (const pane of panes) {
      const values = uncertainty && pane.shape.errors, blank = new Float32Array(shape.points.length / 3);
      if (mapped) pane.heat = difference(shape, other, sameSize);
      else if (values) pane.heat = {...scales.uncertainty, title: "Standard error of the surface", values};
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
      add(byId("downloads"), "button", {}, `Download ${which} shape`).onclick =
        () => download(shape, mesh.faces, name, notes, heat && {...heat, colours});
    });
    const size = Math.max(longest, ...panes.map(pane => pane.place.pose.lengths[0]));
    view?.show(panes, [1.1 * size, 1.25 * size * Math.max(0.55, mesh.height)]);
  };
}
