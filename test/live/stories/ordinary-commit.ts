import { chart, configMap, deployment, platform, release } from '../manifests';
import type { Story } from '../story';

const repository = (tag: string, more: object[]) => ({
  ...platform({ backend: [deployment('cache', `cache:${tag}`), release('api'), ...more] }),
  ...chart('api', [deployment('api', `api:${tag}`)], tag),
  ...chart('search', [deployment('search', 'search:1.0')]),
});

export default {
  about: 'One commit updates an image and a chart, adds a release and prunes a ConfigMap. Nothing needs a person.',
  start: [{ commit: repository('1.0.0', [configMap('old')]) }],
  work: [{ images: { 'cache:1.1.0': 'starts-slowly' } }, { commit: repository('1.1.0', [release('search')]) }],
} satisfies Story;
