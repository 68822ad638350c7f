import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import type { KubeObject } from '../../../lib/kube/object';

const TIME = /"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?Z"/g;

/** Moves every time by the same whole seconds, so that the newest is `now`: to a live clock nothing is overdue. */
function shiftTimes(objects: readonly KubeObject[], now = Date.now()): KubeObject[] {
  const json = JSON.stringify(objects);
  const newest = [...json.matchAll(TIME)].reduce((most, [, time]) => Math.max(most, Date.parse(`${time}Z`)), 0);
  const shift = Math.floor((now - newest) / 1000) * 1000;
  const moved = (time: string) => new Date(Date.parse(`${time}Z`) + shift).toISOString().slice(0, 19);
  return JSON.parse(json.replace(TIME, (_, time, fraction = '') => `"${moved(time)}${fraction}Z"`));
}

export function recordedCase(name: string, file: string): KubeObject[] {
  const source = new URL(`../../cases/${name}/${file.replace(/\.yaml$/, '')}.yaml`, import.meta.url);
  return shiftTimes((load(readFileSync(source, 'utf8')) as { items: KubeObject[] }).items);
}
