/** The device as the host, seen from the page: a worker that answers as the server would. */

import { isAlone, ROOT, VERSION } from "../common/site.js";
import { _ } from "../common/words.js";

// Not beside this script, which may be the server's copy.
const WORKER = `${ROOT}device/${VERSION}/static/js/device/worker.js`;
const STREAMS = /\/(hint|outlook|review|judge)$/;

/**
 * @param {string} error
 * @param {number} status past 500, the page tries again
 */
export function refusal(error, status) {
  return new Response(JSON.stringify({ error }), { status });
}

/** The worker has died, or its Python has. */
export class Breakdown extends Error {}

/** @returns {Worker} */
function takeWorker() {
  const early = Reflect.get(self, "earlyWorker");
  Reflect.set(self, "earlyWorker", null);
  return early ?? new Worker(WORKER, { type: "module" });
}

export class Device {
  #worker = takeWorker();
  /** @type {Map<number, {resolve: Function, reject: Function, hear?: (event: string) => void}>} */
  #calls = new Map();
  #lastId = 0;
  #isStopped = false;
  /** False if the browser lets nothing be stored, so that the games end with the page. */
  canStore = true;

  static async start() {
    const device = new Device();
    try {
      device.canStore = await device.#call("start", { root: ROOT, isAlone });
    } catch (error) {
      device.stop();
      throw error;
    }
    return device;
  }

  constructor() {
    this.#worker.onerror = () => this.stop();
    // A page that is frozen for the Back button would hold its memory, and in WebKit the database.
    addEventListener("pagehide", ({ persisted }) => {
      if (!persisted) return;
      this.#worker.terminate();
      addEventListener("pageshow", () => location.reload());
    });
    this.#worker.onmessage = ({ data: { id, result, failure, event, news } }) => {
      if (news) return dispatchEvent(new Event("kabal:synced"));
      const call = this.#calls.get(id);
      if (event) return call?.hear?.(event);
      this.#calls.delete(id);
      if (!failure) call?.resolve(result);
      else call?.reject(new (failure.isFatal ? Breakdown : Error)(failure.cause));
    };
  }

  stop() {
    this.#isStopped = true;
    this.#worker.terminate();
    for (const { reject } of this.#calls.values()) reject(new Breakdown("The worker has ended."));
    this.#calls.clear();
  }

  /** @returns {Promise<boolean>} whether the device and the server agree */
  sync() {
    return this.#call("sync", !document.hidden).catch(() => false);
  }

  /** Starts the search worker, so that the first hint need not wait for it. */
  warmCoach() {
    this.#call("warm", null).catch(() => {});
  }

  /**
   * @param {string} path under /api/
   * @param {RequestInit} request
   */
  async fetch(path, { body, signal }) {
    const asked = { path, body, language: document.documentElement.lang };
    if (STREAMS.test(path)) return new Response(this.#stream(asked, signal));
    try {
      const [status, content, name] = await this.#call("answer", asked);
      const headers = name
        ? { "Content-Disposition": `attachment; filename="${name}"` }
        : undefined;
      return new Response(content, { status, headers });
    } catch (error) {
      if (error instanceof Breakdown) throw error;
      const { message: cause } = /** @type {Error} */ (error);
      if (cause === "python") return refusal(_("Something went wrong."), 500);
      return cause === "QuotaExceededError"
        ? refusal(_("This device has no room to save the game. Free some space."), 507)
        : refusal(_("The browser does not let the game be saved just now."), 507);
    }
  }

  /**
   * @param {object} asked
   * @param {AbortSignal | null | undefined} signal
   */
  #stream(asked, signal) {
    const encoder = new TextEncoder();
    return new ReadableStream({
      start: (stream) => {
        const hear = (/** @type {string} */ event) => stream.enqueue(encoder.encode(event));
        this.#call("stream", asked, hear).then(
          () => stream.close(),
          (error) => stream.error(error),
        );
        const id = this.#lastId;
        const cancel = () => this.#call("cancel", id).catch(() => {});
        if (signal?.aborted) cancel();
        else signal?.addEventListener("abort", cancel);
      },
    });
  }

  /**
   * @param {string} name
   * @param {unknown} given
   * @param {(event: string) => void} [hear]
   * @returns {Promise<any>}
   */
  #call(name, given, hear) {
    return new Promise((resolve, reject) => {
      if (this.#isStopped) return reject(new Breakdown("The worker has ended."));
      const id = ++this.#lastId;
      this.#calls.set(id, { resolve, reject, hear });
      this.#worker.postMessage({ id, name, given });
    });
  }
}
