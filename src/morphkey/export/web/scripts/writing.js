// Free writing: the draft and the cleared ones, Undo, the count of keystrokes saved, copying and the menu.

const MOST_CLEARED = 20;

class Writing {
  constructor(desk, keyboard, makeKeyboard, page) {
    Object.assign(this, { desk, editor: desk.editor, language: page.language });
    // These are the tab's own, and outlast a reload.
    this.storedDraft = new Stored("sessionStorage", `draft ${page.name}`);
    this.storedCleared = new Stored("sessionStorage", `cleared ${page.name}`);
    // A trial's phone goes from hand to hand, and a frame is only for trying the keyboard out.
    this.mayKeepText = !page.trial && !page.embedded;
    this.unfinished = new Unfinished(page.name, (draft) => this.mayKeep(draft));
    this.learning = new Learning(keyboard, page, this.unfinished, (words) => this.forget(words));
    const [own, [left]] = [this.storedDraft.read(), this.unfinished.all()];
    this.draft = left && !own ? left.draft : new Draft(own || {});
    this.unfinished.text = this.draft.text;
    /** The newest first. */
    this.cleared = (this.storedCleared.read() || []).map((saved) => new Draft(saved));
    // Another tab may have forgotten words while this one was closed.
    for (const draft of this.drafts) {
      draft.forget(this.learning.lostOf(draft.lessons.flatMap(({ tokens }) => tokens)), this.learning.orthography);
    }
    this.keepCleared(this.cleared);
    this.corrections = new Corrections(keyboard, makeKeyboard, page, desk, (corrected) => {
      this.learning.use(corrected);
      desk.suggestions.refresh();
    });

    onClick("clear", () => this.open(new Draft()));
    onClick("undo", () => this.undo());
    onClick("copy", () => this.copy());
    onClick("open-menu", () => this.openMenu());
    onClick("delete-cleared", () => window.confirm(say("delete-cleared-question")) && this.deleteCleared());
    for (const type of ["copy", "cut"]) {
      this.editor.area.addEventListener(type, () => this.copied(this.editor.area.selectionStart, this.editor.caret));
    }
    onLeaving(() => this.teach());
    byId("open-menu").hidden = false;
    byId("unfinished-stay").hidden = !this.mayKeepText;
    byId("text").placeholder = say("write-here");
    byId("text").removeAttribute("aria-describedby");
    showOnly("desk", "writing-tools");
    desk.open({
      predictor: this,
      text: this.draft.text,
      onChange: (change) => this.changed(change),
      onMove: () => this.teach({ caret: this.editor.caret }),
      onEnter: () => this.editor.type("\n", "screen"),
      onHold: (suggestion) => this.corrections.ask(suggestion),
    });
  }

  get drafts() {
    return [this.draft, ...this.cleared];
  }

  /** Whether the browser may keep unfinished messages, and this one if one is given. */
  mayKeep(draft) {
    return this.mayKeepText && this.learning.isOn && !(draft && draft.holdsForgotten(this.learning.orthography));
  }

  /** The runtime favours the words of the text itself, so it is not shown the forgotten ones. */
  suggest(context, touches) {
    const { session, orthography } = this.learning;
    const typed = orthography.wordAtEnd(context.slice(-200));
    const before = this.draft.withoutForgotten(context.slice(0, context.length - typed.length), orthography);
    return this.corrections.withAddedWord(session.suggest(before + typed, touches), session, before + typed);
  }

  changed(change) {
    const { kind, at, removed, inserted } = change;
    // Selecting the whole text and pressing a key clears it as surely as Clear does.
    const isCleared = removed === this.draft.text && !change.undo && kind !== "undo";
    if (isCleared && /\S\s+\S/.test(this.editor.withSpaces(removed))) {
      this.putAside(this.successor(new Draft()));
    } else if (kind !== "undo") {
      const seam = this.editor.withSpaces(this.editor.text.charAt(at - 1) + (inserted || removed).charAt(0));
      this.draft.steps.addEdit(change, this.draft.state, (inserted ? /^\s\S/ : /^\S\s/).test(seam));
    }
    this.draft.apply(change, this.editor.text);
    this.unfinished.keep(this.draft);
    this.update();
  }

  /** Take back the last thing done: a correction whose notice still shows, or else the draft's last step. */
  undo() {
    if (!byId("notice").hidden && !byId("notice-action").hidden) {
      byId("notice-action").click();
      return notify();
    }
    const { replaced, at, length, removed, was } = this.draft.steps.pop();
    if (replaced) return this.switchTo(this.cleared.find(({ id }) => id === replaced) || new Draft());
    this.editor.focus();
    this.editor.putBack(at, at + length, removed, { was });
  }

  teach(options) {
    if (!this.draft.teach(this.learning, options)) return;
    this.unfinished.refresh(this.draft);
    this.update();
  }

  /** A message often has no final stop. Copying it is what finishes it. */
  copied(start, end) {
    if (start === end) return;
    this.teach({ copiedTo: end });
    const { text } = this.draft;
    if (!hasLetter(text.slice(0, start) + text.slice(end))) this.unfinished.drop(this.draft);
  }

  forget(words) {
    const { orthography } = this.learning;
    for (const draft of this.drafts) draft.forget(words, orthography);
    for (const { stored, draft } of this.unfinished.all()) {
      draft.forget(words, orthography);
      if (draft.holdsForgotten(orthography)) stored.write(null);
    }
    this.keepCleared(this.cleared);
    this.listUnfinished();
    this.desk.suggestions.refresh();
  }

  /** A draft that is to take the place of the present one, in a way that Undo takes back. */
  successor(draft) {
    draft.steps.add({ replaced: this.draft.id });
    return draft;
  }

  /** Whatever stands in the text joins the cleared ones, so that neither clearing nor undoing loses anything. */
  putAside(next) {
    this.teach();
    this.unfinished.drop(this.draft);
    const others = this.cleared.filter((each) => each !== next);
    const cleared = this.draft.text.trim() ? [this.draft, ...others] : others;
    this.draft = next;
    this.unfinished.text = next.text;
    this.unfinished.keep(next);
    this.keepCleared(cleared.slice(0, MOST_CLEARED));
  }

  open(draft) {
    this.switchTo(this.successor(draft));
  }

  switchTo(draft) {
    notify();
    this.putAside(draft);
    this.editor.reset(draft.text);
    this.editor.focus();
  }

  deleteCleared() {
    this.draft.steps = new Steps();
    this.keepCleared([]);
  }

  keepCleared(drafts) {
    this.cleared = drafts;
    this.storedCleared.write(drafts.length ? drafts : null);
    byId("cleared").replaceChildren(...drafts.map((draft) => this.listed(draft)));
    byId("cleared-texts").hidden = !drafts.length;
    this.update();
  }

  /** Those of other tabs, open or closed. */
  listUnfinished() {
    const item = ({ stored, draft }) => {
      const remove = () => {
        stored.write(null);
        this.keepCleared([draft, ...this.cleared].slice(0, MOST_CLEARED));
        this.listUnfinished();
      };
      return this.listed(draft, [say("clear"), remove]);
    };
    const others = this.unfinished.all().filter(({ draft }) => draft.text !== this.draft.text);
    byId("unfinished").replaceChildren(...others.map(item));
    byId("unfinished-texts").hidden = !others.length;
  }

  listed(draft, ...actions) {
    const restore = () => {
      this.desk.close(byId("menu"));
      this.open(draft);
    };
    return listItem(inLanguage(draft.text.slice(0, 100), this.language), [say("restore"), restore], ...actions);
  }

  openMenu() {
    this.teach();
    this.learning.list();
    this.listUnfinished();
    byId("menu").showModal();
  }

  async copy() {
    const text = this.editor.text.trimEnd();
    this.teach({ copiedTo: text.length });
    this.editor.focus();
    let outcome = say("copied");
    try {
      const { draft } = this;
      await navigator.clipboard.writeText(text);
      if (draft.text.trimEnd() === text) this.unfinished.drop(draft);
    } catch (refusal) {
      // Android opens an attachment at an address to which it lends no clipboard, but copies a selection there.
      this.editor.area.select();
      if (document.execCommand("copy")) this.editor.area.selectionStart = this.editor.text.length;
      else outcome = say("selected");
    }
    byId("copy").textContent = outcome;
    announce(outcome);
    setTimeout(() => (byId("copy").textContent = say("copy")), 1500);
  }

  update() {
    const { text, characters, keystrokes, steps } = this.draft;
    const saved = Math.max(0, characters - keystrokes);
    byId("saved").textContent = say("keystrokes-saved", { count: saved });
    byId("saved-detail").textContent = saved
      ? say("share-saved", { percent: Math.round((100 * saved) / characters), count: characters })
      : say("tap-a-suggestion");
    byId("undo").hidden = !steps.last;
    byId("clear").disabled = !text;
    byId("copy").disabled = !text.trim();
    this.storedDraft.write(this.draft);
  }
}
