// Run in each page by check_site.py. Opens every fold, then lists what overflows, is cut off or is covered.
async phone => {
  document.querySelectorAll("details").forEach(fold => (fold.open = true));
  await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
  await Promise.all([...document.querySelectorAll(".js-plotly-plot")].map(plot => Plotly.Plots.resize(plot)));

  const faults = [], screen = document.documentElement, main = document.querySelector("main") ?? document.body;
  const excess = box => box.scrollWidth - box.clientWidth;
  const named = part => `<${part.localName}> "${part.textContent.trim().replace(/\s+/g, " ").slice(0, 50)}"`;
  const hasProse = part => [...part.querySelectorAll("td")].some(cell => /([a-z]+ ){4}[a-z]/i.test(cell.textContent));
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
      const mayScroll = phone && part.matches("table, math") && !hasProse(part);
      const scrolls = mayScroll && ["auto", "scroll"].includes(overflow);
      const lost = Math.max(room.left - edges.left, scrolls ? 0 : edges.right - room.right);
      if (lost > 1) {
        faults.push(`${named(part)} is cut off by ${Math.round(lost)} px`);
        break;
      }
      if (scrolls) edges = room;
    }
  }

  for (const code of main.querySelectorAll("code")) {
    for (const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
      for (const option of texts.currentNode.data.matchAll(/(?<![\w-])--[a-z][\w-]*/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, option.index);
        range.setEnd(texts.currentNode, option.index + option[0].length);
        if (new Set([...range.getClientRects()].map(line => line.top)).size > 1) faults.push(`${option[0]} is broken`);
      }
    }
  }

  for (const control of main.querySelectorAll(".js-plotly-plot :is(.updatemenu-header, .updatemenu-button, .legend)")) {
    const a = control.getBoundingClientRect();
    const b = control.closest(".js-plotly-plot").querySelector(".modebar")?.getBoundingClientRect();
    if (b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) {
      faults.push(`plotly's toolbar covers ${named(control)}`);
    }
  }
  return faults;
}
