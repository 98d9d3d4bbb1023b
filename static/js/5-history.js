// A refused form's page is the answer to a post, which Back cannot fetch again. It
// names the page to come back to.

const page = document.querySelector("[data-page]")?.getAttribute("data-page");
if (page) history.replaceState(null, "", page);
