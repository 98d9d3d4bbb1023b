// Keeps a room's page connected: by a WebSocket where one gets through, and by
// waiting requests where none does. Only one of them is in use at a time. It takes
// the page's forms and brings its frames, so an answer is in order with the rest.

/** The server sends a frame at least every 10 s. */
const silence = 13_000;
/** How long a new socket gets before requests are tried beside it. */
const handshake = 2000;
/** A gap this short, such as a restart, is not worth a banner. */
const blip = 1200;

/**
 * Grows with each failure. The spread keeps a whole school from coming back in
 * the same instant.
 * @param {number} failures
 * @param {number} most
 */
const backoff = (failures, most) => Math.min(250 * 2 ** failures, most) * (0.5 + Math.random());

/** @param {HTMLElement} live */
function stayConnected(live) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {AbortController | undefined} */
  let polling;
  /** Whether the socket has brought a frame, and so is the one in use. */
  let socketWorks = false;
  /** How far the waiting requests have seen. Without it, the next frame is whole. */
  let cursor = "";
  /** @type {Outgoing | undefined} the request that has no answer yet */
  let sending;
  let socketFailures = 0;
  let socketTimer = 0;
  let pollTimer = 0;
  let banner = 0;

  /** @param {string} trouble is empty when there is none */
  function show(trouble) {
    const status = document.getElementById("connection");
    const wasTroubled = live.dataset.connected === "false";
    live.dataset.connected = String(!trouble);
    if (!status) return;
    if (!trouble) clearTimeout(banner);
    if (!trouble || status.textContent) status.textContent = trouble;
    else if (!wasTroubled) banner = setTimeout(() => (status.textContent = trouble), blip);
  }

  const lost = () => show(live.dataset.reconnecting ?? "");

  /**
   * @param {string} frame
   * @param {number} known is the page's version when the frame was asked for
   */
  function take(frame, known) {
    show("");
    // Only a server restored from a backup is behind what it once sent.
    if (Number(/\d+/.exec(frame)) < known) location.reload();
    else document.dispatchEvent(new CustomEvent("guessroom:frame", { detail: frame }));
  }

  function closeSocket() {
    clearTimeout(socketTimer);
    socketWorks = false;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
  }

  function stopPolling() {
    clearTimeout(pollTimer);
    polling?.abort();
    polling = undefined;
  }

  function socketFailed() {
    closeSocket();
    socketTimer = setTimeout(openSocket, backoff(socketFailures++, 60_000));
    if (polling) return;
    lost();
    poll();
  }

  function openSocket() {
    closeSocket();
    const known = Number(live.dataset.version);
    try {
      socket = new WebSocket(new URL(live.dataset.socket ?? "", location.href.replace(/^http/, "ws")));
    } catch {
      // Some versions of Safari do not count a socket as 'self' in the security policy.
      socketTimer = setTimeout(socketFailed);
      return;
    }
    socketTimer = setTimeout(socketFailed, silence);
    socket.onclose = socketFailed;
    socket.onmessage = ({ data }) => {
      stopPolling();
      clearTimeout(socketTimer);
      socketTimer = setTimeout(socketFailed, silence);
      const first = !socketWorks;
      socketWorks = true;
      socketFailures = 0;
      cursor = "";
      take(data, known);
      const [, key, status] = /^<data [^>]*data-answer="([^"]*)" data-status="(\d+)"/.exec(data) ?? [];
      if (sending && key === sending.key) sending.answered(Number(status));
      else if (first) transmit();
    };
  }

  function transmit() {
    if (!sending) return;
    const route = new URL(sending.action, location.href).pathname.split("/").pop();
    if (socketWorks) socket?.send(`${sending.key} ${route}\n${sending.body}`);
    else poll();
  }

  /** Asks for frame after frame, until a socket takes over. The first may answer a form. */
  async function poll() {
    stopPolling();
    polling = new AbortController();
    const { signal } = polling;
    for (let request = sending, failures = 0; !signal.aborted; request = undefined) {
      const known = Number(live.dataset.version);
      const address = new URL(request?.action ?? live.dataset.frames ?? "", location.href);
      address.search = new URL(live.dataset.frames ?? "", location.href).search;
      if (cursor) address.searchParams.set("cursor", cursor);
      const { status, text, next } = await ask(address, signal, request);
      if (signal.aborted) return;
      const refusal = request && !next && text.startsWith("<data ");
      if (next || refusal) {
        cursor = next ?? cursor;
        take(text, refusal ? 0 : known);
        if (failures > 0) openSocket(); // the server is back, so a socket may work again
        failures = 0;
        request?.answered(status);
        continue;
      }
      // The seat or the room has gone, and the page that says so is a reload away.
      if (text.startsWith("<data ") && [401, 403, 404].includes(status)) return location.reload();
      if (status === 429) show(live.dataset.crowded ?? "");
      else lost();
      cursor = "";
      await new Promise((wake) => setTimeout(wake, backoff(failures++, status === 429 ? 10_000 : 2500)));
    }
  }

  function disconnect() {
    closeSocket();
    stopPolling();
  }

  function connect() {
    disconnect();
    openSocket();
    pollTimer = setTimeout(poll, handshake);
  }

  // A socket can die without a word while a phone sleeps or changes network.
  function wake() {
    lost();
    connect();
  }

  document.addEventListener("guessroom:send", ({ detail: { request, again } }) => {
    sending = request;
    if (again && socketWorks) socketFailed(); // it may have died without a word
    else transmit();
  });

  let lastTick = Date.now();
  setInterval(() => {
    if (Date.now() - lastTick > 4000 && !document.hidden) wake();
    lastTick = Date.now();
  }, 1000);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  addEventListener("online", wake);
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", disconnect);
  // Leaving or deleting would otherwise reload this page before the next arrives.
  // If the next never does, this one carries on.
  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    disconnect();
    socketTimer = setTimeout(connect, silence);
  });
  connect();
}

/**
 * Makes one waiting request, or posts a form. A failure has no next cursor.
 * @param {URL} address
 * @param {AbortSignal} signal
 * @param {Outgoing} [form]
 */
async function ask(address, signal, form) {
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, silence);
  signal.addEventListener("abort", abort);
  try {
    const headers = { "HX-Request": "true", ...(form && { "Idempotency-Key": form.key }) };
    const reply = await fetch(address, { signal: request.signal, headers, ...(form && { method: "POST", body: new URLSearchParams(form.body) }) });
    return { status: reply.status, text: await reply.text(), next: reply.headers.get("Guessroom-Cursor") };
  } catch {
    return { status: 0, text: "", next: null };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

const live = document.getElementById("live");
if (live) stayConnected(live);

// A player who was removed comes back by themselves when they are readmitted.
if (document.querySelector("[data-readmission]")) {
  setInterval(async () => {
    const { status } = await ask(new URL(location.href), new AbortController().signal);
    if (status === 200 || status === 404) location.reload();
  }, 3000);
}
