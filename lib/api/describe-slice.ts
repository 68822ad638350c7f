import type { Slice } from '@/lib/report/scope/scope';

export function describeSlice({ namespaces, selector, object, kinds, states }: Slice): string {
  const parts = [
    namespaces && `${namespaces.length === 1 ? 'namespace' : 'namespaces'} ${namespaces.join(', ')}`,
    selector && `labels ${selector}`,
    object,
    kinds?.join(', '),
    states?.join(', '),
  ];
  return parts.filter(Boolean).join('; ');
}
