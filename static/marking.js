// Marking a whole question by keyboard. A key presses a button of the outlined group, or of the toolbar.

const screenForm = document.getElementById("marking");
const SETTLING_MS = 700; // How long a group that has just changed ignores keys, so that it is read first.
const VERBS = { Enter: "confirm", "+": "raise", "=": "raise", "-": "lower" };

const all = (selector, within = screenForm) => [...within.querySelectorAll(selector)];
const boxesOf = (element) => all("[name=ticked]", element);
const tickedBoxes = () => all("[name=ticked]:checked");
const currentGroup = () => document.activeElement.closest(".group");
const groupOf = (id) => all(".group").find((group) => group.dataset.ids.split(",").includes(id));
const toolbarButton = (value) => screenForm.querySelector(`.toolbar button[value="${value}"]`);

let sending = null; // While a save is under way: what was pressed, and how the page stood.
let ignoresKeysUntil = 0;
let hasBegun = false;

function goTo(element) {
  if (!element) return;
  element.focus({ preventScroll: true });
  const shown = element.closest("li, .group");
  if (!isInView(shown)) shown.scrollIntoView({ block: isTallerThanView(shown) ? "start" : "center" });
}

// Between the scheme, where it stands above the answers, and the toolbar.
function view() {
  const scheme = document.querySelector(".scheme-side").getBoundingClientRect();
  const isAbove = scheme.right > screenForm.getBoundingClientRect().left;
  return { top: isAbove ? scheme.bottom : 0, bottom: document.getElementById("toolbar").getBoundingClientRect().top };
}

function isTallerThanView(element) {
  return element.offsetHeight > 0.8 * (view().bottom - view().top);
}

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  if (isTallerThanView(element)) return top < view().bottom && bottom > view().top;
  return top >= view().top - 1 && bottom <= view().bottom + 1;
}

// The next doubtful one down the page. When none is left, the least sure of those that nobody has confirmed.
function nextToRead(from) {
  const isLater = (group) => !from || from.compareDocumentPosition(group) & Node.DOCUMENT_POSITION_FOLLOWING;
  const doubtful = all(".group.doubtful").filter((group) => group !== from);
  if (doubtful.length) return doubtful.find(isLater) ?? doubtful[0];
  const open = all(".group.open").filter((group) => group !== from);
  return open.sort((one, other) => other.dataset.stake - one.dataset.stake)[0];
}

function step(elements, current, direction) {
  if (current) return elements[elements.indexOf(current) + direction];
  return elements.find((element) => element.getBoundingClientRect().top >= view().top);
}

function stepByAnswer(direction) {
  const group = currentGroup();
  const box = document.activeElement.closest("li")?.querySelector("[name=ticked]");
  if (box || !boxesOf(group).length) goTo(step(boxesOf(screenForm), box, direction));
  else goTo(direction > 0 ? boxesOf(group)[0] : step(boxesOf(screenForm), boxesOf(group)[0], -1));
}

function tick(boxes, isTicked) {
  for (const box of boxes) box.checked = isTicked;
  showTickedCount();
}

function showTickedCount() {
  const count = tickedBoxes().flatMap((box) => box.value.split(",")).length;
  const counter = document.getElementById("ticked-count");
  counter.textContent = counter.dataset.wording.replace("{count}", count);
}

const outlined = () => document.activeElement.closest(".group li, .group");

// Nothing is marked by a key unless the teacher can see it.
function isReady() {
  if (tickedBoxes().length) return true;
  if (outlined() && isInView(outlined())) return true;
  goTo(outlined() ? document.activeElement : nextToRead(null));
  return false;
}

function press(verb) {
  if (!isReady()) return;
  if (!tickedBoxes().length && outlined().matches(".group")) {
    const button = outlined().querySelector(`button[value^="${verb} "]`);
    if (button) button.click();
    else if (verb === "confirm") goTo(nextToRead(currentGroup()));
    return;
  }
  if (!toolbarButton(verb)) return;
  if (!tickedBoxes().length) tick(boxesOf(outlined()), true);
  toolbarButton(verb).click();
}

function startTyping(id) {
  if (!isReady()) return;
  if (!tickedBoxes().length) tick(boxesOf(outlined()), true);
  document.getElementById(id).focus({ preventScroll: true });
}

function toggleTicks() {
  const boxes = outlined() ? boxesOf(outlined()) : [];
  tick(boxes, !boxes.every((box) => box.checked));
}

function amend() {
  const answer = outlined()?.querySelector("[data-answer]")?.dataset.answer;
  const address = document.querySelector("[data-amend-address]")?.dataset.amendAddress;
  if (answer && address) location.assign(address.replace("/0/", `/${answer}/`));
}

// Once the grader has finished, a page that the teacher has not begun on is drawn again.
function reloadIfUntouched() {
  if (document.getElementById("ready") && !hasBegun && scrollY === 0) location.reload();
}

function commandFor({ key, target }) {
  const isOnAControl = target.closest("a, button, summary");
  if (key === "Enter" && isOnAControl) return null;
  if (key in VERBS) return () => press(VERBS[key]);
  if (/^\d$/.test(key)) return () => press(`flip:${key === "0" ? 10 : key}`);
  if (key === " ") return target.matches(".group") ? toggleTicks : null;
  if (key === "ArrowDown" && currentGroup()) return () => stepByAnswer(1);
  if (key === "ArrowUp" && currentGroup()) return () => stepByAnswer(-1);
  return {
    n: () => goTo(nextToRead(currentGroup())),
    j: () => goTo(step(all(".group"), currentGroup(), 1)),
    k: () => goTo(step(all(".group"), currentGroup(), -1)),
    x: toggleTicks,
    p: () => startTyping("score"),
    c: () => startTyping("comment"),
    m: () => tickedBoxes().length && currentGroup()?.querySelector(".move")?.click(),
    a: amend,
    u: () => toolbarButton("undo").click(),
    h: () => toolbarButton("names").click(),
    r: () => document.getElementById("sort-again").click(),
    "?": () => document.getElementById("keys").showModal(),
    escape: () => tick(tickedBoxes(), false),
  }[key.toLowerCase()];
}

function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.closest("dialog[open], [data-own-keys]")) return;
  if (target.matches("textarea, input:not([type=checkbox])")) {
    if (key === "Escape") goTo(tickedBoxes()[0]);
    return;
  }
  if (event.shiftKey && key.startsWith("Arrow")) return; // Selecting a student's words.
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  const isMoving = /^(Arrow|[jkJK]$)/.test(key);
  // A key held down, or pressed ahead, must not mark answers unseen.
  if (isMoving || !(event.repeat || sending || performance.now() < ignoresKeysUntil)) command();
}

function beforeSending({ detail }) {
  const pressed = detail.requestConfig.triggeringEvent?.submitter ?? toolbarButton("apply");
  const [verb, ownIds] = pressed.value.split(" ");
  const ticked = tickedBoxes().map((box) => box.value);
  const anchorId = (ownIds ?? ticked.at(-1) ?? "").split(",")[0];
  sending = {
    verb,
    ticked,
    anchorId,
    isForTicked: !ownIds && verb !== "undo" && verb !== "names",
    wasOnAnAnswer: document.activeElement.matches("[name=ticked]"),
    usedKeys: !pressed.matches(":hover") || document.activeElement !== pressed,
    typed: new Map(all("#score, #comment").map((box) => [box, box.value])),
    summaries: new Map(all(".group").map((group) => [group.dataset.ids, group.ariaLabel])),
  };
}

function afterSending({ detail }) {
  const sent = sending;
  sending = null;
  if (!sent || !detail.successful) return;
  const status = document.getElementById("status").dataset;
  const isDone = "wentWell" in status;
  const staysTicked = !isDone || !sent.isForTicked;
  for (const box of boxesOf(screenForm)) box.checked = staysTicked && sent.ticked.includes(box.value);
  showTickedCount();
  if (!staysTicked) {
    for (const [box, value] of sent.typed) if (box.value === value) box.value = "";
  }
  const actedOn = groupOf(status.focusOn || sent.anchorId);
  if (!sent.usedKeys && !status.focusOn) {
    actedOn?.focus({ preventScroll: true });
  } else if (sent.wasOnAnAnswer && sent.verb !== "undo") {
    goTo(boxesOf(screenForm).find((box) => box.value.split(",").includes(sent.anchorId)) ?? actedOn);
  } else if (isDone && sent.verb === "confirm") {
    const next = nextToRead(actedOn);
    goTo(next ?? actedOn);
    if (next && sent.summaries.get(next.dataset.ids) !== next.ariaLabel) ignoresKeysUntil = performance.now() + SETTLING_MS;
  } else {
    goTo(actedOn);
  }
  if (!isDone) ignoresKeysUntil = performance.now() + SETTLING_MS;
}

if (screenForm) {
  document.addEventListener("keydown", onKey);
  document.getElementById("show-keys").addEventListener("click", () => document.getElementById("keys").showModal());
  document.addEventListener("htmx:afterSettle", reloadIfUntouched);
  for (const start of ["keydown", "pointerdown"]) document.addEventListener(start, () => (hasBegun = true));
  screenForm.addEventListener("change", showTickedCount);
  screenForm.addEventListener("htmx:beforeRequest", beforeSending);
  screenForm.addEventListener("htmx:afterRequest", afterSending);
  window.addEventListener("beforeunload", (event) => {
    if (document.getElementById("comment").value.trim()) event.preventDefault();
  });
}
