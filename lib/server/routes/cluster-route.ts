import type { Viewer } from '../../engine/viewer';
import type { Clusters } from '../../engine/clusters';
import { currentViewer } from './current-viewer';
import { runtime } from '../runtime';

type Answer = (asked: { request: Request; viewer: Viewer; name: string; clusters: Clusters }) => Promise<Response>;

/** A handler for a route below `/api/v1/clusters/[name]`. */
export const clusterRoute =
  (answer: Answer) =>
  async (request: Request, { params }: { params: Promise<{ name: string }> }): Promise<Response> => {
    const viewer = await currentViewer();
    return answer({ request, viewer, name: (await params).name, clusters: runtime().clusters });
  };
