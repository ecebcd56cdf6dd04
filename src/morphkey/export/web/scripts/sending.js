// The file of corrections, and who it is from. docs/web.md gives its format.

const CORRECTIONS_HEADING = "# morphkey: never suggest these";
const LONGEST_SENDER = 60;
/** A file's name has room for 255 bytes, and a letter may take four. */
const LONGEST_SENDER_IN_FILE_NAME = 30;

class Sending {
  /** `corrections` gives the newest list, and hears when it is saved. */
  constructor(pageName, corrections) {
    Object.assign(this, { pageName, corrections, field: byId("sender") });
    this.stored = new Stored("localStorage", `sender ${pageName}`);
    this.restore();
    this.stored.watch(() => {
      this.restore();
      this.show();
    });
    this.field.maxLength = LONGEST_SENDER;
    this.field.addEventListener("input", () => {
      byId("sender-prompt").textContent = "";
      this.keep();
    });
    byId("sending").addEventListener("submit", (event) => {
      event.preventDefault();
      this.save();
    });
  }

  get sender() {
    return firstCharacters(this.field.value.replace(/[\s\p{Cc}]+/gu, " ").trim(), LONGEST_SENDER).trim();
  }

  restore() {
    const { name = "" } = this.stored.read() || {};
    this.field.value = name;
    this.restoreIds();
  }

  /** Each person who has saved a file here has an id, so people who share a phone do not replace each other's. */
  restoreIds() {
    const { ids } = this.stored.read() || {};
    this.ids = new Map(Array.isArray(ids) ? ids.filter(Array.isArray) : []);
  }

  /** Keep the name. With a `person`, see that they have an id, whichever tab made it. */
  keep(person = "") {
    if (this.stored.isStale) this.restoreIds();
    if (person && !this.ids.has(person)) this.ids.set(person, randomId());
    this.stored.write({ name: this.sender, ids: Array.from(this.ids) });
  }

  /** An empty list is worth sending after an earlier file, because it takes that file's corrections back. */
  show() {
    byId("sending").hidden = !this.corrections.all.length && !this.ids.size;
  }

  save() {
    const { sender } = this;
    this.field.value = sender;
    if (!sender) {
      byId("sender-prompt").textContent = say("name-needed");
      return this.field.focus();
    }
    const person = sender.normalize("NFC").toLowerCase();
    this.keep(person);
    const file = [this.pageName, safeInFileName(sender), "never.txt"].filter(Boolean).join("-");
    const text = correctionsFile(this.corrections.newest(), sender, this.ids.get(person));
    download(file, "text/plain;charset=utf-8", text);
    this.corrections.savedAs(file);
  }
}

/** To a build this is a never list, so all that does not forbid a word is a comment. */
function correctionsFile(list, sender, id) {
  return [
    CORRECTIONS_HEADING,
    `# from: ${sender}`,
    `# id: ${id}`,
    `# saved: ${new Date().toISOString()}`,
    ...forbiddenIn(list),
    ...list.filter(({ wrong }) => !wrong).map(({ right }) => `# add: ${right}`),
    ...list.filter(({ wrong, right }) => wrong && right).map(({ wrong, right }) => `# spell: ${wrong} ${right}`),
    "",
  ].join("\n");
}

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function safeInFileName(name) {
  const words = firstCharacters(name, LONGEST_SENDER_IN_FILE_NAME).match(/[\p{L}\p{M}\p{N}]+/gu);
  return (words || []).join("-");
}

const firstCharacters = (text, count) => Array.from(text).slice(0, count).join("");
