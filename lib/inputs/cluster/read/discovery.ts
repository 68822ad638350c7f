import { at, records, text, type Fields } from '@/lib/kube/fields';
import type { GroupKind } from '@/lib/kube/group-kind';
import { asClusterError, ClusterError } from '../cluster-error';
import type { ApiClient } from '../connect/api-client';
import { notAnApiServer } from '../connect/failures';
import type { Call } from '../connect/transport';

export interface Resource {
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
}

export const rootOf = (apiVersion: string) => (apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`);

/** Asks the API server which kinds it serves. Nothing is remembered, but those who ask at once share a request. */
export class Discovery {
  readonly #underWay = new Map<string, Promise<Fields | undefined>>();

  constructor(
    private readonly client: ApiClient,
    private readonly limits: Pick<Call, 'timeoutMs' | 'signal'>,
  ) {}

  async #fetch(path: string): Promise<Fields | undefined> {
    try {
      return await this.client.json({ ...this.limits, path });
    } catch (error) {
      const { message, details } = asClusterError(error);
      if (details.status === 404) return undefined;
      // Every signed-in user may read discovery, so this says nothing of the rights to one kind.
      if (details.status === 403) throw new ClusterError(message, { hint: 'Does the context have credentials?' });
      throw error;
    } finally {
      this.#underWay.delete(path);
    }
  }

  #get(path: string): Promise<Fields | undefined> {
    const request = this.#underWay.get(path) ?? this.#fetch(path);
    this.#underWay.set(path, request);
    return request;
  }

  /** The newest first. */
  async #versionsOf(group: string): Promise<string[]> {
    if (group === '') return ['v1'];
    const groups = at(await this.#get('/apis'), 'groups');
    if (!Array.isArray(groups)) throw notAnApiServer(await this.client.credentials.session());
    const entry = records(groups).find(({ name }) => name === group);
    return records(entry?.versions).map(({ groupVersion }) => text(groupVersion));
  }

  /** The kinds of one group need not share a version: Flux 2.0 has GitRepository in v1 and HelmChart in v1beta2. */
  async find({ group, kind }: GroupKind): Promise<Resource | undefined> {
    for (const apiVersion of await this.#versionsOf(group)) {
      const resources = records(at(await this.#get(rootOf(apiVersion)), 'resources'));
      const found = resources.find((resource) => resource.kind === kind && !text(resource.name).includes('/'));
      if (found) return { apiVersion, kind, plural: text(found.name), namespaced: found.namespaced === true };
    }
    return undefined;
  }

  /** An API server that is starting denies and hides what it will serve in a moment. */
  async isStarting(): Promise<boolean> {
    try {
      const { chunks } = await this.client.open({ ...this.limits, path: '/readyz' });
      for await (const chunk of chunks) void chunk;
      return false;
    } catch (error) {
      return asClusterError(error).details.status !== 404;
    }
  }
}
