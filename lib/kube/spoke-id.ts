import type { NodeId } from './ref';

// A spoke is a cluster that Flux reaches through a kubeConfig. The id of an object there ends in `@` and its context.
// History and scoping often have nothing but the id, so it must tell the cluster by itself.

const SUFFIX = /@((?:[\w!~*'()-]|%[0-9A-F]{2})+)$/;

/** No dot, which sets it apart from the `@name.namespace` of a kubeConfig that leads to no known context. */
export const spokeSuffix = (context: string): string => `@${encodeURIComponent(context).replaceAll('.', '%2E')}`;

/** Empty for an object in the cluster itself. */
export const suffixOfId = (id: NodeId): string => (id.includes('@') && SUFFIX.exec(id)?.[0]) || '';

export const idWithinSpoke = (id: NodeId): NodeId => id.replace(SUFFIX, '');
