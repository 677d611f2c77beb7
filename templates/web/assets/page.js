// Conveniences only: every page works without them.
const box = document.getElementById("orders");

function changed() {
  document.querySelectorAll(".rehearsed").forEach((part) => part.remove());
}

function insert(text) {
  const before = box.value.slice(0, box.selectionStart);
  box.setRangeText((/\S$/.test(before) ? " " : "") + text, box.selectionStart, box.selectionEnd, "end");
  changed();
}

function addLine(line) {
  if (!box.value.split("\n").includes(line)) {
    box.value = (box.value.trimEnd() + "\n" + line).trimStart();
    changed();
  }
  const end = `\n${box.value}\n`.lastIndexOf(`\n${line}\n`) + line.length;
  box.focus();
  box.setSelectionRange(end, end);
}

// Going back to the answer to a form would be an error page. This makes it a plain visit, with the draft kept.
if (box) {
  const { csrf, phase } = box.form.elements;
  const whose = `${csrf.value} ${phase.value}`;
  if (history.state?.whose === whose) box.value = history.state.draft;
  history.replaceState(box.dataset.draft ? { whose, draft: box.value } : history.state, "");
} else if (document.querySelector(".desk")) {
  history.replaceState(null, "");
}

if (box) {
  box.setSelectionRange(box.value.trimEnd().length, box.value.trimEnd().length);
  box.addEventListener("input", changed);
  for (const place of document.querySelectorAll(".place")) {
    place.addEventListener("click", () => {
      insert(place.dataset.name);
      place.animate({ fillOpacity: [0.8, 0] }, 700);
    });
  }
  for (const order of document.querySelectorAll(".order")) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "order" });
    button.textContent = order.textContent;
    button.addEventListener("click", () => addLine(button.textContent));
    order.replaceWith(button);
  }
}

// A second tap would throw away the answer to the first, and a sign-in link is spent by then.
let sentAt = -Infinity;
addEventListener("pageshow", () => (sentAt = -Infinity));
document.addEventListener("submit", (sending) => {
  if (sending.timeStamp - sentAt < 5000) sending.preventDefault();
  else sentAt = sending.timeStamp;
});

document.addEventListener("keydown", (key) => {
  const direction = { ArrowLeft: "prev", ArrowRight: "next" }[key.key];
  if (direction && !(key.altKey || key.ctrlKey || key.metaKey || key.shiftKey)) {
    document.querySelector(`a[rel=${direction}]`)?.click();
  }
});
