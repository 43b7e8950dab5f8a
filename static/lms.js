// The steps of a launch that need a script. The frame's own storage does a cookie's work where it has none.

function remember(state) {
  try {
    sessionStorage.setItem(state, "begun");
    return true;
  } catch {
    return document.cookie.includes(state);
  }
}

function recall(state) {
  try {
    const wasBegunHere = sessionStorage.getItem(state) !== null;
    sessionStorage.removeItem(state);
    return wasBegunHere;
  } catch {
    return false;
  }
}

const beginning = document.getElementById("beginning");
if (beginning) {
  if (remember(beginning.dataset.state)) location.replace(beginning.dataset.next);
  else beginning.hidden = false;
}

const confirming = document.getElementById("confirming");
if (confirming) {
  if (recall(confirming.elements.state.value)) confirming.submit();
  else confirming.hidden = false;
}

document.getElementById("returning")?.submit();

document.getElementById("registered")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
