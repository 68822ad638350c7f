/** Whether a key is meant for a field, a dialog or a popover rather than for the page. */
export const isTyping = ({ target }: KeyboardEvent): boolean =>
  (target instanceof Element && target.matches('input:not([type=checkbox], [type=range]), textarea, select')) ||
  document.querySelector('dialog[open], :popover-open') !== null;
