// The server sends ahead the forms for the deals to come, so that the table can go on without it.
// They are kept for one sheet, by the deal's number and its dealer.
let isFetchingAhead = false;
let aheadInMemory = storage.get("ahead");

function formsAhead() {
  return aheadInMemory?.setup === document.getElementById("sheet")?.dataset.setup ? aheadInMemory : null;
}

async function fetchAhead() {
  const { ahead: address, setup, next } = document.getElementById("sheet")?.dataset ?? {};
  const kept = formsAhead();
  const isEnough = kept && kept.from <= next && next - kept.from < Object.keys(kept.deals).length / 3;
  if (!address || isEnough || isFetchingAhead) return;
  isFetchingAhead = true;
  const reply = await ask(address, {}, 15000);
  isFetchingAhead = false;
  if (!reply?.headers.get("Content-Type")?.startsWith("application/json")) return;
  aheadInMemory = { ...JSON.parse(reply.text), setup, from: Number(next) };
  storage.set("ahead", aheadInMemory);
  announce(document, "ahead:fetched");
}

// Puts a blank form on the sheet, if there is one for that deal.
function showFormAhead({ number, dealer, due, base, pending }) {
  const deal = formsAhead()?.deals[number];
  const prospect = deal?.dealers[dealer];
  if (!prospect) return null;
  const { forms, lines } = formsAhead();
  const form = parse(forms[prospect.form].map((line) => lines[line]).join("\n")).firstElementChild;
  document.getElementById("pad").replaceChildren(form);
  form.querySelector("h2").textContent = deal.title;
  form.querySelector(".hints").innerHTML = prospect.hints.map((hint) => `<li>${hint}</li>`).join("");
  for (const option of form.elements.dealer.options) option.defaultSelected = option.value === String(dealer);
  for (const [name, value] of Object.entries({ number, dealer, due, base, pending, submission: newSubmission() })) {
    form.elements[name].value = value;
  }
  htmx.process(form);
  prepareForm(form);
  return form;
}

// The form that follows a waiting deal, or completes waiting bids.
function showFormAfter(deal) {
  const sent = Object.fromEntries(deal.fields);
  const after = `after:${deal.id}`;
  const dealer = sent.dealer ?? sent.due;
  if ([entryForm()?.elements.base.value, entryForm()?.elements.pending.value].includes(after)) return entryForm();
  if (!deal.isBids) {
    const next = formsAhead()?.deals[sent.number]?.dealers[dealer]?.next;
    return showFormAhead({ number: Number(sent.number) + 1, dealer: next, due: next, base: after, pending: "" });
  }
  const form = showFormAhead({ ...sent, dealer, pending: after });
  if (form) fill(form, deal.fields);
  form?.querySelector(".play").setAttribute("open", "");
  return form;
}

function redeal(form, dealer, fields) {
  const redealt = showFormAhead({ ...Object.fromEntries(fieldsOf(form)), dealer });
  if (redealt) resume(redealt, fields);
  return redealt;
}

document.addEventListener("live:heard", fetchAhead);
whenShown(fetchAhead);
