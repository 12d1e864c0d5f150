// What the pages do beyond Quarto's own script: fit code, tables and formulas, and open linked folds.
(() => {
  for (const line of document.querySelectorAll("pre > code.sourceCode > span")) {
    line.style.setProperty("--indent", `${line.textContent.match(/^ */)[0].length}ch`);
  }

  // A formula cannot break across lines, so one that is wider than its paragraph gets a box that scrolls.
  function boxWideFormulas() {
    for (const formula of document.querySelectorAll(".scroll-box > math[display=inline]")) {
      formula.parentElement.replaceWith(formula); // the window may have widened
    }
    for (const formula of document.querySelectorAll("main :is(p, li) math[display=inline]")) {
      const room = formula.closest("p, li").clientWidth;
      if (formula.closest(".scroll-box") || formula.getBoundingClientRect().width <= room - 10) continue;
      const box = Object.assign(document.createElement("span"), {className: "scroll-box"});
      formula.replaceWith(box);
      box.append(formula);
    }
  }

  // A table or formula that is only a little too wide is shrunk to fit, which reads better than scrolling.
  // A table that still does not fit has its rows stacked, as has prose in three columns on a phone.
  // Only there may a table of numbers scroll, since its rows are for comparing.
  function fitWideParts() {
    boxWideFormulas();
    const phone = innerWidth <= 600;
    for (const part of document.querySelectorAll(".scroll-box > *")) {
      const box = part.parentElement, prose = "prose" in part.dataset;
      part.style.zoom = "";
      part.classList.remove("stacked");
      const share = box.clientWidth / box.scrollWidth, tooWide = share <= 0.78;
      if (part.localName === "table" && (phone ? prose && (share < 1 || part.rows[0].cells.length > 2) : tooWide)) {
        part.classList.add("stacked");
      } else if (share < 1 && !tooWide) part.style.zoom = share - 0.015;
    }
  }
  fitWideParts();
  addEventListener("resize", fitWideParts);

  // A plot that was drawn inside a closed fold does not know its width.
  document.addEventListener("toggle", ({target}) => {
    if (target.querySelector("table, math")) fitWideParts();
    if (target.open) target.querySelectorAll(".js-plotly-plot").forEach(plot => Plotly.Plots.resize(plot));
  }, true);

  function reveal() {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    if (!target) return;
    for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    target.scrollIntoView({behavior: "instant"});
  }
  addEventListener("hashchange", reveal);
  addEventListener("load", reveal);
})();
