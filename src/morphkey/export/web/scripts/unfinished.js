// The messages that were neither copied nor cleared, kept in this browser so that closing a tab loses nothing.

class Unfinished {
  /** `isAllowed()` says whether this page may keep private text just now. */
  constructor(name, isAllowed) {
    this.beginning = `unfinished ${JSON.stringify(name)} `;
    this.isAllowed = isAllowed;
    /** This tab's text as it last stood. Two tabs can open one message, and neither may write over the other's work. */
    this.text = "";
  }

  /** Each as {stored, draft}, the newest first. */
  all() {
    if (!this.isAllowed()) return [];
    const found = Stored.under(this.beginning).map((stored) => ({ stored, saved: stored.read() }));
    return found
      .filter(({ saved }) => saved && typeof saved.text === "string")
      .sort((one, other) => other.saved.time - one.saved.time)
      .map(({ stored, saved }) => ({ stored, draft: new Draft(saved) }));
  }

  placeOf(draft) {
    const stored = new Stored("localStorage", this.beginning + draft.id);
    const saved = stored.read();
    return { stored, isTaken: Boolean(saved), isOurs: Boolean(saved) && saved.text === this.text };
  }

  /** Keep a draft whose text has changed. */
  keep(draft) {
    const { isTaken, isOurs } = this.placeOf(draft);
    if (isTaken && !isOurs) draft.id = randomName();
    this.text = draft.text;
    this.write(draft);
  }

  /** Note what a kept draft has taught, so that it does not teach it again. One that was removed stays so. */
  refresh(draft) {
    if (this.placeOf(draft).isOurs) this.write(draft);
  }

  drop(draft) {
    const { stored, isOurs } = this.placeOf(draft);
    if (isOurs) stored.write(null);
  }

  dropAll() {
    for (const stored of Stored.under(this.beginning)) stored.write(null);
  }

  write(draft) {
    const stored = new Stored("localStorage", this.beginning + draft.id);
    const isKept = draft.text.trim() && this.isAllowed(draft) && stored.write({ ...draft.bare, time: Date.now() });
    if (!isKept) stored.write(null);
  }
}
