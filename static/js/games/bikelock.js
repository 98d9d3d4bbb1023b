// Spins the lock's wheels by drag, tap, mouse wheel and keyboard. The form's text
// field is what is sent, and is there for screen readers on touch screens too.

/** The lock in the page, what its wheels show, and what the server last said of it. */
let state = { id: "", digits: [0], told: "", pulls: 0 };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const rattle = ["none", "translateY(0.1em) rotate(-4deg)", "translateY(0.3em) rotate(3deg)", "translateY(0.3em) rotate(-2deg)", "translateY(0.1em) rotate(1deg)", "none"];

const findLock = () => /** @type {HTMLElement | null} */ (document.querySelector("[data-wheels]"));
const findField = () => /** @type {HTMLInputElement | null} */ (document.querySelector(".dial input"));
const wheels = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-wheels] .wheel")]);
const loose = () => wheels().filter((wheel) => !wheel.hasAttribute("aria-readonly"));

/** @param {Event} event */
const wheelOf = ({ target }) => wheels().find((wheel) => target instanceof Node && wheel.contains(target));

function draw() {
  wheels().forEach((wheel, i) => {
    wheel.setAttribute("aria-valuenow", String(state.digits[i]));
    wheel.querySelectorAll("i, b").forEach((face, at) => (face.textContent = String((state.digits[i] + at + 8) % 10)));
  });
  const field = findField();
  if (!field) return;
  field.tabIndex = -1;
  if (field !== document.activeElement) field.value = state.digits.join("");
}

/**
 * Lets a wheel come to rest from so many digits away.
 * @param {HTMLElement} wheel
 * @param {number} from
 */
function comeToRest(wheel, from) {
  if (!calm.matches) wheel.firstElementChild?.animate({ transform: [`translateY(${from * 20}%)`, "none"] }, { duration: 140, easing: "ease-out" });
}

/**
 * @param {HTMLElement} wheel
 * @param {number} by
 */
function turn(wheel, by) {
  if (!loose().includes(wheel) || wheel.closest("[data-overdue]")) return;
  const i = wheels().indexOf(wheel);
  state.digits[i] = (((state.digits[i] + by) % 10) + 10) % 10;
  draw();
}

/**
 * @param {HTMLElement} wheel
 * @param {number} by
 */
function click(wheel, by) {
  turn(wheel, by);
  if (by && loose().includes(wheel)) comeToRest(wheel, Math.sign(by));
}

document.addEventListener("pointerdown", (down) => {
  const wheel = wheelOf(down);
  if (!wheel || !loose().includes(wheel) || !(wheel.firstElementChild instanceof HTMLElement)) return;
  const { top, height } = wheel.getBoundingClientRect();
  const faces = wheel.firstElementChild.style;
  let [turned, rest, dragged] = [0, 0, false];
  wheel.setPointerCapture(down.pointerId);
  wheel.onpointermove = ({ clientY }) => {
    const digits = (3 * (down.clientY - clientY)) / height;
    dragged ||= Math.abs(digits) > 0.2;
    turn(wheel, Math.round(digits) - turned);
    turned = Math.round(digits);
    rest = turned - digits;
    faces.transform = `translateY(${rest * 20}%)`;
  };
  wheel.onpointerup = wheel.onpointercancel = ({ type }) => {
    wheel.onpointermove = wheel.onpointerup = wheel.onpointercancel = null;
    faces.transform = "";
    // A tap brings the digit above to the middle, and anywhere else the next one.
    if (dragged) comeToRest(wheel, rest);
    else if (type === "pointerup") click(wheel, down.clientY < top + height / 3 ? -1 : 1);
  };
});

let scrolled = 0;

document.addEventListener(
  "wheel",
  (event) => {
    const wheel = wheelOf(event);
    if (!wheel) return;
    event.preventDefault();
    scrolled += event.deltaMode ? 40 * event.deltaY : event.deltaY;
    if (Math.abs(scrolled) < 40) return;
    click(wheel, Math.sign(scrolled));
    scrolled = 0;
  },
  { passive: false },
);

document.addEventListener("keydown", (event) => {
  const target = document.activeElement;
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key; // the digit row, whatever its layout types
  const all = wheels();
  if (!all[0]?.offsetParent || event.altKey || event.ctrlKey || event.metaKey || !(target instanceof Element)) return;
  if (target.matches("input, select") || target.closest(".class, #bar [open]")) return;
  const focused = wheelOf(event);
  let wheel = focused ?? all[0];
  const step = (/** @type {number} */ by) => all[(all.indexOf(wheel) + by + all.length) % all.length].focus();
  if (/^\d$/.test(key)) {
    // The digits that are given away can be typed or left out.
    if (!loose().includes(wheel) && key !== wheel.getAttribute("aria-valuenow")) wheel = loose()[0];
    click(wheel, Number(key) - state.digits[wheels().indexOf(wheel)]);
    step(1);
  } else if (key === "ArrowUp" || key === "ArrowDown") {
    click(wheel, key === "ArrowUp" ? 1 : -1);
    step(0);
  } else if (key === "ArrowRight") step(focused ? 1 : 0);
  else if (key === "ArrowLeft" || key === "Backspace") step(-1);
  else if (key === "Enter" && !event.repeat && !target.matches("a, button, summary")) findField()?.form?.querySelector("button")?.click();
  else return;
  event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  const field = findField();
  if (!field || target !== field || !/^\d{4}$/.test(field.value)) return;
  state.digits = [...field.value].map(Number);
  draw();
});

// The wheels stay where they were over a reload, unless the browser keeps nothing.
addEventListener("pagehide", () => {
  try {
    if (state.id) sessionStorage.setItem("lock", JSON.stringify(state));
  } catch {
    return;
  }
});

/** @param {string} id */
function recall(id) {
  try {
    const kept = JSON.parse(sessionStorage.getItem("lock") ?? "{}");
    return kept.id === id ? kept : {};
  } catch {
    return {};
  }
}

function update() {
  const lock = findLock();
  if (!lock) return;
  const [told, pulls] = [lock.dataset.wheels ?? "", Number(lock.dataset.pulls)];
  const id = location.pathname + lock.id;
  if (id !== state.id) state = { id, digits: [], told: "", ...recall(id), pulls };
  // Wheels that were spun on while a pull was on its way stay where they are.
  if (told !== state.told && (told !== sent || !state.told)) state.digits = [...told].map(Number);
  // In a heist they go back to the player's next combination after a pull or a claim.
  const blocks = document.getElementById("claims")?.dataset.blocks ?? "";
  if (blocks && (blocks !== claimed || (pulls > state.pulls && state.digits.join("") === sent))) state.digits = [...told].map(Number);
  claimed = blocks;
  if (pulls > state.pulls && !calm.matches) lock.animate({ transform: rattle }, 380);
  if (told !== state.told) sent = "";
  Object.assign(state, { told, pulls });
  draw();
}

let sent = "";
let claimed = document.getElementById("claims")?.dataset.blocks;

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement === findField()?.form) sent = findField()?.value ?? "";
});

// A team's first proposal comes into view, between the clues and the lock.
let proposed = false;

document.addEventListener("htmx:after:swap", () => {
  const now = Boolean(findLock() && document.getElementById("back"));
  if (now !== proposed) document.dispatchEvent(new Event("guessroom:reveal"));
  proposed = now;
});

document.addEventListener("htmx:after:swap", update);
update();
