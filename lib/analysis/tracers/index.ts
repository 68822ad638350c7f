import { installedCrd } from './installed-crd';
import { namespace } from './namespace';
import { operator } from './operator';
import { remoteCluster } from './remote-cluster';
import type { Tracer } from './tracer';
import { webhook } from './webhook';

/** Where several could explain one error, the first does. */
export const TRACERS: readonly Tracer[] = [remoteCluster, webhook, namespace, installedCrd, operator];
