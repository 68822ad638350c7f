import { existsSync, readFileSync } from 'node:fs';
import tls from 'node:tls';

/** Where Go, and so kubectl, looks on Linux and the BSDs. */
const BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/pki/tls/cacert.pem',
  '/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** What to trust when a kubeconfig names no authority: the system's store, and all that Node trusts by itself. */
export function systemAuthorities(env: NodeJS.Dict<string>): string[] {
  // From Node 22.15 on, this also reaches the stores of macOS and Windows.
  const { getCACertificates } = tls as { getCACertificates?: (store: 'system') => string[] };
  const files = [env.SSL_CERT_FILE || BUNDLES.find(existsSync), env.NODE_EXTRA_CA_CERTS];
  return [
    ...tls.rootCertificates,
    ...(getCACertificates?.('system') ?? []),
    ...files.flatMap((file) => (file && existsSync(file) ? readFileSync(file, 'utf8') : [])),
  ];
}
