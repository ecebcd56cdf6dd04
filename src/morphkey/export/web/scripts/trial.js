// A typing trial. Python has planned it (plan.py), and reads its log (evaluate/trial_log.py).

class Trial {
  /** `predictors` has a function for each condition that makes its predictor. */
  constructor(desk, plan, predictors, writeFreely) {
    Object.assign(this, { desk, plan, predictors });
    // Every finished sentence is kept at once, so that a closed tab loses none.
    this.stored = new Stored("localStorage", `trial ${plan.id}`);
    this.log = this.stored.read();
    /** Whether closing the page would lose the log, because the browser keeps nothing and no file is saved. */
    this.isAtRisk = false;
    /** The sentence being typed. */
    this.sentence = null;

    const on = (id, type, action) =>
      byId(id).addEventListener(type, (event) => {
        event.preventDefault();
        action();
      });
    on("welcome", "submit", () => this.begin(byId("participant").valueAsNumber));
    on("rating", "submit", () => this.rate(Number(byId("rating").elements.ease.value)));
    on("next", "click", () => this.finishSentence());
    on("stop", "click", () => this.thank());
    on("resume", "click", () => this.goOn());
    on("save-log", "click", () => this.save());
    on("next-person", "click", () => this.startAgain());
    on("write-freely", "click", writeFreely);
    byId("text").addEventListener("beforeinput", (event) => this.guard(event), true);
    window.addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault());
    document.addEventListener("visibilitychange", () => {
      if (this.sentence && this.sentence.events.length) this.sentence.interrupted = true;
    });

    const each = plan.practice.length + plan.sets[0].length;
    const count = plan.conditions.length;
    byId("trial-size").textContent = `You will copy ${plural(each, "sentence")} with each of ${count} keyboards.`;
    this.goOn();
  }

  begin(participant) {
    const { plan } = this;
    this.log = {
      "morphkey trial": plan.version,
      trial: plan.id,
      run: Array.from(crypto.getRandomValues(new Uint32Array(2)), (number) => number.toString(36)).join(""),
      participant,
      conditions: plan.conditions.map(({ name }) => name),
      order: plan.orders[(participant - 1) % plan.orders.length].map((index) => plan.conditions[index].name),
      dotless_i: plan.dotlessI,
      ratings: [],
      sentences: [],
    };
    this.keep();
  }

  keep() {
    this.isAtRisk = !this.stored.write(this.log) && this.log !== null;
    this.goOn();
  }

  /** Show whatever comes next. A keyboard's turn ends with its rating. */
  goOn() {
    const { log, plan } = this;
    this.sentence = null;
    if (!log) return showOnly("welcome");
    const turn = log.ratings.length;
    if (turn === log.order.length) return this.thank();
    const targets = [...plan.practice, ...plan.sets[turn]];
    const place = log.sentences.length - turn * targets.length;
    // The keyboards go by number, so that nobody knows which one is meant to win.
    const keyboard = `Keyboard ${turn + 1} of ${log.order.length}`;
    if (place === targets.length) {
      byId("rating").reset();
      byId("rating").querySelector("h2").textContent = `${keyboard} is done`;
      return showOnly("rating");
    }
    const practice = place < plan.practice.length;
    const step = practice ? "practice" : `sentence ${place - plan.practice.length + 1} of ${plan.sets[turn].length}`;
    const predictor = this.predictors[log.conditions.indexOf(log.order[turn])]();
    byId("trial-place").textContent = `${keyboard}, ${step}${predictor ? "" : ". This one makes no suggestions."}`;
    this.present({ condition: log.order[turn], practice, target: targets[place] }, predictor);
  }

  present(sentence, predictor) {
    this.sentence = { ...sentence, typed: "", interrupted: false, events: [] };
    byId("target").textContent = sentence.target;
    byId("text").placeholder = "Copy the sentence here";
    byId("text").setAttribute("aria-describedby", "trial-place target");
    byId("next").disabled = true;
    showOnly("desk", "prompt", "trial-tools");
    this.desk.open({
      predictor,
      text: "",
      onChange: (change) => this.record(change),
      onEnter: () => this.finishSentence(),
    });
    this.shownAt = performance.now();
  }

  guard(event) {
    if (!this.sentence || !(PASTING.test(event.inputType) || event.inputType === "insertLineBreak")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.inputType === "insertLineBreak") this.finishSentence();
  }

  /** A change is reported before the suggestions follow it, so these are the ones that the person had in view. */
  record(change) {
    const shown = this.desk.suggestions.shown.map(({ insert, delete: deleted, kind }) => [deleted, insert, kind]);
    this.sentence.events.push({ time: Math.round(performance.now() - this.shownAt), ...change, shown });
    byId("next").disabled = !this.desk.editor.text.trim();
  }

  finishSentence() {
    if (byId("next").disabled) return;
    this.log.sentences.push({ ...this.sentence, typed: this.desk.editor.text });
    this.keep();
  }

  rate(ease) {
    this.log.ratings.push(ease);
    this.keep();
  }

  thank() {
    const isOver = this.log.ratings.length === this.log.order.length;
    this.sentence = null;
    byId("resume").hidden = isOver;
    byId("write-freely").hidden = !isOver;
    showOnly("thanks");
  }

  save() {
    const file = new Blob([JSON.stringify(this.log) + "\n"], { type: "application/json" });
    const name = `trial-${this.log.participant}-${this.log.run.slice(0, 4)}.json`;
    element("a", { href: URL.createObjectURL(file), download: name }).click();
    this.isAtRisk = false;
    announce(`Saved as ${name}`);
  }

  startAgain() {
    const question = `This removes the log of number ${this.log.participant} from the page. Is its file saved?`;
    if (this.log.sentences.length && !window.confirm(question)) return;
    this.log = null;
    byId("welcome").reset();
    this.keep();
  }
}
