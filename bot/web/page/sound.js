// A few made-up sounds. They are off until the player asks for them.

/** Each note is its pitch, start and length. @type {Record<string, [OscillatorType, number[][]]>} */
const SOUNDS = {
  clack: [
    "triangle",
    [
      [1250, 0, 0.035],
      [420, 0.008, 0.06],
    ],
  ],
  move: [
    "triangle",
    [
      [700, 0, 0.04],
      [260, 0.01, 0.09],
    ],
  ],
  turn: [
    "sine",
    [
      [660, 0, 0.16],
      [880, 0.11, 0.3],
    ],
  ],
  tick: ["sine", [[990, 0, 0.05]]],
  refused: [
    "triangle",
    [
      [200, 0, 0.1],
      [160, 0.09, 0.18],
    ],
  ],
  win: [
    "triangle",
    [523, 587, 659, 784, 880, 1047].map((pitch, n) => [pitch, n * 0.09, 0.3 + n * 0.12]),
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} name */
export function play(name) {
  // A browser lets a page make sound only once it has been touched.
  if (navigator.userActivation && !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  void audio.resume();
  const [type, notes] = SOUNDS[name];
  for (const [frequency, start, length] of notes) {
    const [tone, gain] = [new OscillatorNode(audio, { type, frequency }), new GainNode(audio)];
    const at = audio.currentTime + start;
    gain.gain.setValueAtTime(0.18, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
