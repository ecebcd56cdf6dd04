// A typing trial. Python has planned it (trial/plan.py), and reads its log (trial/log.py).

/** A copy with a smaller share of its sentence's length was ended by accident, or given up. */
const WHOLE_COPY = 0.75;

class Trial {
  /** `predictors` has a function for each condition that makes its predictor. */
  constructor(desk, plan, predictors, writeFreely) {
    Object.assign(this, { desk, plan, predictors });
    this.runs = new Runs(plan, (elsewhere) => {
      if (this.isLeft) return;
      this.goOn();
      if (elsewhere && this.runs.log) notify(say("other-tab"));
    });
    /** The sentence being typed. */
    this.sentence = null;
    /** The text of the file that was last saved. */
    this.saved = null;
    this.isLeft = false;

    const onSubmit = (id, action) =>
      byId(id).addEventListener("submit", (event) => {
        event.preventDefault();
        action();
      });
    onSubmit("starting", () => this.begin(byId("participant").valueAsNumber));
    onSubmit("rating", () => this.runs.change((log) => log.ratings.push(Number(byId("rating").elements.ease.value))));
    onClick("next", () => this.finishSentence());
    onClick("back", () => this.goBack());
    onClick("rating-back", () => this.goBack());
    onClick("stop", () => this.stop());
    onClick("resume", () => this.runs.replace(this.runs.whole));
    byId("participant").addEventListener("input", () => (byId("number-problem").textContent = ""));
    onClick("save-log", () => this.save());
    onClick("next-person", () => this.startAgain());
    onClick("write-freely", () => {
      this.isLeft = true;
      writeFreely();
    });
    byId("text").addEventListener("beforeinput", (event) => this.guard(event), true);
    onLeaving(() => {
      if (this.sentence && this.sentence.events.length) this.pause = { ...this.pause, interrupted: true };
    });

    const count = plan.practice.length + plan.sets[0].length;
    byId("trial-size").textContent = say("trial-size", { count, keyboards: plan.conditions.length });
    this.goOn();
  }

  /** A number is a person, so one that has begun goes on where it stopped. */
  begin(participant) {
    const { plan, runs } = this;
    if (runs.catchUp()) return;
    const own = runs.all().filter(({ log }) => log.participant === participant && log.trial === plan.id);
    const stopped = own.find(({ log }) => this.canGoOnWith(log));
    if (stopped) return window.confirm(say("number-begun", { number: participant })) && this.goOnWith(stopped);
    if (own.length) return void (byId("number-problem").textContent = say("number-finished", { number: participant }));
    if (!this.makeRoom()) return;
    runs.replace({
      "morphkey trial": plan.version,
      trial: plan.id,
      run: randomName(),
      started: new Date().toISOString(),
      participant,
      offers: plan.offers,
      conditions: plan.conditions.map(({ name }) => name),
      order: plan.orders[(participant - 1) % plan.orders.length].map((index) => plan.conditions[index].name),
      familiar: plan.familiar,
      dotless_i: plan.dotlessI,
      ratings: [],
      sentences: [],
    });
  }

  /** Show whatever comes next. A keyboard's turn ends with its rating. */
  goOn() {
    const { plan, runs } = this;
    const { log } = runs;
    this.sentence = null;
    if (log && isFinished(log)) return this.thank();
    if (!runs.isClaimed) return this.welcome();
    const turn = log.ratings.length;
    const targets = [...plan.practice, ...plan.sets[turn]];
    const place = log.sentences.length - turn * targets.length;
    // The keyboards go by number, so that nobody knows which one is meant to win.
    const keyboard = say("keyboard-number", { number: turn + 1, total: log.order.length });
    if (place === targets.length) {
      byId("rating").reset();
      byId("rating").querySelector("h2").textContent = say("keyboard-done", { keyboard });
      return showOnly("rating");
    }
    const practice = place < plan.practice.length;
    const number = place - plan.practice.length + 1;
    const step = say(practice ? "practice" : "sentence-number", { keyboard, number, total: plan.sets[turn].length });
    const predictor = this.predictors[log.conditions.indexOf(log.order[turn])]();
    byId("trial-place").textContent = predictor ? step : `${step}. ${say("no-suggestions")}`;
    byId("back").disabled = !place;
    const blank = { condition: log.order[turn], practice, target: targets[place], typed: "", interrupted: false };
    this.present(runs.begun[log.sentences.length] || { ...blank, events: [] }, predictor);
  }

  /** A sentence that was begun comes back as it was left, so that nobody types it twice. */
  present(sentence, predictor) {
    this.sentence = sentence;
    const last = sentence.events[sentence.events.length - 1];
    /** What to note of the sentence if its typing goes on. A pause after its last key spoils nothing. */
    this.pause = last ? { interrupted: true, resumed: true } : {};
    byId("target").textContent = sentence.target;
    byId("text").placeholder = say("copy-here");
    byId("text").setAttribute("aria-describedby", "trial-place target");
    byId("next").disabled = !sentence.typed.trim();
    showOnly("desk", "prompt", "trial-tools");
    this.desk.open({
      predictor,
      text: sentence.typed,
      onChange: (change) => this.record(change),
      onMove: () => this.showPlace(),
      onEnter: () => this.enter(),
    });
    this.shownAt = performance.now() - (last ? last.time : 0);
  }

  /** A sentence that is too long for its box moves along with the copy. */
  showPlace() {
    const box = byId("target");
    const share = this.desk.editor.caret / box.textContent.length;
    box.scrollTop = share * box.scrollHeight - box.clientHeight / 2;
  }

  guard(event) {
    if (!this.sentence || !(PASTING.test(event.inputType) || event.inputType === "insertLineBreak")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.inputType === "insertLineBreak") this.enter();
  }

  /** A change is reported before the suggestions follow it, so these are the ones that the person had before them. */
  record({ at, ...change }) {
    const { sentence, runs, desk } = this;
    if (runs.catchUp()) return;
    if (change.kind === "tidy") {
      const key = sentence.events[sentence.events.length - 1];
      const { separator } = desk.editor;
      Object.assign(key, { removed: change.removed.split(separator)[0] + separator, inserted: change.inserted });
    } else {
      const { shown } = desk.suggestions;
      const inView = shown.filter((_, slot) => slot === change.slot || desk.suggestions.isInView(slot));
      sentence.events.push({
        time: Math.round(performance.now() - this.shownAt),
        ...change,
        kind: change.kind === "history" ? "edit" : change.kind,
        slot: change.kind === "tap" ? inView.indexOf(shown[change.slot]) : undefined,
        shown: inView.map(({ insert, delete: deleted, kind }) => [deleted, insert, kind]),
        in_view: shown.length && !inView.length ? false : undefined,
      });
    }
    runs.begun[runs.log.sentences.length] = Object.assign(sentence, this.pause, { typed: desk.editor.text });
    runs.keepBegun();
    byId("next").disabled = !sentence.typed.trim();
  }

  /** Enter lies under Backspace, so it ends only a copy that is about as long as its sentence. */
  enter() {
    if (!isCutShort(this.sentence)) this.finishSentence();
    else if (this.sentence.typed) notify(say("not-finished"));
  }

  finishSentence() {
    const { sentence } = this;
    if (!sentence || !sentence.typed.trim()) return;
    sentence.cut_short = isCutShort(sentence) || undefined;
    this.runs.change((log, begun) => {
      delete begun[log.sentences.length];
      log.sentences.push(sentence);
    });
    if (sentence.cut_short && this.runs.log && this.runs.log.sentences.includes(sentence)) notify(say("cut-short"));
  }

  goBack() {
    this.runs.change((log, begun) => {
      const last = log.sentences.pop();
      begun[log.sentences.length] = last;
    });
  }

  welcome() {
    const item = (kept) => {
      const { log } = kept;
      const values = { number: log.participant, count: log.sentences.length };
      const subject = element("span", {}, say("earlier-log", values));
      const remove = () => {
        if (!window.confirm(say("remove-log-question", values))) return;
        this.runs.remove(kept);
        this.welcome();
      };
      const actions = [[say("save"), () => notify(saveLog(log))], [say("remove"), remove]];
      if (this.canGoOnWith(log)) actions.unshift([say("go-on"), () => this.goOnWith(kept)]);
      return listItem(subject, ...actions);
    };
    const logs = this.runs.all();
    byId("earlier-logs").replaceChildren(...logs.map(item));
    byId("earlier").hidden = !logs.length;
    byId("starting").reset();
    byId("number-problem").textContent = "";
    showOnly("welcome");
  }

  /** Whether an unfinished run had these conditions and, so far, these sentences. */
  canGoOnWith(log) {
    const { conditions, practice, sets } = this.plan;
    const targets = sets.flatMap((set) => [...practice, ...set]);
    return (
      !isFinished(log) &&
      JSON.stringify(log.conditions) === JSON.stringify(conditions.map(({ name }) => name)) &&
      log.sentences.length >= (log.ratings.length * targets.length) / sets.length &&
      Object.entries({ ...log.sentences, ...log.begun }).every(([place, { target }]) => target === targets[place])
    );
  }

  goOnWith(kept) {
    const { plan, runs } = this;
    const { stored, log } = kept;
    if (runs.catchUp()) return;
    if (stored === runs.storedLog) return runs.replace(log);
    if (stored.isStale) return this.welcome();
    if (!this.makeRoom()) return;
    runs.replace(log.trial === plan.id ? log : { ...log, trial: plan.id, changed_page: true });
    if (!runs.isAtRisk) runs.remove(kept);
  }

  /** Set the run in progress aside, or if the browser is full, ask to remove it. Says whether another may begin. */
  makeRoom() {
    return this.runs.setAside() || this.asksToRemove();
  }

  asksToRemove() {
    return window.confirm(say("remove-log-question", { number: this.runs.log.participant }));
  }

  /** The person who stops may save or go back. Any other tab, and this one after a reload, asks who is there. */
  stop() {
    if (this.runs.catchUp()) return;
    this.runs.stop();
    this.thank();
  }

  thank() {
    const isOver = isFinished(this.runs.log);
    this.sentence = null;
    byId("resume").hidden = isOver;
    byId("resume").textContent = say("resume", { number: this.runs.log.participant });
    byId("write-freely").hidden = !isOver;
    byId("log-saved").textContent = "";
    showOnly("thanks");
  }

  save() {
    const { runs } = this;
    if (runs.catchUp() && !runs.log) return;
    this.thank();
    byId("log-saved").textContent = saveLog(runs.whole);
    this.saved = JSON.stringify(runs.log);
    runs.isAtRisk = false;
  }

  /** Only a log that is finished, and saved as it now stands, is removed. Any other may be wanted again. */
  startAgain() {
    const { runs } = this;
    if (runs.catchUp()) return;
    const isDoneWith = isFinished(runs.log) && this.saved === JSON.stringify(runs.log);
    if (isDoneWith ? this.asksToRemove() : this.makeRoom()) runs.replace(null);
  }
}

const isCutShort = ({ typed, target }) => size(typed.trim()) < WHOLE_COPY * size(target);

/** Returns what to tell the person. */
function saveLog(log) {
  const file = `trial-${log.participant}-${log.run.slice(0, 4)}.json`;
  download(file, "application/json", JSON.stringify(log) + "\n");
  return say("saved-as", { file });
}
