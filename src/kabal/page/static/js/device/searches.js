/** Runs the coach's jobs, one at a time, in a worker of their own. */

const STUCK_MS = 3000;
const REPEAT_MS = 50;
const MOST_CRASHES = 2;

/**
 * A pickled answer, what the job waits for, or "failed".
 * @typedef {Uint8Array | "starting" | "busy" | "restarting" | "thinking" | "failed"} News
 */

/**
 * @typedef {object} Job
 * @property {Uint8Array} pickled
 * @property {boolean} isQuick
 * @property {number} crashes
 * @property {ReadableStreamDefaultController<News>} news
 */

/**
 * A job in the worker's hands. A busy worker reads no messages, and shared memory needs special
 * headers. So it keeps trying an address, its `permit`, which is revoked to make it stop.
 * @typedef {object} Turn
 * @property {Job | null} job Null once it has been told to stop.
 * @property {string} permit
 * @property {number} [reminder]
 * @property {number} [deadline]
 */

export class SearchWorker {
  /** @type {Worker | null} */
  #worker = null;
  #isReady = false;
  /** All that are not finished, oldest first. @type {Job[]} */
  #jobs = [];
  /** @type {Turn | null} */
  #turn = null;

  /** Starts the worker, so that the first job need not wait for that. */
  warm() {
    if (this.#worker) return;
    const worker = new Worker(new URL("search-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#hear("crashed");
    };
    this.#worker = worker;
  }

  /**
   * A long job makes way for a quick one, and then begins again. Cancelling the reader ends it.
   * @param {{toJs(): Uint8Array}} pickled Python's bytes
   * @param {boolean} isQuick
   * @returns {ReadableStreamDefaultReader<News>}
   */
  run(pickled, isQuick) {
    /** @type {Job} */
    let job;
    return new ReadableStream({
      start: (news) => {
        job = { pickled: pickled.toJs(), isQuick, crashes: 0, news };
        this.#jobs.push(job);
        this.#carryOn();
        if (job !== this.#turn?.job) news.enqueue(this.#isReady ? "busy" : "starting");
      },
      cancel: () => {
        this.#drop(job);
        this.#carryOn();
      },
    }).getReader();
  }

  /** The job that the worker should be doing. */
  get #first() {
    return this.#jobs.find((job) => job.isQuick) ?? this.#jobs[0];
  }

  #carryOn() {
    const job = this.#first;
    if (this.#turn) {
      if (this.#turn.job && this.#turn.job !== job) this.#interrupt(this.#turn);
    } else if (job && this.#isReady) {
      this.#turn = { job, permit: URL.createObjectURL(new Blob()) };
      this.#worker?.postMessage({ pickled: job.pickled, permit: this.#turn.permit });
      job.news.enqueue("thinking");
    } else if (job) {
      this.warm();
    }
  }

  /** @param {Turn} turn */
  #interrupt(turn) {
    turn.job = null;
    URL.revokeObjectURL(turn.permit);
    // WebKit keeps an address that is revoked while it is being read.
    turn.reminder = setInterval(() => URL.revokeObjectURL(turn.permit), REPEAT_MS);
    turn.deadline = setTimeout(() => {
      this.#dismiss();
      this.warm();
    }, STUCK_MS);
  }

  /** @param {Uint8Array | "ready" | "done" | "crashed"} message */
  #hear(message) {
    const job = this.#turn?.job;
    if (message === "ready") {
      this.#isReady = true;
    } else if (message === "done") {
      if (job) this.#finish(job);
      this.#endTurn();
    } else if (message === "crashed") {
      // One that cannot start fails every job.
      const victims = this.#isReady ? [job] : [...this.#jobs];
      this.#dismiss();
      for (const victim of victims) if (victim) this.#noteCrash(victim);
    } else {
      job?.news.enqueue(message);
    }
    this.#carryOn();
  }

  /** @param {Job} job */
  #noteCrash(job) {
    job.crashes += 1;
    job.news.enqueue(job.crashes < MOST_CRASHES ? "restarting" : "failed");
    if (job.crashes === MOST_CRASHES) this.#finish(job);
  }

  /** @param {Job} job */
  #finish(job) {
    job.news.close();
    this.#drop(job);
  }

  /** @param {Job} job */
  #drop(job) {
    this.#jobs = this.#jobs.filter((each) => each !== job);
  }

  #endTurn() {
    clearInterval(this.#turn?.reminder);
    clearTimeout(this.#turn?.deadline);
    if (this.#turn) URL.revokeObjectURL(this.#turn.permit);
    this.#turn = null;
  }

  #dismiss() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.#isReady = false;
    this.#endTurn();
  }
}
