// A refused form's page is the answer to a post, which Back cannot fetch again. It
// names the page to come back to.

const page = document.querySelector("[data-page]")?.getAttribute("data-page");
if (page) history.replaceState(null, "", page);

// A choice of language has been remembered, and Back must not make it again. A frame may get no cookie.
const address = new URL(location.href);
if (address.searchParams.has("lang") && top === window) {
  address.searchParams.delete("lang");
  history.replaceState(null, "", address);
}
