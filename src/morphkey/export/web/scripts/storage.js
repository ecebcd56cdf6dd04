// What the browser keeps. Some browsers refuse all storage to a file, and the page works on.

const KEY_PREFIX = "morphkey ";

const randomName = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (each) => each.toString(36)).join("");

/** One value in `localStorage`, which tabs share, or in `sessionStorage`, which is this tab's own. */
class Stored {
  constructor(area, key) {
    this.area = area;
    this.key = KEY_PREFIX + key;
    /** The value as this tab last read or wrote it. */
    this.seen = null;
  }

  /** Every shared value whose key begins so. */
  static under(beginning) {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX + beginning));
      return keys.sort().map((key) => new Stored("localStorage", key.slice(KEY_PREFIX.length)));
    } catch (refusal) {
      return [];
    }
  }

  get text() {
    try {
      return window[this.area].getItem(this.key);
    } catch (refusal) {
      return this.seen;
    }
  }

  /** Whether another tab has written since. A sleeping tab hears no event, so ask this before every write. */
  get isStale() {
    return this.text !== this.seen;
  }

  read() {
    this.seen = this.text;
    try {
      return JSON.parse(this.seen);
    } catch (damage) {
      return null;
    }
  }

  /** Says whether the value was kept. Null removes it. */
  write(value) {
    const text = value === null ? null : JSON.stringify(value);
    try {
      if (text === null) window[this.area].removeItem(this.key);
      else window[this.area].setItem(this.key, text);
    } catch (refusal) {
      return false;
    }
    this.seen = text;
    return true;
  }

  /** Call `changed` with the new text when another tab writes this value. */
  watch(changed) {
    window.addEventListener("storage", (event) => event.key === this.key && changed(event.newValue));
  }
}
