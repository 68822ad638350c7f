import { labelSelector } from '../api/link-request';
import { onOff, type Settings } from '../common/setting';

export const selectorSetting = {
  selector: {
    flag: '-l, --selector <labels>',
    describe: 'show only the objects with these labels, and what they wait for',
    schema: labelSelector.optional(),
  },
} satisfies Settings;

export const watchSetting = {
  watch: { flag: '-w, --watch', describe: 'print again whenever the answer changes', schema: onOff },
} satisfies Settings;
