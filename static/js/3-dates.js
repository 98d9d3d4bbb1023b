// Shows instants in the reader's own time zone.

/** @type {Intl.DateTimeFormatOptions} */
const parts = { numberingSystem: "latn", weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const soon = new Intl.DateTimeFormat(document.documentElement.lang, parts);
const far = new Intl.DateTimeFormat(document.documentElement.lang, { numberingSystem: "latn", dateStyle: "long" });

// The server dates lessons and files by this.
document.cookie = `guessroom_zone=${soon.resolvedOptions().timeZone}; path=/; samesite=lax`;

function draw() {
  for (const time of document.querySelectorAll("time")) {
    const text = ("day" in time.dataset ? far : soon).format(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}

document.addEventListener("htmx:after:swap", draw);
draw();
