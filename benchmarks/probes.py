"""Scripts that measure from inside the page. Each leaves a promise in `window.measured`."""

# A card's flight begins where the card lies, so its first frame has it started but not displaced.
RESPONSE = """() => {
  const cards = [...document.querySelectorAll("[data-card]")];
  const look = () => document.querySelectorAll("[data-card]").length + cards.map((card) => {
    const { x, y } = card.getBoundingClientRect();
    return [card.dataset.at, x, y];
  }).join();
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
    let last = card.getBoundingClientRect().x;
    let dragging = true;
    addEventListener("pointerup", () => { dragging = false; }, { once: true, capture: true });
    addEventListener("pointercancel", () => resolve([]), { once: true, capture: true });
    const onFrame = (time) => {
      if (!dragging) return resolve(times);
      const { x } = card.getBoundingClientRect();
      if (x !== last) times.push(time);
      last = x;
      requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  });
}"""

RESULT = "() => window.measured"
