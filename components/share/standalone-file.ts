import type { SharedView } from '@/lib/api/share-link';
import { download } from '../ui/download';
import { titleOf } from './plain-words';

export const PAGE_CLASS = 'mx-auto max-w-2xl px-4 py-6 sm:py-10';

function pageStyles(): string {
  const sheets = [...document.styleSheets].filter(({ href }) => href?.startsWith(`${location.origin}/`));
  const rules = sheets.flatMap((sheet) => [...sheet.cssRules]);
  return rules.flatMap((rule) => (rule instanceof CSSFontFaceRule ? [] : rule.cssText)).join('\n');
}

/** Saves the `SharedContent` inside `holder` as one HTML file, with its styles, no script and no token. */
export function downloadFile(holder: Element | null, shared: SharedView): void {
  const page = document.implementation.createHTMLDocument(titleOf(shared));
  const element = <Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    fields: Partial<HTMLElementTagNameMap[Tag]> = {},
  ) => Object.assign(page.createElement(tag), fields);

  const charset = element('meta');
  charset.setAttribute('charset', 'utf-8');
  page.documentElement.lang = 'en';
  page.head.prepend(
    charset,
    element('meta', { httpEquiv: 'Content-Security-Policy', content: "default-src 'none'; style-src 'unsafe-inline'" }),
    element('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    element('meta', { name: 'robots', content: 'noindex' }),
  );
  const main = page.body.appendChild(element('main', { className: PAGE_CLASS }));
  main.append(...(holder?.cloneNode(true).childNodes ?? []));
  for (const control of main.querySelectorAll('button, nav')) control.remove();

  // As text: a style element, even in this inert document, would be refused by the page's own policy.
  const html = page.documentElement.outerHTML.replace('</head>', () => `<style>${pageStyles()}</style></head>`);
  const name = `holdup-${shared.view.cluster}-${shared.view.clock.now.slice(0, 19)}Z.html`;
  download(name, new Blob([`<!doctype html>${html}`], { type: 'text/html' }));
}
