/** Quiet card sounds, made from filtered noise and a few soft notes. */

/** @import { Scene } from "../table/scene.js" */

const RUSTLE_SECONDS = 0.09;
const RUSTLE_VOLUME = 0.22;
const NOTE_SECONDS = 0.5;
const NOTE_VOLUME = 0.03;
const DEALING_RUSTLES = 7;
// In hertz.
const PITCH = { stock: 2600, column: 1100, foundation: 784 };
const WINNING_NOTES = [523, 659, 784, 1047];

export class Sounds {
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {AudioBuffer | null} */
  #noise = null;
  /** @type {{game: string, scene: Scene, won: boolean} | null} */
  #last = null;

  /**
   * Sounds the change since the last call.
   * @param {string} game its id
   * @param {Scene} scene
   * @param {boolean} won
   */
  follow(game, scene, won) {
    const last = this.#last;
    this.#last = { game, scene, won };
    const context = this.#context ?? this.#start();
    if (!last || context.state !== "running" || document.hidden) return;
    const growth = (/** @type {number} */ index) =>
      (scene.piles[index]?.cards.length ?? 0) - (last.scene.piles[index]?.cards.length ?? 0);
    const grown = scene.piles.filter((_pile, index) => growth(index) > 0);
    if (game !== last.game) {
      for (let card = 0; card < DEALING_RUSTLES; card++) {
        this.#rustle(context, PITCH.stock, card * 0.07);
      }
    } else if (won && !last.won) {
      for (const [order, pitch] of WINNING_NOTES.entries()) note(context, pitch, order * 0.13);
    } else if (grown.length) {
      const drawn = scene.piles.some(({ draws }, index) => draws && growth(index) !== 0);
      this.#rustle(context, drawn ? PITCH.stock : PITCH.column, 0);
      if (grown.some(({ zone }) => zone === "goal")) note(context, PITCH.foundation, 0.05);
    }
  }

  /** Gives the sound device back. */
  stop() {
    this.#context?.close();
    this.#context = this.#last = null;
  }

  #start() {
    const context = new AudioContext();
    const { sampleRate } = context;
    this.#context = context;
    this.#noise = context.createBuffer(1, Math.ceil(RUSTLE_SECONDS * sampleRate), sampleRate);
    const samples = this.#noise.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
    // A browser lets sound start only from a gesture, and a phone suspends it for every call.
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(gesture, this.#wake, { capture: true });
    }
    return context;
  }

  #wake = () => {
    if (this.#context?.state !== "running") this.#context?.resume();
  };

  /**
   * @param {AudioContext} context
   * @param {number} pitch
   * @param {number} delay in seconds
   */
  #rustle(context, pitch, delay) {
    const source = new AudioBufferSourceNode(context, { buffer: this.#noise });
    // No two cards sound quite alike.
    const frequency = pitch * (0.9 + 0.2 * Math.random());
    const filter = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 0.9 });
    const start = context.currentTime + delay;
    source.connect(filter).connect(fading(context, RUSTLE_VOLUME, start, RUSTLE_SECONDS));
    source.start(start);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} frequency
 * @param {number} delay in seconds
 */
function note(context, frequency, delay) {
  const source = new OscillatorNode(context, { frequency });
  const start = context.currentTime + delay;
  source.connect(fading(context, NOTE_VOLUME, start, NOTE_SECONDS));
  source.start(start);
  source.stop(start + NOTE_SECONDS);
}

/**
 * A way to the speaker that swells too slowly to click, and dies away.
 * @param {AudioContext} context
 * @param {number} volume
 * @param {number} start
 * @param {number} seconds
 */
function fading(context, volume, start, seconds) {
  const node = new GainNode(context, { gain: 0 });
  node.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.006);
  node.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
  node.connect(context.destination);
  return node;
}
