// Shows instants in the reader's own time zone, and has a typed date read in it too.

const format = new Intl.DateTimeFormat(document.documentElement.lang, { numberingSystem: "latn", weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

function draw() {
  for (const time of document.querySelectorAll("time")) {
    const text = format.format(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "POST" && ctx.request.body.has("zone")) ctx.request.body.set("zone", format.resolvedOptions().timeZone);
});

document.addEventListener("htmx:after:swap", draw);
draw();
