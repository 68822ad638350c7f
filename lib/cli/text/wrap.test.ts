import { expect, test } from 'vitest';
import { printText } from './wrap';

function printed(text, width) {
  const lines = [];
  printText({ width, print: (line) => lines.push(line) }, 2, text, { bullet: '• ' });
  return lines;
}

const image = 'registry.example.com/platform/cert-manager-controller:1.19-typo';

test('breaks at spaces only, and hangs the lines under the bullet', () => {
  expect(printed(`Its Pods cannot pull the image ${image} from there.`, 34)).toEqual([
    '  • Its Pods cannot pull the image',
    `    ${image}`,
    '    from there.',
  ]);
});

test('keeps the indentation and the blank lines of a message', () => {
  expect(printed('errors:\n\n  line 3: cannot unmarshal a string into a map', 34)).toEqual([
    '  • errors:',
    '    ',
    '      line 3: cannot unmarshal a',
    '    string into a map',
  ]);
});

test('does not wrap for a pipe, which has no width', () => {
  expect(printed(`${image} ${image}`, Infinity)).toEqual([`  • ${image} ${image}`]);
});
