'use client';

import { stringifySetCookie } from 'cookie';
import { Monitor, Moon, Sun } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { IconButton } from './button';
import { parseTheme, THEME_COOKIE, type Theme } from './theme';

const ICONS = { system: Monitor, light: Sun, dark: Moon };
const NEXT: Record<Theme, Theme> = { system: 'dark', dark: 'light', light: 'system' };
const YEAR_SECONDS = 365 * 24 * 3600;

function subscribe(onChange: () => void) {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => observer.disconnect();
}

function choose(theme: Theme) {
  document.documentElement.dataset.theme = theme;
  document.cookie = stringifySetCookie({
    name: THEME_COOKIE,
    value: theme,
    path: '/',
    maxAge: YEAR_SECONDS,
    sameSite: 'lax',
  });
}

export function ThemeToggle() {
  const theme = useSyncExternalStore<Theme>(
    subscribe,
    () => parseTheme(document.documentElement.dataset.theme),
    () => 'system',
  );
  return (
    <IconButton
      icon={ICONS[theme]}
      label={`Theme: ${theme}. Switch to ${NEXT[theme]}`}
      onClick={() => choose(NEXT[theme])}
    />
  );
}
