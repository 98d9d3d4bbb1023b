// Counts down from the time that the server says is left. The device's own time
// of day plays no part.

const inSeconds = document.getElementById("live")?.dataset.seconds ?? "";
let due = NaN;

function draw() {
  const clock = document.getElementById("clock");
  if (Number.isNaN(due)) clock?.replaceChildren();
  if (!clock || Number.isNaN(due)) return;
  const left = Math.max(0, due - performance.now());
  const seconds = Math.ceil(left / 1000);
  const text = seconds < 60 ? inSeconds.replace("{seconds}", String(seconds)) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.style.setProperty("--left", String(left / Number(document.getElementById("live")?.dataset.span)));
}

function restart() {
  due = performance.now() + Number(document.getElementById("live")?.dataset.left);
  draw();
}

document.addEventListener("guessroom:stamp", restart);
setInterval(draw, 250);
restart();
