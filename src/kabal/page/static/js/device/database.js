/**
 * The saves in IndexedDB: rows of text, which only Python reads. Each carries the number of the
 * transaction that wrote it, so that a tab can catch up with the others.
 */

/** @typedef {{key: string, text: string | null, order: number}} Row null is a deleted one */
/** @typedef {[key: string, text: string | null][]} Pairs */

/**
 * @typedef {object} Holder Keeps a copy of the rows in memory.
 * @property {() => void} forget
 * @property {(pairs: Pairs) => void} load
 * @property {() => {pairs: Pairs, profile: string | null}} commit
 */

export class StorageError extends Error {}

export class Database {
  #name;
  #holder;
  /** @type {IDBDatabase | null} */
  #connection = null;
  /** The last transaction that the holder has seen, or null if it has seen none. @type {number | null} */
  #seen = null;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /**
   * @param {string} root several sites can share an origin
   * @param {Holder} holder
   */
  constructor(root, holder) {
    this.#name = `kabal:${root}`;
    this.#holder = holder;
  }

  async connect() {
    this.#connection ??= await open(this.#name);
    this.#connection.onversionchange = () => this.#connection?.close();
    return this.#connection;
  }

  /**
   * Does some work, and resolves once what it changed is stored. The browser runs one such
   * transaction at a time for all tabs, so the work always builds on the latest rows.
   * @template T
   * @param {() => T} work
   * @returns {Promise<T>}
   */
  transact(work) {
    // Safari drops the connection of a page that has been in the background, hence a second try.
    const attempt = () => this.#attempt(work);
    const again = (/** @type {unknown} */ error) =>
      error instanceof StorageError ? attempt() : Promise.reject(error);
    const result = this.#turn.then(attempt).catch(again);
    this.#turn = result.catch(() => {});
    return result;
  }

  /**
   * @template T
   * @param {() => T} work
   * @returns {Promise<T>}
   */
  async #attempt(work) {
    try {
      return await this.#run(await this.connect(), work);
    } catch (error) {
      this.#connection?.close();
      this.#connection = this.#seen = null;
      this.#holder.forget();
      throw error instanceof DOMException ? new StorageError(error.name) : error;
    }
  }

  /**
   * @template T
   * @param {IDBDatabase} connection
   * @param {() => T} work
   * @returns {Promise<T>}
   */
  #run(connection, work) {
    return new Promise((resolve, reject) => {
      const transaction = connection.transaction(["rows", "notes"], "readwrite");
      const rows = transaction.objectStore("rows");
      const later = this.#seen === null ? null : IDBKeyRange.lowerBound(this.#seen, true);
      const reading = later ? rows.index("order").getAll(later) : rows.getAll();
      transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
      reading.onsuccess = () => {
        try {
          this.#load(reading.result);
          const result = work();
          this.#write(transaction);
          transaction.oncomplete = () => resolve(result);
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
    });
  }

  /** @param {Row[]} rows */
  #load(rows) {
    const orders = rows.map(({ order }) => order).filter(Number.isSafeInteger);
    this.#seen = orders.reduce((last, order) => Math.max(last, order), this.#seen ?? 0);
    // A damaged row goes on as an empty one, for Python to make what it can of.
    const textOf = (/** @type {unknown} */ text) =>
      text === null || typeof text === "string" ? text : "";
    if (rows.length) this.#holder.load(rows.map(({ key, text }) => [String(key), textOf(text)]));
  }

  /** @param {IDBTransaction} transaction */
  #write(transaction) {
    const { pairs, profile } = this.#holder.commit();
    if (profile) transaction.objectStore("notes").put(JSON.parse(profile), "profile");
    if (!pairs.length) return;
    const [rows, order] = [transaction.objectStore("rows"), (this.#seen ?? 0) + 1];
    for (const [key, text] of pairs) rows.put({ key, text, order });
    this.#seen = order;
  }
}

/**
 * Makes the server's pages come from the server again, as the device cannot be the host.
 * @param {string} root
 */
export async function dropProfile(root) {
  const connection = await open(`kabal:${root}`);
  const transaction = connection.transaction("notes", "readwrite");
  transaction.objectStore("notes").delete("profile");
  await new Promise((resolve) => {
    transaction.oncomplete = transaction.onabort = resolve;
  });
  connection.close();
}

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase>}
 */
function open(name) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("rows", { keyPath: "key" }).createIndex("order", "order");
      opening.result.createObjectStore("notes");
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}
