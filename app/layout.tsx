import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { QueryProvider } from '@/components/live/query-provider';
import { parseTheme, THEME_COOKIE } from '@/components/ui/theme';
import { withBasePath } from '@/lib/api/base-path';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Holdup', template: '%s · Holdup' },
  description: 'What each Flux object is waiting for, and whether it will clear by itself.',
  // Beside the share routes, so that the page of a link has it without sign-in.
  icons: { icon: withBasePath('/share/icon.svg') },
};

// The theme comes from a cookie, so the first paint is right without a script.
export default async function RootLayout({ children }: { children: ReactNode }) {
  const theme = parseTheme((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <QueryProvider>{children}</QueryProvider>
      </body>
    </html>
  );
}
