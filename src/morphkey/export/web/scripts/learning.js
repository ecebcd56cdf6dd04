// What the page learns from its writer. It is kept in this browser alone, under the page's name.

const MOST_LISTED = 200;

class Learning {
  /** `onChange` is called when the writer changes what is learned. */
  constructor(session, name, onChange) {
    Object.assign(this, { session, onChange });
    this.words = new Stored("localStorage", `learned ${name}`);
    this.switchedOff = new Stored("localStorage", `not learning ${name}`);
    this.isKept = true;
    this.restore();
    this.words.watch(() => this.restore());
    this.switchedOff.watch(() => this.restore());

    byId("learning").addEventListener("change", (event) => {
      session.learning = event.target.checked;
      this.switchedOff.write(!session.learning || null);
    });
    byId("find-word").addEventListener("input", () => this.list());
    byId("forget-all").addEventListener("click", () => {
      if (window.confirm("Forget all the learned words?")) this.forget(() => session.clear(), "All are forgotten.");
    });
    byId("open-menu").addEventListener("click", () => this.list());
  }

  restore() {
    const { session } = this;
    byId("learning").checked = session.learning = !this.switchedOff.read();
    session.clear();
    const saved = this.words.read();
    try {
      if (saved) session.load(saved);
    } catch (unreadable) {
      // Damaged, or from a newer page. Writing matters more, so the page starts with nothing learned.
    }
  }

  learn(sentence) {
    if (!this.session.learning) return;
    this.session.learn(sentence);
    this.isKept = this.words.write(this.session.save());
  }

  forget(action, message) {
    action();
    this.words.write(this.session.words().size ? this.session.save() : null);
    this.onChange();
    this.list(message);
    byId("learned-note").focus({ preventScroll: true });
  }

  list(message = "") {
    const words = Array.from(this.session.words());
    const sought = this.session.keyboard.orthography.normalise(byId("find-word").value.trim());
    const found = words.filter(([word]) => word.includes(sought));
    byId("learned").replaceChildren(...found.slice(0, MOST_LISTED).map(([word, count]) => this.item(word, count)));
    byId("learned-note").textContent = [
      message,
      words.length ? `${plural(words.length, "word")} learned.` : "Nothing is learned yet.",
      this.isKept
        ? "What is learned stays in this browser, and is never sent anywhere."
        : "This browser keeps nothing for this page, so they last until you close it.",
      found.length > MOST_LISTED ? `The ${MOST_LISTED} commonest are shown.` : "",
    ].join(" ").trim();
    byId("find-word").hidden = words.length < 10 && !sought;
    byId("forget-all").hidden = !words.length;
  }

  item(word, count) {
    const button = element("button", { class: "quiet", lang: "en", "aria-label": `Forget ${word}` }, "Forget");
    button.addEventListener("click", () => this.forget(() => this.session.forget(word), `Forgot ${word}.`));
    return element("li", {}, element("bdi", {}, word), element("small", {}, count > 1 ? `×${count}` : ""), button);
  }
}
