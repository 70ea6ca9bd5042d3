import type { ImportOptions } from '../found.ts';
import type { Interpreter } from './python/interpreter.ts';
import { type Program, readProgram } from './python/program.ts';
import { readCode } from './reading.ts';

/**
 * Reads the Pydantic models of a Python source as `model_json_schema()` would give them, and the schemas in its SDK
 * calls. Without an interpreter, none of it is run.
 */
export async function readPydantic(
  source: string,
  options: ImportOptions = {},
  interpreter?: Interpreter,
): Promise<Program> {
  let program: Program = { schemas: [], problems: [], calls: 0 };
  const { schemas, problems } = await readCode(source, async (text) => {
    program = await readProgram(text, options, interpreter);
    return program;
  });
  if (problems.length > 0 && !interpreter) {
    const model = program.schemas.find(({ places, tool }) => !places && !tool)?.name;
    const command = `, or import what this prints: import json; print(json.dumps(${model}.model_json_schema()))`;
    problems.push({
      message: `For the schema exactly as Pydantic gives it, add --python PATH on the command line, which runs the file${model ? command : '.'}`,
      isRemark: true,
    });
  }
  return { ...program, schemas: program.schemas.filter((schema) => schemas.includes(schema)), problems };
}
