// Small wrappers around the browser. Text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);
const onClick = (id, action) => byId(id).addEventListener("click", () => action());

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

/** A row of a list: what it is about, and buttons given as [label, action]. */
function listItem(subject, ...actions) {
  const buttons = actions.map(([label, action]) => {
    const button = element("button", { class: "quiet", "aria-label": `${label} ${subject.textContent}` }, label);
    button.addEventListener("click", () => action());
    return button;
  });
  return element("li", {}, subject, ...buttons);
}

let announcement;

/** Tell a screen reader. The wait lets it echo the key first, and skips what a quick typist has already passed. */
function announce(message) {
  clearTimeout(announcement);
  announcement = setTimeout(() => (byId("announcer").textContent = message), 400);
}

/** Show a line above the text, with a button if there is an action. With no message, hide it. */
function notify(message = "", label = "", action = null) {
  if (byId("notice").hidden && !message) return;
  byId("notice").hidden = !message;
  byId("notice-text").textContent = message;
  Object.assign(byId("notice-action"), { hidden: !action, textContent: label, onclick: action });
}

/** Call `leaving` whenever the page may be about to close. A phone gives no later warning than hiding it. */
function onLeaving(leaving) {
  window.addEventListener("pagehide", leaving);
  document.addEventListener("visibilitychange", () => document.hidden && leaving());
}

function download(name, type, text) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}
