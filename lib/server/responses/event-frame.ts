import type { StreamEvents } from '../../api/cluster-view';
import { Piece } from './splicer';

export const eventFrame = <Name extends keyof StreamEvents>(name: Name, data: StreamEvents[Name]): Piece =>
  new Piece(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
