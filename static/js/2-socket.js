// Keeps a room's page connected. The socket only pushes; htmx swaps its frames in.

/** The server sends a frame at least every 10 s. */
const silence = 14_000;
/** A gap this short, such as a restart, is not worth a banner. */
const blip = 1200;

/** @param {HTMLElement} live */
function stayConnected(live) {
  const address = new URL(live.dataset.socket ?? "", location.href.replace(/^http/, "ws"));
  /** @type {WebSocket | undefined} */
  let socket;
  let failures = 0;
  let retry = 0;
  let banner = 0;

  /** @param {boolean} connected */
  function show(connected) {
    const status = document.getElementById("connection");
    if (!status || live.dataset.connected === String(connected)) return;
    live.dataset.connected = String(connected);
    clearTimeout(banner);
    if (connected) status.textContent = "";
    else banner = setTimeout(() => (status.textContent = "Reconnecting… your moves are saved"), blip);
  }

  function hangUp() {
    clearTimeout(retry);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
  }

  function lost() {
    hangUp();
    show(false);
    // The spread keeps a whole school from coming back in the same instant.
    retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 2500) * (0.5 + Math.random()));
  }

  function connect() {
    hangUp();
    const known = Number(live.dataset.version);
    retry = setTimeout(lost, silence);
    socket = new WebSocket(address);
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      clearTimeout(retry);
      retry = setTimeout(lost, silence);
      failures = 0;
      show(true);
      // Only a server restored from a backup is behind what it once sent.
      if (Number(/\d+/.exec(data)) < known) location.reload();
      else htmx.swap({ text: data, target: live, sourceElement: live, swap: "none" });
    };
  }

  // A socket can die without a word while a phone sleeps or changes network.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", hangUp);
  connect();
}

const live = document.getElementById("live");
if (live) stayConnected(live);
