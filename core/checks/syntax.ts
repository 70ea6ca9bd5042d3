/** What is read of JSONata's syntax tree. The worker gives each node its `serial`. */
export type Node = {
  serial: number;
  type: string;
  value?: unknown;
  lhs?: Node;
  rhs?: Node;
  steps?: Node[];
  stages?: { expr?: Node }[];
  predicate?: { expr?: Node }[];
  terms?: { expression: Node }[];
  expression?: Node;
  expressions?: Node[];
  arguments?: Node[];
  procedure?: Node;
  body?: Node;
  condition?: Node;
  then?: Node;
  else?: Node;
  focus?: string;
  group?: unknown;
};

export const filtersOf = ({ stages = [], predicate = [] }: Node): Node[] =>
  [...stages, ...predicate].flatMap(({ expr }) => expr ?? []);

/** The first argument, if the node calls this function. */
export const argumentOf = (node: Node | undefined, name: string): Node | undefined =>
  node?.type === 'function' && node.procedure?.value === name ? node.arguments?.[0] : undefined;

/** As `lines.amount`, if the node is a path of names. */
export const pathName = ({ steps }: Node): string | undefined =>
  steps?.every(({ type }) => type === 'name') ? steps.map(({ value }) => value).join('.') : undefined;
