/** @type {import('next').NextConfig} */
const config = {
  output: 'standalone',
  // Next fixes the base path at build time, so the build holds a placeholder that the launcher replaces.
  basePath: '/__holdup_base__',
  // Assets sit beside the share routes, so that a sign-in proxy has one prefix to exempt.
  assetPrefix: '/__holdup_base__/share',
  env: { NEXT_PUBLIC_BASE_PATH: '/__holdup_base__' },
  // Chats read a link's title from <head>, whatever they call themselves.
  htmlLimitedBots: /.*/,
  // The maps are not shipped. They tell the build whose licences to list.
  productionBrowserSourceMaps: true,
  // Loading every route at the start would delay the first answer, and hold code that may never be asked for.
  experimental: { preloadEntriesOnStart: false },
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm run lint` checks types.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingExcludes: { '*': ['node_modules/sharp/**', 'node_modules/@img/**', 'node_modules/typescript/**'] },
};

export default config;
