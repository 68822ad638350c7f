// What kubelet and operators say of a Secret or ConfigMap that they need.
import { core } from './group-kind';
import { type Target, targetOf } from './ref';

const kindOf = (word: string) => core(/^secret/i.test(word) ? 'Secret' : 'ConfigMap');

export const missingConfigs = (message: string, namespace: string): Target[] =>
  [...message.matchAll(/\b(secret|configmap)s? "([a-z\d][a-z\d.-]{0,252})" not found/gi)].map(
    ([, kind = '', name = '']) => targetOf(kindOf(kind), namespace, name),
  );

/** It exists, but lacks a key. */
export function incompleteConfig(message: string, namespace: string): Target | undefined {
  const [, kind, name] = /couldn't find key \S+ in (Secret|ConfigMap) [a-z\d-]+\/([a-z\d.-]+)/.exec(message) ?? [];
  return kind && name ? targetOf(kindOf(kind), namespace, name) : undefined;
}
