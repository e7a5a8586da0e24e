// What stands around the board: what is held, the badges, and the win card.

function inventoryItems(art, look) {
  const {keys, coins} = art.inventory[look];
  const items = keys.map(([sprite, isHeld, letter]) => spriteImage(sprite, isHeld ? letter : ""));
  return coins ? [...items, spriteImage(art.coin, "$"), coins] : items;
}

function shutExitSentence(art, look) {
  const [held, all] = art.inventory[look].coins.split("/");
  return say("exitShut", {left: all - held});
}

function badgeButton({name, sprite}, explain) {
  const badge = element("button", {type: "button", class: "badge", "aria-label": name, title: name},
    spriteImage(sprite), element("span", {class: "label"}, name));
  badge.onclick = explain;
  return badge;
}

/** `old` is the record from before this win, or null. */
function winSentences(walk, old) {
  const {tables, length} = walk, sentences = [say("length", {length: tables.lengthText(length)})];
  sentences.push(length <= tables.par ? say("atPar") : say("parIs", {par: tables.lengthText(tables.par)}));
  if (walk.assisted) sentences.push(say("withHelp"));
  else if (old?.length) sentences.push(length < old.length ? say("newBest") : say("best", {cost: tables.lengthText(old.length)}));
  return sentences.join(" ");
}

function winCard(walk, sentences, buttons) {
  buttons[0].classList.add("primary");
  return element("section", {id: "win", "aria-labelledby": "solved"}, starRow(walk.stars),
    element("div", {class: "words"}, element("h2", {id: "solved"}, say("solved")), element("p", {}, sentences)),
    element("div", {class: "choices"}, ...buttons));
}
