// Run in each page by check_site.py. Opens every fold, then lists what overflows or is cut off.
async mayScroll => {
  document.querySelectorAll("details").forEach(fold => (fold.open = true));
  await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
  await Promise.all([...document.querySelectorAll(".js-plotly-plot")].map(plot => Plotly.Plots.resize(plot)));

  const faults = [], screen = document.documentElement, main = document.querySelector("main") ?? document.body;
  const excess = box => box.scrollWidth - box.clientWidth;
  const named = part => `<${part.localName}> "${part.textContent.trim().replace(/\s+/g, " ").slice(0, 50)}"`;
  if (excess(screen) > 0) faults.push(`the page scrolls sideways by ${excess(screen)} px`);

  for (const part of main.querySelectorAll("pre, table, math, img, .js-plotly-plot")) {
    if (!part.getClientRects().length) continue;
    if (part.localName === "img" && !part.naturalWidth) faults.push(`a picture did not load: ${part.src.slice(0, 80)}`);
    if (part.localName === "pre" && excess(part) > 1) faults.push(`${named(part)} runs out of its box`);
    // Go outwards to the page's column. Each box on the way must hold the part, or let the reader scroll to it.
    let edges = part.getBoundingClientRect();
    for (let box = part.parentElement; box !== main.parentElement; box = box.parentElement) {
      const overflow = getComputedStyle(box).overflowX, room = box.getBoundingClientRect();
      if (overflow === "visible" && box !== main) continue;
      const scrolls = mayScroll && ["auto", "scroll"].includes(overflow) && part.matches("table, math");
      const lost = Math.max(room.left - edges.left, scrolls ? 0 : edges.right - room.right);
      if (lost > 1) {
        faults.push(`${named(part)} is cut off by ${Math.round(lost)} px`);
        break;
      }
      if (scrolls) edges = room;
    }
  }
  return faults;
}
