// Keeps a page current. Its [data-poll] answers 204, or itself afresh with the page's [data-live] parts.
// A part that is left out has not changed. [data-pauses] makes a visible page wait that many times as long.
const PACE = { visible: 2000, hidden: 30000 };
const PATIENCE_FOR_POLLS = 6000;
const FOCUSABLE = "a, button, summary, input, select, [tabindex]";
const connection = document.getElementById("connection");
const polled = (root = document) => root.querySelector("[data-poll]");
const pause = () => (document.hidden ? PACE.hidden : PACE.visible * (polled()?.dataset.pauses ?? 1));
let misses = 0;
let nextPoll;

// Plain HTTP has no crypto.randomUUID.
const newSubmission = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// What a control is called, by which its successor is found.
const nameOf = (element) => [element.tagName, element.name, element.type === "radio" && element.value, element.getAttribute("href"), element.textContent].join();
const panelName = (details) => details.querySelector("summary").textContent;

// The first of these that is in view stays where it is on the screen.
function holdingStill(change) {
  const anchor = ["#entry.begun", "tr.deal.open", ...(scrollY ? ["#entry", "#totals", "#people"] : [])].find((selector) => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box && box.bottom > 0 && box.top < innerHeight;
  });
  const top = () => anchor && document.querySelector(anchor)?.getBoundingClientRect().top;
  const before = top();
  change();
  scrollBy(0, top() - before || 0);
}

function replacePart(part, fresh) {
  const panels = new Map(all("details", part).map((details) => [panelName(details), details.open]));
  const rows = all("tr.deal.open", part).map((row) => row.dataset.key);
  const known = all("tr.deal", part).map((row) => row.dataset.key);
  const sideways = all(".frame", part).map((frame) => frame.scrollLeft);
  const { scrollTop, scrollHeight, clientHeight } = part;
  const focused = part.contains(document.activeElement) && document.activeElement;
  const nameOfFocused = focused && (focused.matches(".frame") ? null : nameOf(focused));

  for (const details of all("details", fresh)) details.open = panels.get(panelName(details)) ?? details.open;
  part.replaceChildren(...fresh.childNodes);
  for (const row of all("tr.deal", part)) {
    row.classList.toggle("new", !known.includes(row.dataset.key));
    if (rows.includes(row.dataset.key)) toggleSteps(row);
  }
  all(".frame", part).forEach((frame, index) => (frame.scrollLeft = sideways[index] ?? 0));
  // On a laptop the sheet scrolls by itself. Whoever was looking at the totals still is.
  part.scrollTop = scrollTop + clientHeight >= scrollHeight - 2 && !rows.length ? part.scrollHeight : scrollTop;
  if (focused) all(FOCUSABLE, part).find((each) => (nameOfFocused ? nameOf(each) === nameOfFocused : each.matches(".frame")))?.focus({ preventScroll: true });
  htmx.process(part);
}

function redraw(html) {
  const answer = parse(html);
  const [page, fresh] = [polled(), polled(answer)];
  if (!page || !fresh) return false;
  for (const element of all("[data-reveal]", fresh)) delete element.dataset.reveal;
  for (const id of all("[name=submission]", fresh)) id.value ||= newSubmission();
  Object.assign(page.dataset, fresh.dataset);
  holdingStill(() => {
    for (const part of all("[data-live]")) {
      const successor = answer.querySelector(`#${part.id}`);
      if (successor && announce(part, "live:replace", { successor })) replacePart(part, successor);
    }
    announce(page, "shown");
  });
  const title = answer.querySelector("title");
  if (title instanceof HTMLTitleElement) document.title = title.text;
  document.getElementById("news").textContent = page.dataset.news ?? "";
  return true;
}

function tell(words) {
  if (connection.textContent !== words) connection.textContent = words;
}

async function poll() {
  clearTimeout(nextPoll);
  const started = (nextPoll = setTimeout(poll, 2 * PACE.hidden));
  const { poll: address, version } = polled()?.dataset ?? {};
  const began = performance.now();
  const reply = address && (await ask(`${address}?version=${version}`, {}, PATIENCE_FOR_POLLS));
  if (started !== nextPoll) return;
  // An answer that a save has overtaken is of no use.
  const isCurrent = polled()?.dataset.version === version;
  const isRefused = reply?.status === 404 || ([403, 503].includes(reply?.status) && adviceIn(reply));
  const isHeard = !address || !isCurrent || reply?.status === 204 || (reply?.status === 200 && redraw(reply.text));
  misses = isHeard || isRefused ? 0 : misses + 1;
  if (isRefused) tell(adviceIn(reply) || connection.dataset.gone);
  else tell(misses > (navigator.onLine ? 1 : 0) ? connection.dataset.lost : "");
  if (isHeard) announce(document, "live:heard");
  clearTimeout(nextPoll);
  // A slow answer may mean a server that has too much to do, which asking again at once would keep so.
  const took = performance.now() - began;
  nextPoll = setTimeout(poll, Math.max(pause() - took, Math.min(took, PATIENCE_FOR_POLLS)));
}

function refresh() {
  if (polled()) polled().dataset.version = "";
  poll();
}

nextPoll = setTimeout(poll, pause());
for (const moment of ["online", "offline"]) addEventListener(moment, poll);
document.addEventListener("visibilitychange", () => document.hidden || poll());

on("click", "[data-full-screen]", () => document.documentElement.requestFullscreen?.());
