'use client';

import type { ReactNode } from 'react';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import { useSelectNode } from './selection';
import { inPlace } from './url-link';

/** A node's name that opens it. It is an anchor because, unlike a button, that wraps with the words around it. */
export function NodeLink({ id, children }: { id: NodeId; children?: ReactNode }) {
  const select = useSelectNode();
  const words = children ?? parseId(id).name;
  if (!select) return <span className="font-medium">{words}</span>;
  return (
    <a
      href={`?${new URLSearchParams({ node: id })}`}
      title={id}
      className="link relative font-medium"
      onClick={inPlace(() => select(id))}
    >
      {words}
    </a>
  );
}
