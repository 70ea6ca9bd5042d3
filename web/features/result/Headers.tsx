import type { ReactElement } from 'react';

export function Headers({ headers }: { headers: [string, string][] }): ReactElement {
  return (
    <ul aria-label="Headers" className="code [overflow-wrap:anywhere]">
      {headers.map(([name, value]) => (
        <li key={name}>
          <span className="text-muted">{name}:</span> {value}
        </li>
      ))}
    </ul>
  );
}
