// Small builders for the page. Strings become text nodes, so a level's title can never be read as markup.

const calm = matchMedia("(prefers-reduced-motion: reduce)");

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function icon(name) {
  const made = element("span", {class: `icon ${name}`, "aria-hidden": true});
  made.innerHTML = GAME.icons[name];
  return made;
}

/** `action` is also the key of its label. `key` is the shortcut to show. */
function button(action, run, {picture, key, label = say(action), style = ""} = {}) {
  const made = element("button", {type: "button", class: style, "data-action": action, "aria-label": label});
  if (picture) made.append(icon(picture));
  made.append(element("span", {class: "label"}, label));
  if (key) made.append(element("kbd", {}, key));
  made.title = key ? `${label} (${key})` : label;
  made.onclick = () => made.getAttribute("aria-disabled") === "true" || run();
  return made;
}

/** Unlike `disabled`, this lets a button keep the focus. */
function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", !isEnabled);
}

function starRow(count) {
  const stars = [0, 1, 2].map(index => icon(index < count ? "star" : "no-star"));
  const attributes = {class: "stars", "data-stars": count, role: "img", "aria-label": GAME.words.stars[count]};
  return element("span", attributes, ...stars);
}
