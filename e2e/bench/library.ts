/** The built entry, as users get it: the loader that runs these scripts adds a cost to every closure in the source. */
export const {
  checkSchema,
  findSources,
  checkRequest,
  adaptSchema,
  diagnoseReply,
}: typeof import('../../core/index.ts') = await import(new URL('../../dist/node/index.js', import.meta.url).href);
