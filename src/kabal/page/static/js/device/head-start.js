/** Starts Python while the page is still loading. `Device` takes the worker over. */

// Not on a first visit, which downloads first, nor after a start that took the tab down.
if (navigator.serviceWorker?.controller && !Number(sessionStorage.getItem("kabal:starts"))) {
  const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const earlyWorker = new Worker(new URL("worker.js", src), { type: "module" });
  earlyWorker.onerror = () => Object.assign(self, { earlyWorker: null });
  Object.assign(self, { earlyWorker });
}
