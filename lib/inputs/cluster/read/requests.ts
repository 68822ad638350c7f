import { StringDecoder } from 'node:string_decoder';
import { at, fields, integer, records, text, type Fields } from '@/lib/kube/fields';
import { groupOf, isBuiltIn } from '@/lib/kube/group-kind';
import { asClusterError, ClusterError } from '../cluster-error';
import { parseFields, type ApiClient } from '../connect/api-client';
import { notAnApiServer, refusal } from '../connect/failures';
import type { Timing } from '../timing';
import { rootOf, type Resource } from './discovery';

export interface Query {
  readonly resource: Resource;
  readonly namespace?: string;
  readonly selectors?: { readonly labelSelector?: string; readonly fieldSelector?: string };
}

export interface RequestContext {
  readonly client: ApiClient;
  readonly timing: Timing;
  readonly signal: AbortSignal;
}

/** Where a watch takes up. A resourceVersion means nothing on another server. */
export interface Position {
  readonly server: string | undefined;
  resourceVersion: string;
}

/** Kinds without a status, whose bodies would be fetched only to be dropped. */
const METADATA_ONLY = ['ConfigMap', 'ServiceAccount', 'Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'];

// A CRD's schema can be a megabyte, and only a whole CRD has its conditions.
const pageSizeOf = ({ kind }: Resource) => (kind === 'CustomResourceDefinition' ? 40 : 500);

function callFor({ resource, namespace, selectors }: Query, parameters: Record<string, string>) {
  const where = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  const search = new URLSearchParams({ ...selectors, ...parameters });
  const metadataOnly = METADATA_ONLY.includes(resource.kind) && isBuiltIn(groupOf(resource.apiVersion));
  const form = `;as=PartialObjectMetadata${parameters.watch ? '' : 'List'};g=meta.k8s.io;v=v1`;
  return {
    path: `${rootOf(resource.apiVersion)}${where}/${resource.plural}?${search}`,
    headers: { accept: `application/json${metadataOnly ? form : ''}` },
  };
}

type FetchPage = (parameters: Record<string, string>) => Promise<Fields>;

const SHORT_LIST = 100;

/** Answers that a plain list would get too, and that its caller knows what to do with. */
const NOT_ABOUT_THE_CACHE = [401, 403, 404, 429];

/**
 * The first page as of the API server's watch cache, which is as fresh as a watch is. Asked for at exactly that
 * version, this page and the rest come from memory, several times faster than custom resources are decoded from etcd.
 * Undefined for a short list, which gains little and is better read with the very last write in it.
 */
async function firstPageFromCache(fetchPage: FetchPage): Promise<Fields | undefined> {
  try {
    const others = integer(at(await fetchPage({ limit: '1' }), 'metadata', 'remainingItemCount')) ?? 0;
    if (others < SHORT_LIST) return undefined;
    const nothing = await fetchPage({ resourceVersion: '0', labelSelector: 'holdup.invalid/nothing' });
    const resourceVersion = text(at(nothing, 'metadata', 'resourceVersion'));
    return Number(resourceVersion) ? await fetchPage({ resourceVersion, resourceVersionMatch: 'Exact' }) : undefined;
  } catch (error) {
    const { status } = asClusterError(error).details;
    if (!status || NOT_ABOUT_THE_CACHE.includes(status)) throw error;
    return undefined;
  }
}

export async function listAll(
  { client, timing, signal }: RequestContext,
  query: Query,
  fromCache: boolean,
  onItem: (item: Fields) => void,
) {
  const pageSize = pageSizeOf(query.resource);
  const fetchPage: FetchPage = (more) =>
    client.json({ ...callFor(query, { limit: String(pageSize), ...more }), timeoutMs: timing.silence, signal });

  const first = (fromCache ? await firstPageFromCache(fetchPage) : undefined) ?? (await fetchPage({}));
  for (let page = first; ;) {
    // To take any other answer for an empty list would be to say that all is well.
    if (page.items === undefined) throw notAnApiServer(await client.credentials.session());
    const { continue: token, resourceVersion } = fields(page.metadata);
    const items = records(page.items);
    // The API server works on the next page while this one is trimmed.
    const [next] = await Promise.all([
      text(token) ? fetchPage({ continue: text(token) }) : undefined,
      new Promise(setImmediate).then(() => items.forEach(onItem)),
    ]);
    if (!next) return { server: client.credentials.target?.server, resourceVersion: text(resourceVersion) };
    page = next;
  }
}

export interface WatchListener {
  onOpen(): void;
  onChange(type: string, item: Fields): void;
}

/** One watch, until the API server ends it. It moves `position` along. */
export async function watchOnce(context: RequestContext, query: Query, position: Position, listener: WatchListener) {
  const { client, timing, signal } = context;
  // Spread out, so that the watches of a cluster are not all renewed in the same second.
  const timeoutSeconds = String(Math.ceil((timing.watch * (0.8 + Math.random() * 0.2)) / 1000));
  const { resourceVersion } = position;
  if ((await client.credentials.session()).target.server !== position.server) {
    throw new ClusterError('The kubeconfig now names another API server.', { status: 410 });
  }
  const call = callFor(query, { watch: 'true', allowWatchBookmarks: 'true', resourceVersion, timeoutSeconds });
  const { chunks, session } = await client.open({ ...call, timeoutMs: timing.answer, signal });
  listener.onOpen();

  const decoder = new StringDecoder();
  let rest = '';
  for await (const chunk of chunks) {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const json of lines.filter(Boolean)) {
      const event = parseFields(json);
      if (!event) throw notAnApiServer(session);
      const item = fields(event.object);
      if (event.type === 'ERROR') throw refusal(session, integer(item.code) ?? 500, item);
      if (event.type !== 'BOOKMARK') listener.onChange(text(event.type), item);
      position.resourceVersion = text(at(item, 'metadata', 'resourceVersion')) || position.resourceVersion;
    }
  }
  if (rest.trim()) throw notAnApiServer(session);
}
