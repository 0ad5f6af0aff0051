// Each word that shows on the page, from its DOM, as [text, [x, y, width, height]].
(() => {
  const words = [];
  const add = (text, r, holder) => {
    const top = document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2);
    if (r.width > 0 && r.right <= innerWidth && r.bottom <= innerHeight && holder.contains(top))
      words.push([text, [r.x, r.y, r.width, r.height].map(Math.round)]);
  };

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let node; (node = texts.nextNode()); )
    for (const word of node.data.matchAll(/\S+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      add(word[0], range.getBoundingClientRect(), node.parentNode);
    }

  // The DOM does not say where a control draws its words, so each has the control's box.
  const CONTROLS = "textarea, select, input:not([type=checkbox], [type=radio], [type=image])";
  for (const control of document.querySelectorAll(CONTROLS)) {
    const shown = control.matches("select") ? control.selectedOptions[0]?.text : control.value;
    for (const word of shown?.match(/\S+/g) ?? [])
      add(word, control.getBoundingClientRect(), control);
  }
  return JSON.stringify(words);
})();
