// The little that HTML and htmx do not do by themselves.

const unsavedNotice = document.getElementById("unsaved");
const noAnswer = unsavedNotice.innerHTML;
const DISK_FULL = 507;
const loginToken = () => document.cookie.match(/(?:^|; )grader_csrf=(\w+)/)?.[1];
let tokenOfThePage = loginToken();
let hasUnsavedEdits = false;

document.addEventListener("htmx:afterRequest", ({ target, detail: { requestConfig, successful, xhr } }) => {
  if (requestConfig.verb !== "post" || target.closest("[data-saves-nothing]")) return;
  unsavedNotice.hidden = successful === true;
  const refusal = document.getElementById(`refusal-${xhr.status}`);
  if (xhr.status === DISK_FULL) unsavedNotice.textContent = xhr.responseText;
  else if (refusal) unsavedNotice.textContent = refusal.content.textContent;
  else unsavedNotice.innerHTML = noAnswer;
});

// A trial that fails loses nothing, but its old results must not pass for new. One that is replaced has not failed.
for (const outcome of ["htmx:sendError", "htmx:responseError", "htmx:timeout", "htmx:beforeSwap"]) {
  document.addEventListener(outcome, ({ target, detail }) => {
    const notice = target.closest("[data-saves-nothing]")?.querySelector("[data-no-answer]");
    if (notice) notice.hidden = outcome === "htmx:beforeSwap" && !detail.isError;
  });
}

// Logging in again in another tab changes the token that every form must carry.
function renewTokens() {
  if (!loginToken() || loginToken() === tokenOfThePage) return;
  tokenOfThePage = loginToken();
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = tokenOfThePage;
}
document.addEventListener("submit", renewTokens, true);
document.addEventListener("htmx:confirm", renewTokens);

// While capturing, so that a refusal stops htmx too.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.matches("[data-guard]")) {
    hasUnsavedEdits = event.target.matches("[hx-post]"); // Until its reply leads away from the page.
  }
}, true);

// The server acts once on a form that is sent twice, but a browser shows only the second reply. And the second
// click of two can land on a button that has only just been drawn.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.type === "submit") {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

document.addEventListener("change", ({ target }) => {
  if (!target.matches("select, [type=checkbox]")) return;
  const button = target.closest("[data-presses]")?.dataset.presses;
  if (button) document.getElementById(button).click();
  else target.closest("[data-submits]")?.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) window.print();
});

document.addEventListener("input", ({ target }) => {
  if (target.closest("[data-guard]")) hasUnsavedEdits = true;
  if (target.dataset.reveals) document.getElementById(target.dataset.reveals).hidden = false;
});

// Only a save's reply leaves without asking. A poll is also led away when the login has ended.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { requestConfig, xhr } }) => {
  if (requestConfig.verb === "post" && xhr.getResponseHeader("HX-Redirect")) hasUnsavedEdits = false;
});

window.addEventListener("beforeunload", (event) => {
  if (hasUnsavedEdits) event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-select]")) target.select();
});
