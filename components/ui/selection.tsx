'use client';

import { createContext, useContext } from 'react';
import type { NodeId } from '@/lib/kube/ref';

/** Opens a node in the inspector. Where no one provides it, as on a shared page, names are plain text. */
export const SelectNodeContext = createContext<((id: NodeId) => void) | undefined>(undefined);

export const useSelectNode = () => useContext(SelectNodeContext);
