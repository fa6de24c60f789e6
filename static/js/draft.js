// A half-entered deal survives Back and a reload. The browser's own memory is switched off, since it goes by
// position: it would tick another declarer, or put a saved deal's answers into the next deal's form.
const DRAFT = `draft ${location.pathname}`;
const nextDeal = () => document.querySelector("#sheet.spread #entry");

function keepDraft() {
  const form = nextDeal();
  if (form?.matches(".begun")) sessionStorage.setItem(DRAFT, JSON.stringify([...new FormData(form)]));
  else sessionStorage.removeItem(DRAFT);
}

function restoreDraft() {
  const form = nextDeal();
  const values = new FormData();
  for (const [name, value] of JSON.parse(sessionStorage.getItem(DRAFT)) ?? []) values.append(name, value);
  if (!form || !["base", "seating", "pending", "entry"].every((name) => values.get(name) === form.elements[name].value)) return;
  values.set("preview", "");
  htmx.ajax("post", form.getAttribute("hx-post"), { source: form, target: "#sheet", values });
}

document.addEventListener("DOMContentLoaded", restoreDraft);
document.addEventListener("visibilitychange", keepDraft);
addEventListener("pagehide", keepDraft);
