// A student's text is saved as a draft while it is typed. What the server lacks is kept in this tab alone,
// since school computers are shared.

const SAVE_EVERY_MS = 2000;
const form = document.getElementById("answers");
const statusLine = document.getElementById("saving");
const unsaved = new Set();
let saving = Promise.resolve(true);
let timer = null;
let tabStorage = null;
try {
  tabStorage = sessionStorage;
} catch {
  // An LMS's frame may be denied it, and drafts still reach the server.
}

const wordsFor = (status) => document.getElementById(`status-${status}`)?.content.textContent.trim();
const keyOf = (box) => `${location.pathname} ${box.name}`;
const seenBeside = (box) => form.elements[box.name.replace("answer", "seen")];

function noteEdit(box) {
  unsaved.add(box);
  tabStorage?.setItem(keyOf(box), JSON.stringify({ text: box.value, seen: seenBeside(box).value }));
  document.getElementById("hand-in-status")?.remove();
  saveSoon();
}

function saveSoon() {
  timer ??= setTimeout(save, SAVE_EVERY_MS);
}

// One at a time, so that an older draft cannot arrive after a newer one. False if handing in would fail.
function save() {
  clearTimeout(timer);
  timer = null;
  saving = saving.then(sendDrafts);
  return saving;
}

async function sendDrafts() {
  const sent = new Map();
  const body = new URLSearchParams();
  for (const box of unsaved) {
    sent.set(box, box.value);
    body.set(box.name, box.value);
    body.set(seenBeside(box).name, seenBeside(box).value);
  }
  let reply;
  try {
    reply = await fetch(form.dataset.drafts, { method: "POST", body, signal: AbortSignal.timeout(20000) });
  } catch {
    reply = null;
  }
  const mayPass = reply === null || reply.status >= 500;
  const obstacle = wordsFor(reply?.status);
  if (mayPass || obstacle) {
    show(obstacle ?? wordsFor("offline"), true);
    if (mayPass && unsaved.size) saveSoon();
    return false;
  }
  if (!reply.ok) {
    show(reply.status === 409 ? await reply.text() : wordsFor("unsaved"), true);
    return true;
  }
  for (const [box, text] of sent) {
    if (box.value === text) {
      unsaved.delete(box);
      tabStorage?.removeItem(keyOf(box));
    }
  }
  show(wordsFor("saved"), false);
  return true;
}

function show(text, isProblem) {
  statusLine.textContent = text;
  statusLine.className = isProblem ? "problem" : "hint";
}

for (const box of form.querySelectorAll("textarea")) {
  const kept = JSON.parse(tabStorage?.getItem(keyOf(box)) ?? null);
  tabStorage?.removeItem(keyOf(box));
  if (kept && kept.text.trim().normalize() !== box.value) {
    box.value = kept.text;
    seenBeside(box).value = kept.seen;
    noteEdit(box);
  }
  box.addEventListener("input", () => noteEdit(box));
}

// The page stays, with its text, unless the server is there to take it.
let isLeaving = false;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await save()) {
    isLeaving = true;
    form.submit();
  }
});

window.addEventListener("beforeunload", (event) => {
  if (unsaved.size && !isLeaving) event.preventDefault();
});
