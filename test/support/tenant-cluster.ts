import { at, fields } from '../../lib/kube/fields';
import type { KubeObject } from '../../lib/kube/object';
import { recordedCase } from './kube/recorded-case';

/** Strings that are planted in the cluster. They differ from anything else that Holdup could send. */
export const MARKERS = {
  /** In the names of the platform's objects and of their namespace, behind the one that the tenant depends on. */
  name: 'hushname',
  /** In what those objects hold: an image, labels and messages. */
  content: 'hushtext',
  helmValue: 'hushvalue',
  variable: 'hushvariable',
  gitPassword: 'hushpassword',
};

export const PLATFORM_CAUSE = `Deployment.apps/${MARKERS.name}-certs/${MARKERS.name}-manager`;
export const PLATFORM_GATE = 'Kustomization/flux-system/configs';
export const CHECKOUT = 'Kustomization/shop/checkout';
export const ORDERS = 'Kustomization/shop/orders';
export const ORDERS_SOURCE = 'GitRepository/shop/orders';
export const CART = 'HelmRelease/shop/cart';

const GIT_URL = `https://bot:${MARKERS.gitPassword}@git.example.com/shop/orders`;

function rewritten<Value>(value: Value, replacements: Record<string, string>): Value {
  const pattern = new RegExp(Object.keys(replacements).join('|'), 'g');
  return JSON.parse(JSON.stringify(value).replace(pattern, (found) => replacements[found] ?? found));
}

function platform(file: string): KubeObject[] {
  const { name, content } = MARKERS;
  return rewritten(recordedCase('deep-chain', file), {
    'cert-manager': `${name}-manager`,
    certs: `${name}-certs`,
    controllers: `${name}-controllers`,
    '1.19-typo': content,
    'is not ready': `is not ready, ${content}`,
  }).map((object) => ({
    ...object,
    metadata: {
      ...object.metadata,
      labels: { ...fields(object.metadata.labels), ...(object.kind === 'Kustomization' && { note: content }) },
    },
  }));
}

/** A recorded object, with the status that its controller gave it, as one of the shop's. */
function moved(from: [string, string], kind: string, was: string, name: string, spec: object): KubeObject {
  const object = recordedCase(...from).find((each) => each.kind === kind && each.metadata.name === was);
  if (!object) throw new Error(`${from[0]} has no ${kind} named ${was}`);
  const { uid, creationTimestamp, generation } = object.metadata;
  return {
    ...object,
    metadata: { namespace: 'shop', name, uid: `${uid}-${name}`, creationTimestamp, generation, labels: { app: name } },
    spec: { ...fields(object.spec), ...spec },
    status: { ...fields(object.status), inventory: at(object, 'status', 'inventory') && { entries: [] } },
  };
}

function shop(file: string): KubeObject[] {
  const { helmValue, variable } = MARKERS;
  const values = { password: helmValue };
  const chart = { spec: { chart: './charts/web', sourceRef: { kind: 'GitRepository', name: 'shop' } } };
  const cart = moved(['healthy', 'cluster'], 'HelmRelease', 'cert-manager', 'cart', { chart, values });
  const lastApplied = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({ spec: { values } }) };
  const objects = [
    moved(['deep-chain', file], 'GitRepository', 'flux-system', 'shop', {}),
    moved(['deep-chain', file], 'Kustomization', 'apps', 'checkout', {
      dependsOn: [{ namespace: 'flux-system', name: 'configs' }],
      sourceRef: { kind: 'GitRepository', name: 'shop' },
      postBuild: { substitute: { TOKEN: variable } },
    }),
    moved(['healthy', 'cluster'], 'HelmChart', 'certs-cert-manager', 'shop-cart', chart.spec),
    { ...cart, metadata: { ...cart.metadata, annotations: lastApplied } },
    moved(['source-never-fetched', 'cluster'], 'GitRepository', 'team', 'orders', {}),
    moved(['source-never-fetched', 'cluster'], 'Kustomization', 'team', 'orders', {
      sourceRef: { kind: 'GitRepository', name: 'orders' },
    }),
  ];
  return rewritten(objects, {
    'flux-system/certs-cert-manager': 'shop/shop-cart',
    'cert-manager': 'cart',
    certs: 'shop',
    'https://git.example.com/platform/fleet': GIT_URL,
  });
}

/**
 * The `deep-chain` case as a platform that a tenant may not read, and the tenant's namespace `shop`: `checkout` waits on
 * the platform, `orders` on its own failing source, and `cart` is Ready. With `fixed`, the platform has recovered.
 */
export const tenantCluster = (file: 'cluster' | 'fixed' = 'cluster'): KubeObject[] => [
  ...platform(file),
  ...shop(file),
];
