import type { Size } from './layout/geometry';

const MARGIN = 32;
/** Browsers refuse larger canvases. */
const [LONGEST_SIDE, MOST_PIXELS] = [16_000, 60e6];

/** The whole picture, whatever part of it is in the frame. */
export async function renderPng(graph: HTMLElement, picture: Size): Promise<Blob> {
  const { toCanvas } = await import('html-to-image');
  const viewport = graph.querySelector<HTMLElement>('.react-flow__viewport');
  const [width, height] = [picture.width + 2 * MARGIN, picture.height + 2 * MARGIN];
  // The library copies no computed style inside an SVG.
  const strokes = [...graph.querySelectorAll<SVGElement>('.react-flow__edge > g')];
  for (const stroke of strokes) {
    const { stroke: colour, opacity } = getComputedStyle(stroke);
    Object.assign(stroke.style, { stroke: colour, opacity });
  }
  try {
    const canvas =
      viewport &&
      (await toCanvas(viewport, {
        width,
        height,
        pixelRatio: Math.min(2, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height))),
        backgroundColor: getComputedStyle(document.body).backgroundColor,
        style: { transform: `translate(${MARGIN}px, ${MARGIN}px)` },
      }));
    const blob = canvas && (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve)));
    if (!blob) throw new Error('The picture could not be drawn.');
    return blob;
  } finally {
    for (const stroke of strokes) stroke.removeAttribute('style');
  }
}
