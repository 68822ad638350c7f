import { RE2JS } from 're2js';

type Matcher = (text: string) => boolean;

/** A shell pattern with `*`, `?` and `[...]`. */
export const globMatcher = (pattern: string): Matcher => matcher(pattern, /(\*|\?|\[[^\][]+\])/u);

/** A pattern in which only `*` is special. */
export const wildcardMatcher = (pattern: string): Matcher => matcher(pattern, /(\*)/);

/** Matches in linear time. `special` has one group, so splitting by it puts the wildcards at the odd places. */
function matcher(pattern: string, special: RegExp): Matcher {
  const parts = pattern.split(special);
  if (parts.length === 1) return (text) => text === pattern;
  const source = parts.map((part, index) => (index % 2 ? sourceOf(part) : RE2JS.quote(part))).join('');
  try {
    const expression = RE2JS.compile(source, RE2JS.DOTALL);
    return (text) => expression.matches(text);
  } catch {
    return () => false;
  }
}

function sourceOf(wildcard: string): string {
  if (wildcard === '*') return '.*';
  return wildcard === '?' ? '.' : wildcard.replace('[!', '[^');
}
