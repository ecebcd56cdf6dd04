// The on-screen keyboard. Python has chosen the rows: see keyboard/keys/ and keys.py.

/** How far touches scatter around the key that is meant: their standard deviation, as a share of a key's size. */
const TOUCH_SPREAD = 0.35;
/** A key with lower odds than these, against a key touched in its middle, is not worth the decoder's time. */
const LEAST_TOUCH_ODDS = 0.001;

class Keys {
  constructor(container, layout, language, editor) {
    Object.assign(this, { container, language, editor });
    /** off, once or locked. */
    this.shift = layout.capitals === "all" ? "locked" : "off";
    this.shiftedAt = -Infinity;
    this.onEnter = () => {};
    this.onShift = () => {};
    this.use(layout);
    onPress(container, {
      press: (button, point) => {
        if (point) this.editor.focus();
        this.closeMenu();
        this.actions.get(button)(point);
      },
      hold: (button) => this.openMenu(button),
    });
    container.addEventListener("keydown", (event) => this.moveFocus(event));
    window.addEventListener("pointermove", (event) => this.slide(event));
    window.addEventListener("pointerup", (event) => this.slide(event));
    window.addEventListener("pointerdown", ({ target }) => target.closest(".held") || this.closeMenu(), true);
  }

  use(layout) {
    Object.assign(this, { layout, actions: new WeakMap(), characters: new WeakMap(), menu: null, page: null });
    this.container.replaceChildren();
    this.build();
    this.show("letters");
  }

  /** A long press shows the key's other letters above it. The finger slides to one, or lifts and then taps it. */
  openMenu(holder) {
    const { held } = this.characters.get(holder) || {};
    if (!held) return false;
    this.closeMenu();
    const buttons = held.map((key) => this.characterKey(key));
    const menu = element("div", { class: "held" }, ...buttons);
    this.menu = { menu, holder, buttons, isSliding: true };
    this.container.append(menu);
    this.setShift(this.shift);
    const middle = holder.offsetLeft + (holder.offsetWidth - menu.offsetWidth) / 2;
    menu.style.left = `${Math.max(0, Math.min(middle, this.container.offsetWidth - menu.offsetWidth))}px`;
    menu.style.top = `${holder.offsetTop - menu.offsetHeight}px`;
    if (document.activeElement === holder) buttons[0].focus();
    return true;
  }

  slide({ type, x, y }) {
    if (!this.menu || !this.menu.isSliding) return;
    const under = document.elementFromPoint(x, y);
    for (const button of this.menu.buttons) button.classList.toggle("pressed", button === under);
    if (type !== "pointerup") return;
    this.menu.isSliding = false;
    if (!this.menu.buttons.includes(under)) return;
    this.closeMenu();
    this.editor.focus();
    this.actions.get(under)(null);
  }

  closeMenu() {
    if (!this.menu) return;
    const { menu, holder } = this.menu;
    if (menu.contains(document.activeElement)) holder.focus();
    menu.remove();
    this.menu = null;
  }

  build() {
    const { layout } = this;
    const [shiftIcon, backspaceIcon, enterIcon] = byId("icons").content.children;
    const keys = (row) => row.map((key) => this.characterKey(key));
    const backspace = () => {
      const icon = backspaceIcon.cloneNode(true);
      const button = this.control("backspace", say("backspace"), icon, () => this.editor.backspace());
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

    const groups = layout.more.map((group) => element("div", { class: "group" }, ...keys(group)));
    const hasCapitals = layout.letters.some((row) => row.some((key) => key.upper && !key.unused));
    this.shiftKey = this.control("shift", say("shift"), shiftIcon.cloneNode(true), () => this.pressShift());
    this.pages = {
      letters: page(layout.letters, hasCapitals && this.shiftKey),
      signs: page(layout.signs),
      more: element("div", { class: "page many" }, element("div", { class: "grid" }, ...groups), backspace()),
    };
    const sample = (some, count) => some.filter((key) => !key.name).map((key) => key.text).slice(0, count).join("");
    const alphabet = layout.letters.flat().sort((one, other) => (one.text < other.text ? -1 : 1));
    this.labels = { letters: sample(alphabet, 3), signs: "?123", more: `${sample(layout.more.flat(), 2)}…` };
    this.switches = { signs: this.pageSwitch("signs", say("numbers")) };
    if (layout.more.length) this.switches.more = this.pageSwitch("more", say("more-letters"));
    const bottom = element(
      "div",
      { class: "row bottom" },
      ...Object.values(this.switches),
      this.characterKey(layout.comma),
      this.button("space", say("space"), say("space"), () => this.editor.type(" ", "screen")),
      ...(layout.separator.text === " " ? [] : [this.characterKey(layout.separator)]),
      this.characterKey(layout.stop),
      this.control("enter", say("enter"), enterIcon.cloneNode(true), () => this.onEnter()),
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
    const button = this.button(key.unused ? "unused" : "", key.name, key.label || key.text, (point) => {
      const text = this.textOf(key);
      const touch = point && button.isConnected && this.touchAt(point);
      this.spendShift();
      if (this.page === "more") this.show("letters");
      this.editor.type(text, "screen", touch && text in touch ? touch : null);
    });
    if (key.upper) button.classList.add("cased");
    if (key.wide) button.classList.add("wide");
    if (key.held) button.dataset.held = key.held[0].label || key.held[0].text;
    if (!key.name) button.lang = this.language;
    this.characters.set(button, key);
    return button;
  }

  textOf(key) {
    return (this.shift !== "off" && key.upper) || key.text;
  }

  /** The probability that each letter was meant, if touches scatter normally around the middles of the keys. */
  touchAt({ x, y }) {
    if (this.page === "signs") return null;
    const near = [];
    for (const button of this.pages[this.page].querySelectorAll(".key:not(.control)")) {
      const { left, top, width, height } = button.getBoundingClientRect();
      const distance = Math.hypot((x - left) / width - 0.5, (y - top) / height - 0.5) / TOUCH_SPREAD;
      const odds = Math.exp(-(distance ** 2) / 2);
      if (odds > LEAST_TOUCH_ODDS) near.push([this.textOf(this.characters.get(button)), odds]);
    }
    const total = near.reduce((sum, [, odds]) => sum + odds, 0);
    return Object.fromEntries(near.map(([text, odds]) => [text, odds / total]));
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
    this.onShift();
  }

  spendShift() {
    this.shiftedAt = -Infinity;
    if (this.shift === "once") this.setShift("off");
  }

  /** A suggested word as Shift would have it. Switching Shift off at a sentence's start keeps the word small. */
  withShift(word) {
    const { capitals, dotlessI } = this.layout;
    if (capitals === "all" || !this.shiftKey.isConnected) return word;
    const locale = dotlessI ? "tr" : "en";
    const upper = (letters) => letters.toLocaleUpperCase(locale);
    const first = /[\p{Lu}\p{Ll}]/u;
    if (this.shift !== "off") return this.shift === "locked" ? upper(word) : word.replace(first, upper);
    const isRefused = capitals === "sentences" && startsSentence(this.editor.before);
    return isRefused ? word.replace(first, (letter) => letter.toLocaleLowerCase(locale)) : word;
  }

  setShift(shift) {
    this.shift = shift;
    this.shiftKey.setAttribute("aria-pressed", shift !== "off");
    this.shiftKey.classList.toggle("locked", shift === "locked");
    for (const button of this.container.querySelectorAll(".page:not([hidden]) .cased, .held .cased")) {
      button.firstChild.data = this.textOf(this.characters.get(button));
    }
  }

  /** Follow the caret: a sentence begins with a capital if the corpus's do, and a word with the letters in view. */
  follow() {
    if (this.page === "signs" && /\s$/.test(this.editor.before)) this.show("letters");
    if (this.layout.capitals !== "sentences" || this.shift === "locked") return;
    const shift = startsSentence(this.editor.before) ? "once" : "off";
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
    if (event.key === "Escape") return this.closeMenu();
    const keys = this.menu ? this.menu.buttons : this.visibleKeys();
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!across && !down) return;
    event.preventDefault();
    const next = across ? keys[keys.indexOf(event.target) + across] : nearestKey(keys, event.target, down);
    if (!next) return;
    if (!this.menu) this.makeTabStop(next);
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
