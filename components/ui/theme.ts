export const THEMES = ['system', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

export const THEME_COOKIE = 'holdup-theme';

export const parseTheme = (value: unknown): Theme => THEMES.find((theme) => theme === value) ?? 'system';
