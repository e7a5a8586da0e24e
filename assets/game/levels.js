// The list of levels, world by world.

/** A link that also works in a frame whose address is not the page's own. */
function levelLink(level, style, ...children) {
  const link = element("a", {class: style, href: `#${encodeURIComponent(level.name)}`}, ...children);
  link.onclick = event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    app.go(level);
  };
  return link;
}

function levelCard(level, number) {
  const record = recordOf(level);
  const picture = element("span", {class: "picture"}, element("img", {src: level.picture, alt: ""}));
  const par = level.par && `${say("par")} ${level.par}`;
  return levelLink(level, record ? "card done" : "card", picture,
    element("span", {class: "name"}, element("span", {class: "number"}, `${number} `), level.title),
    element("span", {class: "facts"}, starRow(record?.stars ?? 0), record ? icon("tick") : "", element("span", {}, par)));
}

function starTally(levels) {
  const earned = levels.reduce((sum, level) => sum + (recordOf(level)?.stars ?? 0), 0);
  return element("span", {class: "tally"}, icon("star"), `${earned} / ${3 * levels.length}`);
}

function levelList() {
  const worlds = GAME.packs.filter(pack => pack.levels.length).map((pack, index, all) => element("section", {},
    all.length > 1 ? element("h2", {}, element("span", {}, pack.name), starTally(pack.levels)) : "",
    element("div", {class: "cards"}, ...pack.levels.map((level, place) => levelCard(level, place + 1)))));
  const next = app.levels.find(level => !recordOf(level));
  const header = element("header", {},
    element("div", {}, element("h1", {}, GAME.title), element("p", {}, say("tagline"))), starTally(app.levels),
    next ? levelLink(next, "button primary", icon("play"), element("span", {}, next.title)) : "");
  return element("main", {id: "levels"}, header, ...worlds);
}

/** An arrow key moves the focus to the nearest card in its direction. */
function moveAmongCards(event) {
  const delta = DELTAS[MOVE_KEYS[event.code]], cards = [...document.querySelectorAll(".card")];
  if (!delta) return;
  event.preventDefault();
  const index = cards.indexOf(document.activeElement);
  if (index < 0 || !delta[0]) return cards[index < 0 ? 0 : index + delta[1]]?.focus();
  const from = cards[index], ahead = cards.filter(card => (card.offsetTop - from.offsetTop) * delta[0] > 0);
  const distance = card => 100 * Math.abs(card.offsetTop - from.offsetTop) + Math.abs(card.offsetLeft - from.offsetLeft);
  ahead.sort((one, other) => distance(one) - distance(other))[0]?.focus();
}
