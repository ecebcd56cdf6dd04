// The on-screen keyboard. Python has chosen the rows: see layout.py.

class Keys {
  constructor(container, layout, language, editor) {
    Object.assign(this, { container, layout, language, editor });
    this.actions = new Map();
    this.letters = new Map();
    /** off, once or locked. */
    this.shift = layout.capitals === "all" ? "locked" : "off";
    this.shiftedAt = -Infinity;
    this.onEnter = () => {};
    this.build();
    this.show("letters");
    onPress(container, (button, byPointer) => {
      if (byPointer) editor.focus();
      this.actions.get(button)();
    });
    container.addEventListener("keydown", (event) => this.moveFocus(event));
  }

  build() {
    const { layout, editor } = this;
    const [shiftIcon, backspaceIcon, enterIcon] = byId("icons").content.children;
    const keys = (row) => row.map((key) => this.characterKey(key));
    const backspace = () => {
      const button = this.control("backspace", "Backspace", backspaceIcon.cloneNode(true), () => editor.backspace());
      button.dataset.repeats = "";
      return button;
    };
    const page = (rows, shift) => {
      const made = rows.map((row) => element("div", { class: "row" }, ...keys(row)));
      const last = made[made.length - 1];
      if (shift) last.prepend(shift);
      else last.classList.add("plain");
      last.append(backspace());
      const whole = element("div", { class: "page" }, ...made);
      whole.style.setProperty("--columns", Math.max(...made.map((row) => row.children.length)));
      return whole;
    };

    const hasCapitals = layout.letters.some((row) => row.some((key) => key.upper && !key.unused));
    this.shiftKey = this.control("shift", "Shift", shiftIcon.cloneNode(true), () => this.pressShift());
    this.pages = {
      letters: page(layout.letters, hasCapitals && this.shiftKey),
      signs: page(layout.signs),
      rare: element("div", { class: "page many" }, element("div", { class: "grid" }, ...keys(layout.rare)), backspace()),
    };
    const sample = (some, count) => some.filter((key) => !key.name).map((key) => key.text).slice(0, count).join("");
    const alphabet = layout.letters.flat().sort((one, other) => (one.text < other.text ? -1 : 1));
    this.labels = { letters: sample(alphabet, 3), signs: "?123", rare: `${sample(layout.rare, 2)}…` };
    this.switches = { signs: this.pageSwitch("signs", "Numbers and punctuation") };
    if (layout.rare.length) this.switches.rare = this.pageSwitch("rare", "More letters");
    const bottom = element(
      "div",
      { class: "row bottom" },
      ...Object.values(this.switches),
      this.characterKey(layout.comma),
      this.button("space", "Space", "space", () => editor.type(" ", "screen")),
      this.characterKey(layout.stop),
      this.control("enter", "Enter", enterIcon.cloneNode(true), () => this.onEnter()),
    );
    this.container.style.setProperty("--rows", Math.max(3, layout.letters.length));
    this.container.append(...Object.values(this.pages), bottom);
  }

  button(classes, name, content, action) {
    const button = element("button", { class: `key ${classes}`, "aria-label": name, tabindex: -1 }, content);
    this.actions.set(button, action);
    return button;
  }

  control(role, name, content, action) {
    return this.button(`control ${role}`, name, content, action);
  }

  pageSwitch(page, name) {
    return this.control("", name, this.labels[page], () => this.show(this.page === page ? "letters" : page));
  }

  characterKey(key) {
    const button = this.button(key.unused ? "unused" : "", key.name, key.label || key.text, () => {
      const text = (this.shift !== "off" && key.upper) || key.text;
      if (this.shift === "once") this.setShift("off");
      if (this.page === "rare") this.show("letters");
      this.editor.type(text, "screen");
    });
    if (!key.name) button.lang = this.language;
    if (key.upper) this.letters.set(button, key);
    return button;
  }

  show(page) {
    const hadFocus = this.page && this.pages[this.page].contains(document.activeElement);
    this.page = page;
    for (const [name, shown] of Object.entries(this.pages)) shown.hidden = name !== page;
    for (const [name, button] of Object.entries(this.switches)) {
      button.setAttribute("aria-pressed", name === page);
      button.firstChild.data = this.labels[name === page ? "letters" : name];
    }
    const first = this.visibleKeys()[0];
    this.makeTabStop(first);
    if (hadFocus) first.focus();
    this.setShift(this.shift);
  }

  /** Two quick presses lock the capitals. */
  pressShift() {
    const isSecond = performance.now() - this.shiftedAt < 400;
    this.shiftedAt = isSecond ? -Infinity : performance.now();
    this.setShift(isSecond ? "locked" : this.shift === "off" ? "once" : "off");
  }

  setShift(shift) {
    this.shift = shift;
    this.shiftKey.setAttribute("aria-pressed", shift !== "off");
    this.shiftKey.classList.toggle("locked", shift === "locked");
    for (const [button, key] of this.letters) button.firstChild.data = shift === "off" ? key.text : key.upper;
  }

  /** Follow the caret: a sentence begins with a capital if the corpus's do, and a word with the letters in view. */
  follow() {
    if (this.page === "signs" && /\s$/.test(this.editor.before)) this.show("letters");
    if (this.layout.capitals !== "sentences" || this.shift === "locked") return;
    const shift = this.editor.startsSentence ? "once" : "off";
    if (shift !== this.shift) this.setShift(shift);
  }

  visibleKeys() {
    return Array.from(this.container.querySelectorAll(".page:not([hidden]) button, .bottom button"));
  }

  makeTabStop(button) {
    if (this.tabStop) this.tabStop.tabIndex = -1;
    this.tabStop = button;
    button.tabIndex = 0;
  }

  /** The keyboard is one stop for Tab, and the arrows move within it. */
  moveFocus(event) {
    const keys = this.visibleKeys();
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!across && !down) return;
    event.preventDefault();
    const next = across ? keys[keys.indexOf(event.target) + across] : nearestKey(keys, event.target, down);
    if (!next) return;
    this.makeTabStop(next);
    next.focus();
  }
}

function nearestKey(keys, from, down) {
  const here = from.getBoundingClientRect();
  let [nearest, least] = [null, Infinity];
  for (const key of keys) {
    const there = key.getBoundingClientRect();
    const rise = (there.top - here.top) * down;
    const distance = 100 * rise + Math.abs(there.left + there.right - here.left - here.right);
    if (rise > here.height / 2 && distance < least) [nearest, least] = [key, distance];
  }
  return nearest;
}
