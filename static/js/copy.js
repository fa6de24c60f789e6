// Plain HTTP has no clipboard API, but every browser still copies a selection.
on("click", "[data-copy]", (button) => {
  const box = document.getElementById(button.dataset.copy);
  const status = button.nextElementSibling;
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, box.value.length);
  const isCopied = document.execCommand("copy");
  status.textContent = status.dataset[isCopied ? "copied" : "failed"];
  if (isCopied) button.focus();
});
