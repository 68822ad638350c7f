import { RE2JS } from 're2js';

/** A shell pattern with `*`, `?` and `[...]`, matched in linear time. */
export function globMatcher(pattern: string): (text: string) => boolean {
  if (!/[*?[]/.test(pattern)) return (text) => text === pattern;
  const source = pattern.replace(/\[[^\][]+\]|[^]/gu, (part) => {
    if (part === '*') return '.*';
    if (part === '?') return '.';
    return part.length > 2 ? part.replace('[!', '[^') : RE2JS.quote(part);
  });
  try {
    const expression = RE2JS.compile(source, RE2JS.DOTALL);
    return (text) => expression.matches(text);
  } catch {
    return () => false;
  }
}
