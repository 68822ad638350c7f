import { isLoopback } from '@/lib/common/addresses';
import { peerOf } from '../guard/client-address';
import { Denial } from '../guard/denial';
import type { AccessSettings } from '../settings';
import type { Viewer } from '../../engine/viewer';
import type { SignIn } from './sign-in';

const OWNER: Viewer = {};

/** Whoever is at this machine sees what its kubeconfig may read. */
export const localSignIn = ({ allowAnyoneWithoutSignIn }: AccessSettings): SignIn => ({
  identify: (request) => (allowAnyoneWithoutSignIn || isLoopback(peerOf(request)) ? OWNER : undefined),
  challenge() {
    throw new Denial(403, 'Local only', 'Without sign-in, Holdup answers only on the machine where it runs.');
  },
  routes: new Map(),
});
