// Files that are dropped or chosen go to the server one by one, so that a fault in one stops no other.
"use strict";

/** Recordings and pictures often lie beside the texts of a folder, and are large. */
const isWanted = ([name, file]) =>
  !name.includes("/") || !(/^(audio|video|image)\//.test(file.type) || /(^|\/)(\.|~\$|__MACOSX)/.test(name));

async function upload(named) {
  const { upload: address, most, tooLarge, sending, replaced } = byId("drop").dataset;
  const status = Object.assign(document.createElement("p"), { className: "faint" });
  const notes = byId("drop").querySelector(".uploads");
  notes.replaceChildren(status);
  const files = named.filter(isWanted);
  for (const [place, [name, file]] of files.entries()) {
    status.textContent = `${sending} ${place + 1}/${files.length}`;
    const { fault, isReplaced } =
      file.size > Number(most) ? { fault: tooLarge } : await send(`${address}&name=${encodeURIComponent(name)}`, file);
    if (!fault && !isReplaced) continue;
    const note = Object.assign(document.createElement("p"), { className: fault ? "notice bad" : "notice" });
    note.append(Object.assign(document.createElement("bdi"), { textContent: name }), fault || replaced);
    notes.append(note);
  }
  await load();
  status.remove();
  otherTabs.postMessage("changed");
}

async function send(address, body) {
  try {
    const reply = await fetch(address, { method: "POST", body });
    return { fault: await reply.text(), isReplaced: reply.status === 200 };
  } catch {
    return { fault: document.body.dataset.offline };
  }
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
  upload([...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
  target.value = "";
});

// A file that misses its mark must not take the page's place.
for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop")?.classList.toggle("over", kind === "dragover");
    if (kind !== "drop" || !byId("drop")) return;
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesUnder(entry) : [[file.name, file]];
    });
    upload((await Promise.all(found)).flat());
  });
}
