export const MASK = '***';

const SECRET_WORD = 'password|passwd|secret|token|api[_-]?key|access[_-]?key|signature|sig|credential';

const RULES: readonly (readonly [RegExp, string])[] = [
  // Up to the last @ of the authority, since passwords hold unescaped ones. A lone user name is often a token.
  [/(:\/\/)(?!git@[^\s/'"@]*(?:[\s/'"]|$))[^\s/'"]{1,2048}@/g, `$1${MASK}@`],
  // A password with a slash in it makes no valid URL, but is quoted in the error about that.
  [/(:\/\/)[^\s/:@'"]{1,256}:(?!\d+\/)[^\s@'"]{1,512}@/g, `$1${MASK}@`],
  [new RegExp(`\\b([\\w-]{0,40}(?:${SECRET_WORD})=)[^\\s&'"]+`, 'gi'), `$1${MASK}`],
  [/\b(Bearer|Basic) (?=[a-z]*[\dA-Z])[\w.~+/=-]{16,}/g, `$1 ${MASK}`],
  [/\b(?:gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abprs]-[\w-]{10,}|AKIA[A-Z\d]{16})/g, MASK],
];

const WORTH_A_LOOK = /[@=]|Bearer |Basic |gh[pousr]_|github_pat_|glpat-|xox|AKIA/;

/** Hides passwords and tokens in URLs and messages. */
export function maskCredentials(text: string): string {
  if (!WORTH_A_LOOK.test(text)) return text;
  return RULES.reduce((masked, [pattern, replacement]) => masked.replace(pattern, replacement), text);
}

const SECRET_FIELD =
  /(password|passwd|passphrase|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|credentials?)$/i;

/** Whether a text under this field name should be taken for a credential. */
export const isSecretField = (name: string): boolean => SECRET_FIELD.test(name);
