const NUMBER = new Intl.NumberFormat('en-US');

export const formatCount = (count: number): string => NUMBER.format(count);

/** "1 cause", "1,204 causes". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** "45s", "12m", "3h 5m", "2d". */
export function formatAge(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}m`;
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)}d`;
  return minutes % 60 && hours < 10 ? `${hours}h ${minutes % 60}m` : `${hours}h`;
}

/** "Kustomization · flux-system". */
export const kindAndNamespace = ({ kind, namespace }: { kind: string; namespace: string }): string =>
  namespace ? `${kind} · ${namespace}` : kind;
