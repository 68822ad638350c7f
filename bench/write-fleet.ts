// Prints a generated fleet as a dump: npx tsx bench/write-fleet.ts 10000 > fleet.json
import { generateFleet } from './fleet';

const items = generateFleet({ size: Number(process.argv[2] ?? 1000) });
console.log(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
