/** The versions that the exports are tested with. A test compares them with what is installed. */
export const NPM_VERSIONS = {
  '@anthropic-ai/sdk': '1.25.0',
  '@anthropic-ai/vertex-sdk': '1.2.3',
  '@cfworker/json-schema': '4.6.0',
  tsx: '4.23.18',
  zod: '4.6.7',
};

export const PIP_VERSIONS = {
  anthropic: '1.4.0',
  'anthropic[vertex]': '1.4.0',
  'email-validator': '2.3.0',
  fqdn: '1.6.0',
  idna: '3.20',
  isoduration: '20.11.0',
  jsonpointer: '3.2.1',
  jsonschema: '4.26.0',
  pydantic: '2.13.5',
  'rfc3339-validator': '0.1.4',
  'rfc3986-validator': '0.1.1',
  'rfc3987-syntax': '1.1.0',
  'uri-template': '1.3.0',
};

export type NpmPackage = keyof typeof NPM_VERSIONS;
export type PipPackage = keyof typeof PIP_VERSIONS;

export function npmInstall(packages: (NpmPackage | false | undefined)[]): string {
  const pinned = packages.flatMap((name) => (name ? [`${name}@${NPM_VERSIONS[name]}`] : []));
  return `npm install --save-exact ${pinned.join(' ')}`;
}

export function pipInstall(packages: (PipPackage | false | undefined)[]): string {
  const pinned = packages.flatMap((name) => (name ? [`${name}==${PIP_VERSIONS[name]}`] : []));
  // A shell would take the brackets of an extra for a file pattern.
  return `pip install ${pinned.map((each) => (each.includes('[') ? `"${each}"` : each)).join(' ')}`;
}
