// What the pages do beyond Quarto's own script: wrapped code keeps its indentation, and links open folds.
(() => {
  for (const line of document.querySelectorAll("pre > code.sourceCode > span")) {
    line.style.setProperty("--indent", `${line.textContent.match(/^ */)[0].length}ch`);
  }

  // A formula cannot break across lines, so one that is wider than its paragraph gets a box that scrolls.
  function boxWideFormulas() {
    for (const formula of document.querySelectorAll("main :is(p, li) math[display=inline]")) {
      const room = formula.closest("p, li").clientWidth;
      if (formula.closest(".scroll-box") || formula.getBoundingClientRect().width <= room) continue;
      const box = Object.assign(document.createElement("span"), {className: "scroll-box"});
      formula.replaceWith(box);
      box.append(formula);
    }
  }
  boxWideFormulas();
  addEventListener("resize", boxWideFormulas);

  // A plot that was drawn inside a closed fold does not know its width.
  document.addEventListener("toggle", ({target}) => {
    boxWideFormulas();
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
