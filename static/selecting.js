// Changing the scheme from an answer. Words that are selected in an element with `data-answer` get a menu.
// A page that holds unsaved text has a `data-amends` button, which is pressed to save it before the page is left.

(() => {
  const menu = document.getElementById("selection-menu");
  const hint = document.getElementById("selection-hint");
  const PAUSE = 250; // Milliseconds. A selection by touch or by keys has no event that ends it.
  // In a script without spaces, a selection would grow to the whole sentence.
  const LETTER = String.raw`(?:(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{N}]|\p{M})`;
  const WORD_START = new RegExp(`${LETTER}+(?:['’.,]${LETTER}+)*$`, "u");
  const WORD_END = new RegExp(String.raw`^${LETTER}+(?:['’]${LETTER}+|[.,]\p{N}+)*`, "u");

  let timer = null;
  let isDragging = false;
  let isPressingMenu = false;
  let turn = 0; // A menu that arrives after the selection has moved on is dropped.
  let shownRange = null;
  let cameFrom = null;
  let afterSaving = null;

  function selected() {
    const selection = document.getSelection();
    if (selection.isCollapsed || !selection.rangeCount) return null;
    const range = selection.getRangeAt(0);
    const around = range.commonAncestorContainer;
    const element = around.nodeType === Node.ELEMENT_NODE ? around : around.parentElement;
    const inside = element.closest("[data-answer]");
    // A triple click, or a drag past the last word, ends outside the answer.
    const answers = inside ? [inside] : [...element.querySelectorAll("[data-answer]")];
    const found = answers.filter((answer) => range.intersectsNode(answer));
    const withWords = found.map((answer) => ({ answer, range, words: wordsOf(range, answer) })).filter(({ words }) => words);
    const hasAnEnd = (answer) => answer.contains(range.startContainer) || answer.contains(range.endContainer);
    return withWords.length === 1 && hasAnEnd(withWords[0].answer) ? withWords[0] : null;
  }

  // Those of the answer that the range covers, with any that it cuts made whole.
  function wordsOf(range, answer) {
    const text = answer.textContent;
    const start = answer.contains(range.startContainer) ? offsetIn(answer, range.startContainer, range.startOffset) : 0;
    const end = answer.contains(range.endContainer) ? offsetIn(answer, range.endContainer, range.endOffset) : text.length;
    let words = text.slice(start, end);
    if (WORD_END.test(words)) words = (text.slice(Math.max(start - 40, 0), start).match(WORD_START)?.[0] ?? "") + words;
    if (WORD_START.test(words.slice(-2))) words += `x${text.slice(end)}`.match(WORD_END)[0].slice(1);
    return words.trim();
  }

  function offsetIn(answer, node, offset) {
    const before = document.createRange();
    before.setStart(answer, 0);
    before.setEnd(node, offset);
    return before.toString().length;
  }

  async function followSelection() {
    if (isDragging || isPressingMenu) return;
    const selection = selected();
    if (!selection) {
      if (!menu.contains(document.activeElement)) close();
      return;
    }
    const ownTurn = ++turn;
    const choices = await choicesFor(selection.answer);
    if (ownTurn !== turn) return;
    if (choices) open(choices, selection);
    else close();
  }

  async function choicesFor(answer) {
    try {
      const reply = await fetch(menu.dataset.address.replace("/0/", `/${answer.dataset.answer}/`));
      return reply.ok && !reply.redirected ? (await reply.text()).trim() : "";
    } catch {
      return ""; // Selecting may have been for copying, so it raises no alarm.
    }
  }

  function open(choices, { range, words }) {
    menu.innerHTML = choices;
    menu.querySelector("[name=words]").value = words;
    menu.open = true; // Not `show()`, which takes the focus and would end a selection by keys.
    shownRange = range;
    place();
    hint.textContent = hint.dataset.text;
  }

  function place() {
    const around = shownRange.getBoundingClientRect();
    const gap = matchMedia("(pointer: coarse)").matches ? 28 : 8; // Clear of a touch screen's handles.
    const fitsBelow = around.bottom + gap + menu.offsetHeight <= innerHeight;
    const above = around.top - gap - menu.offsetHeight;
    const top = fitsBelow || above < 0 ? around.bottom + gap : above;
    const left = Math.min(around.left, document.documentElement.clientWidth - menu.offsetWidth - 8);
    menu.style.top = `${top + scrollY}px`;
    menu.style.left = `${Math.max(left, 8) + scrollX}px`;
  }

  function close() {
    turn += 1;
    if (menu.contains(document.activeElement)) cameFrom?.focus({ preventScroll: true });
    menu.open = false;
    hint.textContent = "";
  }

  window.addEventListener("resize", () => {
    if (menu.open) place();
  });

  document.addEventListener("selectionchange", () => {
    clearTimeout(timer);
    timer = setTimeout(followSelection, PAUSE);
  });

  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    isPressingMenu = menu.contains(target);
    isDragging = pointerType === "mouse" && !isPressingMenu;
    if (!isPressingMenu) close();
  });

  for (const ending of ["pointerup", "pointercancel"]) {
    document.addEventListener(ending, () => {
      clearTimeout(timer);
      if (!isPressingMenu) timer = setTimeout(followSelection, PAUSE / 5);
      isDragging = false;
      isPressingMenu = false;
    });
  }

  // While capturing, so that the page's own keys do not see these.
  window.addEventListener("keydown", (event) => {
    if (!menu.open) return;
    const buttons = [...menu.querySelectorAll("button")];
    const position = buttons.indexOf(document.activeElement);
    if (event.key === "Escape") {
      close();
      document.getSelection().removeAllRanges();
    } else if (event.key === "Tab" && position < 0) {
      cameFrom = document.activeElement;
      buttons[0].focus();
    } else if (event.key === "Tab" || (position >= 0 && ["ArrowDown", "ArrowUp"].includes(event.key))) {
      const step = event.shiftKey || event.key === "ArrowUp" ? -1 : 1;
      buttons.at((position + step) % buttons.length).focus();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }, true);

  menu.addEventListener("submit", (event) => {
    const saver = document.querySelector("[data-amends]");
    if (!saver) return;
    event.preventDefault();
    const form = event.target;
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "choice", value: event.submitter.value }));
    close();
    saver.click();
    afterSaving = () => form.submit();
  });

  document.addEventListener("click", ({ target }) => {
    const address = target.closest("[data-amends]")?.dataset.amends;
    if (address) afterSaving ??= () => location.assign(address);
  }, true);

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    const leave = afterSaving;
    afterSaving = null;
    if (leave && !target.querySelector("[role=alert]")) leave();
    else if (menu.open && !selected() && !menu.contains(document.activeElement)) close();
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) afterSaving = null;
  });

  // Positions are the page's, whatever the menu was included in.
  document.body.append(menu);
})();
