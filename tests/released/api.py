"""Lists the fields of a release's routes: `python -m tests.released.api < openapi.json`."""

import json
import sys


def api_fields(openapi):
    """Return a line for each route under /api, and for each field that it takes or gives."""

    lines = set()
    for path, methods in openapi["paths"].items():
        for method, route in methods.items() if path.startswith("/api/") else ():
            name = f"{method} {path}"
            lines.add(name)
            for parameter in route.get("parameters", ()):
                lines.add(f"{name} {parameter['in']}.{parameter['name']}")
            parts = {"takes": route.get("requestBody", {}), "gives": route["responses"]["200"]}
            for way, part in parts.items():
                for content in part.get("content", {}).values():
                    schema = content.get("schema") or content.get("itemSchema", {})
                    lines.update(_fields(openapi, schema, f"{name} {way}"))
    return lines


def _fields(openapi, schema, path):
    if "$ref" in schema:
        schema = openapi["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for key in ("anyOf", "oneOf", "allOf"):
        for each in schema.get(key, ()):
            yield from _fields(openapi, each, path)
    for name, each in schema.get("properties", {}).items():
        yield from _fields(openapi, each, f"{path}.{name}")
    for key in ("items", "additionalProperties", "contentSchema"):
        if isinstance(schema.get(key), dict):
            yield from _fields(openapi, schema[key], f"{path}[]")
    if "type" in schema and schema["type"] not in {"object", "array"}:
        yield f"{path} {schema['type']}"


if __name__ == "__main__":
    sys.stdout.writelines(f"{line}\n" for line in sorted(api_fields(json.load(sys.stdin))))
