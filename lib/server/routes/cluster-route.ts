import type { Viewer } from '../../engine/viewer';
import { runtime, type Runtime } from '../runtime';
import { currentViewer } from './current-viewer';

type Answer = (asked: { request: Request; viewer: Viewer; name: string } & Runtime) => Promise<Response>;

/** A handler for a route below `/api/v1/clusters/[name]`. */
export const clusterRoute =
  (answer: Answer) =>
  async (request: Request, { params }: { params: Promise<{ name: string }> }): Promise<Response> => {
    const viewer = await currentViewer();
    return answer({ ...runtime(), request, viewer, name: (await params).name });
  };
