// What Undo can take back in one draft.

const MOST_STEPS = 50;

/**
 * A step is an edit, {kind, at, length, removed, was}: `length` characters now stand at `at` in place of `removed`, and
 * `was` holds what the draft knew before. Or it is {replaced}, the id of the draft whose place this one took.
 */
class Steps {
  constructor(saved = []) {
    this.all = saved;
  }

  toJSON() {
    return this.all;
  }

  get last() {
    return this.all[this.all.length - 1];
  }

  add(step) {
    this.all = [...this.all, step].slice(-MOST_STEPS);
  }

  pop() {
    return this.all.pop();
  }

  /** The keys of one word make one step, and so do the backspaces of one word. */
  addEdit({ kind, at, removed, inserted, undo }, was, beginsWord) {
    if (kind === "tidy") kind = "key";
    const last = this.last || {};
    const goesOn = last.kind === kind && !undo && !beginsWord && at + removed.length === last.at + last.length;
    if (!goesOn || !["key", "backspace"].includes(kind)) {
      return this.add({ kind: undo ? "edit" : kind, at, length: inserted.length, removed, was });
    }
    // The change may reach back past the step's start, as a backspace does, or a tone key that joins its letter.
    const earlier = removed.slice(0, Math.max(0, last.at - at));
    last.length += earlier.length + inserted.length - removed.length;
    Object.assign(last, { at: last.at - earlier.length, removed: earlier + last.removed });
  }

  /** Drop the steps, if they hold any text. */
  dropEdits() {
    if (this.all.some(({ kind }) => kind)) this.all = [];
  }
}
