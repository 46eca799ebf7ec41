"""Scripts that measure from inside the page. Each leaves a promise in `window.measured`."""

# The second frame starts when the first, with the cards in it, has been drawn.
FIRST_CARD = """window.measured = new Promise((resolve) => {
  const onFrame = () => {
    const hasCards = document.querySelector("[data-card]");
    requestAnimationFrame(hasCards ? () => resolve(Date.now()) : onFrame);
  };
  onFrame();
})"""

# A card is given its new place as its flight starts. One from the stock may still be face down.
RESPONSE = """() => {
  const cards = [...document.querySelectorAll(".card")];
  const look = () => cards.map((card) => card.style.translate).join();
  window.measured = new Promise((resolve, reject) => {
    setTimeout(reject, 10000, new Error("the move never showed"));
    addEventListener("pointerdown", () => {
      const before = look();
      addEventListener("pointerup", (input) => {
        let frames = 0;
        const onFrame = () => {
          frames += 1;
          if (look() === before) requestAnimationFrame(onFrame);
          else resolve([frames, performance.now() - input.timeStamp]);
        };
        requestAnimationFrame(onFrame);
      }, { once: true });
    }, { once: true, capture: true });
  });
}"""

# Only frames in which the card has moved count, from the first of them to the last.
DRAG = """([pile, depth]) => {
  const card = document.querySelector(`[data-at="${pile}"][data-index="${depth}"]`);
  window.measured = new Promise((resolve) => {
    const times = [];
    let grip, last;
    let dragging = true;
    addEventListener("pointerup", () => { dragging = false; }, { once: true, capture: true });
    addEventListener("pointercancel", () => resolve([]), { once: true, capture: true });
    const onFrame = (time) => {
      if (!dragging) return resolve(times);
      grip ??= card.getAnimations()[0];
      const place = grip?.effect.getKeyframes()[0]?.translate;
      if (place !== last) times.push(time);
      last = place;
      requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  });
}"""

# Notes each of the page's calls to the application worker: its path, and when it began and ended.
WORKER_CALLS = """window.calls = [];
window.Worker = class extends Worker {
  postMessage(call) {
    const start = performance.now();
    const hear = ({ data }) => {
      if (data.id !== call.id || data.event) return;
      this.removeEventListener("message", hear);
      const hasMove = /"commands":\\[\\{/.test(call.given?.body);
      calls.push([hasMove ? "move" : call.given?.path?.split("/")[1], start, performance.now()]);
    };
    this.addEventListener("message", hear);
    super.postMessage(call);
  }
};"""

# In the worker: from a request with a move to its answer, which waits for the store.
STORED_MOVES = """() => {
  const [starts, post] = [new Map(), postMessage];
  self.moves = [];
  addEventListener("message", ({ data, timeStamp }) => {
    if (/"commands":\\[\\{/.test(data.given?.body)) starts.set(data.id, timeStamp);
  });
  self.postMessage = (reply) => {
    if (starts.has(reply.id)) moves.push(performance.now() - starts.get(reply.id));
    post(reply);
  };
}"""

RESULT = "() => window.measured"
