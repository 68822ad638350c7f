export { GonePage as default } from '@/components/share/shared-page';
