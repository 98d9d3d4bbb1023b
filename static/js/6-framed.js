// In another site's frame, offers a tab of its own if the browser keeps no cookie there.

const ownTab = document.querySelector(".own-tab[hidden]");

if (ownTab && window.top !== window) {
  const kind = "path=/; samesite=none; secure; partitioned";
  document.cookie = `guessroom_probe=1; max-age=5; ${kind}`;
  ownTab.toggleAttribute("hidden", document.cookie.includes("guessroom_probe="));
}
