// The site's search, over the sections and definitions that tools/site_pages.py lists in search-index.js.
(() => {
  const root = new URL(".", document.currentScript.src);
  const MOST_HITS = 25;

  // "Eq. 11", "eq 11" and "Equation (11)" all become the one word "eq#11", which "eq#1" does not match.
  const LABEL = /\b(eq(?:uation|n)?|alg(?:orithm|o)?|tab(?:le)?|fig(?:ure)?)s?\.?\s*\(?(s?\d+)/g;
  const wordsOf = text =>
    text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "")
      .replace(LABEL, (_, kind, number) => `${kind.startsWith("eq") ? "eq" : kind.slice(0, 3)}#${number}`)
      .match(/[\p{L}\p{N}#]+/gu) ?? [];
  // Words are kept between spaces. A word that ends in a digit must match whole; any other may be a beginning.
  const spaced = text => ` ${wordsOf(text).join(" ")} `;
  const needle = words => ` ${words}${/\d$/.test(words) ? " " : ""}`;

  // Among equal matches the chapters come first, and the tour, which only visits each idea, after them.
  const standing = href => (/^0[1-8]_/.test(href) ? 3 : /^(09_|guides)/.test(href) ? 2 : /^9/.test(href) ? 0 : 1);

  function indexed(entry) {
    const [heading, text, page] = [entry.heading, entry.text, entry.page].map(spaced);
    // A heading such as "Eq. 11: ..." or "Card: ..." marks the one place where that idea is explained.
    const home = /^ (\w+#|card )/.test(heading) && !entry.href.startsWith("00_");
    return {entry, heading, text, all: heading + text + page, home};
  }

  function score({entry, heading, text, all, home}, words, query) {
    const needles = words.map(needle), phrase = needle(words.join(" "));
    if (entry.kind === "code") {
      if (!needles.every(word => heading.includes(word))) return 0;
      return entry.heading === query ? (/[_A-Z]/.test(query) ? 500 : 115) : 30;
    }
    if (!needles.every(word => all.includes(word))) return 0;
    const share = needles.filter(word => heading.includes(word)).length / needles.length;
    return (
      1 + standing(entry.href) + 50 * share
      + 1000 * (home && words.some(word => word.includes("#") && heading.startsWith(needle(word))))
      + 100 * (home && share === 1)
      + 50 * heading.includes(phrase)
      + 20 * (heading.replace(/^ (\w+#\w+ |card )?(the )?/, " ").trim() === words.join(" "))
      + (home && share === 1 ? 0 : 4 * Math.min(text.split(phrase).length - 1, 3))
    );
  }

  let index;
  const loadIndex = () => index ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), {src: new URL("search-index.js", root)});
    script.onload = () => resolve(window.searchEntries.map(indexed));
    script.onerror = reject;
    document.head.append(script);
  });

  async function search(query) {
    const words = wordsOf(query);
    if (!words.length) return [];
    return (await loadIndex())
      .map(item => ({entry: item.entry, score: score(item, words, query)}))
      .filter(hit => hit.score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_HITS)
      .map(hit => hit.entry);
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function link({href, heading, page, text}, query) {
    const found = text.toLowerCase().indexOf(query.toLowerCase());
    const start = found > 60 ? text.indexOf(" ", found - 40) + 1 : 0;
    const excerpt = (start ? "… " : "") + text.slice(start, start + 150) + (text.length > start + 150 ? "…" : "");
    return element(
      "a", {href: new URL(href, root)},
      element("b", {}, heading), element("small", {}, page === heading ? "" : page), element("span", {}, excerpt),
    );
  }

  const hits = element("nav", {id: "search-hits", hidden: true, ariaLabel: "Search results"});
  document.body.append(hits);

  function searchBox() {
    const input = element("input", {type: "search", placeholder: "Search, as in Eq. 11", ariaLabel: "Search"});
    const form = element("form", {className: "site-search", role: "search"}, input);
    async function update() {
      const query = input.value.trim(), entries = await search(query);
      if (query !== input.value.trim()) return;
      hits.replaceChildren(...entries.map(entry => link(entry, query)));
      if (!entries.length) hits.append(element("p", {}, "Nothing found."));
      hits.dataset.query = query;
      hits.style.top = `${input.getBoundingClientRect().bottom + 4}px`;
      hits.hidden = !query;
      hits.scrollTop = 0;
    }
    input.oninput = update;
    input.onfocus = () => loadIndex().then(update);
    form.onsubmit = event => {
      event.preventDefault();
      update().then(() => hits.querySelector("a")?.click());
    };
    return form;
  }
  // One box for the sidebar, and one for the bar that takes its place on a narrow screen.
  document.querySelector("#quarto-sidebar .sidebar-menu-container")?.before(searchBox());
  document.querySelector(".quarto-secondary-nav .container-fluid")?.append(searchBox());

  addEventListener("click", ({target}) => {
    if (!target.closest(".site-search")) hits.hidden = true;
  });
  addEventListener("keydown", event => {
    const input = [...document.querySelectorAll(".site-search input")].find(box => box.offsetParent);
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
    if (event.key === "Escape") hits.hidden = true;
    else if (event.key === "/" && !event.target.closest("input, select, textarea")) {
      event.preventDefault();
      input?.select();
    } else if (step && !hits.hidden) {
      event.preventDefault();
      const stops = [input, ...hits.querySelectorAll("a")];
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    }
  });
})();
