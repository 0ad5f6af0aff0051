// Gives a real page another look and some values, and makes its markup say what a person sees.
({ sheet, changes, values, seed, scrolled }) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;

  // Cacti, phpLiteAdmin and HotelDruid mark a line of headings with a class alone.
  const HEADINGS = "tr:first-child:is(.tableHeader, :has(> .tdheader), :is(.t1, .m1) > * > tr)";
  for (const line of all(HEADINGS).filter((each) => each.cells.length > 1))
    line.closest("table").createTHead().append(line);
  for (const link of all("a.btn, a.button")) link.role = "button";
  for (const item of all("[role=menuitem]")) item.role = null;
  // Without the page's own sheet, these would show.
  const UNSEEN = ".screen-reader-text, .sr-only, .visually-hidden, [role=dialog]";
  for (const unseen of all(UNSEEN)) unseen.remove();
  // Words before a toggle are a label, as those before a field are.
  for (const label of all("label[for]"))
    if (label.control?.compareDocumentPosition(label) === Node.DOCUMENT_POSITION_PRECEDING)
      label.removeAttribute("for");

  all(".restyled").forEach((style) => style.remove());
  for (const own of document.styleSheets) own.disabled = Boolean(sheet);
  const style = Object.assign(document.createElement("style"), { className: "restyled" });
  // A control that is still moving to its new look would not be where its answer says.
  style.textContent = `${sheet}${changes} * { transition: none !important }`;
  document.documentElement.append(style);

  for (const toggle of all("[type=checkbox], [type=radio]")) {
    toggle.checked = random() < 0.35;
    // A sheet may hide the toggle and draw its own, which has no node to give its box.
    const { opacity, display, clip, zIndex } = getComputedStyle(toggle);
    const isHidden = opacity === "0" || display === "none" || clip !== "auto" || zIndex < 0;
    const own = toggle.parentNode.innerText?.trim() ? toggle : toggle.parentNode;
    if (isHidden) for (const part of [own, ...toggle.labels]) part.style.visibility = "hidden";
  }
  for (const field of all("[type=text]:not([value]), [type=text][value='']"))
    field.value = random() < 0.25 ? values[Math.floor(random() * values.length)] : "";
  scrollTo({ top: scrolled * document.documentElement.scrollHeight, behavior: "instant" });
}
