/** Stands in for the application worker: it runs the Python that it is sent, with `searches`. */
const started = (async () => {
  const { startPython } = await import(`${self.name}python.js`);
  const { SearchWorker } = await import(`${self.name}searches.js`);
  const python = await startPython();
  const searches = python.pyimport("kabal.browser.searches").DeviceSearches(new SearchWorker());
  python.globals.set("searches", searches);
  return python;
})();
addEventListener("message", ({ data }) =>
  started
    .then((python) => python.runPythonAsync(data))
    .then(
      (result) => postMessage({ result }),
      (error) => postMessage({ error: String(error) }),
    ),
);
