"""Gives the schemas of a module as its own Pydantic writes them. A request comes on standard input, as JSON."""

import ast
import dataclasses
import json
import os
import sys
import types
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
DECLARATIONS = (*IMPORTS, *FUNCTIONS, ast.ClassDef)
MAKERS = {"create_model", "make_dataclass", "TypedDict"}


def names_in(node):
    """A function's body counts only once something needs the function."""
    if isinstance(node, ast.Name):
        yield node.id
    for field, value in ast.iter_fields(node):
        if not (field == "body" and isinstance(node, FUNCTIONS)):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from names_in(child)


def root_name(node):
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", None)


def changed_by(statement):
    if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
        return {statement.name}
    stored = [node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store)]
    called = [node.value.func for node in ast.walk(statement) if isinstance(getattr(node, "value", None), ast.Call) and isinstance(node, ast.Expr)]
    return {root_name(node) for node in stored + [func for func in called if isinstance(func, ast.Attribute)]}


def reached_from(statement, functions):
    """The statement, and those of the module's functions that it can end up calling."""
    reached, seen = [statement], set()
    for node in reached:
        for name in set(names_in(node)) & functions.keys() - seen:
            seen.add(name)
            reached.extend(functions[name].body)
    return reached


def calls_model(statement):
    return any(isinstance(node, ast.Attribute) and getattr(node.value, "attr", None) == "messages" for node in ast.walk(statement))


def declares(statement):
    if isinstance(statement, (ast.If, ast.Try)):
        return any(declares(inner) for inner in statement.body)
    value = getattr(statement, "value", None)
    func = getattr(value, "func", None)
    is_made = getattr(func, "attr", getattr(func, "id", None)) in MAKERS
    is_generic = isinstance(value, ast.Subscript) and (root_name(value) or "")[:1].isupper()
    sets_path = root_name(func) == "sys" and getattr(getattr(func, "value", None), "attr", None) == "path"
    return is_made or is_generic or sets_path or isinstance(statement, DECLARATIONS)


def top_level(tree):
    for statement in tree.body:
        is_main = isinstance(statement, ast.If) and "__name__" in names_in(statement.test)
        yield from statement.body if is_main else [statement]


def variables_behind(expressions, body):
    """The variables that the expressions are made from, and other names for their parts."""
    assigned = [each for each in body if isinstance(each, (ast.Assign, ast.AnnAssign)) and each.value]
    names, size = {name for node in expressions for name in names_in(node)}, 0
    while size < len(names):
        size = len(names)
        for each in assigned:
            is_alias = not isinstance(each.value, ast.Call) and root_name(each.value) in names
            if is_alias or changed_by(each) & names:
                names |= changed_by(each) | set(names_in(each.value))
    return names & {name for each in assigned for name in changed_by(each)}


def plan(body, expressions):
    """The statements to run, and those left out as they make billed calls. The rest of a script is not needed."""
    functions = {each.name: each for each in body if isinstance(each, FUNCTIONS)}
    actions = {each: reached_from(each, functions) for each in body if not isinstance(each, DECLARATIONS)}
    billed = [each for each, reached in actions.items() if any(map(calls_model, reached))]
    body = [statement for statement in body if statement not in billed]
    variables = variables_behind(expressions, body)

    def may_change_schema(statement):
        is_print = root_name(getattr(statement, "value", None)) == "print"
        return not is_print and variables & {*names_in(statement), *(name for each in actions[statement] for name in changed_by(each))}

    chosen = {each for each in body if declares(each) or may_change_schema(each)}
    needed = {name for node in [*chosen, *expressions] for name in names_in(node)}
    needed |= {statement.name for statement in body if isinstance(statement, ast.ClassDef)}
    followed = set()
    while more := [each for each in body if each not in followed and changed_by(each) & needed]:
        followed.update(more)
        for statement in more:
            inner = statement.body if isinstance(statement, FUNCTIONS) else [statement]
            needed.update(name for node in inner for name in names_in(node))
    return [each for each in body if each in chosen or each in followed], {each: actions[each] for each in billed}


def create_module(path, tree):
    """Within its package, so that both relative and absolute imports work."""
    folder, packages = path.parent, []
    levels = max((node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)), default=0)
    while ((folder / "__init__.py").exists() or len(packages) < levels) and folder != folder.parent:
        packages.insert(0, folder.name)
        folder = folder.parent
    sys.path.insert(0, str(folder))
    is_package = path.name == "__init__.py"
    module = types.ModuleType(".".join(packages if is_package else [*packages, path.stem if packages else "formwork_source"]))
    module.__file__, module.__package__ = str(path), ".".join(packages)
    if is_package:
        module.__path__ = [str(path.parent)]
    sys.modules[module.__name__] = module
    return module, folder


def reason(error):
    return f"{type(error).__name__}: {str(error).strip().splitlines()[0] if str(error).strip() else ''}"[:300]


def is_pydantic(value):
    return isinstance(value, type) and (hasattr(value, "model_json_schema") or hasattr(value, "__config__"))


def has_fields(value):
    return is_pydantic(value) or (isinstance(value, type) and (dataclasses.is_dataclass(value) or hasattr(value, "__total__")))


def schema_of(value):
    if is_pydantic(value):
        return value.model_json_schema() if hasattr(value, "model_json_schema") else value.schema()
    return pydantic.TypeAdapter(value).json_schema()


def describe(name, value):
    model = {"name": name, "isPydantic": is_pydantic(value), "parts": [base.__name__ for base in value.__mro__[1:]]}
    try:
        schema = schema_of(value)
        return {**model, "schema": schema, "parts": [*model["parts"], *schema.get("$defs", schema.get("definitions", {}))]}
    except Exception as error:
        return {**model, "error": reason(error)}


def models_in(namespace, names, prefix=""):
    for name, value in list(namespace.items()):
        if name not in names or not isinstance(value, type):
            continue
        if has_fields(value) and not getattr(value, "__pydantic_generic_metadata__", {}).get("parameters"):
            yield describe(prefix + (value.__name__ if value.__name__.isidentifier() else name), value)
        nested = {key for key, inner in vars(value).items() if getattr(inner, "__qualname__", "") == f"{value.__qualname__}.{key}"}
        yield from models_in(vars(value), nested, f"{prefix}{name}.")


def as_data(value):
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    if isinstance(value, dict):
        return {str(key): as_data(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [as_data(item) for item in value]
    if isinstance(value, type) or hasattr(value, "__origin__"):
        return {"$type": getattr(value, "__name__", "output"), "schema": schema_of(value)}
    return as_data(value.to_dict()) if hasattr(value, "to_dict") else {"$unread": f"it is a {type(value).__name__}"}


def read(request):
    path = Path(request["path"]).resolve()
    tree = ast.parse(request["source"], path.name)
    expressions = [ast.parse(f"({each['text']})", mode="eval") for each in request["expressions"]]
    module, root = create_module(path, tree)
    future = sys.modules.get("__future__") or __import__("__future__")
    flags = future.annotations.compiler_flag if any(getattr(each, "module", None) == "__future__" for each in tree.body) else 0
    body = list(top_level(tree))
    statements, billed = plan(body, expressions)
    failed, cause, values = [], "", {}

    def evaluate(expression):
        variables = variables_behind([expression], statements)
        for statement, reached in billed.items():
            if any(changed_by(each) & variables for each in reached):
                return {"error": f"line {statement.lineno} changes it, and is not run as it calls the model"}
        try:
            return {"value": as_data(eval(compile(expression, str(path), "eval"), vars(module)))}
        except Exception as error:
            return {"error": reason(error) + cause}

    # A call at the top level sends the schema as it is by then, and one in a function as the module leaves it.
    lines = [each["line"] for each in request["expressions"]]
    inline = [index for index, line in enumerate(lines) if any(each.lineno <= line <= each.end_lineno for each in billed)]
    for statement in statements:
        values.update({index: evaluate(expressions[index]) for index in inline if index not in values and lines[index] < statement.lineno})
        try:
            exec(compile(ast.Module([statement], []), str(path), "exec", flags), vars(module))
        except Exception as error:
            # An import that fails matters only if a model needs it.
            if not isinstance(statement, (*IMPORTS, *FUNCTIONS)):
                name = ", ".join(sorted(filter(None, changed_by(statement)))) or f"line {statement.lineno}"
                failed.append({"name": name, "isPydantic": True, "parts": [], "error": reason(error) + cause})
            cause = cause or f", after {reason(error)} on line {statement.lineno}"
    names = {name for statement in statements for name in changed_by(statement)}
    if path.name == "__init__.py":
        names |= {name for name, value in vars(module).items() if getattr(value, "__module__", "").startswith(module.__name__)}
    loaded = [Path(each.__file__) for each in list(sys.modules.values()) if isinstance(vars(each).get("__file__"), str)]
    own = [each for each in loaded if root in each.parents and "site-packages" not in each.parts and Path(sys.prefix) not in each.parents]
    return {
        "version": pydantic.VERSION,
        "models": [*models_in(vars(module), names), *failed],
        "values": [values.get(index) or evaluate(each) for index, each in enumerate(expressions)],
        "files": [Path(os.path.relpath(each, path.parent)).as_posix() for each in own],
    }


def refuse_connections(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("Formwork reads schemas without the network, so that no billed call is made")


sys.addaudithook(refuse_connections)
# What the module prints must not mix with the answer.
answer = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
try:
    import pydantic

    result = json.dumps(read(json.loads(sys.stdin.buffer.read())), allow_nan=False)
except BaseException as error:
    result = json.dumps({"error": reason(error)})
answer.write(result)
answer.close()
os._exit(0)
