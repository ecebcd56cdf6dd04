// Free writing: the draft and the cleared ones, the count of keystrokes saved, copying and the menu.

const MOST_CLEARED = 20;

class Writing {
  constructor(desk, keyboard, makeKeyboard, page) {
    Object.assign(this, { desk, editor: desk.editor, language: page.language });
    // Phones close a tab that is out of sight, and would take a half-written message with it.
    this.storedDraft = new Stored("sessionStorage", `draft ${page.name}`);
    this.storedCleared = new Stored("sessionStorage", `cleared ${page.name}`);
    this.draft = new Draft(this.storedDraft.read() || {});
    /** The newest first. */
    this.cleared = (this.storedCleared.read() || []).map((saved) => new Draft(saved));
    this.learning = new Learning(keyboard, page, (words) => this.forget(words));
    // Another tab may have forgotten words while this one was closed.
    for (const draft of this.drafts) {
      draft.forget(this.learning.lostOf(draft.lessons.flatMap(({ tokens }) => tokens)), this.learning.orthography);
    }
    this.keepCleared(this.cleared);
    this.corrections = new Corrections(keyboard, makeKeyboard, page, desk, (corrected) => {
      this.learning.use(corrected);
      desk.suggestions.refresh();
    });

    onClick("clear", () => this.switchTo(new Draft()));
    onClick("undo", () => this.switchTo(this.cleared[0]));
    onClick("copy", () => this.copy());
    onClick("open-menu", () => this.openMenu());
    onClick("delete-cleared", () => window.confirm(say("delete-cleared-question")) && this.keepCleared([]));
    onLeaving(() => this.teach());
    byId("open-menu").hidden = false;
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

  /** The runtime favours the words of the text itself, so it is not shown the forgotten ones. */
  suggest(context, touches) {
    const { session, orthography } = this.learning;
    const typed = orthography.wordAtEnd(context.slice(-200));
    const before = this.draft.withoutForgotten(context.slice(0, context.length - typed.length), orthography);
    return this.corrections.withAddedWord(session.suggest(before + typed, touches), session, before + typed);
  }

  changed(change) {
    // Selecting the whole text and pressing a key clears it as surely as Clear does.
    const isCleared = change.removed === this.draft.text && !change.undo;
    if (isCleared && /\S\s+\S/.test(this.editor.withSpaces(change.removed))) this.putAside(new Draft());
    this.draft.apply(change, this.editor.text);
    if (!this.draft.text) {
      this.teach();
      this.draft = new Draft();
    }
    this.update();
  }

  teach(options) {
    if (this.draft.teach(this.learning, options)) this.update();
  }

  forget(words) {
    for (const draft of this.drafts) draft.forget(words, this.learning.orthography);
    this.keepCleared(this.cleared);
    this.desk.suggestions.refresh();
  }

  /** Whatever stands in the text joins the cleared ones, so that neither clearing nor undoing loses anything. */
  putAside(next) {
    this.teach();
    const others = this.cleared.filter((each) => each !== next);
    const cleared = this.draft.text.trim() ? [this.draft, ...others] : others;
    this.draft = next;
    this.keepCleared(cleared.slice(0, MOST_CLEARED));
  }

  switchTo(draft) {
    this.putAside(draft);
    this.editor.reset(draft.text);
    this.editor.focus();
  }

  keepCleared(drafts) {
    this.cleared = drafts;
    this.storedCleared.write(drafts.length ? drafts : null);
    const restore = (draft) => () => {
      this.desk.close(byId("menu"));
      this.switchTo(draft);
    };
    const beginning = (draft) => inLanguage(draft.text.slice(0, 100), this.language);
    const item = (draft) => listItem(beginning(draft), [say("restore"), restore(draft)]);
    byId("cleared").replaceChildren(...drafts.map(item));
    byId("cleared-texts").hidden = byId("undo").hidden = !drafts.length;
    this.update();
  }

  openMenu() {
    this.teach();
    this.learning.list();
    byId("menu").showModal();
  }

  async copy() {
    const text = this.editor.text.trimEnd();
    this.teach({ isCopied: true });
    this.editor.focus();
    let outcome = say("copied");
    try {
      await navigator.clipboard.writeText(text);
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
    const { text, characters, keystrokes } = this.draft;
    const saved = Math.max(0, characters - keystrokes);
    byId("saved").textContent = say("keystrokes-saved", { count: saved });
    byId("saved-detail").textContent = saved
      ? say("share-saved", { percent: Math.round((100 * saved) / characters), count: characters })
      : say("tap-a-suggestion");
    byId("clear").disabled = !text;
    byId("copy").disabled = !text.trim();
    this.storedDraft.write(text ? this.draft : null);
  }
}
