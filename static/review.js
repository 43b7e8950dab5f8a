// Reviewing by keyboard. A key presses the card's control that has it as `data-key`.

const card = document.getElementById("card");
const ahead = document.getElementById("ahead"); // Has a twin of each text box, for the card that is to come.
const LEAVING = '[value="accept"], [value="skip"], [value="undo"]'; // These lead to another answer.
const LOOKING = '[value="names"], [value^="apart"], [value="transcript"], [data-refreshes]'; // These draw the card again, and change no mark.

const shown = () => card.querySelector("[data-response]")?.dataset.response;
const announcement = () => card.querySelector("[data-announce]").dataset.announce;
const isTextBox = (element) => element.matches("textarea, input");
const twins = () => [...ahead.querySelectorAll("textarea, input")];
const boxOf = (twin) => document.getElementById(twin.id.replace("ahead-", ""));

let saving = null; // While a save is under way: the card as it was, and what has been pressed and typed since.
let submitter = null;
let isRedirected = false;

function press(selector) {
  const control = card.querySelector(selector);
  if (!control || control.closest("[inert]")) return;
  if (isTextBox(control)) startTyping(control);
  else if (saving && !control.dataset.opens) keepForLater(control, selector);
  else control.click();
}

function keepForLater(button, selector) {
  saving.pressed.push(selector);
  saving.isLeaving ||= button.matches(LEAVING);
}

function startTyping(box) {
  box.closest("details")?.setAttribute("open", "");
  if (box.matches("textarea")) box.setSelectionRange(box.value.length, box.value.length);
  box.focus(); // The score's box selects its text, so that new points replace the old.
}

function selectorOf(button) {
  return button.name ? `button[value="${CSS.escape(button.value)}"]:not([hidden])` : `[data-key="${button.dataset.key}"]`;
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.closest("dialog[open]")) return; // The focus stays in a closed one for a moment.
  if (isTextBox(target)) {
    const isEnter = key === "Enter" && !event.shiftKey;
    if (isEnter || key === "Escape") card.focus({ preventScroll: true });
    if (!isEnter) return;
    event.preventDefault();
    if (ahead.contains(target)) return; // Nobody accepts an answer before it is shown.
    if (target.dataset.enter) return press(`button[value="${target.dataset.enter}"]`);
  } else if (key === "Enter" && target.closest("a, button, summary")) {
    return;
  }
  const selector = `[data-key="${CSS.escape(key === "0" ? "10" : key.toLowerCase())}"]`;
  if (!card.querySelector(selector)) return;
  event.preventDefault();
  if (!event.repeat) press(selector); // A key held down must not accept a run of answers unseen.
});

card.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.opens) {
    document.getElementById(button.dataset.opens).showModal();
  } else if (button?.dataset.comment) {
    document.getElementById("comment").focus();
    const box = document.activeElement;
    box.value = box.value.includes(button.dataset.comment) ? box.value : `${box.value} ${button.dataset.comment}`.trim();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (button && saving) {
    event.preventDefault();
    keepForLater(button, selectorOf(button));
  } else {
    submitter = button;
  }
}, true);

card.addEventListener("focusin", ({ target }) => {
  if (saving?.isLeaving && isTextBox(target)) document.getElementById(`ahead-${target.id}`)?.focus({ preventScroll: true });
});

card.addEventListener("input", ({ target }) => {
  saving?.typed.set(target.id, target.value);
});

card.addEventListener("htmx:beforeRequest", () => {
  const tabbedTo = card.querySelector("button:focus-visible");
  saving = {
    answer: shown(),
    announced: announcement(),
    isLeaving: Boolean(submitter?.matches(LEAVING)),
    isLooking: Boolean(submitter?.matches(LOOKING)),
    pressed: [],
    typed: new Map(),
    tabbedTo: tabbedTo && selectorOf(tabbedTo),
  };
});

card.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  // A form that was sent again leads on, with all of it saved.
  isRedirected = Boolean(detail.xhr.getResponseHeader("HX-Redirect"));
});

card.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) return;
  saving = null;
  showWhatWasTypedAhead();
});

card.addEventListener("htmx:afterSettle", () => {
  if (!saving) return;
  const before = saving;
  saving = null;
  document.getElementById("unsaved").hidden = true;
  document.getElementById("announcement").textContent = announcement();
  const needsReading = Boolean(card.querySelector("[role=alert]"));
  if (before.answer === shown()) {
    carryOn(before, needsReading);
  } else {
    // What was pressed meanwhile was meant for an answer that the teacher could see.
    if (!ahead.contains(document.activeElement)) card.focus({ preventScroll: true });
    if (card.getBoundingClientRect().top < 0) card.scrollIntoView();
  }
  if (saving) return;
  if (shown() && !needsReading) handOverWhatWasTypedAhead();
  showWhatWasTypedAhead();
});

// The same answer has been drawn again.
function carryOn({ announced, isLooking, pressed, typed, tabbedTo }, needsReading) {
  for (const [id, value] of typed) {
    const box = document.getElementById(id);
    box.value = value;
    box.setSelectionRange(value.length, value.length);
  }
  if (!isTextBox(document.activeElement)) (card.querySelector(tabbedTo) ?? card).focus({ preventScroll: true });
  const hasMovedUnseen = isLooking && announced !== announcement();
  if (!needsReading && !hasMovedUnseen) pressed.forEach(press);
}

function handOverWhatWasTypedAhead() {
  for (const twin of twins()) {
    const box = boxOf(twin);
    if (twin === document.activeElement) startTyping(box);
    if (!twin.value) continue;
    box.value = box.value && box.name !== "score" ? `${box.value} ${twin.value}` : twin.value;
    box.setSelectionRange(box.value.length, box.value.length);
    twin.value = "";
  }
}

function showWhatWasTypedAhead() {
  const inUse = twins().filter((twin) => twin.value || twin === document.activeElement);
  ahead.classList.toggle("unseen", inUse.length === 0);
  for (const twin of twins()) twin.classList.toggle("unseen", !inUse.includes(twin));
}

function hasUnsavedText() {
  const form = card.querySelector("form.review:not([inert])");
  const isChanged = (name) => form.elements[name]?.value.trim() !== form.elements[`shown-${name}`]?.value;
  return twins().some((twin) => twin.value) || (form && ["comment", "reason", "score", "transcript"].some(isChanged));
}

// A corrected transcript is being graded. The card is drawn again only while the teacher is not typing on it.
setInterval(() => {
  const isBusy = saving || isTextBox(document.activeElement) || hasUnsavedText();
  if (!isBusy) press("[data-refreshes]");
}, 1500);

window.addEventListener("beforeunload", (event) => {
  if (!isRedirected && (saving || hasUnsavedText())) event.preventDefault();
});
