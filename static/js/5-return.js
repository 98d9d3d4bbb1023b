// Takes a player from a review or a replay back to the room when a game starts.

/** @param {HTMLAnchorElement} link */
async function awaitRound(link) {
  for (let version = link.dataset.version; ; ) {
    try {
      const reply = await fetch(`${link.href}${link.search ? "&" : "?"}page=1&after=${version}`, { headers: { Accept: "application/json" } });
      if ([401, 403, 404].includes(reply.status)) return;
      const view = await reply.json();
      if (!view.round.over) return link.click();
      version = view.version;
    } catch {
      await new Promise((wake) => setTimeout(wake, 3000));
    }
  }
}

const link = document.querySelector("#return[data-version]");
if (link instanceof HTMLAnchorElement) awaitRound(link);
