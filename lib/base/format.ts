const NUMBER = new Intl.NumberFormat('en-US');

export const formatCount = (count: number): string => NUMBER.format(count);

/** "1 cause", "1,204 causes". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** "Kustomization · flux-system". */
export const kindAndNamespace = ({ kind, namespace }: { kind: string; namespace: string }): string =>
  namespace ? `${kind} · ${namespace}` : kind;
