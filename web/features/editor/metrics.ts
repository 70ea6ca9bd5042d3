/** Shared by Monaco and the plain view that stands in for it, so that nothing moves when it arrives. */
export const METRICS = { fontSize: 13, lineHeight: 20, gutter: 65, paddingTop: 8 } as const;
