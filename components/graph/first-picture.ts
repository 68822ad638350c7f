import type { Viewport } from '@xyflow/react';
import { withBasePath } from '@/lib/api/base-path';
import { fitting, legibleRoom, ZOOM } from './camera';
import { fit, type Fitted } from './layout/fit';
import type { Size } from './layout/geometry';
import type { Engine } from './layout/part';
import type { Scene } from './scene/scene';

/** The picture that comes with the HTML, so that the chains show before any script has run. */
export interface FirstPicture extends Fitted {
  readonly viewport: Viewport;
}

/** The server cannot see the window, so the browser leaves it the size that the pane had last time. */
export const PANE_COOKIE = 'holdup-pane';
/** That of a window of 1440 by 900. */
const USUAL_PANE: Size = { width: 1104, height: 680 };
const YEAR_IN_SECONDS = 365 * 86_400;

export const paneCookie = ({ width, height }: Size): string =>
  `${PANE_COOKIE}=${Math.round(width)}x${Math.round(height)}; Path=${withBasePath('/clusters')}; Max-Age=${YEAR_IN_SECONDS}; SameSite=Lax`;

function paneIn(cookie: string | undefined): Size {
  const [, width, height] = /^(\d{3,4})x(\d{3,4})$/.exec(cookie ?? '') ?? [];
  return width && height ? { width: Number(width), height: Number(height) } : USUAL_PANE;
}

const NEEDS_ELK = new Error('The picture is left to the browser.');
const withoutElk: Engine = () => Promise.reject(NEEDS_ELK);

/** Undefined for a picture that needs ELK. */
export async function firstPictureOf(scene: Scene, cookie: string | undefined): Promise<FirstPicture | undefined> {
  const pane = paneIn(cookie);
  try {
    const fitted = await fit(scene, { room: legibleRoom(pane), opened: new Map() }, withoutElk);
    return { ...fitted, viewport: fitting(fitted.layout, pane, ZOOM.legible) };
  } catch (error) {
    if (error === NEEDS_ELK) return undefined;
    throw error;
  }
}
