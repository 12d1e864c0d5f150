// The site's search, over the sections and definitions that tools/site_pages.py lists in search-index.js.
(() => {
  const root = new URL(".", document.currentScript.src);
  const MOST_HITS = 25;

  // "Eq. 11", "eq 11" and "Equation (11)" all become "equation equation#11", which "equation#1" does not match.
  const LABEL = /\b(eq(?:uation|n)?|alg(?:orithm|o)?|tab(?:le)?|fig(?:ure)?)s?\.?\s*\(?(s?\d+)/g;
  const KINDS = {e: "equation", a: "algorithm", t: "table", f: "figure"};
  // One form for the British and American spellings of a word, and for its singular and plural.
  const stem = word =>
    word.replace(/([iy])z/g, "$1s").replace(/(?<=...)our/, "or").replace(/(?<=..)tre(?=s?$)/, "ter")
      .replace(/(?<=...)ll/, "l").replace(/(?<=..[^s#])s$/, "").replace(/(?<=...)e$/, "").replace(/(?<=...)y$/, "i");
  const wordsOf = text =>
    (text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "")
      .replace(LABEL, (_, kind, number) => `${KINDS[kind[0]]} ${KINDS[kind[0]]}#${number}`)
      .match(/[\p{L}\p{N}#]+/gu) ?? []).map(stem);
  const spaced = words => ` ${words.join(" ")} `;
  const count = (text, word) => text.split(word).length - 1;
  // 1 for a whole word, and less for the beginning of one, unless it ends in a digit.
  const match = (text, word) => (text.includes(` ${word} `) ? 1 : /\D$/.test(word) && text.includes(` ${word}`) ? 0.6 : 0);

  // What a match is worth, by where it is: in which part of a page, and in which part of the site.
  const TITLE = 100, HEADING = 60, DEFINITION = 30, TEXT = 15;
  const STANDINGS = [[/^0[1-7]_/, 1], [/^guides/, 0.85], [/^08_/, 0.75], [/^(00_|index)/, 0.55], [/^toolkit/, 0.5], [/^/, 0.4]];

  function indexed(entry) {
    const [heading, text, page] = [entry.heading, entry.text, entry.page].map(part => spaced(wordsOf(part)));
    const [, anchor = ""] = entry.href.split("#"), definition = anchor.startsWith("code-");
    // A section headed "Eq. 11: ..." or "Card: ..." is the one place where that idea is explained.
    const home = anchor !== "" && !entry.href.startsWith("00_") && /^(Eq\. \d+|\w+ S?\d+|Card): /.test(entry.heading);
    const weight = definition ? DEFINITION : anchor ? HEADING : TITLE;
    const standing = STANDINGS.find(([part]) => part.test(entry.href))[1];
    return {entry, heading, text, page, definition, home, weight, standing};
  }

  function score({entry, heading, text, page, definition, home, weight, standing}, words, query) {
    if (definition) {
      // A query with a dot or an underscore is code, as are `ps.read_study` and `model.mesh`.
      const code = query.replace(/\(.*/, ""), [name, typed] = [entry.heading, code].map(part => `.${part.toLowerCase()}`);
      if (/[_.]/.test(code) && (name.endsWith(typed) || typed.endsWith(name))) {
        return 500 + 2 * (name === typed) + code.endsWith(entry.heading);
      }
      if (!words.every(word => match(heading, word))) return 0;
    }
    if (!words.every(word => match(heading, word) || match(text, word) || match(page, word))) return 0;
    const inHeading = words.reduce((sum, word) => sum + match(heading, word), 0) / words.length;
    const phrase = spaced(words), label = words.find(word => word.includes("#"));
    const worth =
      weight * inHeading ** 2 * (heading.includes(phrase) ? 1 : 0.8)
      + 10 * inHeading * (words.length / count(heading, " ")) // the less else that it says, the better
      + 10 * heading.startsWith(phrase)
      + 30 * (definition && entry.heading === query)
      + 10 * (home && inHeading === 1)
      + TEXT * (1 - 0.9 / (1 + count(text, phrase) / 2));
    return standing * worth + 1000 * Boolean(home && label && heading.split(" ")[2] === label);
  }

  let index;
  function loadIndex() {
    index ??= new Promise((resolve, reject) => {
      const src = new URL("search-index.js", root);
      document.head.append(element("script", {src, onload: resolve, onerror: reject}));
    }).then(() => window.searchEntries.map(indexed));
    index.catch(() => (index = undefined)); // so that the next search asks for it again
    return index;
  }

  async function search(query) {
    const words = wordsOf(query), items = await loadIndex();
    return (words.length ? items : [])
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
      const query = input.value.trim(), entries = await search(query).catch(() => null);
      if (query !== input.value.trim()) return;
      const excuse = entries ? "Nothing found." : "The search could not be loaded. Press Enter to try again.";
      hits.replaceChildren(...(entries?.length ? entries.map(entry => link(entry, query)) : [element("p", {}, excuse)]));
      hits.dataset.query = query;
      hits.style.top = `${input.getBoundingClientRect().bottom + 4}px`;
      hits.hidden = !query;
      hits.scrollTop = 0;
    }
    input.oninput = input.onfocus = update;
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
