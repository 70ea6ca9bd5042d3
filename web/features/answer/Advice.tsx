import { ExternalLink } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Diagnosis } from '../../../core/reply/diagnosis.ts';
import { Snippet } from '../../ui/CodeView.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Callout } from '../../ui/Tone.tsx';

const PolicySteps = onDemand(() => import('./PolicySteps.tsx'));

/** All that a diagnosis says below its title. */
export function Advice({
  diagnosis: { detail, apiMessage, remedy, disagreement, commands, link, policy },
}: {
  diagnosis: Diagnosis;
}): ReactElement {
  return (
    <>
      {detail && (
        <p className="text-muted">
          <Prose>{detail}</Prose>
        </p>
      )}
      {apiMessage && <blockquote className="code border-edge border-l-2 pl-2.5 text-muted">{apiMessage}</blockquote>}
      {remedy && (
        <p>
          <Prose>{remedy}</Prose>
        </p>
      )}
      {disagreement && <Callout tone="hint" text={disagreement} />}
      {commands?.map((command) => (
        <Snippet key={command} text={command} />
      ))}
      {link && (
        <a
          href={link.url}
          target="_blank"
          rel="noreferrer"
          className="flex w-fit items-center gap-1 text-accent underline"
        >
          {link.label}
          <ExternalLink />
        </a>
      )}
      {policy && <PolicySteps policy={policy} />}
    </>
  );
}
