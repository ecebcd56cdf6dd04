// What the browser keeps of a trial: the log of the run in progress, its unfinished sentences, and other runs' logs.

class Runs {
  /** `onChange` is called when the run has changed, with whether another tab changed it. */
  constructor(plan, onChange) {
    Object.assign(this, { plan, onChange });
    this.storedLog = new Stored("localStorage", `trial ${plan.id}`);
    // These change with every key, and a whole log is too long to write so often.
    this.storedBegun = new Stored("localStorage", `begun ${plan.id}`);
    /** Whether closing the page would lose the log, because the browser keeps nothing and no file is saved. */
    this.isAtRisk = false;
    this.read();
    for (const stored of [this.storedLog, this.storedBegun]) stored.watch(() => this.catchUp());
    document.addEventListener("visibilitychange", () => this.catchUp());
    window.addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault());
  }

  read() {
    const log = this.storedLog.read();
    this.log = isLog(log) ? log : null;
    const begun = this.storedBegun.read();
    /** The sentences that are begun but not finished, by their place in the log. */
    this.begun = this.log && begun && begun.run === this.log.run ? begun.sentences : {};
  }

  /** Take over what another tab has done, if anything. Says whether there was. */
  catchUp() {
    if (!this.storedLog.isStale && !this.storedBegun.isStale) return false;
    this.read();
    this.onChange(true);
    return true;
  }

  /** A tab that has fallen behind changes nothing: its screen was out of date, and the other tab's work stands. */
  change(action) {
    if (this.catchUp()) return;
    action(this.log, this.begun);
    this.keepBegun();
    this.isAtRisk = !this.storedLog.write(this.log) && this.log !== null;
    this.onChange(false);
  }

  keepBegun() {
    this.storedBegun.write(this.log && { run: this.log.run, sentences: this.begun });
  }

  /** Make `log`, which may be null, the run in progress. */
  replace(log) {
    this.change(() => Object.assign(this, { log, begun: {} }));
  }

  /** Keep the log among the others. Says whether the browser had room. */
  setAside() {
    return new Stored("localStorage", `trial ${this.plan.id} ${this.log.run}`).write(this.log);
  }

  /** Those set aside, and those of other exports, whose pages may have been replaced since. */
  others() {
    const found = Stored.under("trial ").map((stored) => ({ stored, log: stored.read() }));
    return found.filter(({ log }) => isLog(log) && (log.sentences.length || log.trial !== this.plan.id));
  }
}

const isLog = (value) => Boolean(value) && ["order", "ratings", "sentences"].every((key) => Array.isArray(value[key]));
const isFinished = (log) => log.ratings.length === log.order.length;
