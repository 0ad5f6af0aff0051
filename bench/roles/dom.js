// The answers for the page, from its DOM, in the form of answers.py. With `asDrawn`, a text has a
// box for each of its lines, and a toggle's box holds its caption.
(asDrawn) => {
  // A table with column headings holds data; the others lay out forms.
  const DATA = "table:has(> thead, > tbody > tr:first-child > th + th)";
  const BY_SELECTOR = [
    ["dialog", "dialog, [role=dialog]"],
    ["tab", "[role=tab]"],
    ["menu_item", "[role=menuitem]"],
    ["checkbox", "input[type=checkbox]"],
    ["radio_button", "input[type=radio]"],
    ["undescribed", "canvas, iframe, input[type=file], input[type=range], input[type=color]"],
    ["table", "select[multiple], select[size]:not([size='1'])"],
    ["cell", "option"],
    ["drop_down", "select, [role=combobox]"],
    ["button", "button, [role=button], [type=submit], [type=button], [type=reset], [type=image]"],
    ["text_field", "input, textarea, [contenteditable=true]"],
    ["link", "a[href]"],
    ["icon", "img, svg"],
    ["table", DATA],
    ["header", `${DATA} > :is(thead, tbody:not(thead + *)) > tr:first-child > *`],
    ["cell", `${DATA} > * > tr > *`],
  ];
  const CONTROLS = "input, select, textarea, button";
  const page = new DOMRect(0, 0, innerWidth, innerHeight);
  const elements = [];

  const inPixels = (r) => [r.x, r.y, r.width, r.height].map((n) => Math.round(n * devicePixelRatio));
  const shows = (node, r) => {
    const top = document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2);
    return r.width > 2 && r.height > 2 && node.contains(top);
  };
  const onPage = (r) =>
    new DOMRect(r.x, r.y, Math.min(r.right, page.right) - r.x, Math.min(r.bottom, page.bottom) - r.y);
  const statesOf = (node) =>
    Object.entries({
      checked: node.checked,
      disabled: node.disabled,
      selected: node.selected || node.ariaSelected === "true",
      focused: node === document.activeElement,
    }).flatMap(([state, holds]) => (holds ? [state] : []));

  // Words for screen readers are drawn in one pixel, out of the flow. They are no one's caption.
  for (const node of document.querySelectorAll("body *"))
    if (node.offsetWidth === 1 && node.offsetHeight === 1 && getComputedStyle(node).position === "absolute")
      node.replaceChildren();

  const captionOf = (toggle) => {
    const range = document.createRange();
    const label = toggle.labels[0];
    if (label) range.selectNodeContents(label);
    else if (toggle.nextSibling?.nodeType === Node.TEXT_NODE) range.selectNode(toggle.nextSibling);
    return range;
  };
  const captions = [...document.querySelectorAll("input:is([type=checkbox], [type=radio])")]
    .filter((toggle) => shows(toggle, toggle.getBoundingClientRect()))
    .map(captionOf);

  function describeText(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    if (!node.data.trim() || captions.some((caption) => caption.intersectsNode(node))) return;
    // Punctuation between links is no label of its own.
    const role = /[\p{L}\d]/u.test(node.data) ? "label" : "undescribed";
    const lines = [...range.getClientRects()].filter((r) => shows(node.parentNode, r));
    for (const box of asDrawn || !lines.length ? lines : [range.getBoundingClientRect()])
      elements.push([role, node.data.trim(), inPixels(box), []]);
  }

  function drawnBoxes(node, role, box) {
    if (role === "link") return [...node.getClientRects()].filter((r) => shows(node, r));
    const top = Math.max(0, box.y);
    if (!shows(node, new DOMRect(box.x, top, box.width, box.bottom - top))) return [];
    const caption = ["checkbox", "radio_button"].includes(role) && captionOf(node).getClientRects();
    const last = [...(caption || [])].findLast((r) => r.x > box.x && r.y < box.bottom);
    if (!last) return [box];
    const y = Math.min(box.y, last.y);
    return [new DOMRect(box.x, y, last.right - box.x, Math.max(box.bottom, last.bottom) - y)];
  }

  function describe(node) {
    if (node.nodeType === Node.TEXT_NODE) return describeText(node);
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    let role = BY_SELECTOR.find(([, selector]) => node.matches(selector))?.[0];
    const text = (node.innerText || node.value || "").trim();
    const box = onPage(node.getBoundingClientRect());
    if (role === "link" && !text) role = "icon";
    if (["cell", "header"].includes(role) && (!text || node.querySelector(CONTROLS))) role = null;
    const boxes = !role ? [] : asDrawn ? drawnBoxes(node, role, box) : shows(node, box) ? [box] : [];
    for (const each of boxes) elements.push([role, text, inPixels(each), statesOf(node)]);
    if (!role || role === "table" || role === "dialog") node.childNodes.forEach(describe);
  }

  const dialog = [...document.querySelectorAll(BY_SELECTOR[0][1])].find((each) => each.offsetWidth);
  describe(dialog ?? document.body);
  const bar = page.width - document.documentElement.clientWidth;
  if (bar && !dialog)
    elements.push(["scroll_bar", "", inPixels(new DOMRect(page.width - bar, 0, bar, page.height)), []]);
  return JSON.stringify({ area: inPixels(dialog?.getBoundingClientRect() ?? page), elements });
}
