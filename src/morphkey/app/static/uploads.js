// Files that are dropped or chosen go to the server one by one, so that a fault in one stops no other.
"use strict";

const PROJECT_FILE = "morphkey.toml";
const ANSWERS = /^(morphkey\.toml$|decisions\/|corrections\/)/i;
const isHidden = ([name]) => name.includes("/") && /(^|\/)(\.|~\$|__MACOSX)/.test(name);
/** Recordings and pictures often lie beside the texts of a folder, and are large. */
const isMedia = ([name, file]) => name.includes("/") && /^(audio|video|image)\//.test(file.type);

/** `zone` is the part of the page that took the files. It is kept, since the worker may go to another screen. */
async function upload(zone, named) {
  const { sending, media, noProject } = zone.dataset;
  const status = Object.assign(document.createElement("p"), { className: "faint", textContent: sending });
  zone.querySelector(".uploads").replaceChildren(status);
  let files = named.filter((each) => !isHidden(each));
  for (const root of projectsAmong(files)) {
    await sendCopy(zone, root, files.filter(([name]) => name.startsWith(root)));
    files = files.filter(([name]) => !name.startsWith(root));
  }
  const takesTexts = !new URL(zone.dataset.upload, location).searchParams.has("as");
  if (!takesTexts && files.some(([name]) => name.includes("/") && !/(^|\/)(decisions|corrections)\//i.test(name))) {
    note(zone, "", noProject, true);
    files = [];
  }
  if (files.some(isMedia)) note(zone, files.find(isMedia)[0], media);
  const folders = await sendEach(zone, files.filter((each) => !isMedia(each)), status);
  // Only now can the server tell what a folder no longer has.
  for (const [name, outcomes] of takesTexts ? folders : []) await send(zone, name, JSON.stringify(outcomes), "folder");
  await load();
  status.remove();
  otherTabs.postMessage("changed");
}

/** The folders that are other copies of a project, each with its slash. */
function projectsAmong(files) {
  const settings = files.map(([name]) => name).filter((name) => name.endsWith(`/${PROJECT_FILE}`));
  return settings.map((name) => name.slice(0, -PROJECT_FILE.length));
}

/** Another copy gives only its answers, so that no text that was set aside here comes back with it. */
async function sendCopy(zone, root, files) {
  const wanted = files.map(([name, file]) => [name.slice(root.length), file]).filter(([path]) => ANSWERS.test(path));
  const contents = await Promise.all(wanted.map(async ([path, file]) => [path, await inBase64(file)]));
  await send(zone, root.split("/").at(-2), JSON.stringify(contents), "copy");
}

const inBase64 = (file) =>
  new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(reader.result?.split("base64,")[1] ?? "");
    reader.readAsDataURL(file);
  });

/** Gives, for each folder, what became of its files. */
async function sendEach(zone, files, status) {
  const { sending, most, tooLarge } = zone.dataset;
  const folders = new Map();
  for (const [place, [name, file]] of files.entries()) {
    status.textContent = `${sending} ${place + 1}/${files.length}`;
    const [outcome] = file.size > Number(most) ? [note(zone, name, tooLarge, true)] : await send(zone, name, file);
    const [folder, inner] = name.split("/");
    if (!inner) continue;
    if (!folders.has(folder)) folders.set(folder, []);
    // A file that could not be sent is still in the folder.
    folders.get(folder).push(outcome ? [outcome.news, outcome.path] : ["added", `texts/${name}`]);
  }
  return folders;
}

async function send(zone, name, body, purpose) {
  const labels = zone.dataset;
  const address = new URL(labels.upload, location);
  address.searchParams.set("name", name);
  if (purpose) address.searchParams.set("as", purpose);
  try {
    const reply = await fetch(address, { method: "POST", body });
    if (!reply.ok) return [note(zone, name, await reply.text(), true)];
    const outcomes = await reply.json();
    for (const { news, text, name: other } of outcomes) {
      const said = text || zone.getAttribute(`data-news-${news}`);
      // In a folder that is dropped again, most files are the same.
      if (said && !(news === "same" && name.includes("/"))) note(zone, other || name, said);
    }
    return outcomes;
  } catch {
    return [note(zone, name, document.body.dataset.offline, true)];
  }
}

function note(zone, name, text, isFault = false) {
  const line = Object.assign(document.createElement("p"), { className: isFault ? "notice bad" : "notice" });
  line.append(Object.assign(document.createElement("bdi"), { textContent: name }), text);
  zone.querySelector(".uploads").append(line);
}

async function filesUnder(entry) {
  if (entry.isFile) return new Promise((done) => entry.file((file) => done([[entry.fullPath.slice(1), file]]), () => done([])));
  const reader = entry.createReader();
  const found = [];
  // A reader gives a folder's entries a hundred at a time.
  for (let batch; (batch = await new Promise((done) => reader.readEntries(done, () => done([])))).length; ) {
    for (const each of batch) found.push(...(await filesUnder(each)));
  }
  return found;
}

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  upload(byId("drop"), [...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
  target.value = "";
});

// A file that misses its mark must not take the page's place.
for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop")?.classList.toggle("over", kind === "dragover");
    const zone = byId("drop");
    if (kind !== "drop" || !zone) return;
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesUnder(entry) : [[file.name, file]];
    });
    upload(zone, (await Promise.all(found)).flat());
  });
}
