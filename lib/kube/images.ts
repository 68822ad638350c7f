import { core, type GroupKind, isKind } from './group-kind';

/** No kind of Kubernetes: a node of this kind stands for a host that images are pulled from. */
export const IMAGE_REGISTRY = core('ImageRegistry');

export const isImageRegistry = (kind: GroupKind): boolean => isKind(kind, IMAGE_REGISTRY);

/** As container runtimes read it: the first part is a host if it has a dot or a port. */
export function registryOf(image: string): string {
  return (
    /^(localhost|[a-z\d-]+(\.[a-z\d-]+)+|[a-z\d-]+(?=:))(:\d+)?(?=\/)/i.exec(image)?.[0].toLowerCase() ?? 'docker.io'
  );
}

/** Without its tag or digest. */
export const repositoryOf = (image: string): string => image.replace(/(:[^:/@]*)?(@.*)?$/, '');

/** `image`: the reference is wrong, or may be. `no-login`: the pull was refused, and no credentials were sent. */
export type PullError = 'image' | 'unreachable' | 'certificate' | 'rate-limit' | 'no-login' | 'login';
export type RegistryError = Exclude<PullError, 'image'>;

const PULL_ERRORS: readonly (readonly [PullError, RegExp])[] = [
  ['image', /not ?found|(manifest|name)[ _]unknown|does not exist|no match for platform|invalid reference/i],
  ['certificate', /x509: |tls: |HTTP response to HTTPS client/],
  ['rate-limit', /too ?many ?requests/i],
  [
    'unreachable',
    /dial tcp|no such host|i\/o timeout|connection re(fused|set)|TLS handshake timeout|Client\.Timeout|\b50[0234] [A-Z]/,
  ],
  ['no-login', /anonymous token|requested access to the resource is denied/],
  ['login', /\b40[13] [A-Z]|unauthorized|authentication required|no basic auth credentials|denied: /i],
];

/** Undefined where the message does not say, as that of a back-off often does not. */
export function pullErrorIn(message: string): PullError | undefined {
  // An image's name may hold any word.
  const words = message.replace(/"[^"\s]*"/g, '');
  return PULL_ERRORS.find(([, pattern]) => pattern.test(words))?.[0];
}
