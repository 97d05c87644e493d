// Short tones, synthesised so that no sound files are needed.

import { remembered } from "./store.js";

export const muted = remembered("muted", false);

const NOTES = { dot: [330], capture: [392, 523], end: [392, 494, 587], alert: [660, 660] };

/** @type {AudioContext | undefined} */
let audio;

/** Safari starts sound only during a touch or a press, and iOS stops it whenever the page is left. */
function resumeAudio() {
  if (muted.value) return;
  audio ??= new AudioContext();
  // If this fails, the next touch tries again.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

for (const type of ["touchend", "click", "keydown"]) {
  addEventListener(type, resumeAudio, { capture: true });
}

/** @param {keyof typeof NOTES} name */
export function sound(name) {
  // Notes that are queued while audio is suspended would all sound together when it resumes.
  if (muted.value || audio?.state !== "running") return;
  for (const [index, frequency] of NOTES[name].entries()) {
    const start = audio.currentTime + index * 0.1;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.05, start).exponentialRampToValueAtTime(0.001, start + 0.11);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.12);
  }
}
