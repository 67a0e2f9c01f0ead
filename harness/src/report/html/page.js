// @ts-check
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));

/** Shows the run that the address names, so that a run can be linked to. */
function showRun() {
  const template = document.getElementById(location.hash.slice(1));
  if (!(template instanceof HTMLTemplateElement)) return dialog.close();
  document.getElementById("run")?.replaceChildren(template.content.cloneNode(true));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  dialog.querySelector("aside")?.scrollIntoView({ block: "nearest" });
}

addEventListener("hashchange", showRun);
dialog.addEventListener("close", () => dialog.open || history.replaceState(null, "", "#"));
dialog.addEventListener("mousedown", (event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (event.x < left || event.x > right || event.y < top || event.y > bottom) dialog.close();
});
showRun();

for (const section of document.querySelectorAll(".runs")) {
  const [search, onlyProblems] = section.querySelectorAll("input");
  section.addEventListener("input", () => {
    const wanted = search.value.trim().toLowerCase();
    for (const row of section.querySelector("tbody")?.rows ?? []) {
      const matches = row.cells[0].textContent?.toLowerCase().includes(wanted);
      row.hidden = !matches || (onlyProblems.checked && !row.classList.contains("problem"));
    }
  });
}
