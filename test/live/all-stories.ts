/// <reference types="vite/client" />
import path from 'node:path';
import type { Story } from './story';

const modules = import.meta.glob<Story>('./stories/*.ts', { eager: true, import: 'default' });

export const STORIES = Object.entries(modules).map(([file, story]) => [path.basename(file, '.ts'), story] as const);
