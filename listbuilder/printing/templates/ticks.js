// Keeps the ticks in the browser, under a name that only this printout has.
const untick = document.querySelector("#untick");
const name = `listbuilder ticks ${untick.dataset.printout}`;
const boxes = [...document.querySelectorAll(".boxes input")];
const kept = () => localStorage.getItem(name) ?? "";
const show = () => boxes.forEach((box, index) => (box.checked = kept()[index] === "1"));
const keep = () => localStorage.setItem(name, boxes.map((box) => Number(box.checked)).join(""));
untick.addEventListener("click", () => {
  if (!confirm(untick.textContent)) return;
  boxes.forEach((box) => (box.checked = false));
  keep();
});
addEventListener("change", keep);
addEventListener("storage", show);
addEventListener("pageshow", show);
