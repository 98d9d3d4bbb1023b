// Keeps a game from going on without somebody who is still at it.

// The projector stays on, and so does a device on which a move is to be made. Plain HTTP has no such lock.
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

function keepAwake() {
  const wanted = !document.hidden && Boolean(document.querySelector(".screen, #controls form"));
  if (wanted && !lock) {
    lock = navigator.wakeLock?.request("screen").catch(() => undefined); // a low battery refuses it
  } else if (!wanted && lock) {
    lock.then((held) => held?.release());
    lock = undefined;
  }
}

document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("htmx:after:swap", keepAwake);
keepAwake();

// A table waits for a player who is using their page. A move says so too, so this is seldom needed.
const stirGap = 20_000;
let lastHeard = performance.now();

function stir() {
  const path = document.querySelector("[data-stir]")?.getAttribute("data-stir");
  if (!path || performance.now() - lastHeard < stirGap) return;
  lastHeard = performance.now();
  fetch(path, { method: "POST" }).catch(() => (lastHeard = 0));
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => ctx.request.method === "POST" && (lastHeard = performance.now()));
document.addEventListener("pointerdown", stir);
document.addEventListener("keydown", stir);
