// Prints how long each test file took in the last run, slowest first, from the JUnit reports.
import { existsSync, readFileSync } from 'node:fs';

const SUITE = /<testsuite name="([^"]+)"[^>]* time="([\d.]+)"/g;

for (const report of ['test-results/vitest.xml', 'test-results/playwright.xml'].filter(existsSync)) {
  const files = [...readFileSync(report, 'utf8').matchAll(SUITE)]
    .map(([, name, seconds]) => ({ name, seconds: Number(seconds) }))
    .sort((a, b) => b.seconds - a.seconds);
  console.log(`\n${report}`);
  for (const { name, seconds } of files) console.log(`${seconds.toFixed(1).padStart(7)} s  ${name}`);
}
