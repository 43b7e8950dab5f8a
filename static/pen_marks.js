// The grid of marks given in pen. A cell is saved when the teacher leaves it. Until the server has it, it is also
// kept in the browser, as ids and a number, so that it outlasts a closed tab or an ended login.

const RETRY_AFTER_MS = 3000;
const form = document.getElementById("pen-marks");
const statusLine = document.getElementById("pen-status");
const undoButton = document.getElementById("undo");
const showRefusedButton = document.getElementById("show-refused");
const pasteDialog = document.getElementById("paste");
const rows = [...form.querySelectorAll("tbody tr")];
const fields = rows.map((row) => [...row.querySelectorAll("input")]);
const itemIds = [...form.querySelectorAll("[data-item]")].map((heading) => heading.dataset.item);
const numberFormat = new Intl.NumberFormat(document.documentElement.lang, { useGrouping: false, maximumFractionDigits: 2 });

const beingTyped = new Map(); // Each field, with what it held before.
const unsent = new Set();
const undoSteps = [];
let saving = Promise.resolve();
let retryTimer = null;
let columnBeforeTabs = null;

const isField = (element) => element.matches("tbody input");
const placeOf = (field) => [field.closest("tr").sectionRowIndex, field.closest("td").cellIndex - 1];
const storagePrefix = `pen-marks ${form.dataset.owner} `;

// Typing

form.addEventListener("beforeinput", ({ target }) => {
  if (!target.readOnly && !beingTyped.has(target)) beingTyped.set(target, target.value);
});

form.addEventListener("input", ({ target }) => {
  if (!beingTyped.has(target)) beingTyped.set(target, target.dataset.saved);
  noteEdit(target);
  showTotal(target.closest("tr"));
  showStatus();
});

form.addEventListener("focusout", finishTyping);
form.addEventListener("submit", (event) => event.preventDefault());

function noteEdit(field) {
  showProblem(field, "");
  keep(field);
}

function finishTyping() {
  for (const [field, before] of beingTyped) {
    if (field.value !== before) undoSteps.push([{ field, before, after: field.value }]);
    unsent.add(field);
  }
  beingTyped.clear();
  return save();
}

function fill(values) {
  for (const [field, value] of values) {
    field.value = value;
    noteEdit(field);
    unsent.add(field);
  }
  showTotalsOf(values.map(([field]) => field));
  save();
}

// A cell that has taken a colleague's mark since is left alone.
function undo() {
  finishTyping();
  const changes = (undoSteps.pop() ?? []).filter(({ field, after }) => isSameMark(field.value, after));
  fill(changes.map(({ field, before }) => [field, before]));
  if (changes.length) moveTo(...placeOf(changes[0].field));
}
undoButton.addEventListener("click", undo);

function putBack(field) {
  if (unsent.has(field)) {
    fill([[field, beingTyped.get(field) ?? field.value]]);
  } else {
    field.value = field.dataset.saved ?? field.value;
    showProblem(field, "");
    forget(field);
  }
  beingTyped.delete(field);
  field.select();
  showTotal(field.closest("tr"));
  showStatus();
}

// Moving. It stops at a cell that takes no mark too, since skipping one would put the next mark in the wrong place.

form.addEventListener("keydown", (event) => {
  const field = event.target;
  if (!isField(field) || event.altKey || event.isComposing) return;
  if (event.ctrlKey || event.metaKey) {
    if (event.key !== "z" || event.shiftKey) return;
    event.preventDefault();
    undo();
    return;
  }
  const [row, column] = placeOf(field);
  if (event.key === "Escape") putBack(field);
  if (event.key === "Tab") columnBeforeTabs ??= column;
  const destination = destinationOf(event, row, column);
  if (!destination) return;
  event.preventDefault();
  columnBeforeTabs = null;
  finishTyping();
  moveTo(...destination);
});

form.addEventListener("click", ({ target }) => {
  columnBeforeTabs = null;
  if (isField(target) && !beingTyped.has(target)) target.select();
});

function destinationOf({ key, shiftKey, target }, row, column) {
  if (key === "Enter") return shiftKey ? [row - 1, column] : [row + 1, columnBeforeTabs ?? column];
  if (shiftKey) return null;
  if (key === "ArrowUp") return [row - 1, column];
  if (key === "ArrowDown") return [row + 1, column];
  if (key === "ArrowLeft" && target.selectionStart === 0) return [row, column - 1];
  if (key === "ArrowRight" && target.selectionEnd === target.value.length) return [row, column + 1];
  return null;
}

// Enter after some Tabs goes back to the column where they began, but only within one row.
form.addEventListener("focusin", ({ target, relatedTarget }) => {
  if (relatedTarget?.closest("tr") !== target.closest("tr")) columnBeforeTabs = null;
});

function moveTo(row, column) {
  const field = fields[row]?.[column];
  field?.focus();
  field?.select();
  field?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// Totals and problems

function readMark(text) {
  const written = text.trim().replace(",", ".");
  return /^(\d+\.?\d*|\.\d+)$/.test(written) ? Number(written) : null;
}

function isSameMark(one, other) {
  return one === other || (readMark(one) !== null && readMark(one) === readMark(other));
}

function showTotal(row) {
  const total = row.querySelector("[data-total]");
  if (!total) return;
  const marks = [readMark(row.dataset.autoPoints)];
  for (const field of fields[row.sectionRowIndex]) {
    const mark = readMark(field.value);
    if (field.readOnly || mark <= Number(field.name.split("/")[1])) marks.push(mark);
  }
  const given = marks.filter((mark) => mark !== null);
  const sum = given.reduce((one, other) => one + other, 0);
  total.textContent = given.length ? numberFormat.format((sum * row.dataset.possible) / row.dataset.counted) : "";
}

function showTotalsOf(changedFields) {
  for (const row of new Set(changedFields.map((field) => field.closest("tr")))) showTotal(row);
}

function showProblem(field, text) {
  field.parentElement.querySelector(".problem")?.remove();
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
  if (!text) return;
  const problem = Object.assign(document.createElement("p"), { className: "problem", id: `${field.id}-problem` });
  problem.textContent = text;
  field.parentElement.append(problem);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", problem.id);
}

const firstRefused = () => form.querySelector("tbody [aria-invalid]");
showRefusedButton.addEventListener("click", () => moveTo(...placeOf(firstRefused())));

function showStatus() {
  const hasRefusals = firstRefused() !== null;
  let state = unsent.size || beingTyped.size ? "saving" : "saved";
  if (hasRefusals) state = "refused";
  statusLine.textContent = statusLine.dataset[state];
  statusLine.className = hasRefusals ? "problem" : "hint";
  showRefusedButton.hidden = !hasRefusals;
  undoButton.disabled = !undoSteps.length;
}

// Saving

// One request at a time, so that an older mark cannot arrive after a newer one.
function save() {
  if (unsent.size) showStatus();
  saving = saving.then(sendCells);
  return saving;
}

async function sendCells() {
  clearTimeout(retryTimer);
  const ready = [...unsent].filter((field) => !beingTyped.has(field));
  if (!ready.length) return;
  const sent = ready.map((field) => ({ field, name: field.name, value: field.value }));
  const reply = await post(form.dataset.save, sent.map(({ name, value }) => [name, value]));
  if (reply === null) {
    retryTimer = setTimeout(save, RETRY_AFTER_MS);
    return;
  }
  const outcomes = JSON.parse(reply);
  for (const { field, name, value } of sent) takeOutcome(field, value, outcomes[name]);
  showTotalsOf(ready);
  showStatus();
}

function takeOutcome(field, sentValue, { name, saved, problem, keepsTyped }) {
  const isTypedOver = field.value !== sentValue || beingTyped.has(field);
  if (isTypedOver && problem) return; // The newer text meets the same check.
  field.name = name;
  field.dataset.saved = saved;
  if (isTypedOver) {
    keep(field);
    return;
  }
  unsent.delete(field);
  if (!keepsTyped && field.value !== saved) {
    field.value = saved;
    if (field === document.activeElement) field.select();
  }
  showProblem(field, problem);
  if (!problem) forget(field);
}

// The reply's text. Without one it gives null, and the page says why.
async function post(address, values) {
  let status = null;
  try {
    const reply = await fetch(address, {
      method: "POST",
      body: new URLSearchParams(values),
      headers: { "X-CSRFToken": loginToken() ?? form.elements.csrfmiddlewaretoken.value },
      redirect: "manual",
      signal: AbortSignal.timeout(60000),
    });
    const text = await reply.text();
    unsavedNotice.hidden = reply.ok;
    if (reply.ok) return text;
    status = reply.type === "opaqueredirect" ? 401 : reply.status;
  } catch {
    unsavedNotice.hidden = false;
  }
  const refusal = document.getElementById(`refusal-${status}`);
  if (refusal) unsavedNotice.textContent = refusal.content.textContent;
  else unsavedNotice.innerHTML = noAnswer;
  return null;
}

// A browser may have no room or forbid storage. The question before leaving the page still guards the marks.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function keep(field) {
  const kept = JSON.stringify({ name: field.name, value: field.value });
  withStorage((storage) => storage.setItem(storagePrefix + field.id, kept));
}

function forget(field) {
  withStorage((storage) => storage.removeItem(storagePrefix + field.id));
}

// Each goes with the name that it was typed under, so the server still notices a colleague's change.
function restoreKept() {
  for (const [key, kept] of withStorage(Object.entries) ?? []) {
    const field = key.startsWith(storagePrefix) && document.getElementById(key.slice(storagePrefix.length));
    if (!field) continue;
    if (field.readOnly) {
      forget(field);
    } else {
      const { name, value } = JSON.parse(kept);
      Object.assign(field, { name, value });
      unsent.add(field);
    }
  }
  showTotalsOf([...unsent]);
  save();
}

// A link waits for the last mark, so that the next page has it.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !unsent.size || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await save();
  location.assign(link.href);
});

window.addEventListener("beforeunload", (event) => {
  finishTyping();
  if (unsent.size || firstRefused()) event.preventDefault();
});

// Pasting. The server works out whose marks they are, and nothing is filled in until the teacher has seen that.

form.addEventListener("paste", async (event) => {
  const text = event.clipboardData.getData("text/plain");
  const isBlock = /[\t\r\n]/.test(text.replace(/\r?\n$/, ""));
  if (!isField(event.target) || !isBlock) return;
  event.preventDefault();
  const [row, column] = placeOf(event.target);
  await finishTyping();
  const check = await post(form.dataset.paste, {
    text,
    students: rows.map((each) => each.dataset.student).join(" "),
    items: itemIds.join(" "),
    student: rows[row].dataset.student,
    item: itemIds[column],
  });
  if (check === null) return;
  pasteDialog.innerHTML = check;
  pasteDialog.showModal();
});

pasteDialog.addEventListener("submit", ({ submitter }) => {
  if (submitter.value !== "fill") return;
  const changes = [];
  for (const pasted of pasteDialog.querySelectorAll("[data-field]")) {
    const field = document.getElementById(pasted.dataset.field);
    if (field && !field.readOnly) changes.push({ field, before: field.value, after: pasted.textContent });
  }
  undoSteps.push(changes);
  fill(changes.map(({ field, after }) => [field, after]));
});

for (const element of document.querySelectorAll("[data-needs-script]")) element.hidden = false;
restoreKept();
