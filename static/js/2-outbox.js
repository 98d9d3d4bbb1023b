// Sees each of a room's forms through to its answer, one at a time. A request has
// a key, by which the server counts it once, so it is sent until it is answered.

/** How long an answer may take before its request is sent again, at first. */
const overdue = 2500;
/** After this long a request is given up, since its moment has surely passed. */
const hopeless = 60_000;

const live = document.getElementById("live");

/** @type {Outgoing[]} the first is on its way */
const queue = [];
/** @type {Outgoing | undefined} the last that was given up, which may have arrived */
let abandoned;
let retry = 0;

/** @param {string | undefined} text */
const say = (text) => document.dispatchEvent(new CustomEvent("guessroom:say", { detail: text ?? "" }));

/**
 * Hands the first request to the connection, or tells it that there is none.
 * @param {number} tries so far
 */
function send(tries) {
  clearTimeout(retry);
  if (tries > 0) say(live?.dataset.sending);
  if (queue[0]) retry = setTimeout(send, overdue * 2 ** Math.min(tries, 2), tries + 1);
  document.dispatchEvent(new CustomEvent("guessroom:send", { detail: { request: queue[0], again: tries > 0 } }));
}

/**
 * Stands in for fetch. The response is empty, since the answer comes in a frame.
 * @param {string} action
 * @param {{body: URLSearchParams}} form
 * @returns {Promise<Response>}
 */
function post(action, form) {
  const body = String(form.body);
  const key = abandoned?.action === action && abandoned.body === body ? abandoned.key : crypto.getRandomValues(new Uint32Array(2)).join("-");
  abandoned = undefined;
  return new Promise((resolve, reject) => {
    const giveUp = setTimeout(() => {
      abandoned = request;
      remove(request);
      say(live?.dataset.unanswered);
      reject(new DOMException("no answer", "AbortError"));
    }, hopeless);
    /** @param {number} status */
    const answered = (status) => {
      clearTimeout(giveUp);
      remove(request);
      resolve(new Response("", { status }));
    };
    const request = { key, action, body, answered };
    queue.push(request);
    if (queue.length === 1) send(0);
  });
}

/** @param {Outgoing} request */
function remove(request) {
  const place = queue.indexOf(request);
  queue.splice(place, 1);
  if (place === 0) send(0);
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (live && ctx.request.method === "POST") ctx.fetch = post;
});
