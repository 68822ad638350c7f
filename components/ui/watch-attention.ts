/** Controls only: a panel takes the focus when it opens, and that must not freeze its lists. */
const AIMED_FOCUS = ':is(a, button, input, select, summary, pre):focus-visible';

/** Reports the element under the pointer or with the focus, whichever moved last. Returns a function to stop. */
export function watchAttention(region: HTMLElement, onChange: (target: Element | undefined) => void): () => void {
  const stopped = new AbortController();
  const { signal } = stopped;
  let pointed = matchMedia('(hover: hover)').matches ? [...region.querySelectorAll(':hover')].at(-1) : undefined;
  let focused: Element | undefined;

  function point(target: EventTarget | null) {
    pointed = target instanceof Element ? target : undefined;
    onChange(pointed ?? focused);
  }
  function focus(target: EventTarget | null) {
    focused = target instanceof Element && region.contains(target) && target.matches(AIMED_FOCUS) ? target : undefined;
    onChange(focused ?? pointed);
  }

  region.addEventListener('pointerover', ({ target }) => point(target), { signal });
  region.addEventListener('pointermove', ({ target }) => target !== pointed && point(target), { signal });
  region.addEventListener('pointerleave', () => point(null), { signal });
  region.addEventListener('focusin', ({ target }) => focus(target), { signal });
  region.addEventListener('focusout', ({ relatedTarget }) => focus(relatedTarget), { signal });
  // Whoever comes back to the tab is shown the present order.
  document.addEventListener('visibilitychange', () => onChange((pointed = focused = undefined)), { signal });
  // An element that is removed while it has the focus sends no event.
  const removals = new MutationObserver(() => focused && !focused.isConnected && focus(document.activeElement));
  removals.observe(region, { childList: true, subtree: true });
  onChange(pointed);

  return () => {
    stopped.abort();
    removals.disconnect();
  };
}
