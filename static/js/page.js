// What every page shares. All of it is optional: the forms work without scripts.
document.documentElement.classList.add("script");

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function on(type, selector, handle) {
  // Capturing, so that a form is settled before htmx reads it.
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  }, true);
}

function type(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// Runs for the page as loaded, and again after htmx has replaced a part of it.
function whenShown(prepare) {
  document.addEventListener("DOMContentLoaded", prepare);
  document.addEventListener("htmx:afterSwap", prepare);
}

// The totals, and after them the start of the next deal's form: below on a phone, beside on a laptop.
function showNextDeal(totals) {
  const isBeside = getComputedStyle(totals.closest("section")).position === "sticky";
  totals.scrollIntoView();
  if (isBeside) scrollTo(0, 0);
}

whenShown(() => {
  for (const element of all("[data-reveal]")) {
    if (element.id === "totals") showNextDeal(element);
    else element.scrollIntoView({ block: "nearest" });
    delete element.dataset.reveal;
  }
});

document.addEventListener("DOMContentLoaded", () => {
  // Whoever opens a running sheet wants its totals and the next deal, not deal 1.
  const totals = document.querySelector("#sheet:has(#entry) #totals");
  if (totals && !location.hash && totals.getBoundingClientRect().top > innerHeight / 2) showNextDeal(totals);
});

on("click", "tr.deal", (row, event) => {
  event.preventDefault();
  const link = row.querySelector("a");
  const isOpen = row.classList.toggle("open");
  document.querySelector(link.hash).classList.toggle("open", isOpen);
  link.setAttribute("aria-expanded", isOpen);
});

on("focusin", "input[readonly]", (box) => box.select());

// Signing in from another tab replaces the token that this page was sent with.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )scorekeeper-csrf=([^;]+)/);
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token[1];
});

const trouble = document.getElementById("trouble");

const SENDERS = "form, #entry .dealer";

on("htmx:beforeRequest", SENDERS, (sender, { detail }) => {
  if (detail.elt === sender) trouble.hidden = true;
});

on("htmx:afterRequest", SENDERS, (sender, { detail }) => {
  const { status } = detail.xhr;
  if (detail.elt !== sender || (status >= 200 && status < 400)) return;
  trouble.textContent = trouble.dataset[{ 0: "offline", 403: "forbidden", 404: "gone" }[status] ?? "failed"];
  if (detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) trouble.append(` ${detail.xhr.responseText}`);
  trouble.hidden = false;
});
