// "Never suggest this". An entry is a word, or a word's beginning and a star, as in the never list of a build.

const CORRECTIONS_HEADING = "# morphkey: never suggest these";

class Corrections {
  /** `makeKeyboard` makes a keyboard with no corrections. `onChange` gets the corrected one whenever they change. */
  constructor(keyboard, makeKeyboard, { name, language, embedded }, desk, onChange) {
    Object.assign(this, { keyboard, makeKeyboard, name, language, embedded, desk, onChange });
    this.entries = [];
    this.stored = new Stored("localStorage", `never ${name}`);
    /** Whether closing the page would lose them, because the browser keeps nothing and no file is saved. */
    this.isAtRisk = false;
    if (embedded) {
      window.addEventListener("message", ({ source, origin, data }) => {
        if (source === parent && origin === location.origin && data.morphkey === "never") this.apply(data.entries);
      });
      this.tellHost("ready");
    } else {
      this.restore();
      this.stored.watch(() => this.restore());
    }
    window.addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault());
    onClick("save-corrections", () => this.save());
  }

  tellHost(morphkey, entry) {
    parent.postMessage({ morphkey, entry }, location.origin);
  }

  restore() {
    const saved = this.stored.read();
    this.apply(Array.isArray(saved) ? saved : []);
  }

  ask(suggestion) {
    const word = wordOf(suggestion);
    const { orthography } = this.keyboard;
    // A capital marks an entry as a name, which is caught inside other words too, so a sentence's capital must go.
    const isName = /\p{Lu}\p{Ll}/u.test(word) && !startsSentence(this.desk.editor.before.replace(/\S{1,64}$/, ""));
    const entry = isName ? word : orthography.normalise(word).replace(/'/g, orthography.apostrophe);
    const isWord = suggestion.kind === "word";
    byId("correct-title").replaceChildren(inLanguage(suggestion.display, this.language));
    byId("correct-meaning").textContent = say(isWord ? "never-word" : "never-part", { word });
    byId("never").onclick = () => {
      this.desk.close(byId("correct"));
      this.decide("forbid", isWord ? entry : `${entry}*`);
    };
    if (!byId("correct").open) byId("correct").showModal();
  }

  /** In a frame, the page around it keeps the list, and sends it back once the decision is safe. */
  decide(decision, entry) {
    this.awaited = decision === "forbid" ? entry : null;
    if (this.embedded) return this.tellHost(decision, entry);
    if (this.stored.isStale) this.restore();
    const entries = this.entries.filter((each) => each !== entry).concat(this.awaited || []);
    this.isAtRisk = !this.stored.write(entries.length ? entries : null) && entries.length > 0;
    this.apply(entries);
  }

  apply(entries) {
    const [now, earlier] = [new Set(entries), new Set(this.entries)];
    // A keyboard cannot allow a word again, so a fresh one takes its place.
    const startsAfresh = this.entries.some((entry) => !now.has(entry));
    if (startsAfresh) this.keyboard = this.makeKeyboard();
    const added = entries.filter((entry) => startsAfresh || !earlier.has(entry));
    for (const entry of added) this.keyboard.forbid(entry);
    this.entries = entries;
    if (startsAfresh || added.length) this.onChange(this.keyboard);
    this.list();

    const { awaited } = this;
    if (startsAfresh) notify();
    if (!now.has(awaited)) return;
    this.awaited = null;
    notify(say("never-done", { word: written(awaited) }), say("undo"), () => {
      this.decide("allow", awaited);
      this.desk.editor.focus();
    });
  }

  list(message = "") {
    const allow = (entry) => () => {
      this.decide("allow", entry);
      byId("corrections-note").focus({ preventScroll: true });
    };
    const item = (entry) => listItem(inLanguage(written(entry), this.language), [say("allow"), allow(entry)]);
    byId("corrections").replaceChildren(...this.entries.slice().reverse().map(item));
    byId("corrections-note").textContent = message || (this.isAtRisk ? say("nothing-kept") : "");
    byId("sending").hidden = this.embedded || !this.entries.length;
  }

  save() {
    const file = `${this.name}-never.txt`;
    download(file, "text/plain;charset=utf-8", [CORRECTIONS_HEADING, ...this.entries, ""].join("\n"));
    this.isAtRisk = false;
    this.list(say("saved-as", { file }));
  }
}

const written = (entry) => entry.replace(/\*$/, "…");
