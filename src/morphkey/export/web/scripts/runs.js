// What the browser keeps of a trial: the log of the run in progress, its unfinished sentences, and other runs' logs.

class Runs {
  /** `onChange` is called when the run has changed, with whether another tab changed it. */
  constructor(plan, onChange) {
    Object.assign(this, { plan, onChange });
    this.storedLog = new Stored("localStorage", `trial ${plan.id}`);
    // These change with every key, and a whole log is too long to write so often.
    this.storedBegun = new Stored("localStorage", `begun ${plan.id}`);
    // A phone may go from hand to hand, so only the tab in which a person said who they are opens into their run.
    this.storedClaim = new Stored("sessionStorage", `typing ${plan.id}`);
    this.claimed = this.storedClaim.read();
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
    const { sentences = {}, isStopped = false } = begunIn(this.storedBegun, this.log);
    /** The sentences that are begun but not finished, by their place in the log. */
    this.begun = sentences;
    this.isStopped = isStopped;
  }

  /** Whether the person at this tab is known to be the one whose run is in progress. */
  get isClaimed() {
    return Boolean(this.log) && this.claimed === this.log.run && !this.isStopped;
  }

  /** The log as it is saved or set aside, with the sentences that are half typed. */
  get whole() {
    return { ...this.log, begun: this.begun };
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
    this.storedBegun.write(this.log && { run: this.log.run, sentences: this.begun, isStopped: this.isStopped });
  }

  stop() {
    this.change(() => (this.isStopped = true));
  }

  /** Make a whole log, or null, the run in progress of the person at this tab. */
  replace(whole) {
    const { begun = {}, ...log } = whole || {};
    this.change(() => {
      Object.assign(this, { log: whole && log, begun, isStopped: false, claimed: log.run || null });
      this.storedClaim.write(this.claimed);
    });
  }

  /** Keep the run in progress among the others, unless it holds nothing. Says whether the browser had room. */
  setAside() {
    if (!this.log || !isBegun(this.whole)) return true;
    return new Stored("localStorage", `trial ${this.plan.id} ${this.log.run}`).write(this.whole);
  }

  /** Whole logs: the run in progress, those set aside, and those of other exports, whose pages may be gone. */
  all() {
    const found = Stored.under("trial ").map((stored) => ({ stored, log: stored.read() }));
    const others = found.filter(({ log }) => isLog(log) && !(this.log && log.run === this.log.run));
    for (const { log } of others) log.begun = log.begun || begunIn(storedBegunOf(log), log).sentences || {};
    const current = this.log ? [{ stored: this.storedLog, log: this.whole }] : [];
    return [...current, ...others].filter(({ log }) => isBegun(log) || log.trial !== this.plan.id);
  }

  remove({ stored, log }) {
    if (stored === this.storedLog) return this.replace(null);
    stored.write(null);
    const begun = storedBegunOf(log);
    if (log.trial !== this.plan.id && begunIn(begun, log).run) begun.write(null);
  }
}

function begunIn(stored, log) {
  const begun = stored.read();
  return log && begun && begun.run === log.run ? begun : {};
}

const storedBegunOf = (log) => new Stored("localStorage", `begun ${log.trial}`);
const isBegun = (log) => log.sentences.length + Object.keys(log.begun).length > 0;
const isLog = (value) => Boolean(value) && ["order", "ratings", "sentences"].every((key) => Array.isArray(value[key]));
const isFinished = (log) => log.ratings.length === log.order.length;
