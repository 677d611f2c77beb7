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
  box.value = (box.value.trimEnd() + "\n" + line).trimStart();
  box.focus();
  changed();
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

document.addEventListener("keydown", (key) => {
  const direction = { ArrowLeft: "prev", ArrowRight: "next" }[key.key];
  if (direction && !(key.altKey || key.ctrlKey || key.metaKey || key.shiftKey)) {
    document.querySelector(`a[rel=${direction}]`)?.click();
  }
});
