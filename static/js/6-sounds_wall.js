// The projector's sounds, which are off until its switch is pressed.

const toggle = document.getElementById("sounds");

/** @type {Record<string, number[]>} Each is its notes, in semitones above A. */
const tunes = { step: [3], lead: [3, 10], win: [3, 7, 15], reveal: [-9, -5, -2, 3], final: [3, 7, 10, 15, 10, 15] };
const noteTime = 0.13;

/** @type {AudioContext | undefined} */
let audio;

const isOn = () => toggle?.getAttribute("aria-pressed") === "true";

/** @param {string} name */
async function play(name) {
  if (!isOn()) return;
  const asked = performance.now();
  audio ??= new AudioContext();
  await audio.resume();
  if (performance.now() - asked > 1000) return; // the browser held it back until the page was touched
  for (const [i, semitones] of tunes[name].entries()) {
    const start = audio.currentTime + i * noteTime;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (semitones / 12) });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * noteTime);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * noteTime);
  }
}

// The switch outlasts the page's reloads. Storage that is blocked throws.
try {
  toggle?.setAttribute("aria-pressed", sessionStorage.getItem("sounds") ?? "false");
  if (toggle) addEventListener("pagehide", () => sessionStorage.setItem("sounds", String(isOn())));
} catch {
  toggle?.setAttribute("aria-pressed", "false");
}

toggle?.addEventListener("click", () => {
  toggle.setAttribute("aria-pressed", String(!isOn()));
  play("lead");
});
document.addEventListener("guessroom:sound", ({ detail }) => play(detail));
