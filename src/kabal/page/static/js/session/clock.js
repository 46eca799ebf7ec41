/** Time played. It runs only while it is told to and the page is visible. */
export class Clock {
  #banked = 0;
  #wanted = false;
  /** @type {number | null} */
  #runningSince = null;

  constructor() {
    document.addEventListener("visibilitychange", () => this.run(this.#wanted));
  }

  get milliseconds() {
    const lap = this.#runningSince === null ? 0 : performance.now() - this.#runningSince;
    return Math.floor(this.#banked + lap);
  }

  set milliseconds(value) {
    this.#banked = value;
    if (this.#runningSince !== null) this.#runningSince = performance.now();
  }

  get running() {
    return this.#runningSince !== null;
  }

  /** @param {boolean} wanted */
  run(wanted) {
    this.#wanted = wanted;
    const running = wanted && !document.hidden;
    if (running === this.running) return;
    this.#banked = this.milliseconds;
    this.#runningSince = running ? performance.now() : null;
  }
}
