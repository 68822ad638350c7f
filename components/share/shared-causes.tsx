import { causeId } from '@/lib/report/report';
import { CauseCard } from '../causes/cause-card';
import { CauseDetails } from '../causes/cause-details';
import { ChainList } from '../causes/chain-list';
import type { LinkPage, PageNumbers } from './link-page';
import { Pager } from './pager';
import { StaticDisclosure } from './static-disclosure';

export function SharedCauses({ causes, numbers }: { causes: LinkPage['causes']; numbers?: PageNumbers }) {
  return (
    <section className="space-y-2">
      <p className="eyebrow">Why</p>
      {causes.items.map(({ cause, chain }) => (
        <CauseCard key={causeId(cause)} cause={cause}>
          <StaticDisclosure label="Details for engineers" className="-mb-2 -ml-1">
            <div className="mt-2 space-y-4 border-t pt-3">
              <CauseDetails cause={cause} />
              <ChainList chain={chain} />
            </div>
          </StaticDisclosure>
        </CauseCard>
      ))}
      <Pager list="causes" noun="causes" span={causes} numbers={numbers} />
    </section>
  );
}
