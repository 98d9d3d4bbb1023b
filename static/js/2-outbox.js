// Sees each of a room's forms through to its answer, one at a time. A request has
// a key, by which the server counts it once, so it is sent until it is answered.

/** How long an answer may take before its request is sent again, at first. */
const overdue = 2500;
/** After this long a request that is not lasting is given up. */
const hopeless = 60_000;

const live = document.getElementById("live");
const storageKey = `outbox ${location.pathname}`;

/** @type {Outgoing[]} the first is on its way */
const queue = [];
let retry = 0;

/** @param {string | undefined} text */
const say = (text) => document.dispatchEvent(new CustomEvent("guessroom:say", { detail: text ?? "" }));

/**
 * The server refuses a form whose turn has passed, so one that names its turn can
 * wait for any time, and outlast a reload. Any other could do harm by coming late.
 * @param {Outgoing} request
 */
const lasting = (request) => new URLSearchParams(request.body).has("turn");

// Where site data is blocked, storage throws, and requests last as long as the page.
function save() {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(queue.filter(lasting)));
  } catch {
    return;
  }
}

function saved() {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
  } catch {
    return [];
  }
}

/**
 * Hands the first request to the connection, or tells it that there is none.
 * @param {number} tries so far
 */
function send(tries) {
  clearTimeout(retry);
  live?.toggleAttribute("data-overdue", tries > 0);
  if (tries > 0) say(live?.dataset.sending);
  else if (document.getElementById("notice")?.textContent === live?.dataset.sending) say("");
  if (queue[0]) retry = setTimeout(send, overdue * 2 ** Math.min(tries, 2), tries + 1);
  document.dispatchEvent(new CustomEvent("guessroom:send", { detail: { request: queue[0], again: tries > 0 } }));
}

/**
 * Resolves to the status of a request's answer, or to 0 if it was given up.
 * @param {Omit<Outgoing, "answered">} form
 * @returns {Promise<number>}
 */
function enqueue(form) {
  return new Promise((resolve) => {
    /** @param {number} status */
    const answered = (status) => {
      const place = queue.indexOf(request);
      if (place < 0) return;
      queue.splice(place, 1);
      save();
      if (place === 0) send(0);
      resolve(status);
    };
    const request = { ...form, answered };
    if (!lasting(request)) setTimeout(answered, hopeless, 0);
    queue.push(request);
    save();
    if (queue.length === 1) send(0);
  });
}

/**
 * Stands in for fetch. The response is empty, since the answer comes in a frame.
 * @param {string} action
 * @param {{body: URLSearchParams}} form
 */
async function post(action, form) {
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const status = await enqueue({ key, action, body: String(form.body) });
  if (status) return new Response("", { status });
  say(live?.dataset.unanswered);
  throw new DOMException("no answer", "AbortError");
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (live && ctx.request.method === "POST") ctx.fetch = post;
});

if (live) saved().forEach(enqueue);
