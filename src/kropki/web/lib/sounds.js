// Quiet sounds, made on the spot.

import { remembered } from "./store.js";

export const muted = remembered("muted", false);

const NOTES = { dot: [330], capture: [392, 523], end: [392, 494, 587], alert: [660, 660] };

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof NOTES} name */
export function sound(name) {
  // Browsers refuse sound to a page that has not been touched yet.
  if (muted.value || !navigator.userActivation?.hasBeenActive) return;
  // The first sound opens the device, which must not hold up the dot.
  setTimeout(() => {
    audio ??= new AudioContext();
    for (const [index, frequency] of NOTES[name].entries()) {
      const start = audio.currentTime + index * 0.1;
      const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0.05, start).exponentialRampToValueAtTime(0.001, start + 0.11);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.12);
    }
  }, 30);
}
