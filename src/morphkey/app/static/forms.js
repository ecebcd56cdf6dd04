// The server draws every screen. This sends its forms in order, and changes only the parts of the page that differ, so
// that the keyboard, the focus and what is half typed stay as they are.
"use strict";

const POLL_MILLISECONDS = 400;
const REGIONS = ["side", "main", "beside", "foot"];
const byId = (id) => document.getElementById(id);
const partsOf = (page) => REGIONS.flatMap((region) => [...page.getElementById(region).children]);
const htmlOf = (page) => new Map(partsOf(page).map((part) => [part.id, part.outerHTML]));
const otherTabs = new BroadcastChannel("morphkey");

let served = htmlOf(document);
let queue = Promise.resolve();
let poll;

/** Ask for the screen, with a change if there is a `body`. Nothing shows as done until the server has answered. */
function load(body, address) {
  return (queue = queue.then(async () => {
    try {
      const reply = await fetch(address || document.body.dataset.here, body && { method: "POST", body });
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      if (!page.getElementById("main")) return complain(page.body.textContent);
      show(page, Boolean(body));
      if (body) otherTabs.postMessage("changed");
      return reply.ok;
    } catch {
      complain(document.body.dataset.offline);
    }
  }));
}

function show(page, isAnswer) {
  if (page.documentElement.lang !== document.documentElement.lang) return location.reload();
  const focused = document.activeElement;
  const opened = [...document.querySelectorAll("details[open]")].map((each) => each.id);
  const fresh = htmlOf(page);
  for (const region of REGIONS) patch(byId(region), page.getElementById(region), (id) => fresh.get(id) === served.get(id));
  served = fresh;
  for (const id of opened) byId(id)?.setAttribute("open", "");
  if (!focused.isConnected) {
    const heir = document.querySelector("[data-focus]") || byId(focused.id) || document.querySelector("h1");
    heir.focus({ preventScroll: true });
  }
  if (isAnswer || byId("messages").querySelector(".offline")) {
    byId("messages").replaceChildren(...page.getElementById("messages").children);
  }
  Object.assign(byId("beside").dataset, page.getElementById("beside").dataset);
  document.body.dataset.here = page.body.dataset.here;
  document.body.className = page.body.className;
  document.title = page.title;
  history.replaceState(null, "", page.body.dataset.here);
  tellKeyboard();
  watch(page);
}

/** Go to another screen without loading the page anew, which is several times slower. */
async function go(address, isNew) {
  if (isNew) history.pushState(null, "", location.href);
  if (!(await load(undefined, address))) return;
  byId("messages").replaceChildren();
  document.querySelector("h1").focus();
  scrollTo(0, 0);
}

/** A part that stays is never moved, since that would reload a frame and drop the focus. */
function patch(region, wanted, isUnchanged) {
  for (const part of [...region.children]) if (!isUnchanged(part.id)) part.remove();
  [...wanted.children].forEach((part, place) => {
    if (region.children[place]?.id === part.id) return;
    region.insertBefore((isUnchanged(part.id) && byId(part.id)) || part, region.children[place] || null);
  });
}

function watch(page) {
  clearTimeout(poll);
  document.body.toggleAttribute("data-busy", "busy" in page.body.dataset);
  if ("busy" in page.body.dataset) poll = setTimeout(load, POLL_MILLISECONDS);
}

function complain(textContent) {
  const toast = Object.assign(document.createElement("p"), { className: "toast lasting offline notice bad", textContent });
  byId("messages").replaceChildren(toast);
}

function tellKeyboard() {
  const { never, layout } = byId("beside").dataset;
  const tell = (message) => byId("keyboard")?.contentWindow.postMessage(message, location.origin);
  tell({ morphkey: "never", entries: JSON.parse(never) });
  if (layout) tell({ morphkey: "keys", layout: JSON.parse(layout) });
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const fields = new URLSearchParams(new FormData(form, event.submitter));
  if (form.method === "get") return load(undefined, `${form.getAttribute("action")}?${fields}`);
  const isAutomatic = "auto" in form.dataset;
  if (form.ariaBusy === "true" && !isAutomatic) return;
  form.ariaBusy = "true";
  // A choice that was not saved must not stay on show, while words that were refused stay to be corrected.
  const isSaved = await load(fields);
  if (isAutomatic ? !isSaved && form.querySelector("select, [type=radio], [type=checkbox]") : isSaved) form.reset();
  form.ariaBusy = null;
});

document.addEventListener("change", ({ target }) => target.form?.matches("[data-auto]") && target.form.requestSubmit());

window.addEventListener("popstate", () => location.hash || go(location.href, false));

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a");
  const isPlain = link && !link.hash && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (isPlain && [...byId("steps").children].some((step) => step.pathname === link.pathname)) {
    event.preventDefault();
    go(link.href, true);
  }
  if (target.closest("[data-dismiss]")) byId("messages").replaceChildren();
  const letter = target.closest("[data-letter]");
  if (letter) {
    byId("replacements-first").value = letter.dataset.letter;
    byId("replacements-second").focus();
  }
});

window.addEventListener("message", ({ source, origin, data }) => {
  if (origin !== location.origin || source !== byId("keyboard")?.contentWindow) return;
  if (data.morphkey === "ready") tellKeyboard();
  else load(new URLSearchParams({ do: data.morphkey, entry: data.entry }));
});

// Another tab, or a text editor, may have changed the project.
otherTabs.onmessage = () => load();
document.addEventListener("visibilitychange", () => document.hidden || load());
watch(document);
tellKeyboard();
